//! Picks the lines of cells out from among comments and prose, and gives them to the parser.

use super::{
    alphabet::{Alphabet, Symbol},
    is_header,
    parser::{CellReader, NO_CELLS, check_ending},
    preamble::read_comment,
    prose::{before_end, is_prose, resumes_cells},
};
use crate::pattern::{Fault, Pattern, PatternError, lines::Line};

/// Adds the cells, and any comments among or after them, to the pattern that the preamble began.
pub fn read<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    alphabet: Alphabet,
    origin: (i64, i64),
    mut pattern: Pattern,
) -> Result<Pattern, PatternError> {
    let mut parser = CellReader::at(alphabet, origin);
    let (mut first_line, mut last_cells, mut last_symbol) = (None, None, None);
    while last_symbol != Some(Symbol::End)
        && let Some(line) = lines.next()
    {
        first_line.get_or_insert(line);
        if line.text.is_empty() || line.text.starts_with('#') {
            read_comment(line.text, &mut pattern.notes);
            continue;
        }
        if is_header(line) || line.text.starts_with("@RULE") {
            break;
        }
        let is_first = last_cells.is_none();
        if is_prose(line.text, alphabet, is_first) {
            if is_first || more_cells_follow(&mut lines) {
                return Err(line.error(Fault::Malformed("this line interrupts the RLE, and is not RLE itself")));
            }
            break;
        }
        let cells = line.text.get(..=before_end(line.text).len()).unwrap_or(line.text);
        parser.read(cells).map_err(|fault| line.error(fault))?;
        (last_cells, last_symbol) = (Some(line), alphabet.last_symbol(cells).or(last_symbol));
    }
    let Some(last_cells) = last_cells else {
        return Err(PatternError { line: first_line.map(|line| line.number), fault: NO_CELLS });
    };
    check_ending(last_symbol).map_err(|fault| last_cells.error(fault))?;
    lines.take_while(|line| !line.is_content()).for_each(|line| read_comment(line.text, &mut pattern.notes));
    Ok(Pattern { cells: parser.into_shape().map_err(|fault| last_cells.error(fault))?.into(), ..pattern })
}

fn more_cells_follow<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut this_pattern = lines.take_while(|&line| !is_header(line));
    this_pattern.any(|line| resumes_cells(line.text))
}
