//! How a match went: who won, why, and what each side did.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    duel::{Deed, Feat, Side, Verdict},
    game::{
        scenes::duel::{
            commentary::{Commentator, outcome},
            matches::{Match, Story},
        },
        shell::prelude::*,
    },
    text::{counted, sentence},
};

/// Whether the clock ended the match, and not a falling core.
fn ran_out_of_time(game: &Match) -> bool {
    let end = game.timeline().latest().position();
    let is_at_limit = [end.ending().overtime_from, end.ending().draw_at].contains(&end.generation());
    is_at_limit && !Side::BOTH.iter().any(|&side| end.is_beaten(side))
}

pub fn summary(ui: &mut Ui, game: &Match, verdict: Verdict, story: &Story) {
    let palette = ui.palette();
    let (headline, colour) = outcome(game, verdict, palette);
    ui.say(&headline);
    ui.label(RichText::new(headline).font(bold(if ui.is_small() { 26.0 } else { 32.0 })).color(colour));
    let how = if verdict != Verdict::Draw && ran_out_of_time(game) { "Ahead on cores after" } else { "After" };
    let (length, time) = (game.timeline().length(), |generations| game.setup().clock_time(generations));
    let lead =
        game.timeline().ahead_from().map(|generation| format!(" Led for the last {}.", time(length - generation)));
    let story_line = format!("{how} {} ({}).{}", time(length), counted(length, "generation"), lead.unwrap_or_default());
    ui.note(story_line);
    for side in Side::BOTH {
        if let Some(reason) = &game.timeline().forfeits()[side] {
            ui.problem(sentence(format!("{} forfeited: {reason}", game.name(side))));
        }
    }
    if let Some(downfall) = game.last_fallen_core().and_then(|_| story.downfall(game.timeline())) {
        ui.label(Commentator::new(game, palette).downfall_in_short(downfall));
    }
}

pub fn totals(ui: &mut Ui, game: &Match, story: &Story) {
    let palette = ui.palette();
    ui.add_space(4.0);
    ui.columns_const(|columns: &mut [Ui; 2]| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            let (shots, blocks) = game.timeline().totals(side);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(game.name(side)).font(bold(16.0)).color(palette.teams[side]));
            ui.note(format!("{}, {}", counted(shots as u64, "shot"), counted(blocks as u64, "block")));
            let end = game.timeline().latest().position();
            if end.cores(side).count() > 1 {
                ui.note(format!("{} standing", counted(end.standing_cores(side).count() as u64, "core")));
            }
            if end.arena().has_fleets() {
                defence(story.chronicle.feats(end.generation()), side).into_iter().for_each(|line| ui.note(line));
            }
        }
    });
}

/// Says how a side did at meeting, shielding and purging.
fn defence(feats: &[Feat], side: Side) -> [String; 3] {
    let (mut met, mut spent, mut broken, mut shields, mut purges, mut in_time) = (0, 0, 0, 0, 0, 0);
    for feat in feats.iter().filter(|feat| feat.side == side) {
        match feat.deed {
            Deed::Met { ours, theirs } => (met, spent, broken) = (met + 1, spent + ours, broken + theirs),
            Deed::Shielded { .. } => shields += 1,
            Deed::Purged { .. } => (purges, in_time) = (purges + 1, in_time + u32::from(feat.deed.is_good())),
        }
    }
    let count = |count: u32, noun| counted(count, noun);
    [
        if met == 0 {
            "Met no ships".to_owned()
        } else {
            format!("Met {}: {spent} energy for {broken}", count(met, "ship"))
        },
        if shields == 0 { "No clean shields".to_owned() } else { count(shields, "clean shield") },
        if purges == 0 {
            "No purges".to_owned()
        } else {
            format!("{}, {in_time} just in time", count(purges, "purge"))
        },
    ]
}
