//! Short messages at the top of the board, and the progress of files being opened or saved.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Screen, Themed, tag};
use crate::game::{Frame, Layout, notice::Notice, storage::Job};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(Update, collect.in_set(Frame::Present));
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layout::End));
}

const MOST_AT_ONCE: usize = 3;

/// Each with the time at which it goes.
#[derive(Resource, Default)]
pub struct Notices(Vec<(Notice, Duration)>);

#[cfg(test)]
impl Notices {
    pub fn texts(&self) -> String {
        self.0.iter().map(|(notice, _)| notice.text.as_str()).collect()
    }
}

fn collect(mut incoming: MessageReader<Notice>, mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    for notice in incoming.read() {
        debug!("notice: {}", notice.text);
        notices.0.retain(|(shown, _)| shown.text != notice.text);
        notices.0.push((notice.clone(), time.elapsed() + reading_time(notice)));
    }
    let surplus = notices.0.len().saturating_sub(MOST_AT_ONCE);
    notices.0.drain(..surplus);
    notices.0.retain(|&(_, until)| until > time.elapsed());
}

fn reading_time(notice: &Notice) -> Duration {
    Duration::from_millis(if notice.is_problem { 6000 } else { 2500 } + 40 * notice.text.len() as u64)
}

fn show(mut screen: Screen, notices: Res<Notices>, jobs: Query<&Job>) {
    let (context, room) = (screen.context(), screen.room());
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("notices")));
    let painter = painter.with_clip_rect(room.shrink2(egui::vec2(20.0, 0.0)));
    let palette = context.palette();
    let mut top = room.center_top() + egui::vec2(0.0, 12.0);
    let mut add = |text: &str, colour| {
        let rect = tag(&painter, top, egui::Align2::CENTER_TOP, text, colour);
        top.y = rect.bottom() + 6.0;
        rect
    };
    for (label, progress) in jobs.iter().filter_map(Job::status) {
        let text = if progress > 0.0 { format!("{label}… {:.0}%", progress * 100.0) } else { format!("{label}…") };
        let rect = add(&text, palette.text);
        painter.hline(rect.left()..=rect.lerp_inside([progress, 0.0]).x, rect.bottom() - 1.0, (2.0, palette.accent));
    }
    for (notice, _) in &notices.0 {
        add(&notice.text, if notice.is_problem { palette.warning } else { palette.text });
    }
}
