use std::sync::Arc;

use futures_lite::future::block_on;
use rayon::prelude::*;

use super::*;
use crate::duel::{AnyAi, Strategy, Verdict, design::Design};

/// These were tuned on seeds below 10,000, which no test has.
fn stored(name: &str) -> Arc<Design> {
    let path = format!("{}/tests/samples/designs/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Arc::new(Design::from_json(&std::fs::read_to_string(path).unwrap()).unwrap())
}

fn report(design: &Arc<Design>, opponent: AnyAi) -> Report {
    let test = Test::new(design.clone(), vec![opponent]);
    let report = Report { bouts: (0..MATCHES).into_par_iter().map(|index| block_on(test.play(index))).collect() };
    println!("{} won {} against {}", design.name, report.score().wins, test.opponents[0].name());
    report
}

#[test]
fn a_stored_design_passes_each_challenge() {
    let names = ["janitor", "goalkeeper", "opportunist", "sapper", "marshal", "bastion"];
    for (challenge, design) in CHALLENGES.iter().zip(names.map(stored)) {
        let mut report = report(&design, AnyAi::BuiltIn(challenge.opponent));
        assert!(challenge.is_passed_by(&design, &report), "{}", challenge.title);

        let wordy = Design { rules: vec![design.rules[0].clone(); challenge.most_rules + 1], ..(*design).clone() };
        assert!(!challenge.is_passed_by(&wordy, &report));
        report.bouts.pop();
        assert!(!challenge.is_passed_by(&design, &report));
    }
}

#[test]
fn the_first_design_passes_no_challenge_and_the_first_suggestion_improves_it() {
    let (first, mut second) = (Arc::new(first_design()), first_design());
    assert!(!CHALLENGES[0].is_passed_by(&first, &report(&first, AnyAi::BuiltIn(Strategy::Rookie))));
    add_rule(&mut second.rules, suggested_rules()[0].clone());
    let [before, after] = [first, Arc::new(second)].map(|design| report(&design, AnyAi::BuiltIn(Strategy::Classic)));
    assert!(after.score().wins > before.score().wins && after.score().differs_from(before.score()));
    assert!(after.acts_of(0) > 1.0);

    let (worst, losses) = (before.worst_loss().unwrap(), before.bouts.iter().filter(|bout| bout.lead < 0));
    assert_eq!((worst.verdict, Some(worst.lead)), (Verdict::Won(worst.side.enemy()), losses.map(|it| it.lead).min()));
}

#[test]
fn the_uncertainty_is_wilsons_interval() {
    for (wins, matches, expected) in [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611])] {
        assert_eq!(Score { wins, matches }.interval().map(|end| (end * 1e4).round() as i32), expected);
    }
}
