//! What a player can put on a board. The catalogue has one piece for each file in `assets/pieces`.

mod core;
mod free_flight;
mod phases;
mod placement;
mod spec;
mod spotter;

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::{LazyLock, Mutex, OnceLock, PoisonError},
};

use include_dir::include_dir;
pub use placement::Placement;
pub use spec::{Duty, PieceSpec, Role, cells_of, check_name};
#[cfg(feature = "window")]
pub use spec::{LONGEST_NAME, Weight};
pub use spotter::Spotter;

pub use self::core::Core;
use self::phases::Phases;
use crate::{
    assets, json,
    life::{Area, Cell, Shape},
};

pub static CATALOGUE: LazyLock<Result<Vec<Piece>, String>> = LazyLock::new(|| {
    assets::load(&include_dir!("$CARGO_MANIFEST_DIR/assets/pieces"), Piece::from_json, |piece| piece.name())
});

/// Every piece that has been defined, by the catalogue or by a replay. Each is stored once and never freed, which lets
/// a [`Piece`] be a plain reference.
static DEFINED: Mutex<Vec<&Definition>> = Mutex::new(Vec::new());

struct Definition {
    spec: PieceSpec,
    /// The cells and their box, as offsets from the anchor.
    cells: Vec<Cell>,
    bounds: Area,
    facings: OnceLock<Vec<Placement>>,
    phases: OnceLock<Phases>,
}

/// Data files give a piece by its name. Two pieces are equal if they have the same name and play alike.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Piece(&'static Definition);

impl Piece {
    /// Reads a file of `assets/pieces`. An error names the field that is wrong.
    pub fn from_json(text: &str) -> Result<Piece, String> {
        Self::define(json::read(text).map_err(|error| error.to_string())?)
    }

    /// Defines a piece that a replay carries. The catalogue is loaded first, so that an equal piece keeps its tip.
    pub fn from_stored(spec: PieceSpec) -> Result<Piece, String> {
        LazyLock::force(&CATALOGUE);
        Self::define(spec)
    }

    fn define(spec: PieceSpec) -> Result<Piece, String> {
        let cells = spec.checked_cells()?;
        let key = |spec: &PieceSpec| (spec.name.clone(), spec.role, spec.period, spec.velocity, spec.puffer);
        let mut defined = DEFINED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = defined.iter().find(|known| known.cells == cells && key(&known.spec) == key(&spec)) {
            return Ok(Piece(known));
        }
        let bounds = Area::round(cells.iter().copied());
        let definition =
            Box::leak(Box::new(Definition { spec, cells, bounds, facings: OnceLock::new(), phases: OnceLock::new() }));
        defined.push(definition);
        Ok(Piece(definition))
    }

    pub fn named(name: &str) -> Option<Piece> {
        CATALOGUE.iter().flatten().copied().find(|piece| piece.name() == name)
    }

    /// Looks up a piece that the code relies on, as the lesson and the puzzles do.
    pub fn built_in(name: &str) -> Piece {
        Self::named(name).unwrap_or_else(|| panic!("assets/pieces has no {name}"))
    }

    pub fn block() -> Piece {
        Self::built_in("block")
    }

    pub fn light() -> Piece {
        Self::built_in("light")
    }

    pub fn glider() -> Piece {
        Self::built_in("glider")
    }

    pub fn spec(self) -> &'static PieceSpec {
        &self.0.spec
    }

    pub fn name(self) -> &'static str {
        &self.spec().name
    }

    pub fn is_block(self) -> bool {
        self.spec().role == Role::Block
    }

    pub fn moves(self) -> bool {
        self.spec().velocity != [0, 0]
    }

    /// Places it as it is drawn in its file, with its anchor on a cell.
    pub fn at(self, anchor: Cell) -> Placement {
        Placement { piece: self, anchor, transposed: false, mirrored: false, flipped: false }
    }

    /// Returns each way of turning and flipping it that looks different, with its anchor on the origin.
    pub fn facings(self) -> &'static [Placement] {
        self.0.facings.get_or_init(|| self.distinct_facings())
    }

    pub fn phases(self) -> &'static Phases {
        self.0.phases.get_or_init(|| Phases::new(self.spec(), &self.0.cells))
    }

    /// The generations that a ship takes to fly some columns.
    pub fn time_to_fly(self, columns: i64) -> u32 {
        (columns.max(0) * i64::from(self.spec().period) / self.spec().velocity[0].max(1)) as u32
    }

    /// Whether it flies at a third of a cell a generation, or less.
    pub fn is_slow(self) -> bool {
        self.time_to_fly(1) >= 3
    }

    /// Whether it takes more than one reflex block to stop.
    pub fn is_dangerous(self) -> bool {
        self.spec().duty != Duty::Intercept
    }

    fn distinct_facings(self) -> Vec<Placement> {
        let outline = |facing: &Placement| facing.shifted(facing.bounds().corner() * -1).cells().collect::<Shape>();
        let mut facings = Vec::new();
        for bits in 0..8 {
            let (mirrored, flipped, transposed) = (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            let facing = Placement { mirrored, flipped, transposed, ..self.at(Cell::default()) };
            if facings.iter().all(|other| outline(other) != outline(&facing)) {
                facings.push(facing);
            }
        }
        facings
    }
}

impl TryFrom<String> for Piece {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Self::named(&name).ok_or("no piece has that name")
    }
}

impl From<Piece> for &str {
    fn from(piece: Piece) -> Self {
        piece.name()
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Behaviour, Board, Rule, Surface, Universe, identify};

    #[test]
    fn the_period_finder_agrees_with_each_ship_and_still_life() {
        for (name, dx) in [("block", 0), ("boat", 0), ("eater", 0), ("light", 2), ("middle", 2), ("heavy", 2)] {
            for (mirrored, dx) in [(false, dx), (true, -dx)] {
                let placement = Placement { mirrored, ..Piece::built_in(name).at(Cell::new(3, 4)) };
                let board = Board::with_shape(Surface::Plane, &placement.cells().collect()).unwrap();
                let expected =
                    if dx == 0 { Behaviour::StillLife } else { Behaviour::Spaceship { period: 4, dx, dy: 0 } };
                assert_eq!(identify(Universe::new(board, Rule::LIFE), 1 << 20), expected);
                assert_eq!((placement.velocity().x, placement.bounds()), (dx, Area::round(placement.cells())));
            }
        }
    }

    #[test]
    fn a_file_that_is_wrong_about_its_piece_is_refused_by_the_field() {
        let light = include_str!("../../assets/pieces/light.json");
        assert_eq!(Piece::from_json(light), Ok(Piece::light()));
        for (right, wrong, field) in [
            ("\"period\": 4", "\"period\": 2", "period\" and \"velocity\" must be 4 and [2, 0]"),
            ("[2, 0]", "[9223372036854775807, 0]", "period\" and \"velocity\" must be 4 and [2, 0]"),
            ("o2bo$4bo$o3bo$b4o!", "bo2bo$o$o3bo$4o!", "rle\" must be drawn flying right, but it moves by [-2, 0]"),
            ("b4o!", "b3o!", "rle\" must be a pattern that comes back"),
            ("o2bo$", "99bo$", "rle"),
            ("[4, 2]", "[3, 2]", "anchor"),
            ("weight", "wieght", "wieght"),
        ] {
            let message = Piece::from_json(&light.replace(right, wrong)).unwrap_err();
            assert!(message.starts_with(&format!("\"{field}")), "{message}");
        }
    }
}
