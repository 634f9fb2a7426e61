//! Writes tables as CSV.

/// Puts an apostrophe before text that a spreadsheet would otherwise run as a formula.
pub fn as_text(words: &str) -> String {
    if words.starts_with(['=', '+', '-', '@']) { format!("'{words}") } else { words.to_owned() }
}

/// Writes rows as CSV. They must all have the same length.
pub fn to_csv<Row: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("even rows can always be written to memory");
    }
    writer.into_inner().expect("memory needs no flushing")
}
