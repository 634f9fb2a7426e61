//! The replay that is written. It holds the whole arena and its ships, so it needs nothing from `assets`.

use serde::{Deserialize, Serialize};

use crate::{
    duel::{PerSide, Side, arena::ArenaSpec, design::Design},
    json,
    pieces::PieceSpec,
};

#[derive(Deserialize)]
pub struct StoredReplay {
    pub seed: u64,
    pub players: PerSide<String>,
    pub designs: Option<PerSide<Option<Design>>>,
    pub arena: ArenaSpec,
    pub ships: Vec<PieceSpec>,
    pub generations: u32,
    pub winner: Option<Side>,
    /// Why each side gave up in the last generation, if either did.
    pub forfeit: Option<PerSide<Option<String>>>,
    pub moves: Vec<StoredMove>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMove {
    pub generation: u32,
    pub side: Side,
    pub piece: String,
    /// The cells that it added, or that a purge took.
    pub cells: Vec<[i64; 2]>,
    /// Only a purge has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centre: Option<[i64; 2]>,
    /// Only a symmetrical ship has this, since its cells do not show which way up it was.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
}

impl StoredReplay {
    /// Puts one field or move on each line, so that people can read it.
    pub fn to_json(&self) -> String {
        let moves: Vec<_> = self.moves.iter().map(|it| format!("\n    {}", json::write(it))).collect();
        let fields = [
            ("version", "3".to_owned()),
            ("seed", json::write(&self.seed)),
            ("players", json::write(&self.players)),
            ("arena", json::write(&self.arena)),
            ("ships", json::write(&self.ships)),
            ("generations", json::write(&self.generations)),
            ("winner", json::write(&self.winner)),
        ];
        let forfeit = self.forfeit.as_ref().map(|reasons| ("forfeit", json::write(reasons)));
        let designs = self.designs.as_ref().map(|designs| ("designs", json::write(designs)));
        let fields =
            fields.into_iter().chain(forfeit).chain(designs).chain([("moves", format!("[{}\n  ]", moves.join(",")))]);
        let lines: Vec<_> = fields.map(|(name, value)| format!("  \"{name}\": {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}
