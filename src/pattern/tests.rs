use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::life::{
    Area, COORDINATE_LIMIT, Cell, Edges, Engine, PlaneFull, RuleSpec, Runner, Shape, Surface, Turn, naive,
};

fn read(bytes: impl Into<Vec<u8>>) -> Result<Pattern, PatternError> {
    Pattern::parse(&decode(bytes.into())?)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(text).0.into_owned()
}

fn glider() -> Shape {
    [[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1]].map(Cell::from).into_iter().collect()
}

fn outline(pattern: Pattern) -> Shape {
    pattern.into_live_shape().unwrap().centred_on(Cell::default())
}

const GLIDERS: [&str; 13] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "x=3,y=3\nbo$2bo$\n3o\n",
    "bo$2b\no$3o!\n",
    "bo$2bo$3o\n",
    "x = 3, y = 3, rule = LifeHistory\nBA$.DC$EAAD!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n#P -1 0\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "[M2]\n#R B3/S23\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n",
    "[M2]\n#R LifeHistory\n1 2 3 4 0\n1 0 0 5 0\n1 1 1 0 0\n1 1 0 2 0\n2 1 2 3 4\n",
    "xq4_456\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
];

#[test]
fn every_format_survives_every_way_of_saving_and_pasting() {
    let each_line = |text: &str, edit: fn(&str) -> String| text.lines().map(edit).collect::<String>().into_bytes();
    for text in GLIDERS {
        let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let variants = [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            utf_16(&format!("\u{feff}{text}"), u16::to_le_bytes),
            utf_16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            format!("#C a\0b\n{text}\0\0").into(),
            windows_1252(&format!("Déjà vu:\n#C “Besançon” – café\n{text}")),
            windows_1252(&text.replace(' ', "\u{a0}")),
            windows_1252(&text.lines().map(|line| format!("\u{a0} \u{a0}{line}\u{a0}\r\n")).collect::<String>()),
            gzip(text.as_bytes()),
            each_line(text, |line| format!("\t\u{a0} {line}  \n")),
            each_line(text, |line| format!("> > {line}\n")),
            each_line(text, |line| format!("{line}<br />")),
            format!("Look what I found, Bob!\n\n{text}\nIt costs $5. Good luck!\nThanks\n").into(),
            format!("```rle\n{text}```\n").into(),
            format!("[code]{}[/code]", text.trim()).into(),
            format!("<div class=\"rle\"><pre>{}</pre></div>", text.trim()).into(),
        ];
        for bytes in variants {
            assert_eq!(read(bytes.clone()).map(outline), Ok(glider()), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn rle_is_found_inside_a_line() {
    for text in [
        "Code: Select all x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!",
        "Try `bo$2bo$3o!` in Golly",
        "Put it at x = 10, y = 20\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o!\nI found it with this:\nlocal g = golly()",
        "x = 3, y = 3\nbx$2bz$3o!\nx = 1, y = 1\no!",
    ] {
        assert_eq!(read(text).map(outline), Ok(glider()), "{text}");
    }
}

#[test]
fn positions_match_golly() {
    for (text, x, y) in [
        ("x = 3, y = 1\n3o!", 0, 0),
        ("#CXRLE Pos=-5,7\nx = 3, y = 1\n3o!", -5, 7),
        ("x = 3, y = 1, rule = B3/S23:P8,8\n3o!", -1, 0),
        ("x = 0, y = 0, rule = B3/S23:T8,8\n3o!", -4, -4),
        ("[M2]\n$$$$$$$***$\n4 0 1 0 0", 0, 0),
    ] {
        assert_eq!(read(text).unwrap().cells.bounds().unwrap(), Area::new(x, y, 3, 1), "{text}");
    }
}

/// A block in every square of 8x8.
fn blocks_up_to_level(top: u32) -> String {
    (4..=top).fold("[M2]\n**$**$\n".to_owned(), |text, level| text + &format!("{level} {0} {0} {0} {0}\n", level - 3))
}

#[test]
fn a_tree_too_vast_to_list_opens_and_is_saved_as_a_tree_alone() {
    let pattern = read(blocks_up_to_level(60)).unwrap();
    assert_eq!(pattern.to_universe().unwrap().board.population(), 1 << 116);
    assert!(pattern.to_text(Format::Macrocell).unwrap().ends_with(&blocks_up_to_level(60)["[M2]\n".len()..]));
    assert!(pattern.to_text(Format::Rle).unwrap_err().to_string().contains("(.mc)"));
    assert!(pattern.to_text(Format::Plaintext).is_err());
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("", "empty"),
        ("Dear Bob,\nboo!\n...\nsee you at 10\n", "line 1: \"Dear Bob,\""),
        (
            "x = 3, y = 1, rule = Codd\nABC!",
            "line 1: cannot run the rule \"Codd\": no rule has that name, and the file Codd.rule",
        ),
        ("x = 3, y = 1, rule = WireWorld\nABD!", "state 4, and the states of WireWorld end at 3"),
        ("x = 3, y = 1, rule = /2/256\nAyP!", "line 2: it has a state past the limit"),
        ("x = 3, y = 1, rule = /2/256\nAp$A!", "line 2: a small letter"),
        ("x = 1, y = 1, rule = Mine\nA!\n@RULE Mine\n@TABLE\nn_states:1", "in the rule that it carries, line 3"),
        ("x = 3, y = 1\nABC!", "line 2: it has more than two"),
        ("x = three, y = 1, rule = B36/S23\n3o$o!", "line 1: the header"),
        ("x = 3, y = 3\n", "line 1: no cells"),
        ("x = 3, y = 3\nbo$\n2b?o$3o!", "line 3: '?'"),
        ("x = 3, y = 3\nbo$\nsent from my phone\n2bo$3o!", "line 3"),
        ("x = 3, y = 3\nbo$2bo$3", "line 2: the RLE is cut short"),
        ("bo$2bx$\n3o$o!", "line 1: 'x'"),
        (".O.\n.?O\nOOO", "line 2: '?'"),
        ("#Life 1.06\n0 0\n1 one\n", "line 3"),
        ("#Life 1.06\n0 99999999999999999999\n", "limit"),
        ("x = 1, y = 1\n99999999999999999999999o!", "limit"),
        (&blocks_up_to_level(62), "limit of 2^60"),
        (&blocks_up_to_level(63), "line 62: a run or a position goes past"),
        ("[M2]\n**$\nsent from my phone\n4 0 0 0 1", "line 3: a macrocell node"),
        ("[M2]\n**$\n4 0 0 0 2", "line 3: the node refers"),
        ("[M2]\n1 0 1 2 0", "state 2, and the states of B3/S23 end at 1"),
        ("local g = golly()\ng.putcells(g.parse([[\nbo$2bo$3o!\n]]), 9, 0)", "Golly script"),
        ("from glife import *\npattern(\"\"\"\nx = 3, y = 3\nbo$2bo$3o!\n\"\"\").put()", "Golly script"),
        ("xs5_33", "prefix"),
        ("x = 1, y = 1\n400000000o!", "limit of 4.3 million"),
        ("x = 3, y = 1\no\u{1b}o$o!", "line 2: the character U+001B does not"),
        ("x = 3, y = 1\no\\o$o!", "line 2: '\\' does not"),
        ("#MCell 4.20\n#GAME Life\n#BOARD 99999x9\n#L 3A\n", "line 3: cannot run"),
        ("@RULE Banks-I\n@TABLE\n", "it is a rule"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?} gave {message}");
    }
    assert_eq!(read(gzip(&vec![b'o'; MAX_FILE_BYTES + 1])), Err(Fault::TooManyBytes(MAX_FILE_BYTES).into()));
    assert_eq!(read(&gzip(GLIDERS[0].as_bytes())[..30]), Err(Fault::DamagedGzip.into()));
}

#[test]
fn apgcodes_span_bands_and_carry_a_rule() {
    let pulsar = read("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401").unwrap();
    let behaviour = crate::life::identify(pulsar.to_universe().unwrap(), 1 << 20);
    assert_eq!(behaviour, crate::life::Behaviour::Oscillator { period: 3 });
    assert_eq!(read("object/xs4_33/b36s23").unwrap().spec.to_string(), "B36/S23");
}

#[test]
fn letters_survive_utf_8_and_marked_utf_16() {
    let text = "#N Kočka 上 “é”\nx = 1, y = 1\no!\n";
    let marked = format!("\u{feff}{text}");
    let [little, big] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    for bytes in [text.into(), marked.into(), little, big] {
        assert_eq!(decode(bytes).unwrap(), text);
    }
}

#[test]
fn windows_1252_keeps_the_rule_and_the_place_or_is_refused() {
    for text in [
        "#CXRLE Pos=-5,7 Gen=3 \nx = 3, y = 3, rule = B36/S23 (café)\nbo$ 2bo$ 3o!",
        "#R B36/S23 \nbo$2bo$3o!",
        "!Rule: B36/S23 \n.O\n..O\nOOO",
        "#Life 1.05\n#R 23/36 \n#P 4 -2\n.*\n..*\n***",
    ] {
        let pattern = read(windows_1252(&text.replace(' ', "\u{a0}"))).unwrap();
        assert_eq!(Pattern { notes: Notes::default(), ..pattern }, read(text).unwrap(), "{text}");
    }
    assert_eq!(read(windows_1252("#N Café\n3o!")).unwrap().notes.name.unwrap(), "Caf\u{fffd}");
    for text in ["OO\n…O\nO.O", "#Life 1.06\n0 0\n–1 0", "#Life 1.06\n0 0\n0 –1"] {
        assert_eq!(read(windows_1252(text)), Err(Fault::NotUtf8.into()), "{text}");
    }
    assert!(read(windows_1252("x = 3, y = 1, rule = B3/S2–a\n3o!")).is_err());
}

#[test]
fn the_rule_in_an_address_is_read_whole() {
    for text in ["xs4_33/B36/S23", "(object/xs4_33/b36s23/C1).", "object?apgcode=xs4_33&rule=b36s23", "xs4_33/23/36/"] {
        assert_eq!(read(text).unwrap().spec.to_string(), "B36/S23", "{text}");
    }
    for text in ["xq5_27/b3s2-i34q", "xq5_27/B3/S2-i34q", "object?rule=b3s2-i34q&apgcode=xq5_27"] {
        assert_eq!(read(text).unwrap().spec.to_string(), "B3/S2-i34q", "{text}");
    }
}

#[test]
fn plaintext_states_its_limit() {
    let message = read("o5000$5000bo!").unwrap().to_text(Format::Plaintext).unwrap_err().to_string();
    assert!(message.contains("limit of 16.7 million cells"), "{message}");
}

#[test]
fn notes_hold_no_control_or_direction_characters() {
    let notes = read("#N \u{202e}\u{7}\n#N Gli\u{202e}der\u{1b}\n#C a\u{2066}\u{9b}b\u{2029}c\n3o!").unwrap().notes;
    assert_eq!(notes, Notes { name: Some("Glider".into()), comments: vec!["a b c".into()] });
}

#[test]
fn keys_and_remarks_in_a_header_leave_the_rule_whole() {
    for (fields, rule) in [
        (", rule = B36/S23, tint = (9,90,200), alpha = 1", "B36/S23"),
        (",rule=B36/S23:T30,20,h=1", "B36/S23:T30,20"),
        (", h = 0, v = 0, rule = B36/S23", "B36/S23"),
        (", rule = B36 / S23 : T30, 20 (nice!)", "B36/S23:T30,20"),
        (", rule = B36/S23 found by Bob", "B36/S23"),
        (", rule = B36/S23; a glider", "B36/S23"),
        (", rule = Life without Death # grows", "B3/S012345678"),
        (", rule = HighLife, by Bob", "B36/S23"),
        (", rule = B3/S2 -i34q", "B3/S2-i34q"),
        (", colour = red", "B3/S23"),
        (" // a glider", "B3/S23"),
    ] {
        let pattern = read(format!("x = 3, y = 3{fields}\nbo$2bo$3o!")).unwrap();
        assert_eq!((pattern.spec.to_string().as_str(), outline(pattern)), (rule, glider()), "{fields}");
    }
    assert_eq!(read("rule = B36/S23, x = 3, y = 1\n3o!").unwrap().spec.to_string(), "B36/S23");
    for fields in ["rule = B3, S23", "rule = B2/S34 X", "rule = Life on Mars", "rul = B36/S23"] {
        assert!(read(format!("x = 3, y = 3, {fields}\nbo$2bo$3o!")).is_err(), "{fields}");
    }
}

#[test]
fn a_rule_may_stand_in_a_comment() {
    for (text, rule) in [
        ("#R B36/S23\nbo$2bo$3o!", "B36/S23"),
        ("#R23/36\nx = 3, y = 3\nbo$2bo$3o!", "B36/S23"),
        ("#R Day & Night\nx = 3, y = 3\nbo$2bo$3o!", "B3678/S34678"),
        ("#R Banks-I\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!", "B36/S23"),
        ("#R -22 -57\n#R is for remark\n#Rakes/puffers\nx = 3, y = 3\nbo$2bo$3o!", "B3/S23"),
        ("#Life1.05\n#RB36/S23\n#P-1 -1\n.*\n#P1 0\n*\n#P-1,1\n***", "B36/S23"),
    ] {
        let pattern = read(text).unwrap();
        assert_eq!((pattern.spec.to_string().as_str(), outline(pattern)), (rule, glider()), "{text}");
    }
    assert_eq!(read("#R B3/S2-i34q\nbo$2bo$3o!").unwrap().spec.to_string(), "B3/S2-i34q");
}

#[test]
fn odd_states_are_alive_in_marked_rules() {
    let cells = |text: &str| read(text).unwrap().into_live_shape().unwrap();
    assert_eq!(cells("x = 9, y = 1, rule = LifeSuper\nABC\nGHIJ\nX2pA!"), cells("ob2obo2b2o!"));
    assert_eq!(cells("x = 6, y = 1, rule = B36/S23History\nABCDBE!"), cells("obo2bo!"));
}

#[test]
fn what_is_lost_on_opening_is_told() {
    for (text, expected) in [
        ("x = 3, y = 1, rule = LifeHistory\nABC!", &[][..]),
        ("x = 7, y = 1, rule = B3/S23:P5,5\n7o!", &["left out 2 cells beyond the pattern's own grid"]),
        ("#CXRLE Gen=-4\n3o!", &["counted from generation 0, because the file's generation is negative"]),
    ] {
        let pattern = read(text).unwrap();
        assert_eq!(pattern.warnings(&pattern.to_universe().unwrap()), expected);
        assert_eq!(pattern.generation, 0);
    }
}

#[test]
fn the_last_generation_opens_again() {
    let pattern = Pattern { generation: u64::MAX, ..glider().into() };
    assert_eq!(read(pattern.to_rle()), Ok(pattern));
    assert_eq!(read("#CXRLE Gen=18446744073709551616\n3o!").unwrap_err().fault, Fault::BadGeneration);
}

#[test]
fn cells_at_the_far_corners_are_read_again() {
    let corners = [[-COORDINATE_LIMIT - 1; 2], [COORDINATE_LIMIT + 64; 2]];
    let pattern = Pattern::from(Shape::from_iter(corners.map(Cell::from)));
    assert_eq!(read(pattern.to_rle()), Ok(pattern));
}

#[test]
fn a_glider_that_the_plane_has_stopped_opens_again() {
    let reversed = glider().turned(Turn::LeftRight).turned(Turn::TopBottom);
    let edge = COORDINATE_LIMIT - 9;
    for shape in [glider().shifted(edge, edge), reversed.shifted(-edge, -edge)] {
        let mut universe = Pattern::from(shape).to_universe().unwrap();
        assert_eq!((0..1000).find_map(|_| universe.step().err()), Some(PlaneFull::Distance));
        let saved = Pattern::of(&universe, Notes::default());
        let mut opened = read(saved.to_rle()).unwrap().to_universe().unwrap();
        assert_eq!(Pattern::of(&opened, Notes::default()), saved);
        assert_eq!(opened.step(), Err(PlaneFull::Distance));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn writing_then_reading_changes_nothing(
        (x, y, width, height) in (-999..999_i64, -999..999_i64, 0..150_i64, 0..9_i64),
        rule in naive::any_rule(),
        bounded: bool,
        generation in 0..1_u64 << 50,
        name in proptest::option::of("[!-~é]{1,9}( [!-~]{1,9})?"),
        comments in proptest::collection::vec("( ?[ -~é]{0,30}[!-~])?|x = 1, y = 1|bo\\$3o!", 0..4),
        seed: u64,
    ) {
        let surface = if bounded { Surface::Bounded { width: 4000, height: 2100, edges: Edges::Wrap } } else { Surface::Plane };
        let shape = Shape::from_iter(naive::soup(Area::new(x, y, width, height), seed));
        let pattern = Pattern { spec: RuleSpec { rule: rule.into(), surface }, generation, notes: Notes { name, comments }, ..shape.into() };
        prop_assert_eq!(&read(pattern.to_rle())?, &pattern);

        let tree = read(pattern.to_text(Format::Macrocell)?)?;
        prop_assert_eq!(&Pattern { cells: tree.cells.to_shape()?.into_owned().into(), ..tree }, &pattern);

        let picture = read(pattern.to_text(Format::Plaintext)?)?;
        prop_assert_eq!((&picture.spec, &picture.notes), (&pattern.spec, &pattern.notes));
        prop_assert!(!bounded || picture.cells == pattern.cells, "on a grid it keeps its place");
        prop_assert_eq!(outline(picture), outline(pattern));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(5000))]

    #[test]
    fn damaged_input_is_read_or_explained(
        sample in proptest::sample::select(&GLIDERS[..]),
        edits in proptest::collection::vec((any::<proptest::sample::Index>(), 0..4_usize, "[0-9bo$!#PRx=,:*.\n é-]{0,6}|\\PC"), 1..5),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..(start + removed).min(bytes.len()), inserted.bytes());
        }
        match read(bytes) {
            Ok(pattern) => prop_assert_eq!(read(pattern.to_rle())?.into_shape(), pattern.into_shape()),
            Err(error) => prop_assert!(error.to_string().len() > 10),
        }
    }
}

#[test]
fn fuzzed_macrocell_trees_are_explained_or_drawn_run_and_saved() {
    let far_apart = Shape::from_iter(glider().cells().chain(glider().shifted(1 << 59, -(1 << 40)).cells()));
    let soup = Pattern { generation: 7, ..Shape::from_iter(naive::soup(Area::centred(40, 9), 1)).into() };
    let [far_apart, soup] =
        [far_apart.into(), soup].map(|pattern: Pattern| pattern.to_text(Format::Macrocell).unwrap());
    let on_torus = soup.replace("S23", "S23:T50,50");
    crate::testing::fuzz(&[&far_apart, &soup, &on_torus, &blocks_up_to_level(61)], |text| {
        let pattern = read(text).map_err(|error| error.to_string())?;
        let universe = pattern.to_universe().map_err(|error| error.to_string())?;
        if let Some(bounds) = universe.board.bounds() {
            assert!(
                universe
                    .board
                    .tally(bounds, bounds.width.max(bounds.height).ilog2().saturating_sub(4))
                    .next()
                    .is_some()
            );
        }
        let mut leap = Runner::new(Engine::HashLife, 50).leap(universe, 3);
        let _ = leap.advance(1_000_000);
        let later = Pattern::of(&leap.finish().0, Notes::default());
        let again = read(later.to_text(Format::Macrocell).unwrap()).unwrap();
        assert_eq!((again.cells.population(), again.cells.bounds()), (later.cells.population(), later.cells.bounds()));
        Ok(())
    });
}

#[test]
fn a_header_keeps_the_whole_of_a_larger_than_life_rule() {
    for rule in ["R2,C0,M1,S3..5,B3..4,NN", "R2,C0,M1,S3..5,B3..4,NC:T9,9", "R2,C2,S3,5-6,B4,NN", "R2,C2,S,B4,NC"] {
        for remark in ["", " (a remark)", ", not much else"] {
            assert_eq!(read(format!("x = 1, y = 1, rule = {rule}{remark}\no!")).unwrap().spec.to_string(), rule);
        }
    }
}

#[test]
fn mcell_has_its_board_and_its_own_letters() {
    let pattern =
        read("#MCell 4.00\n#GAME Generations\n#RULE 2/2/99\n#BOARD 30x20\n#WRAP 1\n#D Hi\n#L B.2\n#L bC").unwrap();
    let expected = Shape::of_states([(-2, 2), (0, 51), (1, 51)].map(|(x, state)| (Cell::new(x, 0), state)));
    assert_eq!((pattern.spec.to_string(), &pattern.notes.comments), ("2/2/99:T30,20".into(), &vec!["Hi".to_owned()]));
    assert_eq!(pattern.into_shape(), Ok(expected));
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn states_and_a_rule_from_a_file_are_written_and_read_again(
        rule in proptest::sample::select(&["/2/3:K99*,98", "/2/256", "LifeSuper:T0,99", "JvN29", "Mine", "Life"][..]),
        cells in proptest::collection::vec((-40..40_i64, -40..40_i64, any::<u8>()), 0..300),
    ) {
        // One of these files has the name of a built-in rule, and is another rule.
        let file = include_str!("../../assets/rules/WireWorld.rule").replace("@RULE WireWorld", &format!("@RULE {rule}\n[M2]\n#Life 1.06"));
        let own = crate::life::Automaton::from_rule_file(&file).ok().filter(|_| rule.len() == 4);
        let spec: RuleSpec = own.map_or_else(|| rule.parse(), |rule| Ok(RuleSpec { rule, surface: Surface::Plane }))?;
        let within = |(x, y, state): (i64, i64, u8)| (Cell::new(x, y), (usize::from(state) % spec.rule.states()) as u8);
        let pattern = Pattern { spec: spec.clone(), ..Shape::of_states(cells.into_iter().map(within)).into() };
        prop_assert_eq!(&read(pattern.to_rle())?, &pattern);
        prop_assert_eq!(&read(pattern.to_rle().replace('\n', "\r\n> "))?, &pattern);
        let tree = read(pattern.to_text(Format::Macrocell)?)?;
        prop_assert_eq!(&Pattern { cells: tree.cells.to_shape()?.into_owned().into(), ..tree }, &pattern);
    }
}

#[test]
fn each_automaton_of_the_gallery_has_its_words_and_is_still_changing_after_500_generations() {
    assert_eq!(automata::GALLERY.len(), 12);
    for pattern in automata::GALLERY.iter() {
        let mut universe = pattern.to_universe().unwrap();
        assert!(pattern.warnings(&universe).is_empty() && pattern.notes.name.is_some());
        assert_eq!(pattern.notes.description().len(), 1, "{:?}", pattern.notes.name);
        (0..500).for_each(|_| universe.step().unwrap());
        let before = universe.board.shape();
        (0..7).for_each(|_| universe.step().unwrap());
        assert!(universe.board.shape() != before, "{:?}", pattern.notes.name);
    }
}

#[test]
fn langtons_loop_has_a_daughter_like_itself_after_151_generations() {
    let pattern = automata::GALLERY.iter().find(|it| it.spec.to_string() == "Langtons-Loops").unwrap();
    let mut universe = pattern.to_universe().unwrap();
    let parent = universe.board.shape();
    (0..151).for_each(|_| universe.step().unwrap());
    let daughter = parent.shifted(11, 0);
    assert_eq!((parent.population(), universe.board.shape().overlap(&daughter)), (86, daughter));
}
