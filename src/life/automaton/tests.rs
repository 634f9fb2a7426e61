//! Each family and surface against a stepper that goes cell by cell, with the rule written out plainly.

use std::collections::BTreeMap;

use proptest::{prelude::*, sample::select};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    life::{Area, Automaton, Board, Cell, Engine, RuleSpec, Runner, Shape, Surface, Universe},
    random,
    testing::{fuzz, seeded},
};

type States = BTreeMap<Cell, u8>;
/// Gives the state at an offset from the cell that is being worked out.
type Near<'a> = &'a dyn Fn(i64, i64) -> u8;

const SURFACES: [&str; 16] = [
    "",
    "",
    "",
    ":T37,20",
    ":P33,40",
    ":T1,3",
    ":T0,9",
    ":T34,0",
    ":P0,12",
    ":T30+7,20",
    ":T20,35-3",
    ":K36*,15",
    ":K12,34*+1",
    ":K18*+1,9",
    ":C34,17",
    ":S33",
];
const MOORE: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

fn neighbours(suffix: &str) -> Vec<(i64, i64)> {
    let counts = |&(x, y): &(i64, i64)| !(suffix == "V" && x * y != 0 || suffix == "H" && x * y == -1);
    MOORE.into_iter().filter(counts).collect()
}

fn digits(set: u16, most: usize) -> String {
    (0..=most).filter(|count| set >> count & 1 == 1).map(|count| count.to_string()).collect()
}

fn soup(spec: &RuleSpec, seed: u64) -> States {
    let (mut rng, states) = (random::stream(seed, &[]), spec.rule.states());
    let area = match spec.surface.area() {
        // A few cells at an edge show whether a change wakes what lies across it. A full grid is awake anyway.
        Some(grid) if rng.random() => Area::new(grid.x, grid.y + rng.random_range(0..3), rng.random_range(1..4), 5),
        _ => Area::new(rng.random_range(-24..0), rng.random_range(-22..0), 30, 26),
    };
    let area = area.intersection(spec.surface.extent());
    let mut state = || [0, 0, 1, 1, rng.random_range(0..states) as u8][rng.random_range(0..5)];
    area.cells().map(|cell| (cell, state())).filter(|&(_, state)| state != 0).collect()
}

fn naive_step(cells: &States, surface: Surface, range: i64, next: impl Fn(Near) -> u8) -> States {
    let near_cells = Area::round(cells.keys().copied()).grown(range);
    let strip = |Area { x, y, width, height }: Area| match (width > 1 << 20, height > 1 << 20) {
        (true, true) => near_cells,
        (true, _) => Area { y, height, ..near_cells },
        (_, true) => Area { x, width, ..near_cells },
        _ => Area::new(x, y, width, height),
    };
    let state = |cell: Cell| next(&|x, y| cells.get(&surface.neighbour(cell + Cell::new(x, y))).copied().unwrap_or(0));
    strip(surface.extent()).cells().map(|cell| (cell, state(cell))).filter(|&(_, state)| state != 0).collect()
}

/// Runs a soup step by step with an edit on the way, and in one leap with each engine.
fn check(spec: RuleSpec, seed: u64, next: impl Fn(Near, u64) -> u8) -> Result<(), TestCaseError> {
    let (mut expected, shape) = (soup(&spec, seed), |cells: &States| Shape::of_states(cells.clone()));
    let start = Universe::new(Board::with_shape(spec.surface, &shape(&expected))?, spec.rule.clone());
    let mut universe = start.clone();
    for generation in 0..14 {
        expected = naive_step(&expected, spec.surface, spec.rule.range(), |near| next(near, generation));
        universe.step()?;
        prop_assert_eq!(universe.board.shape(), shape(&expected), "{} at {}", spec, generation);
        if generation == 10 {
            for engine in [Engine::Direct, Engine::HashLife] {
                let mut leap = Runner::new(engine, 50).leap(start.clone(), 11);
                while leap.advance(100_000)?.is_pending() {}
                let (leapt, _) = leap.finish();
                prop_assert_eq!(leapt.board.shape(), shape(&expected), "{} with {:?}", spec, engine);
                universe = leapt;
            }
            let (erased, added) = (shape(&soup(&spec, !seed)), soup(&spec, seed / 2));
            universe.board.remove(&erased)?;
            universe.board.add(&shape(&added))?;
            erased.cells().for_each(|cell| _ = expected.remove(&cell));
            expected.extend(added);
        }
    }
    prop_assert_eq!(universe.board.population(), expected.len() as u128);
    Ok(())
}

