use super::*;
use crate::files::{
    Document, NamedBytes,
    link::{self, Purpose},
};

fn open(text: String) -> Result<Challenge, String> {
    match (NamedBytes { name: "the link".to_owned(), bytes: text.into() }).into_document() {
        Ok(Document::Challenge(replay)) => checked(*replay).map_err(|error| error.to_string()),
        Ok(other) => panic!("{other:?}"),
        Err(error) => Err(error.to_string()),
    }
}

fn link_to(file: &str) -> String {
    link::write("https://example.org/", Purpose::Beat, file).unwrap()
}

#[test]
fn a_links_score_is_worked_out_from_its_moves() {
    let won = win(Arena::fleet(), Strategy::Spender, 5).unwrap();
    let (end, purges) = (won.timeline.latest().position(), won.timeline.latest().position().supplies(PERSON).purges);
    let cores = end.fallen_cores(PERSON.enemy()) + 3 - end.fallen_cores(PERSON);
    let expected = 200 * cores + 50 * purges + 4000_u32.saturating_sub(end.generation()) / 4;
    let boast = won.to_json().replacen('{', "{\"score\": 99999,", 1);
    assert_eq!(open(format!("Beat this! {}", link_to(&boast))).unwrap().score(), expected);
}

#[test]
fn a_win_over_a_tamed_opponent_a_loss_and_an_edited_result_are_no_challenge() {
    let over_rookie = win(Arena::fleet(), Strategy::Rookie, 5).unwrap().to_json();
    let passed_off = open(link_to(&over_rookie.replace("\"rookie\"", "\"classic\""))).unwrap_err();
    assert!(passed_off.contains("does not play as classic does"), "{passed_off}");

    let swapped = over_rookie.replace(r#""left":"person","right":"rookie""#, r#""left":"rookie","right":"person""#);
    assert!(open(link_to(&swapped)).unwrap_err().contains("not a person's win"));
    let hurried = over_rookie.replace("\"generations\": ", "\"generations\": 5, \"was\": ");
    assert!(open(link_to(&hurried)).unwrap_err().contains("do not lead to the result"));
}

#[test]
fn a_version_1_challenge_link_opens() {
    let challenge = open(include_str!("../../../tests/samples/challenge-v1.txt").to_owned()).unwrap();
    assert_eq!((challenge.opponent, challenge.score()), (Strategy::Rookie, 2338));
}
