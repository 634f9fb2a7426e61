use std::ops::Range;

use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::*;
use crate::{
    duel::{Arena, DuelState, Shot, Strategy, Timeline, Verdict, ready_arsenal, reflex_block},
    life::{Area, Cell},
    pieces::Piece,
    random,
};

const BOTH: PerSide<bool> = PerSide { left: true, right: true };
const LEFT_ONLY: PerSide<bool> = PerSide { left: true, right: false };

fn opening() -> Timeline {
    Timeline::new(DuelState::new(ready_arsenal(), 1))
}

fn outlook(timeline: &Timeline, card: Card, reflexes: PerSide<bool>) -> Outlook {
    Outlook::new(timeline.latest().position(), Side::Left, card, reflexes)
}

/// Plays a move for the left, and then only reflexes, through the real referee.
fn play_on(mut duel: DuelState, action: Move, chance: u64) -> DuelState {
    let (rng, end) = (&mut random::stream(chance, &[99]), duel.position().generation() + 320);
    let mut opening = Some(action);
    while duel.position().generation() < end {
        let mut moves = PerSide::from_fn(|side| reflex_block(duel.position(), side, rng));
        moves.left = opening.take().or(moves.left);
        duel.play(moves).unwrap();
    }
    duel
}

#[test]
fn a_lone_light_ship_costs_one_block_at_the_outer_line() {
    let (outlook, shot) = (outlook(&opening(), Card::Ship(Piece::light()), BOTH), Move::Fire(Shot::light(44)));
    let forecast = outlook.forecast(shot);
    assert_eq!(forecast.consequences, [Consequence::Costs { side: Side::Right, amount: 1, varies: false }]);
    assert_eq!(forecast.prospect, Prospect::Little);
    let ghost = outlook.ghost(shot, &forecast);
    assert!(ghost.impact.unwrap().x.abs_diff(Arena::standard().base(Side::Right).column(38)) <= 2);
    assert!(ghost.path.get(Cell::new(80, 44)) && !ghost.path.get(Cell::new(130, 44)));
    assert!((140..165).contains(&ghost.frames.len()) && ghost.frames.last().unwrap().caused.population() == 0);
}

#[test]
fn an_unanswered_ship_hits_the_core_that_is_named_and_the_ghost_is_what_then_happens() {
    for (row, core) in [(14, 0), (44, 1), (74, 2)] {
        let (mut timeline, shot) = (opening(), Move::Fire(Shot::light(row)));
        let outlook = outlook(&timeline, Card::Ship(Piece::light()), LEFT_ONLY);
        let forecast = outlook.forecast(shot);
        assert_eq!(forecast.consequences[0], Consequence::CoreFalls { side: Side::Right, core, chance: 1.0 });
        for (age, frame) in outlook.ghost(shot, &forecast).frames.iter().take(190).enumerate() {
            timeline.play(PerSide { left: (age == 0).then_some(shot), right: None }).unwrap();
            let field = Arena::standard().base(Side::Left).band(20..=146);
            assert!(frame.caused.cells_in(field).eq(timeline.latest().position().board().cells_in(field)));
        }
        assert!(!timeline.at(320).position().cores(Side::Right).nth(core).unwrap().1);
    }
}

#[test]
fn a_ship_that_comes_back_off_the_far_wall_is_a_bounce() {
    let (timeline, shot) = (opening(), Move::Fire(Shot::light(28)));
    let outlook = outlook(&timeline, Card::Ship(Piece::light()), LEFT_ONLY);
    let forecast = outlook.forecast(shot);
    assert!(forecast.consequences.contains(&Consequence::Bounces { chance: 1.0 }), "{forecast:?}");
    let frames = outlook.ghost(shot, &forecast).frames;
    let leftmost =
        |age: usize| frames[age].caused.cells_in(Arena::standard().board()).map(|cell| cell.x).min().unwrap();
    assert_eq!((frames[250].caused.population(), leftmost(246) - leftmost(250)), (5, 1));
}

#[test]
fn a_heavy_ship_is_a_threat_that_its_shield_takes_away() {
    let mut timeline = opening();
    let heavy = Move::Fire(Shot { ship: Piece::built_in("heavy"), ..Shot::light(44) });
    timeline.play(PerSide { left: None, right: Some(heavy) }).unwrap();
    let position = timeline.latest().position();
    assert_eq!(position.incoming(Side::Right).count(), 0);
    assert_eq!(threats(position, Side::Left, BOTH).len(), 1);

    let shield = position.incoming(Side::Left).next().unwrap().open_shield(position).unwrap();
    assert_eq!(outlook(&timeline, Card::Block, BOTH).forecast(shield).prospect, Prospect::Defence);
    assert_eq!(play_on(timeline.latest().clone(), shield, 1).position().board().population(), 6 * 6);
    timeline.play(PerSide { left: Some(shield), right: None }).unwrap();
    let position = timeline.latest().position();
    assert_eq!(threats(position, Side::Left, BOTH), []);
}

