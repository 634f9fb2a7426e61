//! Short messages at the top of the board, and the jobs under way.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, accesskit},
};

use crate::game::shell::{
    prelude::*,
    ui::painting::{boxed, tag},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_observer(collect);
    app.add_systems(Update, forget_old.run_if(state_changed::<Scene>).in_set(Frame::Receive));
    app.add_systems(EguiPrimaryContextPass, (show_jobs, show_notices).chain().in_set(UiOrder::Notices));
}

const MOST_AT_ONCE: usize = 3;

/// The notices on show, each with the time at which it expires.
#[derive(Resource, Default)]
pub struct Notices(Vec<(Notice, Duration)>);

#[cfg(test)]
impl Notices {
    pub fn texts(&self) -> String {
        self.0.iter().map(|(notice, _)| notice.text.as_str()).collect()
    }
}

fn collect(notice: On<Notice>, mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    debug!("notice: {}", notice.text);
    notices.0.retain(|(shown, _)| !notice.replaces(shown));
    notices.0.push((notice.clone(), time.elapsed() + reading_time(&notice)));
    let surplus = notices.0.len().saturating_sub(MOST_AT_ONCE);
    notices.0.drain(..surplus);
}

/// Drops the notices of the scene that was left. One from the last second is kept, as it is about the new scene.
fn forget_old(mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    const JUST_NOW: Duration = Duration::from_secs(1);
    notices.0.retain(|(notice, until)| *until - reading_time(notice) + JUST_NOW >= time.elapsed());
}

fn reading_time(notice: &Notice) -> Duration {
    Duration::from_millis(if notice.is_problem { 6000 } else { 2500 } + 40 * notice.text.len() as u64)
}

fn show_notices(mut screen: Screen, mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    notices.0.retain(|&(_, until)| until > time.elapsed());
    let (context, heading) = (screen.context(), screen.overlay_heading());
    let room = if heading.is_some() { context.viewport_rect() } else { screen.free_space() };
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("notices")));
    let painter = painter.with_clip_rect(room.shrink2(egui::vec2(if context.is_small() { 4.0 } else { 20.0 }, 0.0)));
    let palette = context.palette();
    // Start below an open card's heading, to leave it in sight. `tag` moves notices off the card if there is room.
    let mut top = heading.map_or(room.center_top(), |heading| heading.center_bottom()) + egui::vec2(0.0, 12.0);
    for (notice, _) in &notices.0 {
        let colour = if notice.is_problem { palette.warning } else { palette.text };
        let rect = tag(&painter, top, egui::Align2::CENTER_TOP, &notice.text, colour);
        top.y = top.y.max(rect.bottom() + 6.0);
        announce(&context, rect, &notice.text);
    }
}

/// Shows a few large words in a box, over everything else.
pub fn show_sign(context: &egui::Context, name: &str, at: egui::Pos2, align: egui::Align2, text: &str) {
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new(name)));
    let words = egui::text::LayoutJob::simple_singleline(text.to_owned(), bold(20.0), context.palette().text);
    announce(context, boxed(&painter, at, align, words, context.palette().accent), text);
}

/// Describes a notice to screen readers and tests. A real widget would take the pointer from what is under it.
pub fn announce(context: &egui::Context, rect: egui::Rect, text: &str) {
    context.say(text);
    context.accesskit_node_builder(egui::Id::new(("notice", text)), |node| {
        node.set_role(accesskit::Role::Status);
        node.set_label(text);
        let [left, top, right, bottom] = [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
        node.set_bounds(accesskit::Rect::new(left, top, right, bottom));
    });
}

fn show_jobs(mut screen: Screen, jobs: Query<&Job>) {
    let jobs: Vec<_> = jobs.iter().filter(|job| job.is_worth_showing()).collect();
    if jobs.is_empty() {
        return;
    }
    screen.card("jobs", egui::Align2::RIGHT_TOP, 250.0, |ui, _| {
        for job in jobs {
            ui.horizontal(|ui| {
                ui.at_right(|ui| {
                    if ui
                        .plain_button("Cancel", "Stop this, and leave everything as it was")
                        .named("Cancel the job")
                        .clicked()
                    {
                        job.cancel();
                    }
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(egui::Label::new(format!("{}…", job.label())).wrap());
                    });
                });
            });
            ui.add(egui::ProgressBar::new(job.progress().unwrap_or_default()).desired_height(6.0));
        }
    });
}
