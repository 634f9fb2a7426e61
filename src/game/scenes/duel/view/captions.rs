//! Words where things happen: a ship's name, what an aimed one would meet, blocks spent, feats and remarks.

use bevy_egui::egui::{Align, Align2, Color32, Pos2, Vec2, text::LayoutJob};

use super::{
    pen::{Pen, homewards},
    tide::Wave,
};
use crate::{
    duel::{Downfall, Feat, Flight, Ghost, News, Played, REMARK_TIME, Remark, Shot, Side, drama},
    game::{
        scenes::duel::commentary::{Commentator, praise},
        shell::{
            prelude::*,
            ui::painting::{floating, tag, write},
            view::Turn,
        },
    },
    life::{Area, Cell},
    text::{capitalised, counted},
};

/// The rows that a ship's name needs above it.
const NAME_ROWS: i64 = 4;
/// The generations for which words stay on the board, and for which they fade at the end.
const LAUNCH_TIME: u32 = 45;
const PRAISE_TIME: u32 = 50;
const BLOCKS_TIME: u32 = 40;
const FADE_TIME: u32 = 10;
/// Blocks that are at most this many generations and rows apart are counted together.
const ONE_ATTACK: (u32, u64) = (30, 22);

impl Pen<'_> {
    /// Says what the aimed ship would meet first. It does not say what comes of that.
    pub fn first_collision(&self, side: Side, shot: Shot, ghost: &Ghost) {
        let (position, launch) = (self.position, self.position.base(side).launch(shot).bounds());
        // An impact is given as the ship's nose, but the ship may be hit anywhere across its width.
        let is_hit = |area: Area| ghost.impact.is_some_and(|nose| area.grown(launch.height / 2 + 3).contains(nose));
        let is_in_the_way = |flight: &Flight| is_hit(flight.body_at(position.generation() + ghost.flight as u32));
        let is_terrain_near = |nose| {
            let near = Area::around(nose, launch.height / 2 + 3);
            position.arena().spared_cells().cells_in(near).any(|cell| position.board().get(cell))
        };
        let text = match (ghost.impact, position.flights().find(is_in_the_way)) {
            (None, _) => "Reaches their line".to_owned(),
            (_, Some(flight)) if flight.launch.side == side => format!("Runs into your {} ship", flight.ship().name()),
            (_, Some(flight)) => format!("Meets the {} ship", flight.ship().name()),
            _ if position.standing_cores(side.enemy()).any(is_hit) => "Flies at a core".to_owned(),
            _ if let Some(machine) = position.working_machines().find(|machine| is_hit(machine.area)) => {
                format!("Hits the {}", machine.spec.name)
            }
            (Some(nose), _) if is_terrain_near(nose) => "Hits a rock".to_owned(),
            (Some(nose), _) if position.base(side.enemy()).zone().contains(nose) => "Gets into their zone".to_owned(),
            _ => "Hits debris".to_owned(),
        };
        // The words go behind the ship, where they hide neither it nor its way. Upright that is under the hand, so
        // they go behind the enemy's cores.
        let far_edge = position.base(side.enemy()).area(0..=5, shot.row..=shot.row);
        let behind = if self.view.turn() == Turn::None {
            (launch.grown(9), homewards(side))
        } else {
            (far_edge, homewards(side.enemy()))
        };
        let (at, anchor) = self.beside(behind.0, behind.1, 0.0);
        self.describe(tag(self.ui.painter(), at, anchor, &text, self.palette.text), &text);
    }

    /// Names each ship as it leaves. One that is more than a light ship keeps its name, in smaller letters.
    pub fn ship_names(&self) {
        for flight in self.position.flights() {
            let (side, ship, age) = (flight.launch.side, flight.ship(), self.age_of(flight.launch.generation));
            // The launch's rows are used, so that the name does not bob as the ship changes shape.
            let flown = i64::from(age) * ship.spec().velocity[0] / i64::from(ship.spec().period);
            let rows = flight.launch.bounds.shifted(if side == Side::Left { flown } else { -flown }, 0).grown(2);
            let is_above = rows.y >= NAME_ROWS && self.view.turn() == Turn::None;
            let at = self.beside(rows, if is_above { Align2::CENTER_TOP } else { self.inwards(rows) }, 0.0);
            let (name, colour) =
                (capitalised(ship.name()), self.palette.teams[side].lerp_to_gamma(self.palette.text, 0.4));
            match ship.is_dangerous() {
                // On a small board a name covers too much to stay.
                true if self.ui.is_small() => self.words(at, &name, 12.0, colour, LAUNCH_TIME.saturating_sub(age)),
                true => self.words(at, &name, if age < LAUNCH_TIME { 15.0 } else { 12.0 }, colour, u32::MAX),
                false => self.words(at, &name, 12.0, colour, (LAUNCH_TIME / 2).saturating_sub(age)),
            }
        }
    }

    /// Counts the blocks that each attack has cost, beside the first of them. `moves` end with the latest.
    pub fn blocks_spent(&self, moves: &[Played]) {
        let mut attacks: Vec<(Played, u64)> = Vec::new();
        for &block in moves.iter().filter(|played| played.is_block()) {
            let is_same = |(last, _): &&mut (Played, u64)| {
                let is_near = block.generation - last.generation <= ONE_ATTACK.0
                    && block.bounds.y.abs_diff(last.bounds.y) <= ONE_ATTACK.1;
                last.side == block.side && is_near
            };
            match attacks.iter_mut().find(is_same) {
                Some((first, count)) => (first.generation, *count) = (block.generation, *count + 1),
                None => attacks.push((block, 1)),
            }
        }
        for (Played { side, bounds, generation, .. }, count) in attacks {
            let corner = Align2([homewards(side).x(), Align::Min]);
            let at = self.place(bounds.grown(7), corner, homewards(side).flip(), Vec2::ZERO);
            let size = if count > 2 && !self.ui.is_small() { 16.0 } else { 12.5 };
            let colour = if count > 2 { self.palette.warning } else { self.palette.text };
            self.words(
                at,
                &format!("-{}", counted(count, "block")),
                size,
                colour,
                BLOCKS_TIME.saturating_sub(self.age_of(generation)),
            );
        }
    }

    /// Writes each fresh feat where it was done. `feats` end with the latest that is known.
    pub fn feats(&self, feats: &[Feat], is_opponent: impl Fn(Side) -> bool) {
        for feat in feats.iter().rev().take_while(|feat| self.age_of(feat.generation) < PRAISE_TIME) {
            let is_praised = feat.deed.is_good() && !is_opponent(feat.side);
            let colour = if is_praised { self.palette.accent } else { self.palette.teams[feat.side] };
            let at = (self.view.screen_rect(feat.at.grown(2)).center_top(), Align2::CENTER_BOTTOM);
            self.ui.say(&praise(feat.deed));
            self.words(at, &praise(feat.deed), 15.0, colour, PRAISE_TIME - self.age_of(feat.generation));
        }
    }

    /// Writes a remark in its side's zone, just clear of the row that prompted it.
    pub fn remark(&self, remark: Remark, commentator: &Commentator) {
        let base = self.position.base(remark.side);
        let (size, colour) = match remark.news {
            News::LostCore { .. } => (19.0, self.palette.text),
            _ if self.position.verdict().is_some() || self.position.can_afford_block(remark.side) => return,
            _ => (14.0, self.palette.warning),
        };
        let (row, anchor) = match remark.row < self.whole().height / 2 {
            true => (remark.row + 10, Align2::CENTER_TOP),
            false => (remark.row - 10, Align2::CENTER_BOTTOM),
        };
        let at = self.place(base.area(0..=base.spec.zone_end, row..=row), Align2::CENTER_CENTER, anchor, Vec2::ZERO);
        self.ui.say(&commentator.remark(remark));
        self.words(
            at,
            &commentator.remark(remark),
            size,
            colour,
            REMARK_TIME.saturating_sub(self.age_of(remark.generation)),
        );
    }

    /// Points out a core that will fall soon unless somebody acts.
    pub fn doomed_core(&self) {
        if let Some(core) = drama::doomed_core(self.position).filter(|_| self.position.verdict().is_none()) {
            self.ring(core.grown(7), self.palette.warning);
            let at = (self.view.screen_rect(core.grown(7)).center_bottom(), Align2::CENTER_TOP);
            self.words(at, "Core in danger!", 14.0, self.palette.warning, u32::MAX);
        }
    }

    pub fn tide_name(&self, wave: Wave) {
        let x = self.whole().centre().x;
        let crest = Cell::new(x, wave.crest(x as f32) as i64 - 3);
        if self.whole().contains(crest) {
            let at = self.beside(Area::around(crest, 0), Align2::CENTER_TOP, 0.0);
            write(self.ui.painter(), at, "The tide clears the ash", self.palette.tide);
        }
    }

    /// In an instant replay, rings the core that will be hit, and says which cells came of the fatal ship.
    pub fn way_to_the_kill(&self, kill: &Downfall) {
        let (now, colour) = (self.position.generation(), self.palette.warning);
        let Some(cells) = kill.ancestry.bounds(now).filter(|_| now < kill.end) else { return };
        self.ring(kill.core.grown(7), colour);
        let is_whole = self.position.flights().any(|flight| Some(flight.launch) == kill.fatal_shot);
        if let Some(shot) = kill.fatal_shot.filter(|_| !is_whole) {
            let at = (self.view.screen_rect(cells.grown(4)).center_bottom(), Align2::CENTER_TOP);
            self.words(at, &format!("What the {} ship set off", shot.action.card().name()), 15.0, colour, u32::MAX);
        }
    }

    /// Gives the verdict in large letters, while the last core is still bursting.
    pub fn banner(&self, (text, colour): (String, Color32)) {
        let size = if self.ui.is_small() { 32.0 } else { 54.0 };
        let job = LayoutJob::simple_singleline(text.to_uppercase(), bold(size), colour);
        floating(self.ui.painter(), self.ui.clip_rect().center(), Align2::CENTER_CENTER, job, 1.0);
    }

    fn age_of(&self, generation: u32) -> u32 {
        self.position.generation().saturating_sub(generation)
    }

    /// Writes words that have `time_left` generations to go. Those whose place is out of view are left out.
    fn words(&self, (at, anchor): (Pos2, Align2), text: &str, size: f32, colour: Color32, time_left: u32) {
        const WIDEST: f32 = 260.0;
        if time_left > 0 && self.ui.clip_rect().expand(60.0).contains(at) {
            let job = LayoutJob::simple(text.to_owned(), bold(size), colour, WIDEST);
            let opacity = (time_left as f32 / FADE_TIME as f32).min(1.0);
            self.describe(floating(self.ui.painter(), at, anchor, job, opacity), text);
        }
    }
}