fn fading(state: u8, states: usize, is_born: bool, survives: bool) -> u8 {
    match state {
        0 => is_born.into(),
        1 if survives => 1,
        _ => ((usize::from(state) + 1) % states) as u8,
    }
}

/// The states that a transition allows in each cell, and its outcome.
type PlainTransition = (Vec<Vec<u8>>, u8);

/// A table as text, and its transitions.
fn random_table(neighbourhood: &str, cells: usize, symmetry: &str, seed: u64) -> (String, Vec<PlainTransition>) {
    let mut rng = random::stream(seed, &[1]);
    let sets: [&[u8]; 8] = [&[0], &[1], &[2], &[3], &[0, 1], &[0, 2, 3], &[0, 1, 2, 3], &[0, 1, 2, 3]];
    let (mut variables, mut lines, mut transitions) = (String::new(), String::new(), Vec::new());
    for line in 0..14 {
        let mut allowed: Vec<Vec<u8>> = (0..=cells).map(|_| sets.choose(&mut rng).unwrap().to_vec()).collect();
        allowed[rng.random_range(0..=cells)] = vec![rng.random_range(1..4)];
        for (cell, states) in allowed.iter().enumerate() {
            variables += &format!("var v{line}_{cell} = {{{}}}\n", format!("{states:?}").trim_matches(['[', ']']));
            lines += &format!("v{line}_{cell},");
        }
        transitions.push((allowed, rng.random_range(0..4)));
        lines += &format!("{}\n", transitions[line].1);
    }
    let head = format!("@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
    (head + &variables + &lines, transitions)
}

/// Whether the states can be dealt out, one to each set.
fn fits_in_any_order(sets: &[Vec<u8>], states: &[u8]) -> bool {
    let rest_fits = |index: usize| fits_in_any_order(&sets[1..], &[&states[..index], &states[index + 1..]].concat());
    let is_new = |index: &usize| !states[..*index].contains(&states[*index]);
    sets.is_empty()
        || (0..states.len()).filter(is_new).any(|index| sets[0].contains(&states[index]) && rest_fits(index))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn generations_rules_match(
        birth: u16, survival: u16, states in select(&[2, 2, 3, 4, 25, 256][..]), suffix in select(&["", "H", "V"][..]),
        surface in select(&SURFACES[..]), seed: u64,
    ) {
        let (birth, ways) = (birth & !1, neighbours(suffix));
        let text = format!("{}/{}/{states}{suffix}{surface}", digits(survival, ways.len()), digits(birth, ways.len()));
        check(text.parse()?, seed, |near, _| {
            let count = ways.iter().filter(|&&(x, y)| near(x, y) == 1).count();
            fading(near(0, 0), states, birth >> count & 1 == 1, survival >> count & 1 == 1)
        })?;
    }

    #[test]
    fn a_b0_rule_shows_the_true_cells_or_their_opposites(
        birth: u16, survival: u16, suffix in select(&["", "H", "V"][..]), surface in select(&SURFACES[..]), seed: u64,
    ) {
        let (birth, ways) = (birth | 1, neighbours(suffix));
        let text = format!("B{}/S{}{suffix}{surface}", digits(birth, ways.len()), digits(survival, ways.len()));
        let is_space_alive = |generation: u64| survival >> ways.len() & 1 == 1 || generation % 2 == 1;
        check(text.parse()?, seed, |near, generation| {
            let is_alive = |x, y| (near(x, y) == 1) != is_space_alive(generation);
            let count = ways.iter().filter(|&&(x, y)| is_alive(x, y)).count();
            let lives = if is_alive(0, 0) { survival } else { birth } >> count & 1 == 1;
            u8::from(lives != is_space_alive(generation + 1))
        })?;
    }

    #[test]
    fn map_and_wolfram_rules_match(
        mut bytes: [u8; 64], suffix in select(&["", "H", "V"][..]), surface in select(&SURFACES[..]), seed: u64,
    ) {
        use base64::Engine;
        bytes[0] &= 0x7e;
        let mut ways = [neighbours(suffix), vec![(0, 0)]].concat();
        ways.sort_by_key(|&(x, y)| (y, x));
        let digits = base64::engine::general_purpose::STANDARD.encode(&bytes[..(1 << ways.len()) / 8]);
        check(format!("MAP{digits}{surface}").parse()?, seed, |near, _| {
            let index = ways.iter().fold(0, |index, &(x, y)| 2 * index + usize::from(near(x, y)));
            bytes[index / 8] >> (7 - index % 8) & 1
        })?;
        check(format!("W{}{surface}", bytes[0]).parse()?, seed, |near, _| {
            near(0, 0) | bytes[0] >> (4 * near(-1, -1) + 2 * near(0, -1) + near(1, -1)) & 1
        })?;
    }

    #[test]
    fn larger_than_life_rules_match(
        range in select(&[1, 2, 3, 4, 8_i64][..]), states in select(&[2, 2, 3, 255][..]), middle in 0..2_i64, shape in select(&["M", "N", "C"][..]),
        mut shares: [u8; 4], surface in select(&["", "", ":T37,20", ":P33,40", ":T16,150"][..]), seed: u64,
    ) {
        let is_near = |&Cell { x, y }: &Cell| match shape {
            "N" => x.abs() + y.abs() <= range,
            "C" => ((x * x + y * y) as f64).sqrt() < range as f64 + 0.5,
            _ => true,
        };
        let ways: Vec<Cell> = Area::around(Cell::default(), range).cells().filter(is_near).collect();
        shares.as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.sort_unstable());
        let [s0, s1, b0, b1] = shares.map(|share| usize::from(share) * ways.len() / 400);
        let (b0, b1) = (b0.max(surface.is_empty().into()), b1.max(1));
        check(format!("R{range},C{states},M{middle},S{s0}..{s1},B{b0}..{b1},N{shape}{surface}").parse()?, seed, |near, _| {
            let count = ways.iter().filter(|way| near(way.x, way.y) == 1 && (middle == 1 || way.length_squared() > 0)).count();
            fading(near(0, 0), states, (b0..=b1).contains(&count), (s0..=s1).contains(&count))
        })?;
    }

    #[test]
    fn a_table_takes_the_first_transition_that_fits_in_any_of_its_symmetries(
        (name, suffix, symmetry) in select(&[
            ("Moore", "", "none"), ("Moore", "", "rotate4"), ("Moore", "", "rotate8reflect"), ("Moore", "", "permute"),
            ("vonNeumann", "V", "reflect_horizontal"), ("vonNeumann", "V", "rotate4reflect"), ("vonNeumann", "V", "permute"),
            ("hexagonal", "H", "rotate3"), ("hexagonal", "H", "rotate6reflect"),
        ][..]),
        max_work in select(&[0, usize::MAX, usize::MAX][..]), surface in select(&SURFACES[..]), seed: u64,
    ) {
        let ways = neighbours(suffix);
        let (text, transitions) = random_table(name, ways.len(), symmetry, seed);
        let turns: usize = symmetry.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(1);
        let spec = RuleSpec { rule: Automaton::compiling_for(&text, max_work)?, surface: RuleSpec::split(surface)?.1 };
        check(spec, seed, |near, _| {
            let (ring, length): (Vec<u8>, _) = (ways.iter().map(|&(x, y)| near(x, y)).collect(), ways.len());
            let fits = |sets: &[Vec<u8>]| {
                let from = |start: usize, step: usize| (0..length).all(|at| sets[at].contains(&ring[(start + at * step) % length]));
                let is_mirrored = |start| symmetry.contains("reflect") && from(start, length - 1);
                (0..length).step_by(length / turns).any(|start| from(start, 1) || is_mirrored(start))
                    || symmetry == "permute" && fits_in_any_order(sets, &ring)
            };
            let first = transitions.iter().find(|(sets, _)| sets[0].contains(&near(0, 0)) && fits(&sets[1..]));
            first.map_or(near(0, 0), |&(_, outcome)| outcome)
        })?;
    }

    #[test]
    fn marked_and_von_neumann_rules_run_as_their_cells_say(
        rule in select(&["LifeHistory", "B36/S23Super", "B2/S34HHistory", "JvN29", "Nobili32", "Hutton32"][..]),
        surface in select(&SURFACES[..]), seed: u64,
    ) {
        let spec: RuleSpec = format!("{rule}{surface}").parse()?;
        let constructor = super::Constructor::ALL.into_iter().find(|it| it.name() == rule);
        check(spec.clone(), seed, |near, generation| match constructor {
            Some(rule) => rule.next(near(0, 0), [near(0, -1), near(-1, 0), near(1, 0), near(0, 1)]),
            None => spec.rule.next_state(generation, |cell| near(cell.x, cell.y)),
        })?;
    }

    #[test]
    fn marks_do_not_change_how_the_live_cells_run(suffix in select(&["History", "Super"][..]), seed: u64) {
        let spec: RuleSpec = format!("B36/S23{suffix}").parse()?;
        let cells = Shape::of_states(soup(&spec, seed).into_iter().filter(|&(_, state)| state != 6));
        let mut marked = Universe::new(Board::with_shape(Surface::Plane, &cells)?, spec.rule);
        let mut plain = marked.unmarked().into_owned();
        prop_assert_eq!(plain.rule.to_string(), "B36/S23");
        (0..30).try_for_each(|_| marked.step().and(plain.step()))?;
        prop_assert_eq!((marked.population(), marked.unmarked().board.shape()), (plain.population(), plain.board.shape()));
    }
}

