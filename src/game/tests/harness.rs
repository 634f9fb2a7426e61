use std::{fs, path::Path, sync::Arc, time::Duration};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowCloseRequested, WindowEvent, WindowResized, WindowScaleFactorChanged},
    winit::WinitPlugin,
};
use bevy_egui::{EguiContext, EguiOutput, egui};
use tempfile::TempDir;

use crate::{
    files::Document,
    game::{
        assemble,
        platform::{
            desktop::{folders::Folders, host::Host},
            jobs::Job,
            store::Store,
        },
        shell::{
            action::{Action, Actions},
            files::desktop::TYPED_PATH,
            menus::notices::Notices,
            overlay::Overlay,
            scene::{Go, Scene},
            view::View,
        },
    },
    life::{Area, Cell},
};

pub struct Game {
    pub app: App,
    pub window: Entity,
    home: Arc<TempDir>,
    pub has_quit: bool,
}

/// A folder with some files in it, for everything that the game keeps and saves.
pub fn home_with(files: &[(&str, &str)]) -> Arc<TempDir> {
    let home = TempDir::new().unwrap();
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Arc::new(home)
}

impl Game {
    pub fn new(scene: Scene) -> Self {
        Self::start(scene, 1, home_with(&[]))
    }

    pub fn start(scene: Scene, seed: u64, home: Arc<TempDir>) -> Self {
        Self::launch(scene, None, seed, home)
    }

