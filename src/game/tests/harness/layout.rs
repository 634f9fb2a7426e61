//! Finds what is too small, cut off or overlapping, from all that egui has painted and placed in a frame.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{
        self, Id, LayerId, Order, Rect, Shape,
        accesskit::Role,
        epaint::{ClippedShape, TextShape},
    },
};

use super::Game;
use crate::game::schedule::UiOrder;

/// In CSS pixels.
const SMALLEST_TEXT: f32 = 12.0;
const SMALLEST_TARGET: f32 = 44.0;
const TOLERANCE: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        note_texts.run_if(resource_exists::<Texts>).after(UiOrder::End).ambiguous_with_all(),
    );
}

/// Each text with its layer and the rectangle that clips it.
#[derive(Resource, Default)]
struct Texts(Vec<(LayerId, Rect, TextShape)>);

fn note_texts(mut context: Single<&mut EguiContext>, mut texts: ResMut<Texts>) {
    let context = context.get_mut();
    let mut layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
    layers.retain(|&layer| layer != LayerId::background());
    for layer in layers.into_iter().chain([LayerId::background(), LayerId::new(Order::Tooltip, Id::new("notices"))]) {
        context.graphics(|graphics| {
            for ClippedShape { clip_rect, shape } in graphics.get(layer).into_iter().flat_map(|list| list.all_entries())
            {
                match shape {
                    Shape::Text(text) if !text.galley.text().trim().is_empty() => {
                        texts.0.push((layer, *clip_rect, text.clone()))
                    }
                    _ => {}
                }
            }
        });
    }
}

fn breaks_a_word(text: &TextShape) -> bool {
    let is_letter = |glyph: Option<&egui::epaint::text::Glyph>| glyph.is_some_and(|glyph| glyph.chr.is_alphanumeric());
    text.galley
        .rows
        .array_windows()
        .any(|[row, next]| !row.ends_with_newline && is_letter(row.glyphs.last()) && is_letter(next.glyphs.first()))
}

impl Game {
    /// Runs a frame, and lists the faults of its layout.
    pub fn layout_faults(&mut self) -> Vec<String> {
        self.app.init_resource::<Texts>();
        self.frames(1);
        let (Texts(texts), context) = (self.app.world_mut().remove_resource().unwrap(), self.context());
        let nodes: HashMap<_, _> = self.accessibility_tree().nodes.iter().cloned().collect();
        let node = |widget: &egui::WidgetRect| nodes.get(&widget.id.accesskit_id());
        let widgets: Vec<_> =
            context.viewport(|it| it.prev_pass.widgets.layers().flat_map(|(_, all)| all.to_vec()).collect());
        let bars: Vec<_> =
            widgets.iter().filter(|widget| node(widget).is_some_and(|it| it.role() == Role::ScrollBar)).collect();
        let (screen, scale) = (context.viewport_rect(), context.zoom_factor());
        // What is above or below the view of a scroll area can be reached.
        let is_in_reach = |layer, rect: Rect, clip: Rect| {
            let room = clip.intersect(screen).expand(TOLERANCE);
            let scrolls = bars.iter().any(|bar| bar.layer_id == layer && bar.rect.left() >= rect.right() - TOLERANCE);
            room.contains_rect(rect) || scrolls && room.left() <= rect.left() && rect.right() <= room.right()
        };
        let overlap = |one: Rect, other: Rect| one.intersect(other).shrink(TOLERANCE).is_positive();
        let name = |widget: &egui::WidgetRect| node(widget).and_then(|node| node.label()).unwrap_or_default();
        let is_control = |widget: &&egui::WidgetRect| widget.sense.is_focusable() && !name(widget).is_empty();
        let controls: Vec<_> = widgets.iter().filter(is_control).collect();

        let mut faults = Vec::new();
        let mut check =
            |is_fine: bool, name: &str, fault: &str| faults.extend((!is_fine).then(|| format!("{name:?} {fault}")));
        for (index, control) in controls.iter().enumerate() {
            let (rect, layer, name) = (control.rect, control.layer_id, name(control));
            check(rect.size().min_elem() * scale >= SMALLEST_TARGET - 0.01, name, "is too small a target");
            let clip = if control.interact_rect.is_positive() {
                control.interact_rect
            } else {
                Rect::from_x_y_ranges(rect.x_range(), 0.0..=0.0)
            };
            check(is_in_reach(layer, rect, clip), name, "is out of reach");
            let mut earlier = controls[..index].iter().filter(|other| other.layer_id == layer);
            check(
                !earlier.any(|other| overlap(other.interact_rect, control.interact_rect)),
                name,
                "overlaps a control",
            );
        }
        for (index, (layer, clip, text)) in texts.iter().enumerate() {
            let (rect, words) = (text.visual_bounding_rect(), text.galley.text());
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
            check(sizes.fold(f32::MAX, f32::min) * scale >= SMALLEST_TEXT, words, "is too small to read");
            // An apgcode can have any length, so it is abridged, and a tap copies the whole.
            let is_apgcode = words.starts_with('x') && words.contains('_');
            check((is_apgcode || !text.galley.elided) && is_in_reach(*layer, rect, *clip), words, "is cut off");
            check(!breaks_a_word(text), words, "breaks a word");
            let shown = rect.intersect(*clip);
            let mut holders = controls.iter().filter(|it| it.layer_id == *layer && overlap(it.interact_rect, shown));
            check(holders.all(|it| it.rect.expand(TOLERANCE).contains_rect(shown)), words, "crosses a control's edge");
            for (.., other) in texts[..index].iter().filter(|(other_layer, other_clip, other)| {
                other_layer == layer && overlap(other.visual_bounding_rect().intersect(*other_clip), shown)
            }) {
                check(false, words, &format!("overlaps {:?}", other.galley.text()));
            }
        }
        faults
    }
}
