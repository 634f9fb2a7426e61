use std::collections::BTreeSet;

use futures_lite::future::block_on;

use super::*;
use crate::duel::{Timeline, drama, play_in_slices};

fn played(knockout: &Knockout, seed: u64) -> Timeline {
    block_on(play_in_slices(knockout.arena(), &knockout.players(), seed, |_| {}))
}

fn scouted(knockout: &Knockout) -> (Timeline, Lulls) {
    let Scouted { seed, lulls } = block_on(scout(knockout.clone()));
    (played(knockout, seed), lulls)
}

fn is_close(timeline: &Timeline) -> bool {
    let (winner, end) = (timeline.verdict().unwrap().winner(), timeline.latest().position());
    winner.is_some_and(|winner| end.standing_cores(winner).count() == 1 && end.is_beaten(winner.enemy()))
}

#[test]
fn only_winners_go_on_in_changing_arenas_and_a_new_knockout_follows_the_final() {
    let mut knockout = Knockout::new(5);
    let mut left_in: BTreeSet<_> =
        (0..ENTRANTS).filter_map(|place| knockout.place(place)).map(|ai| ai.player_name()).collect();
    assert!(left_in.len() == 8 && left_in.iter().all(|name| !Strategy::named(name).unwrap().searches()));
    let mut rounds = Vec::new();
    for winner in Side::BOTH.into_iter().cycle().take(7) {
        let players = knockout.players();
        assert!(left_in.contains(players[winner].name()) && left_in.remove(players[winner.enemy()].name()));
        rounds.push((knockout.round_name(), knockout.arena().name()));
        knockout = knockout.after(winner);
    }
    assert!(left_in.len() == 1 && rounds.array_windows().all(|[a, b]| a.0 != b.0 && a.1 != b.1));
    assert_eq!((&rounds[4].0[..], &rounds[6].0[..]), ("Semi-final 1", "The final"));
    assert!(knockout.next_match() == 0 && knockout.players() != Knockout::new(5).players());
}

#[test]
fn chosen_matches_go_to_the_last_core_far_more_often_than_others_and_no_fall_is_hurried() {
    let (mut knockout, mut close, mut close_by_chance) = (Knockout::new(700), 0, 0);
    for seed in 0..14 {
        let (timeline, lulls) = scouted(&knockout);
        close += u32::from(is_close(&timeline));
        close_by_chance += u32::from(is_close(&played(&knockout, seed)));
        assert!(timeline.falls().iter().all(|fall| lulls.hurry(fall.generation - 40) == 1.0));
        assert!((0..timeline.length()).any(|generation| lulls.hurry(generation) > 2.0));
        knockout = knockout.after(timeline.verdict().unwrap().winner().unwrap());
    }
    assert!(close >= 11 && close >= 2 * close_by_chance, "{close} against {close_by_chance}");
}

#[test]
#[ignore = "the measurement for the docs, which takes a minute"]
fn the_figures_of_30_knockouts() {
    let (mut knockout, mut close, mut close_by_chance, mut hurried) = (Knockout::new(1_000_000), 0, 0, 0.0);
    let (mut seconds, mut openings) = (Vec::new(), Vec::new());
    for seed in 0..210 {
        let (timeline, lulls) = scouted(&knockout);
        let time_to = |end: u32| (0..end).map(|generation| 1.0 / 30.0 / lulls.hurry(generation)).sum::<f64>();
        close += u32::from(is_close(&timeline));
        close_by_chance += u32::from(is_close(&played(&knockout, seed)));
        hurried += 1.0 - 30.0 * time_to(timeline.length()) / f64::from(timeline.length());
        seconds.push(time_to(timeline.length()));
        openings.push(time_to(timeline.every(1).find(drama::is_exploding).unwrap().generation()));
        knockout = knockout.after(timeline.verdict().unwrap().winner().unwrap());
    }
    [&mut seconds, &mut openings].into_iter().for_each(|times| times.sort_by(f64::total_cmp));
    println!("close: {close} of 210, against {close_by_chance}; time saved: {:.0}%", hurried / 2.1);
    println!(
        "median length {:.0} s; first explosion {:.1} s, and {:.1} s at most",
        seconds[105], openings[105], openings[209]
    );
    assert!(close >= 2 * close_by_chance);
}
