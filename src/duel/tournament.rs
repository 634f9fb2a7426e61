//! Whole matches between AIs or bots, one at a time or as a series on every core.

use std::sync::{
    atomic::{AtomicBool, Ordering::SeqCst},
    mpsc,
};

use rayon::prelude::*;
use serde::Serialize;

use super::{Arena, DuelState, PerSide, Player, Side, Strategy, Timeline, Verdict, play_generation};

/// An AI or a bot that can play many matches at once. Its players must never answer with `Pending`.
pub trait Entrant: Sync {
    fn new_player(&self) -> Box<dyn Player + '_>;

    /// Returns an arena with any fleet and lines that it brings.
    fn seated_in(&self, arena: Arena, _: Side) -> Arena {
        arena
    }
}

impl Entrant for Strategy {
    fn new_player(&self) -> Box<dyn Player> {
        Box::new(*self)
    }
}

impl<E: Entrant> Entrant for &E {
    fn new_player(&self) -> Box<dyn Player + '_> {
        (**self).new_player()
    }

    fn seated_in(&self, arena: Arena, side: Side) -> Arena {
        (**self).seated_in(arena, side)
    }
}

#[cfg(test)]
pub fn play_match(arena: &Arena, seed: u64, players: PerSide<Strategy>) -> Timeline {
    play_out(arena, seed, &players, &AtomicBool::new(false)).unwrap()
}

/// Returns `None` once `stop` is set, even for a match that has just ended, since its bots may have been ended too.
fn play_out(arena: &Arena, seed: u64, players: &PerSide<impl Entrant>, stop: &AtomicBool) -> Option<Timeline> {
    let (mut left, mut right) = (players.left.new_player(), players.right.new_player());
    let mut timeline = Timeline::new(DuelState::new(arena.dealt(seed), seed));
    while timeline.verdict().is_none() && !stop.load(SeqCst) {
        let _ = play_generation(&mut timeline, PerSide { left: &mut *left, right: &mut *right });
    }
    (!stop.load(SeqCst)).then_some(timeline)
}

pub struct Series<'a, E = Strategy> {
    pub arena: &'a Arena,
    pub players: PerSide<E>,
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
    /// Nine matches in ten are no longer than this.
    pub ninetieth_percentile_generations: u32,
    /// Each side's forfeits. They also count as losses, or as draws if both sides forfeited.
    #[serde(skip)]
    pub forfeits: PerSide<u32>,
}

