//! The middle of the bar: each side's cores, the clock, the tide or the odds, and what kind of match it is.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Ui, pos2, vec2};

use crate::{
    campaign::{Mission, Occasion},
    duel::Side,
    game::{
        scenes::duel::{
            matches::{Match, Story},
            progress::Score,
            words::goal_tally,
        },
        shell::{
            prelude::*,
            ui::{painting::fitted, screen_size::FINGER},
        },
    },
    knockout::Knockout,
    text::{capitalised, grouped},
};

/// The clock turns to a warning this many generations before it runs out.
const LAST_STRETCH: u32 = 500;
/// With a limit of this many generations or more, as in the lesson, the clock counts up.
const LONGEST_COUNTDOWN: u32 = 20_000;
/// The generations for which the start of double energy is news.
const SURGE_NEWS: u32 = 150;
/// A mission is named for this many generations, before the counts for its stars take that place.
const TITLE_TIME: u32 = 90;
/// In points from the middle: where a side's cores begin and end.
const CORES: (f32, f32) = (38.0, 102.0);
const METER_WIDTH: f32 = 110.0;

pub struct Middle<'a, 'w, 's> {
    pub ui: &'a Ui,
    pub bar: Rect,
    pub game: &'a Match<'w, 's>,
    pub story: &'a Story,
    pub knockout: Option<&'a Knockout>,
    pub score: &'a Score,
    pub is_hurried: bool,
    pub is_paused: bool,
}

