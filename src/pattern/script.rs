//! Recognises Golly's scripts. They often hold RLE, which is only a part of what they build.

use super::{Fault, Reading, lines::Lines, rle};

/// Lua, Python and Perl scripts use these to reach Golly and its libraries.
const SIGNS: [&str; 10] = [
    "golly()",
    "import golly",
    "from golly",
    "import glife",
    "from glife",
    "\"gplus",
    "g.parse(",
    "g.putcells(",
    "g_parse(",
    "g_putcells(",
];
/// A script says what it is near its start.
const MOST_BYTES_SEARCHED: usize = 1 << 16;

/// Gives an error for a script, and otherwise nothing. A post that has a pattern first and a script later is a pattern.
pub fn refuse(lines: Lines) -> Reading {
    let text = lines.rest();
    let start = Lines::without_limit(&text[..text.floor_char_boundary(MOST_BYTES_SEARCHED)]);
    let mut content = start.filter(|line| line.is_content()).take_while(|&line| !rle::is_header(line));
    let is_script = content.any(|line| SIGNS.iter().any(|it| line.text.contains(it)));
    is_script.then(|| Err(Fault::Script.into()))
}