#[test]
fn a_flashing_rule_skips_nothing_that_changes_in_a_long_run() {
    let spec: RuleSpec = "B013568/S01".parse().unwrap();
    let cells = Shape::soup(Area::centred(150, 150), 0.4, &mut random::stream(1, &[]));
    // A strip that is never reached puts the same cells on the other engine.
    let [mut bits, mut bytes] = ["", ":P0,9000"].map(|suffix| {
        Universe::new(Board::with_shape(RuleSpec::split(suffix).unwrap().1, &cells).unwrap(), spec.rule.clone())
    });
    (0..701).for_each(|_| bits.step().and(bytes.step()).unwrap());
    assert!(!bits.board.has_states() && bits.population() > 0 && bits.board.shape() == bytes.board.shape());
}

#[test]
fn a_range_of_one_runs_round_a_large_torus_as_the_same_rule_of_the_square_does() {
    for (ranged, square) in [("R1,C0,M1,S1..1,B1..1,NN", "B1/S0V"), ("R1,C0,M0,S2..3,B3..3,NM", "B3/S23")] {
        let cells = Shape::from_iter([[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1]].map(Cell::from));
        let [mut ranged, mut square] = [ranged, square].map(|rule| {
            let spec: RuleSpec = format!("{rule}:T160,160").parse().unwrap();
            Universe::new(Board::with_shape(spec.surface, &cells).unwrap(), spec.rule)
        });
        for _ in 0..400 {
            ranged.step().and(square.step()).unwrap();
            assert_eq!(ranged.board.shape(), square.board.shape());
        }
    }
}

