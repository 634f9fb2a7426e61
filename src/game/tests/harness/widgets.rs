//! Finds widgets as a screen reader would, and works them.

use std::path::Path;

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::{EguiOutput, egui};

use super::Game;
use crate::game::shell::{
    menus::tools::TOOLS,
    overlay::{MENU, Overlay},
};

impl Game {
    pub fn accessibility_tree(&mut self) -> &egui::accesskit::TreeUpdate {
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

    /// Presses a control as a screen reader does, which reaches one that is scrolled out of sight too.
    pub fn activate(&mut self, label: &str) {
        use egui::accesskit::{Action, ActionRequest, TreeId};
        self.control(label);
        let mut nodes = self.accessibility_tree().nodes.iter();
        let target_node =
            nodes.find(|(_, node)| node.label() == Some(label) && node.supports_action(Action::Click)).unwrap().0;
        self.send(bevy::a11y::ActionRequest(ActionRequest {
            action: Action::Click,
            target_tree: TreeId::ROOT,
            target_node,
            data: None,
        }));
        self.frames(6);
    }

    /// What a screen reader was last given to say.
    pub fn spoken(&mut self) -> String {
        let mut nodes = self.accessibility_tree().nodes.iter();
        nodes.find(|(_, node)| node.live().is_some()).unwrap().1.label().unwrap_or_default().to_owned()
    }

    /// Clicks an entry of the menu that Esc, or More on the main menu, opens.
    pub fn click_in_menu(&mut self, label: &str) {
        self.act(&MENU);
        self.click(label);
    }

    /// Clicks one of a scene's tools, which are kept up meanwhile if the scene hides them.
    pub fn click_tool(&mut self, label: &str) {
        self.act(&TOOLS);
        self.frames(10);
        self.click(label);
        self.act(&TOOLS);
    }

    pub fn control(&mut self, label: &str) -> egui::Rect {
        let widgets = self.widgets();
        let found = widgets.iter().find(|(name, _, is_control)| name == label && *is_control);
        found.unwrap_or_else(|| panic!("no control is called {label:?} among {widgets:?}")).1
    }

    /// The name of the control that has the keyboard.
    pub fn focused(&mut self) -> Option<String> {
        let tree = self.accessibility_tree();
        tree.nodes.iter().find(|(id, _)| *id == tree.focus)?.1.label().map(str::to_owned)
    }

    /// Presses Tab until a control has the keyboard.
    pub fn tab_to(&mut self, label: &str) {
        for _ in 0..120 {
            self.press(Key::Tab);
            if self.focused().as_deref() == Some(label) {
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
        assert_eq!(self.place().1, Overlay::TypedPath);
        self.fill("Path", path.to_str().unwrap());
        self.finish_jobs();
    }
}