impl Middle<'_, '_, '_> {
    pub fn show(&self) {
        Side::BOTH.into_iter().for_each(|side| self.cores(side));
        self.clock();
        let meter = Rect::from_center_size(self.at(0.0, 36.5), vec2(METER_WIDTH, 4.0));
        if self.story.odds.is_some() {
            self.odds(meter)
        } else {
            self.tide(meter)
        }
        let (words, colour) = self.headline();
        let width = if self.ui.is_upright() { self.bar.width() - 2.0 * FINGER } else { 2.0 * CORES.1 + 10.0 };
        let room = Rect::from_center_size(self.at(0.0, 51.0), vec2(width, 14.0));
        self.ui.describe(fitted(self.ui.painter(), room, Align2::CENTER_CENTER, &words, bold(12.0), colour), &words);
    }

    fn at(&self, x: f32, y: f32) -> Pos2 {
        pos2(self.bar.center().x + x, self.bar.top() + y)
    }

    /// Paints how many cores a side has left.
    fn cores(&self, side: Side) {
        let (painter, palette, position) = (self.ui.painter(), self.ui.palette(), self.game.position());
        let (all, standing) = (position.cores(side).count(), position.standing_cores(side).count());
        let (team, way) = (palette.teams[side], if side == Side::Left { -1.0 } else { 1.0 });
        painter.text(self.at(way * (CORES.0 + 16.0), 17.0), Align2::CENTER_CENTER, standing, bold(30.0), team);
        let noun = if standing == 1 { "core" } else { "cores" };
        painter.text(self.at(way * (CORES.1 - 17.0), 20.0), Align2::CENTER_CENTER, noun, bold(12.0), team);
        let place = Rect::from_two_pos(self.at(way * CORES.0, 6.0), self.at(way * CORES.1, 30.0));
        let words = format!("Cores that {} has left: {standing} of {all}", palette.team_names[side]);
        self.ui.describe(place, &words).on_hover_text(words);
    }

    /// The clock counts down to the end of normal time, and then up, at the speed that the match starts with.
    fn clock(&self) {
        let (now, limit) =
            (self.game.generation().min(self.game.timeline().length()), self.game.position().ending().overtime_from);
        let time = match limit {
            LONGEST_COUNTDOWN.. => self.game.setup().clock_time(now),
            _ => format!("{}{}", if now > limit { "+" } else { "" }, self.game.setup().clock_time(now.abs_diff(limit))),
        };
        let colour = if now + LAST_STRETCH >= limit { self.ui.palette().warning } else { self.ui.palette().text };
        let room = Rect::from_center_size(self.at(0.0, 18.0), vec2(2.0 * CORES.0 - 6.0, 24.0));
        fitted(self.ui.painter(), room, Align2::CENTER_CENTER, &time, bold(19.0), colour);
        self.ui.describe(room, &format!("Clock: {time}")).on_hover_text(format!(
            "Generation {} of {}",
            grouped(now),
            grouped(limit)
        ));
    }

    fn headline(&self) -> (String, Color32) {
        let (position, setup, palette) = (self.game.position(), self.game.setup(), self.ui.palette());
        let (rules, now) = (position.rules(Side::Left), position.generation());
        if position.is_overtime() && self.game.timeline().length() > position.ending().overtime_from {
            let phase = if position.ending().sudden_death { "Sudden death" } else { "Overtime" };
            return (format!("{phase}: no blocks"), palette.warning);
        } else if self.is_paused {
            return ("Paused".to_owned(), palette.text);
        } else if rules.is_surging(now) && !rules.is_surging(now.saturating_sub(SURGE_NEWS)) {
            return ("Double energy from now on".to_owned(), palette.accent);
        } else if self.is_hurried && self.game.instant_replay().is_none() {
            return ("Hurrying through a lull".to_owned(), palette.accent);
        }
        let goals = setup.mission().filter(|_| setup.score_to_beat.is_none() && !setup.is_replay() && now > TITLE_TIME);
        let tallies =
            goals.into_iter().flat_map(Mission::goals).filter_map(|goal| goal_tally(goal, self.game, self.story));
        if let tallies @ [_, ..] = &tallies.collect::<Vec<_>>()[..] {
            return (format!("★ {}", tallies.join(" · ")), palette.text);
        }
        let wins = self.score.wins;
        let occasion = match (self.knockout, setup.occasion) {
            (Some(knockout), _) => Some(knockout.round_name()),
            _ if setup.is_replay() => Some("Replay".to_owned()),
            _ if let Some(score) = setup.score_to_beat => Some(format!("To beat: {}", grouped(score))),
            (_, Some(Occasion::Mission(mission))) => Some(format!("Mission {}", mission.number())),
            (_, Some(Occasion::Daily(_))) => None,
            _ => (wins != Default::default()).then(|| format!("Wins {} : {}", wins.left, wins.right)),
        };
        let parts: Vec<_> = occasion.into_iter().chain([capitalised(position.arena().name())]).collect();
        (parts.join(" · "), palette.faint)
    }

    fn odds(&self, meter: Rect) {
        let (painter, palette) = (self.ui.painter(), self.ui.palette());
        let settled = self.game.position().verdict().map(|verdict| verdict.share(Side::Left));
        let Some(left) = settled.or_else(|| self.story.odds.as_ref()?.at(self.game.generation())) else { return };
        let drawn = self.ui.animate_value_with_time(self.ui.id().with("odds"), left, 0.4);
        let (left_part, right_part) = meter.split_left_right_at_fraction(drawn);
        painter.rect_filled(left_part, 2, palette.teams.left);
        painter.rect_filled(right_part, 2, palette.teams.right);
        let percent = (100.0 * left).round();
        let ends = [
            (meter.left_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, percent),
            (meter.right_center() + vec2(5.0, 0.0), Align2::LEFT_CENTER, 100.0 - percent),
        ];
        for (side, (at, anchor, percent)) in Side::BOTH.into_iter().zip(ends) {
            painter.text(at, anchor, format!("{percent}%"), bold(12.0), palette.teams[side]);
        }
        self.ui
            .describe(meter.expand(5.0), &format!("{} has a {percent}% chance", palette.team_names.left))
            .on_hover_text("How often each side wins when two classic AIs play on from here");
    }

    /// The meter fills as the tide comes nearer.
    fn tide(&self, meter: Rect) {
        let (painter, palette, position) = (self.ui.painter(), self.ui.palette(), self.game.position());
        let Some((time, interval)) = position.time_to_tide().zip(position.arena().spec().tide) else { return };
        painter.rect_filled(meter, 2, palette.raised);
        painter.rect_filled(meter.split_left_right_at_fraction(1.0 - time as f32 / interval as f32).0, 2, palette.tide);
        painter.text(meter.left_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, "Tide", regular(12.0), palette.faint);
        painter.text(
            meter.right_center() + vec2(5.0, 0.0),
            Align2::LEFT_CENTER,
            icon::WAVES,
            icons_font(12.0),
            palette.tide,
        );
        self.ui.describe(meter.expand(5.0), &format!("Tide in {time}")).on_hover_text(
            "The tide washes away every cell that is still or only blinks, shields too. It spares the cores",
        );
    }
}