    pub fn launch(scene: Scene, document: Option<Document>, seed: u64, home: Arc<TempDir>) -> Self {
        let mut app = App::new();
        let no_renderer =
            RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() };
        let plugins = DefaultPlugins.set(no_renderer).set(WindowPlugin { close_when_requested: false, ..default() });
        app.add_plugins(
            plugins.disable::<WinitPlugin>().disable::<LogPlugin>().disable::<TerminalCtrlCHandlerPlugin>(),
        );
        let folder = home.path().to_owned();
        app.insert_resource(Store::new(Folders { config: folder.clone(), data: folder.clone() }));
        app.insert_resource(Host { documents_folder: folder.into(), has_desktop: false });
        assemble(&mut app, scene, document, seed);
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut game = Self { app, window, home, has_quit: false };
        game.set_frame_rate(60.0);
        game.frames(1);
        game.context().enable_accesskit();
        game.frames(4);
        game
    }

    /// Presses the close button. As in the real window, no frame follows the one that exits.
    pub fn close(mut self) -> Arc<TempDir> {
        self.send(WindowCloseRequested { window: self.window });
        self.frames(1);
        assert!(self.has_quit);
        self.kill()
    }

    /// Ends the game with no last frame, as Cmd+Q and a GPU error do.
    pub fn kill(mut self) -> Arc<TempDir> {
        self.app.world_mut().clear_all();
        self.home
    }

    /// Closes, and starts again with the same folders.
    pub fn restart(self, scene: Scene) -> Self {
        Self::start(scene, 2, self.close())
    }

    /// Another copy of the game, with the same folders.
    pub fn twin(&self, scene: Scene) -> Self {
        Self::start(scene, 3, self.home.clone())
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn place(&self) -> (Scene, Overlay) {
        (*self.get::<State<Scene>>().get(), *self.get::<State<Overlay>>().get())
    }

    pub fn notices(&self) -> String {
        self.get::<Notices>().texts()
    }

    pub fn count<F: bevy::ecs::query::QueryFilter>(&mut self) -> usize {
        self.app.world_mut().query_filtered::<(), F>().iter(self.app.world()).count()
    }

    pub fn context(&mut self) -> egui::Context {
        self.app.world_mut().query::<&mut EguiContext>().single_mut(self.app.world_mut()).unwrap().get_mut().clone()
    }

    pub fn set_frame_rate(&mut self, rate: f64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / rate)));
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
            self.has_quit |= self.app.should_exit().is_some();
        }
    }

    /// The limit only stops a broken test from hanging.
    pub fn until(&mut self, mut condition: impl FnMut(&mut Game) -> bool) {
        let mut frames = 0..100_000;
        while !condition(self) {
            assert!(frames.next().is_some(), "it never happened");
            self.frames(1);
        }
    }

    pub fn finish_jobs(&mut self) {
        self.frames(2);
        self.until(|game| game.count::<With<Job>>() == 0);
        self.frames(4);
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn act(&mut self, action: &Action) {
        self.actions().run(action);
        self.frames(4);
    }

    pub fn trigger<E: Event<Trigger<'static>: Default>>(&mut self, event: E) {
        self.actions().trigger(event);
        self.frames(4);
    }

    pub fn go(&mut self, scene: Scene) {
        self.trigger(Go(scene));
    }

    pub fn actions(&mut self) -> &mut Actions {
        self.app.world_mut().resource_mut::<Actions>().into_inner()
    }

    pub fn resize(&mut self, width: f32, height: f32, scale_factor: f32) {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set_scale_factor(scale_factor);
        window.resolution.set(width, height);
        self.send(WindowScaleFactorChanged { window: self.window, scale_factor: scale_factor.into() });
        self.send(WindowResized { window: self.window, width, height });
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: self.window });
    }

    pub fn hold(&mut self, key: Key, state: ButtonState) {
        let key_code = match &key {
            Key::Character(letter) => PLAYERS_KEYS.iter().find(|(name, _)| letter == name).map(|&(_, code)| code),
            Key::Control | Key::Super => Some(KeyCode::ControlLeft),
            _ => None,
        };
        self.key(key_code.unwrap_or(KeyCode::Unidentified(NativeKeyCode::Unidentified)), key, state);
    }

    pub fn tap(&mut self, key: Key) {
        self.hold(key.clone(), ButtonState::Pressed);
        self.hold(key, ButtonState::Released);
    }

    pub fn press(&mut self, key: Key) {
        self.tap(key);
        self.frames(4);
    }

    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|letter| {
            self.tap(if letter == ' ' { Key::Space } else { Key::Character(letter.to_string().into()) })
        });
        self.frames(4);
    }

    /// The whole chord falls within one frame.
    pub fn chord(&mut self, letter: &str) {
        let command = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
        self.hold(command.clone(), ButtonState::Pressed);
        self.tap(Key::Character(letter.into()));
        self.hold(command, ButtonState::Released);
        self.frames(4);
    }

    /// `position` is in logical pixels.
    pub fn move_pointer(&mut self, position: Vec2) {
        self.send(WindowEvent::CursorMoved(CursorMoved { window: self.window, position, delta: None }));
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(WindowEvent::MouseButtonInput(MouseButtonInput { button, state, window: self.window }));
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, point: egui::Pos2) {
        let position = Vec2::new(point.x, point.y) * self.context().zoom_factor();
        let touch = TouchInput { phase, position, window: self.window, force: None, id };
        self.send(touch);
        self.send(WindowEvent::TouchInput(touch));
    }

    pub fn middle_of(&self, x: i64, y: i64) -> egui::Pos2 {
        self.get::<View>().screen_rect(Area::around(Cell::new(x, y), 0)).center()
    }

    pub fn scroll(&mut self, notches: f32) {
        self.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: notches,
            window: self.window,
            phase: TouchPhase::Moved,
        });
    }

    pub fn point_at(&mut self, point: egui::Pos2) {
        let zoom = self.context().zoom_factor();
        self.move_pointer(Vec2::new(point.x, point.y) * zoom);
    }

    pub fn hover(&mut self, x: i64, y: i64) {
        self.point_at(self.middle_of(x, y));
    }

    pub fn click_here(&mut self, button: MouseButton) {
        self.frames(1);
        self.button(button, ButtonState::Pressed);
        self.frames(1);
        self.button(button, ButtonState::Released);
        self.frames(5);
    }

    pub fn click_cell(&mut self, x: i64, y: i64) {
        self.hover(x, y);
        self.click_here(MouseButton::Left);
    }

    /// The whole stroke falls within one frame.
    pub fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.send_stroke(from, to);
        self.frames(3);
    }

    pub fn send_stroke(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.hover(from.0, from.1);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.hover(to.0, to.1);
        self.button(MouseButton::Left, ButtonState::Released);
    }

    fn accessibility_tree(&mut self) -> &egui::accesskit::TreeUpdate {
        let output = self.app.world_mut().query::<&EguiOutput>().single(self.app.world()).unwrap();
        output.platform_output.accesskit_update.as_ref().unwrap()
    }

    /// Every widget on screen: its label or text, its place, and whether it is a control.
    pub fn widgets(&mut self) -> Vec<(String, egui::Rect, bool)> {
        let describe = |node: &egui::accesskit::Node| {
            let bounds = node.bounds()?;
            let rect =
                egui::Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32);
            Some((
                node.label().or(node.value())?.to_owned(),
                rect,
                node.supports_action(egui::accesskit::Action::Focus),
            ))
        };
        self.accessibility_tree().nodes.iter().filter_map(|(_, node)| describe(node)).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.widgets().iter().any(|(label, ..)| label.contains(text))
    }

    pub fn click(&mut self, label: &str) {
        let middle = self.control(label).center();
        self.point_at(middle);
        self.click_here(MouseButton::Left);
    }

    pub fn control(&mut self, label: &str) -> egui::Rect {
        let widgets = self.widgets();
        let found = widgets.iter().find(|(name, _, is_control)| name == label && *is_control);
        found.unwrap_or_else(|| panic!("no control is called {label:?} among {widgets:?}")).1
    }

    /// Presses Tab until a control has the keyboard.
    pub fn tab_to(&mut self, label: &str) {
        for _ in 0..120 {
            self.press(Key::Tab);
            let tree = self.accessibility_tree();
            if tree.nodes.iter().any(|(id, node)| *id == tree.focus && node.label() == Some(label)) {
                return;
            }
        }
        panic!("Tab never reaches {label:?}");
    }

    pub fn fill(&mut self, field: &str, text: &str) {
        self.type_into(field, text);
        self.press(Key::Enter);
    }

    pub fn type_into(&mut self, field: &str, text: &str) {
        self.click(field);
        self.chord("a");
        self.press(Key::Backspace);
        self.write(text);
    }

    /// Answers the card that stands in for a file dialog.
    pub fn choose_path(&mut self, path: &Path) {
        self.frames(4);
        assert_eq!(self.place().1, TYPED_PATH);
        self.fill("Path", path.to_str().unwrap());
        self.finish_jobs();
    }

    /// The names in a folder, hidden ones too.
    pub fn files_in(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf: path.to_owned() });
        self.finish_jobs();
    }
}

const PLAYERS_KEYS: [(&str, KeyCode); 18] = [
    ("1", KeyCode::Digit1),
    ("2", KeyCode::Digit2),
    ("3", KeyCode::Digit3),
    ("4", KeyCode::Digit4),
    ("7", KeyCode::Digit7),
    ("8", KeyCode::Digit8),
    ("9", KeyCode::Digit9),
    ("0", KeyCode::Digit0),
    ("w", KeyCode::KeyW),
    ("s", KeyCode::KeyS),
    ("d", KeyCode::KeyD),
    ("a", KeyCode::KeyA),
    ("e", KeyCode::KeyE),
    ("i", KeyCode::KeyI),
    ("k", KeyCode::KeyK),
    ("j", KeyCode::KeyJ),
    ("l", KeyCode::KeyL),
    ("u", KeyCode::KeyU),
];