#[test]
fn of_two_deadly_ships_the_first_is_a_threat() {
    let mut timeline = opening();
    for generation in 0..60 {
        timeline
            .play(PerSide { left: (generation % 40 == 0).then_some(Move::Fire(Shot::light(44))), right: None })
            .unwrap();
    }
    let position = timeline.latest().position();
    let threats = threats(position, Side::Right, LEFT_ONLY);
    let harm = Consequence::CoreFalls { side: Side::Right, core: 1, chance: 1.0 };
    assert_eq!(threats, [Threat { shot: timeline.moves()[0], harm }]);
}

#[test]
fn a_shot_is_too_late_once_a_ship_in_flight_ends_the_match() {
    let arena =
        Arena::standard().edited(|it| (it.left.supplies.stock, it.left.supplies.first_reload) = (Some([0; 2]), [0; 2]));
    let mut timeline = Timeline::new(DuelState::new(arena, 1));
    timeline.play(PerSide { left: None, right: Some(Move::Fire(Shot::light(44))) }).unwrap();
    let outlook = outlook(&timeline, Card::Ship(Piece::light()), BOTH);
    assert_eq!(outlook.cores_at_risk(), [(Area::new(8, 43, 4, 4), 1.0)]);
    let forecast = outlook.forecast(Move::Fire(Shot::light(10)));
    assert_eq!(forecast.consequences, [Consequence::TooLate(Verdict::Won(Side::Right))]);
}

/// Fires the best of some forecasts at classic, which fires back. Returns each core's chance, and whether it fell.
fn claims_in_a_match(seed: u64) -> Vec<(f32, bool)> {
    let mut timeline = Timeline::new(DuelState::new(Arena::arsenal().clone(), seed));
    let mut claims = Vec::new();
    while timeline.verdict().is_none() {
        let (duel, now) = (timeline.latest(), timeline.length());
        let (position, rng) = (duel.position(), &mut duel.player_stream(Side::Left));
        let mut moves =
            PerSide::from_fn(|side| Strategy::Classic.decide(position, side, &mut duel.player_stream(side)).action);
        if let Some(Move::Fire(Shot { ship, .. })) = moves.left {
            let outlook = Outlook::new(position, Side::Left, Card::Ship(ship), BOTH);
            let shots = position.base(Side::Left).shots(ship).sample(rng, 16).into_iter().map(Move::Fire);
            let hits = shots.filter_map(|shot| match outlook.forecast(shot).consequences.first() {
                Some(&Consequence::CoreFalls { side: Side::Right, core, chance }) => Some((shot, core, chance)),
                _ => None,
            });
            if let Some((shot, core, chance)) = hits.max_by(|a, b| a.2.total_cmp(&b.2)) {
                moves.left = Some(shot);
                claims.push((now, core, chance));
            }
        }
        timeline.play(moves).unwrap();
    }
    let has_fallen = |core, at| !timeline.at(at).position().cores(Side::Right).nth(core).unwrap().1;
    claims.into_iter().map(|(at, core, chance)| (chance, has_fallen(core, at + 320))).collect()
}

fn check_chances(seeds: Range<u64>, bands: &[Range<f32>], tolerance: f32) {
    let claims: Vec<_> = seeds.into_par_iter().flat_map(claims_in_a_match).collect();
    for band in bands {
        let claims: Vec<_> = claims.iter().filter(|(chance, _)| band.contains(chance)).collect();
        let mean =
            |value: fn(&(f32, bool)) -> f32| claims.iter().map(|claim| value(claim)).sum::<f32>() / claims.len() as f32;
        let (said, fell) = (mean(|claim| claim.0), mean(|claim| claim.1.into()));
        println!("{} shots: said {said:.2}, fell {fell:.2}", claims.len());
        assert!(claims.len() >= 20 && (said - fell).abs() < tolerance);
    }
}

#[test]
fn a_core_falls_about_as_often_as_the_forecast_says() {
    check_chances(0..48, &[0.0..0.3, 0.3..1.1], 0.15);
}

#[test]
#[ignore = "the measurement for the docs, which takes some minutes"]
fn the_forecasts_chances_hold_over_200_matches() {
    check_chances(1_000_000..1_000_200, &[0.0..0.25, 0.25..0.5, 0.5..0.75, 0.75..1.1], 0.15);
}
