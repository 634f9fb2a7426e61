//! What a person takes from a match against an AI: a score, stars and a ship or else hints, and something to share.

use std::cmp::Ordering;

use bevy_egui::egui::{RichText, Ui};
use jiff::civil::Date;

use crate::{
    campaign::{Mission, Occasion, Points},
    duel::{Side, Strategy, Verdict},
    files::link::Purpose,
    game::{
        platform::{
            clipboard::{CopyText, Share},
            today,
        },
        scenes::duel::{
            challenge::AnswerChallenge,
            matches::{Match, Story},
            progress::{Hints, MissionRewards, Wins},
            ui::reward::{goal_row, ship_row},
            words::{goal_tally, points_in_full},
        },
        shell::{links::LinkTo, prelude::*},
    },
    text::{capitalised, counted, grouped},
};

pub struct Spoils<'a, 'w, 's> {
    pub game: &'a Match<'w, 's>,
    pub story: &'a Story,
    pub rewards: Option<&'a MissionRewards>,
    pub hints: Option<&'a Hints>,
    pub wins: &'a Wins,
    /// Whether the win that this match tried to beat is at hand.
    pub can_watch_theirs: bool,
}

impl Spoils<'_, '_, '_> {
    /// `age` is the generation that a ship's picture shows.
    pub fn show(&self, ui: &mut Ui, actions: &mut Actions, age: u32) {
        let (setup, timeline) = (self.game.setup(), self.game.timeline());
        let Some((side, opponent)) = setup.person_and_ai() else { return };
        let (has_won, points) = (timeline.verdict() == Some(Verdict::Won(side)), Points::of(timeline, side));
        ui.separator();
        ui.spacing_mut().item_spacing.y = 4.0;
        if let Some(Hints(hints)) = self.hints {
            ui.caption("From this match");
            hints.iter().for_each(|hint| _ = ui.label(RichText::new(hint).font(regular(13.5))));
        }
        match (setup.mission().filter(|_| has_won), self.rewards) {
            (Some(mission), Some(rewards)) => self.stars(ui, mission, rewards, age),
            (Some(_), None) if setup.counts => {
                ui.note("It earns no stars until you have reached this mission, with these ships.")
            }
            _ if !setup.counts && (setup.occasion.is_some() || setup.arena.is_built_in(setup.seed)) => {
                ui.note("This was practice, since it was taken over or came from a link.")
            }
            _ => {}
        }
        let daily =
            if let Some(Occasion::Daily(date)) = setup.occasion.filter(|_| setup.counts) { Some(date) } else { None };
        if has_won || daily.is_some() || setup.score_to_beat.is_some() {
            self.score(ui, points, daily);
            ui.row(|ui| {
                let tip = "Copy a link that lets a friend play this start, and try to beat your score";
                if has_won && ui.tool(icon::LINK, "Challenge a friend", false, tip).clicked() {
                    actions.trigger(LinkTo {
                        what: "challenge",
                        purpose: Purpose::Beat,
                        file: self.game.to_replay().to_json(),
                    });
                }
                if let Some(date) = daily
                    && ui.tool(icon::COPY, "Copy result", false, "Copy a few lines for a chat").clicked()
                {
                    let news = "Copied your result, ready to paste into a chat.".to_owned();
                    actions.trigger(Share(CopyText { text: self.daily_result(date, side, opponent), news }));
                }
                if self.can_watch_theirs
                    && ui.tool(icon::EYE, "Watch theirs", false, "Replay the win to beat").clicked()
                {
                    actions.trigger(AnswerChallenge::Watch);
                }
            });
        }
    }

    fn stars(&self, ui: &mut Ui, mission: &Mission, MissionRewards { met, had, new_ship }: &MissionRewards, age: u32) {
        for (index, goal) in mission.goals().into_iter().enumerate() {
            let remark = match (met[index], had[index]) {
                (true, false) => Some("New!".to_owned()),
                (false, true) => Some("Earned before".to_owned()),
                _ => goal_tally(goal, self.game, self.story),
            };
            goal_row(ui, goal, met[index] || had[index], &remark.unwrap_or_default());
        }
        if let Some(ship) = *new_ship {
            ship_row(ui, ship, &format!("A new ship: {}", capitalised(ship.name())), age);
        }
    }

    fn score(&self, ui: &mut Ui, points: Points, daily: Option<Date>) {
        let (ours, setup) = (points.total(), self.game.setup());
        let best = daily.and_then(|date| self.wins.of_day(date));
        let best = best.or_else(|| Some(self.wins.of_mission(setup.mission()?)?.best)).filter(|&best| best > ours);
        let comparison = match setup.score_to_beat.map(|theirs| (ours.cmp(&theirs), grouped(theirs))) {
            Some((Ordering::Greater, theirs)) => Some(format!("That beats {theirs}!")),
            Some((Ordering::Equal, theirs)) => Some(format!("That ties with {theirs}.")),
            Some((Ordering::Less, theirs)) => Some(format!("The score to beat is {theirs}.")),
            None => best.map(|best| format!("Your best is {}.", grouped(best))),
        };
        let streak = daily.and_then(|_| self.streak()).map(|streak| format!("{streak}."));
        ui.row(|ui| {
            ui.label(RichText::new(format!("{} points", grouped(ours))).font(bold(20.0)).color(ui.palette().warning));
            ui.label(comparison.into_iter().chain(streak).collect::<Vec<_>>().join(" "));
        });
        if ours > 0 {
            ui.note(points_in_full(points));
        }
    }

    fn streak(&self) -> Option<String> {
        let days = self.wins.streak(today());
        (days > 0).then(|| format!("Streak: {}", counted(days as u64, "day")))
    }

    /// The third line has a sign for each core that fell, in order: a blast for theirs, and a broken heart for one's
    /// own.
    fn daily_result(&self, date: Date, side: Side, opponent: Strategy) -> String {
        let (timeline, name) = (self.game.timeline(), capitalised(opponent.name()));
        let (time, points) = (self.game.setup().clock_time(timeline.length()), Points::of(timeline, side).total());
        let outcome = match timeline.verdict().and_then(Verdict::winner) {
            Some(winner) if winner == side => format!("Beat {name} in {time}"),
            Some(_) => format!("Lost to {name} in {time}"),
            None => format!("Drew with {name}"),
        };
        let falls: String = timeline.falls().iter().map(|fall| if fall.side == side { '💔' } else { '💥' }).collect();
        let title = format!("Beaconfall daily duel, {}", date.strftime("%-d %B %Y"));
        let lines = [title, format!("{outcome}: {} points", grouped(points)), falls, self.streak().unwrap_or_default()];
        lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }
}
