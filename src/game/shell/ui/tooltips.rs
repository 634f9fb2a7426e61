//! Tooltips, which name a control's keys and keep clear of the controls next to it.

use bevy_egui::egui::{
    self, Id, Order, Rect, RectAlign, Response, RichText, Tooltip, WidgetInfo, WidgetType, accesskit::Role,
};

use super::theme::{Themed, bold};
use crate::game::shell::{action::Action, pointer::is_finger};

/// With less room than this beside a list, a tooltip goes under its control after all.
const NARROWEST: f32 = 110.0;
/// The width of a tooltip's frame and of the gaps round it.
const MARGINS: f32 = 30.0;

/// What a control does, and the action whose key does the same.
#[derive(Clone, Copy)]
pub struct Tip<'a> {
    pub text: &'a str,
    action: Option<&'a Action>,
    /// Whether keyboard focus shows the tooltip too, as a button with only an icon needs.
    pub shows_on_focus: bool,
}

impl<'a> From<&'a str> for Tip<'a> {
    fn from(text: &'a str) -> Self {
        Tip { text, action: None, shows_on_focus: false }
    }
}

impl<'a> From<(&'a str, &'a Action)> for Tip<'a> {
    fn from((text, action): (&'a str, &'a Action)) -> Self {
        Tip { action: Some(action), ..text.into() }
    }
}

impl<'a> From<&'a Action> for Tip<'a> {
    fn from(action: &'a Action) -> Self {
        (action.label, action).into()
    }
}

pub trait WithTooltip {
    fn tip<'a>(self, tip: impl Into<Tip<'a>>) -> Self;
    /// Names a control for screen readers and tests, where its label does not.
    fn named(self, name: &str) -> Self;
}

impl WithTooltip for Response {
    fn tip<'a>(self, tip: impl Into<Tip<'a>>) -> Self {
        let Tip { text, action, shows_on_focus } = tip.into();
        let mut tooltip = match self.enabled() {
            // A tooltip would lie over what a finger drags.
            _ if is_finger(&self.ctx) => return self,
            true if shows_on_focus && self.has_focus() => Tooltip::for_widget(&self),
            true => Tooltip::for_enabled(&self),
            false => Tooltip::for_disabled(&self),
        };
        // egui keeps a tooltip open while the pointer rests, even when a key opens a card over its control.
        if !tooltip.popup.is_open() || !self.ctx.memory(|memory| memory.allows_interaction(self.layer_id)) {
            return self;
        }
        let mut width = self.ctx.global_style().spacing.tooltip_width.min(self.ctx.viewport_rect().width() - MARGINS);
        if let Some((row, side, room)) = place_beside_list(&self) {
            width = width.min(room);
            tooltip.popup = tooltip.popup.anchor(row).align(side).align_alternatives(&[]).width(width);
        }
        tooltip.show(|ui| {
            ui.set_max_width(width);
            ui.label(text);
            let keys: Vec<_> = action.into_iter().flat_map(Action::key_names).collect();
            if keys.is_empty() && (!self.enabled() || self.has_focus()) {
                return;
            }
            let keys = if keys.is_empty() { "Tab to reach".to_owned() } else { keys.join("  or  ") };
            ui.label(RichText::new(keys).font(bold(12.0)).color(ui.palette().accent));
        });
        self
    }

    fn named(self, name: &str) -> Self {
        // A field stays a field and a slider a slider. Only what is painted has no role yet.
        let role = self.ctx.accesskit_node_builder(self.id, |node| node.role()).filter(|&role| role != Role::Unknown);
        let kind = if self.sense.senses_click() { WidgetType::Button } else { WidgetType::Other };
        self.widget_info(|| WidgetInfo::labeled(kind, self.enabled(), name));
        let painted = if self.sense.senses_click() { Role::Button } else { Role::Image };
        self.ctx.accesskit_node_builder(self.id, |node| node.set_role(role.unwrap_or(painted)));
        self
    }
}

pub trait Describe {
    /// Says what was painted somewhere, for screen readers and tests.
    fn describe(&self, rect: Rect, words: &str) -> Response;
}

impl Describe for egui::Ui {
    fn describe(&self, rect: Rect, words: &str) -> Response {
        self.interact(rect, self.id().with(words), egui::Sense::hover()).named(words)
    }
}

/// Records where the side panel is in this frame, so that the tooltips of its controls go beside it.
pub fn note_side_panel(context: &egui::Context, rect: Rect) {
    context.data_mut(|data| data.insert_temp(Id::new("side panel"), rect));
}

/// Places a tooltip beside a card, drop-down or side panel. Returns the control's row, the side, and its width.
fn place_beside_list(control: &Response) -> Option<(Rect, RectAlign, f32)> {
    let list = match control.layer_id.order {
        Order::Background => control.ctx.data(|data| data.get_temp::<Rect>(Id::new("side panel"))),
        _ => control.ctx.memory(|memory| memory.area_rect(control.layer_id.id)),
    };
    let list = list.filter(|list| list.contains(control.rect.center()))?;
    let (left, right) = (list.left() - MARGINS, control.ctx.viewport_rect().right() - list.right() - MARGINS);
    let (side, room) =
        if right + 1.0 >= left { (RectAlign::RIGHT_START, right) } else { (RectAlign::LEFT_START, left) };
    (room >= NARROWEST).then(|| (Rect::from_x_y_ranges(list.x_range(), control.rect.y_range()), side, room))
}
