use super::*;
use crate::{
    duel::Side,
    files::{Document, NamedBytes},
};

const SAMPLE: &str = include_str!("../../../tests/samples/arena-v1.json");

fn open(text: &str) -> Result<Scenario, String> {
    match (NamedBytes { name: "mine.json".to_owned(), bytes: text.into() }).into_document() {
        Ok(Document::Arena(scenario)) => Ok(*scenario),
        Ok(other) => Err(format!("{other:?}")),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
fn a_version_1_arena_opens_whole_as_people_pass_it_on() {
    let scenario = open(SAMPLE).unwrap();
    assert_eq!(scenario.to_json(), SAMPLE);
    let duel = DuelState::new(scenario.arena().unwrap().dealt(1), 1);
    let (position, right) = (duel.position(), Side::Right);
    assert_eq!((position.board().population(), position.time_to_tide()), (16 + 7 + 5 * 8, Some(200)));
    assert_eq!(
        (position.supplies(PERSON).purges, position.blocks(right), position.ships(right).count()),
        (5, Some(4), 3)
    );
    for text in [
        format!("\u{feff}{SAMPLE}"),
        format!("Try mine:\n```json\n{SAMPLE}```\nSee you"),
        SAMPLE.replace(',', ",\r\n  "),
    ] {
        assert_eq!(open(&text), Ok(scenario.clone()));
    }
    for name in ["moves", "seed", "id", "beaconfall_files"] {
        assert_eq!(open(&SAMPLE.replace("Two ponds", name)).unwrap().name, name);
    }
}

#[test]
fn a_damaged_oversized_or_impossible_arena_is_refused_with_the_cause() {
    let with_terrain = |pattern: &str| SAMPLE.replace("\"terrain\":[", &format!("\"terrain\":[{pattern},"));
    let wall = format!(r#"{{"rle":"{}!","at":[57,0]}}"#, "2o$2o3$".repeat(25));
    for (text, cause) in [
        (SAMPLE[..200].to_owned(), "cut short"),
        (SAMPLE.replace("\"version\":1", "\"version\":2"), "newer release"),
        (SAMPLE.replace("spender", "nobody"), "\"arena.opponent\", on line 1"),
        (SAMPLE.replace("purges", "purgs"), "\"arena.left.purgs\" is not a field"),
        (SAMPLE.replace("[184,100]", "[4000,100]"), "\"size\" must be from [120, 48] to [320, 180]"),
        (SAMPLE.replace("[35,85]", "[35,37]"), "on the right, \"cores\" must be 1 to 6 rows from 0 to 96"),
        (SAMPLE.replace("\"dart\"", "\"ufo\""), "names \"ufo\""),
        (SAMPLE.replace("Two ponds", "\\u001b[2J"), "printable"),
        (SAMPLE.replace("[90,20]", "[182,20]"), "on the board"),
        (SAMPLE.replace("[90,20]", "[47,20]"), "off the danger lines"),
        (SAMPLE.replace("2o$obo$2bo$2b2o!", "bo$2bo$3o!"), "after which the eater is back"),
        (with_terrain(&wall), "launch pads"),
        (with_terrain(&r#"{"rle":"o!","at":[90,1]},"#.repeat(100)[..2499]), "at most 100 patterns"),
        (SAMPLE.replace("Two ponds", &"x".repeat(300_000)), "256 KB"),
    ] {
        let error = open(&text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_arena_whose_terrain_ends_the_match_by_itself_is_refused() {
    let ship_at_core = r#"{"rle":"o2bo$4bo$o3bo$b4o!","at":[145,34]}"#;
    let text = SAMPLE.replace("[35,85]", "[35]").replace("\"terrain\":[", &format!("\"terrain\":[{ship_at_core},"));
    assert!(open(&text).unwrap_err().contains("ends the match by itself"));
    assert!(Scenario::draft_from_json(&text).is_ok(), "its maker can still mend it");
}

#[test]
fn every_size_and_number_of_cores_in_the_editor_can_be_played() {
    use limits::{HEIGHTS, MOST_CORES, WIDTHS};
    for size in WIDTHS.step_by(5).chain(121..125).zip(HEIGHTS.step_by(3).chain([180; 9])).map(<[i64; 2]>::from) {
        for count in 1..=MOST_CORES {
            let [left, right] = Side::BOTH.map(|side| Forces::with_cores(count, side, size[1]));
            Scenario { size, left, right, ..Scenario::blank() }.arena().unwrap().check_playable().unwrap();
        }
    }
}

#[test]
fn fuzzed_arena_files_are_explained_or_saved_and_read_again() {
    crate::testing::fuzz(&[SAMPLE], |text| {
        let scenario = Scenario::from_json(text).map_err(|error| error.to_string())?;
        assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap(), scenario);
        Ok(())
    });
}