impl<E: Entrant> Series<'_, E> {
    /// Setting `stop` ends it early, with a tally of the matches that were over by then.
    pub fn play(&self, stop: &AtomicBool, after_each: impl Fn(&Timeline) + Sync) -> Tally {
        let seat = |arena, side| self.players[side].seated_in(arena, side);
        let arena = Side::BOTH.into_iter().fold(self.arena.clone(), seat);
        // Collecting with `while_some` would lose a match that ended just as another was stopped.
        let (finished, results) = mpsc::channel();
        let _ = (0..self.matches).into_par_iter().with_max_len(1).try_for_each(|index| {
            let timeline = play_out(&arena, self.seed.wrapping_add(index.into()), &self.players, stop)?;
            after_each(&timeline);
            let forfeits = PerSide::from_fn(|side| timeline.forfeits()[side].is_some());
            finished.send((timeline.length(), timeline.verdict(), forfeits)).ok()
        });
        let mut results: Vec<_> = results.try_iter().collect();
        results.sort_unstable_by_key(|&(length, ..)| length);
        let count = |verdict| results.iter().filter(|result| result.1 == Some(verdict)).count() as u32;
        let length_at = |index: usize| results.get(index).map_or(0, |&(length, ..)| length);
        Tally {
            matches: results.len() as u32,
            left_wins: count(Verdict::Won(Side::Left)),
            right_wins: count(Verdict::Won(Side::Right)),
            draws: count(Verdict::Draw),
            median_generations: length_at(results.len() / 2),
            ninetieth_percentile_generations: length_at(results.len() * 9 / 10),
            forfeits: PerSide::from_fn(|side| results.iter().filter(|result| result.2[side]).count() as u32),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{Card, Move, Played, Strategy::*};

    #[test]
    fn classic_against_classic_is_decisive_and_fair() {
        for (name, least_kills) in [("standard", 990), ("trident", 970), ("reef", 970)] {
            let series = Series {
                arena: Arena::named(name).unwrap(),
                players: PerSide::<Strategy>::default(),
                seed: 1,
                matches: 1000,
            };
            let tally = series.play(&AtomicBool::new(false), |_| {});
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
            let mut duel = DuelState::new(Arena::standard().clone(), seed);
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
        for (weaker, stronger, matches, least_wins) in
            [(Rookie, Classic, 200, 116), (Classic, Tactician, 40, 34), (Tactician, Master, 10, 8)]
        {
            assert_beats(Arena::standard(), stronger, weaker, matches, least_wins);
        }
    }

    #[test]
    fn in_arsenal_classic_against_classic_is_decisive_and_fair() {
        let tally = Series { arena: Arena::arsenal(), players: PerSide::<Strategy>::default(), seed: 1, matches: 400 }
            .play(&AtomicBool::new(false), |_| {});
        assert!(tally.draws <= 8 && (180..=220).contains(&tally.left_wins), "{tally:?}");
        assert!(tally.median_generations <= 4500, "{tally:?}");
        assert!((tally.median_generations..=7000).contains(&tally.ninetieth_percentile_generations), "{tally:?}");
    }

    /// So few matches show only who is ahead. `benches/tournament` measures by how much.
    #[test]
    fn in_arsenal_each_style_has_its_counter() {
        for (style, counter) in [
            (Rookie, Hoarder),
            (Hoarder, Classic),
            (Driller, Classic),
            (Volley, Cruiser),
            (Classic, Spender),
            (Steady, Volley),
            (Spender, Hoarder),
            (Cruiser, Spender),
            (Bruiser, Spender),
        ] {
            assert_beats(Arena::arsenal(), counter, style, 80, 44);
        }
    }

    #[test]
    fn in_arsenal_each_searcher_beats_the_one_below_it() {
        assert_beats(Arena::arsenal(), Tactician, Classic, 10, 9);
        assert_beats(Arena::arsenal(), Master, Tactician, 4, 3);
    }

    #[test]
    fn in_arsenal_the_searchers_use_every_ship_and_sometimes_hold_fire() {
        for searcher in [Tactician, Master] {
            let timeline = play_match(Arena::arsenal(), 1, PerSide { left: searcher, right: Classic });
            for ship in Arena::arsenal().ships() {
                let fires_it = |played: &Played| played.side == Side::Left && played.action.card() == Card::Ship(ship);
                assert!(timeline.moves().iter().any(fires_it), "{searcher:?} never fired a {ship:?} ship");
            }
            let holds_fire = |duel: DuelState| {
                let decision = searcher.decide(duel.position(), Side::Left, &mut duel.player_stream(Side::Left));
                let has_searched = !decision.weighed.is_empty();
                assert!(!has_searched || searcher.will_search(duel.position(), Side::Left));
                has_searched && decision.action.is_none()
            };
            assert!((0..timeline.length()).map(|generation| timeline.at(generation)).any(holds_fire), "{searcher:?}");
        }
    }

    /// Each AI plays half of the matches on each side.
    fn assert_beats(arena: &Arena, stronger: Strategy, weaker: Strategy, matches: u32, least_wins: u32) {
        let series = |side| Series {
            arena,
            players: PerSide::facing(side, stronger, weaker),
            seed: 500 + 1000 * side as u64,
            matches: matches / 2,
        };
        let wins = series(Side::Left).play(&AtomicBool::new(false), |_| {}).left_wins
            + series(Side::Right).play(&AtomicBool::new(false), |_| {}).right_wins;
        assert!(wins >= least_wins, "{stronger:?} won {wins} of {matches} against {weaker:?}");
    }
}
