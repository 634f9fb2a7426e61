use std::{collections::HashSet, fs, path::PathBuf};

use rayon::prelude::*;

use super::*;
use crate::{
    campaign::idleness::Idler,
    duel::Chronicle,
    files::{NamedBytes, disk},
};

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/samples/missions")
}

/// All that somebody can have before a mission, if they have taken both ways at each fork.
fn ships_before(mission: &Mission) -> Vec<Piece> {
    first_ships().into_iter().chain(Mission::all()[..mission.number() - 1].iter().filter_map(|it| it.prize)).collect()
}

fn goals_met(mission: &Mission, timeline: &Timeline) -> [bool; 3] {
    let mut chronicle = Chronicle::new(timeline);
    chronicle.read(timeline, u32::MAX);
    mission.goals().map(|goal| goal.is_met(timeline, chronicle.feats(u32::MAX)))
}

#[test]
fn the_map_leads_from_the_first_mission_to_the_last_with_forks_four_bosses_and_every_ship() {
    let all = Mission::all();
    assert!(all.len() >= 20 && all[0].after.is_empty());
    assert_eq!(all.iter().map(|mission| &mission.id).collect::<HashSet<_>>().len(), all.len());
    assert_eq!(all.iter().filter(|mission| mission.is_boss()).count(), 4);
    assert!(all.iter().filter(|mission| mission.after.len() > 1).count() >= 3);
    for mission in all {
        assert_eq!(mission.earlier().count(), mission.after.len(), "{}", mission.id);
        assert!(mission.earlier().all(|earlier| earlier.number() < mission.number()));
        assert!(mission == &all[0] || !mission.after.is_empty());
        assert!(Some(mission) == all.last() || all.iter().any(|later| later.after.contains(&mission.id)));
        mission.arena(&Arena::fleet().ships()).unwrap().check_playable().unwrap();
    }
    let mut ships: Vec<_> = first_ships().into_iter().chain(all.iter().filter_map(|mission| mission.prize)).collect();
    let mut in_fleet = Arena::fleet().ships();
    [&mut ships, &mut in_fleet].into_iter().for_each(|ships| ships.sort_by_key(|ship| ship.name()));
    assert_eq!(ships, in_fleet);
    assert!(ships.iter().all(|ship| !ship.spec().story.is_empty()));
}

#[test]
fn stored_replays_win_every_mission_and_earn_every_star() {
    let mut earned = vec![[false; 3]; Mission::all().len()];
    for file in fs::read_dir(folder()).unwrap().map(|file| file.unwrap().path()) {
        let replay = NamedBytes { name: "a win".to_owned(), bytes: fs::read(&file).unwrap() }.into_replay().unwrap();
        let Challenge { replay: Replay { timeline, .. }, opponent, .. } = checked(replay).unwrap();
        let (arena, seed) = (timeline.latest().position().arena(), timeline.latest().seed());
        let Some(Occasion::Mission(mission)) = Occasion::of(arena, seed, opponent) else { panic!("{file:?} is stale") };
        assert!(mission.lends_fleet() || arena.fleet_of(PERSON).iter().all(|it| ships_before(mission).contains(it)));
        earned[mission.number() - 1].iter_mut().zip(goals_met(mission, &timeline)).for_each(|(star, met)| *star |= met);
    }
    for (mission, stars) in Mission::all().iter().zip(earned) {
        assert_eq!(stars, [true; 3], "{}", mission.id);
    }
}

#[test]
#[ignore = "it writes the stored replays afresh, after a change to a mission or an AI"]
fn record_a_win_for_every_star() {
    let _ = fs::remove_dir_all(folder());
    fs::create_dir_all(folder()).unwrap();
    Mission::all().par_iter().for_each(|mission| {
        let mut earned = [false; 3];
        while let Some(star) = earned.iter().rposition(|&is_earned| !is_earned) {
            let (goal, mut ships) = (mission.goals()[star], ships_before(mission));
            ships.retain(|ship| goal != Goal::SlowShips || ship.is_slow());
            let (arena, opponent) = (mission.arena(&ships).unwrap(), mission.scenario.opponent);
            let play = |attempt| StandIn::for_attempt(attempt, goal).play(&arena, opponent, attempt);
            let won = (0..400).map(play).find(|replay| goals_met(mission, &replay.timeline)[star]);
            let won = won.unwrap_or_else(|| panic!("{goal:?} was not met in {}", mission.id));
            earned.iter_mut().zip(goals_met(mission, &won.timeline)).for_each(|(star, met)| *star |= met);
            let file = folder().join(format!("{}-{}.json.gz", mission.id, star + 1));
            disk::save(&file, won.to_json().into()).unwrap();
        }
    });
}