#[test]
fn a_label_passes_to_the_young_and_a_boundary_kills() {
    let rule: Automaton = "LifeSuper".parse().unwrap();
    let next = |centre: u8, above: [u8; 3]| {
        rule.next_state(0, |Cell { x, y }| {
            [above[(x + 1) as usize], if x == 0 { centre } else { 0 }, 0][(y + 1) as usize]
        })
    };
    let births =
        [[15, 15, 15], [15, 17, 15], [15, 3, 3], [9, 7, 9], [9, 11, 9], [15, 1, 15]].map(|above| next(0, above));
    assert_eq!(births, [15, 13, 15, 9, 1, 1]);
    assert_eq!([1, 3, 5, 9, 15].map(|centre| next(centre, [1, 6, 1])), [2, 4, 4, 10, 0]);
}

/// Each picture is a grid with the cells round it, as Golly runs it. Its help has a shifted Klein bottle go the
/// other way, and patterns were made with the program.
#[test]
fn edges_are_joined_as_golly_joins_them() {
    for (suffix, picture) in [
        (":T4+1,3", "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB"),
        (":T4,3+1", "HIJKLA LABCDE DEFGHI HIJKLA LABCDE"),
        (":K4*,3", "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD"),
        (":K4,3*", "DIJKLA LABCDI HEFGHE DIJKLA LABCDI"),
        (":K4*+1,3", "LKJILK DABCDA HEFGHE LIJKLI DCBADC"),
        (":K3,4*+1", "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG"),
        (":C4,3", "ALKJID LABCDI HEFGHE DIJKLA IDCBAL"),
        (":S3", "AADGC AABCG BDEFH CGHII GCFII"),
    ] {
        let surface = RuleSpec::split(suffix).unwrap().1;
        let grid = surface.extent();
        let letter = |cell| (b'A' + grid.cells().position(|own| own == surface.neighbour(cell)).unwrap() as u8) as char;
        assert_eq!(grid.grown(1).cells().map(letter).collect::<String>(), picture.replace(' ', ""), "{suffix}");
    }
}

