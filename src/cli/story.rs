//! A match's story, for a terminal.

use std::io::{self, Write};

use crate::{
    duel::{Chronicle, Deed, Downfall, PerSide, Side, Timeline},
    text::{counted, grouped},
};

/// Two players of one name are told apart by their sides.
pub fn distinct_names(names: PerSide<&str>) -> PerSide<String> {
    PerSide::from_fn(|side| if names.left == names.right { format!("the {side} side") } else { names[side].to_owned() })
}

/// Tells what happened up to generation `last`: the fleets, each purge and fallen core, and each side's totals.
pub fn tell(out: &mut impl Write, timeline: &Timeline, names: &PerSide<String>, last: u32) -> io::Result<()> {
    let (end, mut chronicle) = (timeline.latest().position(), Chronicle::new(timeline));
    chronicle.read(timeline, last);
    for side in Side::BOTH {
        let fleet: Vec<_> = end.arena().fleet_of(side).iter().map(|ship| ship.name()).collect();
        if !fleet.is_empty() {
            writeln!(out, "The fleet of {}: {}", names[side], fleet.join(", "))?;
        }
    }
    let feats = chronicle.feats(last);
    let purges = feats.iter().filter_map(|feat| {
        let Deed::Purged { cells, in_time } = feat.deed else { return None };
        let (cells, timing) = (counted(cells as u64, "cell"), if in_time { ", just in time" } else { "" });
        Some((feat.generation, format!("{} purged {cells}{timing}.", names[feat.side])))
    });
    let falls = timeline.falls().iter().filter(|fall| fall.generation <= last).map(|&fall| {
        let cause = Downfall::of_fall(timeline, fall).in_short(names, end);
        (fall.generation, format!("{} lost the core on row {}: {cause}", names[fall.side], fall.core.y))
    });
    let mut events: Vec<_> = purges.chain(falls).collect();
    events.sort_by_key(|&(generation, _)| generation);
    for (generation, event) in events {
        writeln!(out, "{:>8}  {event}", grouped(generation))?;
    }
    for side in Side::BOTH {
        let moves = timeline.moves_between(0..last).iter().filter(|played| played.side == side);
        let deeds = feats.iter().filter(|feat| feat.side == side).map(|feat| feat.deed);
        let counts = [
            (moves.clone().filter(|played| played.is_shot()).count(), "shot"),
            (moves.filter(|played| played.is_block()).count(), "block"),
            (deeds.clone().filter(|deed| matches!(deed, Deed::Met { .. })).count(), "meeting"),
            (deeds.filter(|deed| matches!(deed, Deed::Shielded { .. })).count(), "clean shield"),
        ];
        writeln!(out, "{}: {}", names[side], counts.map(|(count, noun)| counted(count as u64, noun)).join(", "))?;
    }
    Ok(())
}
