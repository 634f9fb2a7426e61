//! Starts the game without a display, runs its frames, and ends it.

mod devices;
mod layout;
mod widgets;

use std::{fs, path::Path, sync::Arc, time::Duration};

use bevy::{
    a11y::AccessibilityRequested,
    app::TerminalCtrlCHandlerPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowCloseRequested, WindowResized, WindowScaleFactorChanged},
    winit::WinitPlugin,
};
use bevy_egui::{EguiContext, egui};
use tempfile::TempDir;

use crate::{
    files::Document,
    game::{
        assemble,
        platform::desktop::{folders::Folders, host::Host},
        scenes::life::start::FirstBoard,
        shell::{menus::notices::Notices, prelude::*},
    },
    room::{Arrival, Dial, Line},
    socket,
};

pub struct Game {
    pub app: App,
    pub window: Entity,
    home: Arc<TempDir>,
    pub has_quit: bool,
}

/// Random input may name any server, and a test must reach only its own.
fn dial_own_servers() -> Dial {
    struct Dead;

    impl Line for Dead {
        fn send(&mut self, _: String) {}

        fn receive(&mut self) -> Option<Arrival> {
            Some(Arrival::Closed("it is not on loopback".to_owned()))
        }
    }

    Box::new(|address| if address.starts_with("ws://127.0.0.") { socket::dial()(address) } else { Box::new(Dead) })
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
        let network_addresses = || vec![[127, 0, 0, 2].into()];
        let (documents_folder, dial) = (folder.into(), dial_own_servers);
        app.insert_resource(Host {
            documents_folder,
            golly_patterns: None,
            has_desktop: false,
            port: 0,
            network_addresses,
            dial,
        });
        assemble(&mut app, scene, document, seed);
        app.insert_resource(FirstBoard::pulsar()).add_plugins(layout::plugin);
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut game = Self { app, window, home, has_quit: false };
        game.set_frame_rate(60.0);
        game.get::<AccessibilityRequested>().set(true);
        game.frames(5);
        game
    }

    /// Presses the close button. As in the real window, no frame follows the one that exits.
    pub fn close(mut self) -> Arc<TempDir> {
        self.send(WindowCloseRequested { window: self.window });
        self.frames(2);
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

    /// Starts another copy of the game, with the same folders.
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

    /// Runs frames until the condition holds. The limit on frames only stops a broken test from hanging.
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

    /// Lists the names in a folder, hidden ones too.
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