#[test]
fn every_family_is_written_as_golly_writes_it() {
    for (text, canonical) in [
        ("g4b2s345", "345/2/4"),
        ("B2/S/C3", "/2/3"),
        ("Brian's Brain", "/2/3"),
        ("23/3/2", "B3/S23"),
        ("12/2-a/3", "12/2-a/3"),
        ("34/2h", "B2/S34H"),
        ("b2s013v", "B2/S013V"),
        ("highlifehistory", "B36/S23History"),
        ("B3/S23Super", "LifeSuper"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c2,s6-9,11,b7-8", "R2,C2,S6-9,11,B7-8,NM"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA", "B3/S23"),
        ("jvn-29", "JvN29"),
    ] {
        assert_eq!(text.parse::<Automaton>().unwrap().to_string(), canonical);
    }
}

#[test]
fn a_rule_that_cannot_be_is_refused_with_the_cause() {
    for (text, cause) in [
        ("345/2/257", "256"),
        ("345/02/4", "B0"),
        ("B5/S1V", "0 to 4"),
        ("W31", "even"),
        ("MAPARYXfhZof", "86, 22 or 6"),
        ("R501,C0,M1,S3..4,B3..3,NM", "500"),
        ("R1,C0,M1,S3..40,B3..3,NM", "9 cells"),
        ("R2,C0,M1,S3..4,B0..3,NM", "empty space"),
        ("R2,C0,M1,S3..4,B3..3,NM:S30", "torus"),
        ("/2/3History", "two states"),
        ("Codd", "Codd.rule"),
    ] {
        let message = text.parse::<RuleSpec>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

const TABLE: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\nvar a={0,1,2}\n\
                     var b={a}\nvar c={a}\n0010\na,b,c,b # moves east\n@COLORS\n255 0 0 0 0 255\n1 9 8 7\n@NAMES\n2 slow one\n";
const TREE: &str = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n\
                    4 4 5\n5 6 6\n";

#[test]
fn a_table_and_a_tree_are_read_with_their_names_and_colours() {
    for text in [TABLE, TREE, &TABLE.replace('\n', "\r"), &TREE.replace('\n', "\r\n")] {
        let rule = Automaton::from_rule_file(text).unwrap();
        let last = rule.states() as u8 - 1;
        let at = |x| Shape::of_states([(Cell::new(x, 0), last)]);
        let mut universe = Universe::new(Board::with_shape(Surface::Plane, &at(0)).unwrap(), rule);
        (0..40).for_each(|_| universe.step().unwrap());
        assert_eq!(universe.board.shape(), at(40));
    }
    let rule = Automaton::from_rule_file(TABLE).unwrap();
    assert_eq!([1, 2].map(|state| rule.state_colour(state)), [Some([9, 8, 7]), Some([0, 0, 255])]);
    assert_eq!([1, 2].map(|state| rule.state_name(state)), [None, Some("slow one")]);
}

#[test]
fn a_rule_file_that_is_wrong_or_past_a_limit_is_refused_with_the_cause() {
    let variables: String =
        ('a'..='i').map(|name| format!("var {name}={{0,1,2,3,4,5,6,7,8,9,10,11,12,{}}}\n", name as u8)).collect();
    let huge = format!(
        "@RULE Huge\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}a,b,c,d,e,f,g,h,i,a\na,a,b,b,c,c,d,e,f,1"
    );
    for (text, cause) in [
        (TABLE.replace("n_states:3", "n_states:300"), "line 3: the number of states"),
        (TABLE.replace("c,b #", "z,b #"), "line 10: \"z\" is neither"),
        (TABLE.replace("0010", "0001"), "empty cell"),
        (TABLE.replace("none", "rotate4"), "no symmetry"),
        (TABLE.replace("Drift", "../Drift"), "a name"),
        (TREE.replace("5 6 6\n", ""), "cut short"),
        (TREE.replace("4 4 5", "4 4 7"), "line 12"),
        (huge, "1 million"),
    ] {
        let message = Automaton::from_rule_file(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_fuzzed_rule_file_is_refused_or_runs_within_its_states_and_reads_again() {
    fuzz(&[TABLE, TREE, include_str!("../../../assets/rules/WireWorld.rule")], |text| {
        let rule = Automaton::from_rule_file(text).map_err(|error| error.to_string())?;
        assert_eq!(Automaton::from_rule_file(rule.source().unwrap()).as_ref(), Ok(&rule));
        let cells = Shape::of_states(soup(&RuleSpec { rule: rule.clone(), surface: Surface::Plane }, 1));
        let mut universe = Universe::new(Board::with_shape(Surface::Plane, &cells).unwrap(), rule);
        universe.step().unwrap();
        assert!(usize::from(universe.board.shape().highest_state()) < universe.rule.states());
        Ok(())
    });
}
