//! The parts of the shell and the platform that most scenes, cards and tools use.

pub use super::{
    action::{Action, Actions},
    cells::canvas::{Canvas, Look},
    clock::{Clock, ClockCommand, Stepping},
    editing::{board::EditableBoard, hand::Hand},
    idle::StayAwake,
    overlay::{AddOverlay, Overlay, Show},
    palette::Palette,
    pointer::{BoardInput, BoardPointer},
    scene::{
        Abilities, Cancel, Description, Go, MAIN_MENU, MenuButton, MenuEntry, Redo, Reset, Save, SaveGif, Scene,
        SceneStatus, StepBack, Undo,
    },
    seed::Seed,
    settings::Settings,
    ui::{
        icons::chosen::bold as icon,
        layouts::Layouts,
        pen::BoardPen,
        screen::{Screen, Sheet},
        screen_size::OnScreen,
        spoken::Say,
        theme::{Themed, bold, icons_font, regular},
        tooltips::{Describe, WithTooltip},
        widgets::Widgets,
    },
    view::View,
};
pub use crate::game::{
    platform::{
        jobs::Job,
        notice::{Notice, ReportError},
        store::Store,
    },
    schedule::{Frame, UiOrder},
};
