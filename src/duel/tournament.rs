//! Whole matches between AIs, one at a time or as a series on every core.

use rayon::prelude::*;
use serde::Serialize;

use super::{Arena, Duel, PerSide, Side, Strategy, Timeline, Verdict, play_generation};

pub fn play_match(arena: &Arena, seed: u64, players: PerSide<Strategy>) -> Timeline {
    let mut timeline = Timeline::new(Duel::new(arena.dealt(seed), seed));
    let PerSide { mut left, mut right } = players;
    while timeline.verdict().is_none() {
        // An AI that is asked directly is never pending.
        let _ = play_generation(&mut timeline, PerSide { left: &mut left, right: &mut right });
    }
    timeline
}

pub struct Series<'a> {
    pub arena: &'a Arena,
    pub players: PerSide<Strategy>,
    /// Match i has this seed plus i.
    pub seed: u64,
    pub matches: u32,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub matches: u32,
    pub left_wins: u32,
    pub right_wins: u32,
    pub draws: u32,
    pub median_generations: u32,
}

impl Series<'_> {
    pub fn play(&self, after_each: impl Fn(&Timeline) + Sync) -> Tally {
        let play = |index: u32| {
            let timeline = play_match(self.arena, self.seed.wrapping_add(index.into()), self.players);
            after_each(&timeline);
            (timeline.length(), timeline.verdict())
        };
        let mut results: Vec<_> = (0..self.matches).into_par_iter().with_max_len(1).map(play).collect();
        results.sort_unstable_by_key(|&(length, _)| length);
        let count = |verdict| results.iter().filter(|result| result.1 == Some(verdict)).count() as u32;
        Tally {
            matches: self.matches,
            left_wins: count(Verdict::Won(Side::Left)),
            right_wins: count(Verdict::Won(Side::Right)),
            draws: count(Verdict::Draw),
            median_generations: results.get(results.len() / 2).map_or(0, |&(length, _)| length),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::Move;

    #[test]
    fn classic_against_classic_is_decisive_and_fair() {
        for (name, least_kills) in [("standard", 990), ("trident", 970), ("reef", 970)] {
            let series =
                Series { arena: Arena::named(name).unwrap(), players: PerSide::default(), seed: 1, matches: 1000 };
            let tally = series.play(|_| {});
            let kills = tally.left_wins + tally.right_wins;
            assert!(kills >= least_kills, "{name}: {tally:?}");
            assert!((45 * kills..=55 * kills).contains(&(100 * tally.left_wins)), "{name}: {tally:?}");
            assert!(name != "standard" || (1500..=3600).contains(&tally.median_generations), "{tally:?}");
        }
    }

    #[test]
    fn classic_beats_a_player_who_never_blocks() {
        let wins = (0..400).filter(|&seed| {
            let classic = Side::BOTH[seed as usize % 2];
            let mut duel = Duel::new(Arena::standard().clone(), seed);
            while duel.position().verdict().is_none() {
                let decide =
                    |side| Strategy::Classic.decide(duel.position(), side, &mut duel.player_stream(side)).action;
                let shot_only = decide(classic.enemy()).filter(|action| matches!(action, Move::Fire(_)));
                duel.play(PerSide::facing(classic, decide(classic), shot_only)).unwrap();
            }
            duel.position().verdict() == Some(Verdict::Won(classic))
        });
        assert!(wins.count() >= 380);
    }

    #[test]
    fn each_ai_beats_the_one_below_it() {
        use Strategy::*;
        for (weaker, stronger, matches, least_wins) in
            [(Rookie, Classic, 200, 116), (Classic, Tactician, 40, 34), (Tactician, Master, 10, 8)]
        {
            let series = |side| Series {
                arena: Arena::standard(),
                players: PerSide::facing(side, stronger, weaker),
                seed: 500 + 1000 * side as u64,
                matches: matches / 2,
            };
            let wins = series(Side::Left).play(|_| {}).left_wins + series(Side::Right).play(|_| {}).right_wins;
            assert!(wins >= least_wins, "{stronger:?} won {wins} of {matches}");
        }
    }
}
