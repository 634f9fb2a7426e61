//! Catagolue's codes for still lifes, oscillators and spaceships, such as `xq4_153`.

use super::{Fault, Pattern, Reading, lines::Lines, sink::Sink};
use crate::life::{Shape, ShapeBuilder};

/// Each character is a column of this many cells.
const BAND_HEIGHT: i64 = 5;

pub(super) fn read(lines: Lines) -> Reading {
    lines.filter(|line| line.is_content() && line.text.contains('_')).find_map(|line| {
        let mut words = line.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (code, prefix, cells) = words.find_map(|word| {
            let (prefix, cells) = word.split_once('_')?;
            let number = prefix.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
            number.parse::<u64>().is_ok().then_some((word, prefix, cells))
        })?;
        Some(decode(code, prefix, cells, find_rule(line.text, code)).map_err(|fault| line.error(fault)))
    })
}

/// Returns the cells that a code spells, or `None` if it spells none, as that of an oversized object does not.
pub fn cells_of(code: &str) -> Option<Shape> {
    let (prefix, cells) = code.split_once('_').filter(|_| code.starts_with('x'))?;
    decode(code, prefix, cells, None).ok()?.into_shape().ok()
}

/// In a Catagolue address, the rule follows the code or is a field of the query.
fn find_rule<'a>(address: &'a str, code: &str) -> Option<&'a str> {
    let marks = [&format!("{code}/"), "?rule=", "&rule="];
    let (_, rest) = marks.iter().find_map(|mark| address.split_once(mark))?;
    let path = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-_/".contains(c)).next()?;
    // `b3s23` is one step of the path, and `B3/S23` is two.
    let first_step = path.split('/').next()?;
    let is_whole_rule = first_step.contains(['b', 'B']) && first_step.contains(['s', 'S']);
    let rule = if is_whole_rule { first_step } else { path };
    Some(rule.trim_end_matches(['/', '-'])).filter(|rule| !rule.is_empty())
}

fn decode(code: &str, prefix: &str, cells: &str, rule: Option<&str>) -> Result<Pattern, Fault> {
    let (mut sink, mut x, mut y) = (ShapeBuilder::default(), 0, 0);
    let mut symbols = cells.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let gap = symbols.next().and_then(|c| c.to_digit(36));
                x += 4 + i64::from(gap.ok_or(Fault::Malformed("the apgcode is cut short after a y"))?);
            }
            'z' => (x, y) = (0, y + BAND_HEIGHT),
            '_' => return Err(Fault::ManyStates),
            _ => {
                let column = symbol.to_digit(32).ok_or(Fault::Character(symbol, "an apgcode"))?;
                (0..BAND_HEIGHT).try_for_each(|row| sink.add_cells(x, y + row, u64::from(column >> row & 1)))?;
                x += 1;
            }
        }
    }
    let mut pattern = Pattern::from(sink.build());
    let stated_population = prefix.strip_prefix("xs").and_then(|number| number.parse().ok());
    if stated_population.map_or(pattern.cells.is_empty(), |stated: u128| stated != pattern.cells.population()) {
        return Err(Fault::Malformed("the apgcode's cells do not match its prefix"));
    }
    pattern.spec = rule.map(str::parse).transpose()?.unwrap_or_default();
    pattern.notes.set_name(code);
    Ok(pattern)
}

/// Writes the part of an apgcode after the prefix, without turning the shape. The cost grows with its bounds' area.
pub fn spell(shape: &Shape) -> String {
    let bounds = shape.bounds().unwrap_or_default();
    let mut bands = vec![vec![0; bounds.width as usize]; (bounds.height as usize).div_ceil(BAND_HEIGHT as usize)];
    for cell in shape.cells().map(|cell| cell - bounds.corner()) {
        bands[(cell.y / BAND_HEIGHT) as usize][cell.x as usize] |= 1 << (cell.y % BAND_HEIGHT);
    }
    bands.iter().map(|columns| spell_band(columns)).collect::<Vec<_>>().join("z")
}

fn spell_band(columns: &[u32]) -> String {
    const LONGEST_GAP: u32 = 39;
    let symbol = |value| char::from_digit(value, 36).unwrap_or_default();
    let (mut text, mut gap) = (String::new(), 0);
    for &column in columns {
        if column == 0 {
            gap += 1;
            continue;
        }
        while gap > 0 {
            let part = gap.min(LONGEST_GAP);
            match part {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', symbol(part - 4)]),
            }
            gap -= part;
        }
        text.push(symbol(column));
    }
    text
}
