//! Saves the board as a pattern or a link, or its next generations or its object as a GIF.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use super::{LIFE, sandbox::Sandbox, start::BoardKind, study::follow::Following};
use crate::{
    census::{Label, in_one_piece},
    files::{FileKind, link::Purpose, pattern_bytes},
    film::{ObjectFilm, film_life},
    game::shell::{
        files::save_as::SaveAs,
        gif::{GifOffer, GifRange},
        links::{CopyLink, LinkTo},
        prelude::*,
    },
    life::{Behaviour, Board, Rule, Surface},
    look::{colours::BoardColours, looping::Loop},
    pattern::{Notes, Pattern, plaintext},
};

pub fn plugin(app: &mut App) {
    app.add_observer(save_pattern.run_if(in_state(LIFE))).add_observer(offer_gif.run_if(in_state(LIFE)));
    app.add_observer(link.run_if(in_state(LIFE)));
}

/// A pattern with more cells than this is not tried as an object.
const MOST_CELLS_LOOPED: u128 = 10_000;

fn file_stem(sandbox: &Sandbox) -> String {
    let name = sandbox.notes().name.as_deref().unwrap_or_default().to_lowercase();
    let words = name.trim_end_matches(".rle").split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.take(5).collect::<Vec<_>>().join("-").chars().take(50).collect();
    if stem.is_empty() { "pattern".to_owned() } else { stem }
}

fn save_pattern(_: On<Save>, mut commands: Commands, sandbox: Res<Sandbox>) {
    let (universe, notes) = (sandbox.universe().clone(), sandbox.notes().clone());
    let contents = move |name: &str| pattern_bytes(name, &Pattern::of(&universe, Notes::clone(&notes)));
    let (title, kind) = match &sandbox.universe().board {
        Board::Tree(tree) if tree.is_large() => ("Save as macrocell, or as RLE with .rle", FileKind::TREE),
        _ if sandbox.rule().states() > 2 => ("Save as RLE, or as .mc", FileKind::MANY_STATES),
        board if board.bounds().is_none_or(plaintext::can_hold) => {
            ("Save as RLE, or as .cells or .mc", FileKind::PATTERN)
        }
        _ => ("Save as RLE, or as .mc", FileKind::WIDE_PATTERN),
    };
    commands.trigger(SaveAs::new(title, &file_stem(&sandbox), kind, contents));
}

fn link(_: On<CopyLink>, mut commands: Commands, sandbox: Res<Sandbox>) {
    let pattern = Pattern::of(sandbox.universe(), Notes::clone(sandbox.notes()));
    if let Some(file) = commands.report(pattern.to_text(pattern.usual_format())) {
        commands.trigger(LinkTo { what: "pattern", purpose: Purpose::Open, file });
    }
}

fn offer_gif(
    _: On<SaveGif>,
    mut commands: Commands,
    sandbox: Res<Sandbox>,
    hand: Res<Hand>,
    view: Res<View>,
    settings: Res<Settings>,
    following: Option<Res<Following>>,
) {
    let (universe, colours) = (sandbox.universe().clone(), &settings.colours().board);
    let area = view.visible().intersection(universe.board.surface().extent());
    let object = object_film(&sandbox, &hand, following.as_deref(), colours);
    let drift = following.filter(|_| universe.board.surface() == Surface::Plane).map(|ship| (ship.period, ship.travel));
    commands.trigger(GifOffer {
        file_stem: file_stem(&sandbox),
        note: match (drift, &object) {
            (Some(_), _) => "It starts from this generation, and moves with the spaceship.",
            (None, Some(_)) => "It starts from this generation, and shows what is in view.",
            (None, None) if universe.life_like().is_none() => "It starts from this generation, and shows what is in view. A loop of one object needs a Life-like rule and plain edges.",
            (None, None) => "It starts from this generation, and shows what is in view. For a loop of one oscillator or spaceship, select that first.",
        },
        stretch: GifRange::Ahead { label: "Generations", most: 20_000, suggested: 120 },
        object,
        film: Arc::new(move |stretch: RangeInclusive<u64>| film_life(universe.clone(), area, drift, *stretch.end(), colours)),
    });
}

/// Returns a loop of the selection, the ship that is followed or the whole board, if that repeats by itself.
fn object_film(
    sandbox: &Sandbox,
    hand: &Hand,
    following: Option<&Following>,
    colours: &'static BoardColours,
) -> Option<ObjectFilm> {
    let (board, rule) = (sandbox.board(), sandbox.universe().life_like()?);
    let cells = match (hand.selected(sandbox), following) {
        (Some(selected), _) => selected.ok()?,
        (None, Some(ship)) => ship.cells.clone(),
        (None, None) => (board.population() <= MOST_CELLS_LOOPED).then(|| in_one_piece(board))??,
    };
    let object = Arc::new((u128::from(cells.population()) <= MOST_CELLS_LOOPED).then(|| Loop::of(&cells, rule))??);
    let is_whole_pattern = matches!(sandbox.kind(), BoardKind::Pattern(_))
        && sandbox.universe().generation == 0
        && board.population() == cells.population().into();
    // The caption's font has only ASCII.
    let file_name = sandbox.notes().name.as_deref().filter(|name| is_whole_pattern && name.is_ascii());
    let kind = match object.behaviour {
        Behaviour::StillLife => "Still life",
        Behaviour::Spaceship { .. } => "Spaceship",
        _ => "Oscillator",
    };
    let name = Label::of(&cells, Surface::Plane, rule, Some(object.behaviour)).name;
    let title = name.or(file_name.filter(|name| !name.starts_with("Period "))).unwrap_or(kind).to_owned();
    let facts = object.behaviour.facts() + &if rule == Rule::LIFE { String::new() } else { format!(" in {rule}") };
    Some(ObjectFilm { object, caption: [title, facts], colours, has_grid: true, has_caption: true })
}