/// Returns how many seeds were passed over.
fn assert_idleness_loses(mission: &Mission, deals: u64) -> u64 {
    let (arena, mut opponent) = (mission.arena(&ships_on_the_way_to(mission)).unwrap(), mission.scenario.opponent);
    let mut next = 1_000_000;
    for _ in 0..deals {
        let seed = fair_seed(&arena, opponent, next);
        // The fleet is chosen after the seed, and must make no difference.
        let other_fleet = mission.arena(&first_ships()).unwrap();
        let idle = Idler { has_reflex: true }.play(&other_fleet, &mut opponent, seed, u32::MAX);
        assert_ne!(idle.verdict(), Some(Verdict::Won(PERSON)), "{} with seed {seed}", mission.id);
        next = seed + 1;
    }
    next - 1_000_000 - deals
}

#[test]
fn doing_nothing_wins_no_mission() {
    let passed_over: u64 = Mission::all().par_iter().map(|mission| assert_idleness_loses(mission, 15)).sum();
    assert!(passed_over > 0, "some seed should have needed passing over");
}

#[test]
#[ignore = "the measurement for the docs"]
fn doing_nothing_wins_none_of_200() {
    let passed_over: Vec<_> = Mission::all().par_iter().map(|mission| assert_idleness_loses(mission, 200)).collect();
    println!("seeds passed over: {passed_over:?}");
}

#[test]
fn each_goal_is_read_from_the_moves_and_a_loss_meets_none() {
    let mission = &Mission::all()[5];
    let arena = mission.arena(&ships_before(mission)).unwrap();
    let mut seen = HashSet::new();
    for attempt in 0..40 {
        let timeline = StandIn::for_attempt(attempt, Goal::Win).play(&arena, Strategy::Classic, attempt).timeline;
        let has_won = timeline.verdict() == Some(Verdict::Won(PERSON));
        let own = || timeline.moves().iter().filter(|played| played.side == PERSON).map(|it| it.action.card().name());
        let shots = own().filter(|name| !["block", "purge"].contains(name)).count();
        let quick = ["heavy", "pushalong", "sidecar", "x66", "schick"];
        for (goal, holds) in [
            (Goal::Win, true),
            (Goal::NoPurge, own().all(|name| name != "purge")),
            (Goal::LoseNoCore, timeline.falls().iter().all(|fall| fall.side != PERSON)),
            (Goal::Within(1200), timeline.length() <= 1200),
            (Goal::MostShots(shots), true),
            (Goal::MostShots(shots - 1), false),
            (Goal::SlowShips, own().all(|name| !quick.contains(&name))),
            (Goal::Meet(1), false),
        ] {
            assert_eq!(goal.is_met(&timeline, &[]), holds && has_won, "{goal:?}");
            seen.insert((format!("{goal:?}"), holds && has_won));
        }
    }
    for goal in ["Win", "NoPurge", "LoseNoCore", "Within(1200)"] {
        assert!([true, false].iter().all(|&met| seen.contains(&(goal.to_owned(), met))), "{goal}");
    }
}

#[test]
fn a_mission_is_known_only_in_its_own_arena_and_against_its_own_opponent() {
    let mission = &Mission::all()[4];
    let (arena, opponent) = (mission.arena(&first_ships()).unwrap(), mission.scenario.opponent);
    assert_eq!(Occasion::of(&arena.dealt(3), 3, opponent), Some(Occasion::Mission(mission)));
    assert_eq!(Occasion::of(&arena.dealt(3), 3, Strategy::Rookie), None);
    assert_eq!(Occasion::of(&arena.edited(|spec| spec.terrain.clear()).dealt(3), 3, opponent), None);
}

#[test]
fn hints_name_what_happened_in_the_match() {
    let lost_by = |mission: usize, strategy, goal| {
        let mission = &Mission::all()[mission];
        let arena = mission.arena(&ships_on_the_way_to(mission)).unwrap();
        let play =
            |attempt| StandIn { strategy, goal, attempt }.play(&arena, mission.scenario.opponent, attempt).timeline;
        (0..).map(play).find(|timeline| timeline.verdict() == Some(Verdict::Won(PERSON.enemy()))).unwrap()
    };
    let careless = lost_by(6, Strategy::Classic, Goal::Win);
    let said = hints(&careless, PERSON).join(" ");
    let dangerous = |played: &&crate::duel::Played| matches!(played.action.card(), Card::Ship(it) if it.is_dangerous());
    let theirs = careless.moves().iter().filter(|played| played.side != PERSON).filter(dangerous).count();
    assert!(said.contains(&format!("of their {theirs} large ships")), "{said}");
    let jammed = careless.every(4).filter(|position| position.has_contact(PERSON)).count();
    assert!(said.contains(&format!("line for {}% of", 100 * jammed / careless.every(4).count())), "{said}");

    let said = hints(&lost_by(18, Strategy::Classic, Goal::Win), PERSON).join(" ");
    assert!(said.contains("lost 3 cores and left 3 purges unused"), "{said}");
    let said = hints(&lost_by(18, Strategy::Admiral, Goal::Win), PERSON).join(" ");
    assert!(!said.contains("3 purges unused") && !said.is_empty(), "{said}");

    let foundry = &Mission::all()[14];
    let idle = Idler { has_reflex: false }.play(&foundry.arena(&[]).unwrap(), &mut Strategy::Cruiser, 1, u32::MAX);
    assert!(hints(&idle, PERSON)[0].starts_with("You fired no ships"));
}
