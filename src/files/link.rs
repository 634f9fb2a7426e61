//! A document in the fragment of an address, so that sharing it needs no server.
//!
//! The fragment is `open-1.`, `play-1.` or `beat-1.`, and then the document's file, in zlib and URL-safe Base64.

use std::io::{Read, Write};

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use percent_encoding::percent_decode_str;
use strum::VariantArray;

use crate::pattern::Unlinked;

/// In characters, after the address. Every browser takes this many.
pub const LONGEST_LINK: usize = 60_000;
const MAX_FILE_BYTES: usize = 4 << 20;
const MOST_BYTES_SEARCHED: usize = 1 << 20;
const MOST_TRIES: usize = 8;
/// Words that follow a link are read as more of it, and zlib ignores them.
const BASE64: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Purpose {
    Open,
    /// The replay is of a match that goes on.
    Play,
    /// The replay is of a win, for somebody else to better.
    Beat,
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("it is damaged, or was cut short; ask for the whole link, or for the file")]
    Damaged,
    #[error("it is over a link's limit of {} characters", crate::text::grouped(LONGEST_LINK as u64))]
    TooLong,
    #[error("it is over a link's limit of {} MB unpacked", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is a link of a version that this Beaconfall does not know; a newer release may open it")]
    Version,
}

impl Purpose {
    fn mark(self) -> &'static str {
        match self {
            Purpose::Open => "#open-",
            Purpose::Play => "#play-",
            Purpose::Beat => "#beat-",
        }
    }
}

/// `None` if the file is too large for a link.
pub fn write(address: &str, purpose: Purpose, file: &str) -> Option<String> {
    let file = Some(file).filter(|file| file.len() <= MAX_FILE_BYTES)?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(file.as_bytes()).ok()?;
    let data = BASE64.encode(encoder.finish().ok()?);
    (data.len() <= LONGEST_LINK).then(|| format!("{address}{}1.{data}", purpose.mark()))
}

/// The file that a link in the text carries. One in a pattern, after a pattern or in a JSON file does not count.
pub(super) fn find(text: &str) -> Option<Result<(Purpose, Vec<u8>), LinkError>> {
    let start = &text[..text.floor_char_boundary(MOST_BYTES_SEARCHED)];
    if !Purpose::VARIANTS.iter().any(|purpose| start.contains(purpose.mark().trim_matches(['#', '-']))) {
        return None;
    }
    // Mail filters percent-encode an address inside one of their own, and a forwarded mail has that twice.
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let text = decoded(&decoded(start)).replace('\\', "");
    let link_at = |(offset, _)| {
        let (before, fragment) = text.split_at(offset);
        let versioned = |&purpose: &Purpose| Some((purpose, fragment.strip_prefix(purpose.mark())?));
        Purpose::VARIANTS.iter().find_map(versioned).map(|link| (before, link))
    };
    let links = text.match_indices('#').filter_map(link_at).take(MOST_TRIES);
    let mut links = links.filter(|(before, _)| !is_inside_a_file(before));
    let open = |(_, (purpose, versioned))| Ok((purpose, unpack(versioned)?));
    let first = open(links.next()?);
    // A chat may show a shortened link before the whole one.
    Some(first.or_else(|error| links.map(open).find(Result::is_ok).unwrap_or(Err(error))))
}

/// `before` is all the text up to a link's fragment.
fn is_inside_a_file(before: &str) -> bool {
    let (earlier_lines, line) = before.rsplit_once(['\n', '\r']).unwrap_or(("", before));
    let is_comment = line.trim_start_matches([' ', '\t', '>']).starts_with(['#', '!']);
    is_comment || before.contains("{\"") || before.trim_start().starts_with('{') || holds_cells(earlier_lines)
}

pub(super) fn holds_cells(text: &str) -> bool {
    Unlinked::parse(text).is_ok_and(|mut pattern| !pattern.draft().cells.is_empty())
}

fn unpack(versioned: &str) -> Result<Vec<u8>, LinkError> {
    let data = match versioned.split_once('.') {
        Some(("1", data)) => data,
        Some((version, _)) if version.parse::<u32>().is_ok() => return Err(LinkError::Version),
        _ => return Err(LinkError::Damaged),
    };
    // Mail programs break long lines, and quote each of them.
    let lines = data.lines().map(|line| line.trim_start_matches([' ', '>']));
    let letters = lines.flat_map(str::bytes).filter(|letter| !letter.is_ascii_whitespace());
    let is_base64 = |letter: &u8| letter.is_ascii_alphanumeric() || b"-_".contains(letter);
    let mut data: Vec<u8> = letters.take_while(is_base64).take(LONGEST_LINK + 1).collect();
    let is_too_long = data.len() > LONGEST_LINK;
    data.truncate(LONGEST_LINK);
    data.truncate(data.len() - usize::from(data.len() % 4 == 1));
    let (packed, mut file) = (BASE64.decode(data).map_err(|_| LinkError::Damaged)?, Vec::new());
    let mut decoder = ZlibDecoder::new(&packed[..]).take(MAX_FILE_BYTES as u64 + 1);
    match decoder.read_to_end(&mut file) {
        Ok(1..=MAX_FILE_BYTES) => Ok(file),
        Ok(0) | Err(_) if is_too_long => Err(LinkError::TooLong),
        Ok(0) | Err(_) => Err(LinkError::Damaged),
        Ok(_) => Err(LinkError::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
    use proptest::prelude::*;

    use super::*;
    use crate::{
        files::{Document, NamedBytes},
        life::{Cell, Shape},
    };

    /// A glider, packed by Python's `zlib` and `base64`.
    const SAMPLE: &str = include_str!("../../tests/samples/link-v1.txt");

    fn read(text: &str) -> Result<Document, String> {
        let pasted = NamedBytes { name: "the clipboard".to_owned(), bytes: text.into() };
        pasted.into_document().map_err(|error| error.to_string())
    }

    fn cells(text: &str) -> Result<Shape, String> {
        match read(text)? {
            Document::Pattern { universe, .. } => Ok(universe.board.shape()),
            other => Err(format!("{other:?}")),
        }
    }

    #[test]
    fn a_version_1_link_opens_as_people_pass_it_on() {
        let glider: Shape =
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x, y)).into_iter().collect();
        let (link, (start, end)) = (SAMPLE.trim(), SAMPLE.split_at(60));
        let trailed = ["a", "an", "and", "thanks"].map(|word| format!("Try {link} {word}"));
        let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let passed_on = [
            SAMPLE.to_owned(),
            format!("\n <{link}>."),
            format!("{start}\r\n{end}"),
            format!("Hi Bob!\n\nLevel #3 is 100% mine:\n{link}\n\nSee you"),
            format!("Ann wrote:\n> > {start}\n> > {end}"),
            format!("https://example.org/safe?url={}&data=05", encoded(link)),
            encoded(&encoded(link)),
            link.replace('_', "\\_").replace('-', "\\-").replace('#', "\\#").replace('.', "\\."),
            format!("[{start}…]({link})"),
            format!("```\n{link}\n```"),
        ];
        for text in passed_on.iter().chain(&trailed) {
            assert_eq!(cells(text), Ok(glider.clone()), "{text}");
        }
        for not_a_link in
            [format!("#C {link}\no!"), format!("x = 1, y = 1\no!\n{link}"), "https://example.org/#top".into()]
        {
            assert!(find(&not_a_link).is_none());
        }
    }

    #[test]
    fn a_link_that_is_cut_newer_or_too_large_is_refused_with_the_cause() {
        let link = SAMPLE.trim();
        for end in link.find("#open-").unwrap() + 6..link.len() {
            assert!(cells(&link[..end]).unwrap_err().contains("cut short"), "{}", &link[..end]);
        }
        assert!(cells(&link.replace("-1.", "-2.")).unwrap_err().contains("newer release"));
        assert!(cells(&format!("#open-1.{}", "A".repeat(LONGEST_LINK + 1))).unwrap_err().contains("60,000"));

        let mut bomb = ZlibEncoder::new(Vec::new(), Compression::best());
        bomb.write_all(&vec![b'o'; MAX_FILE_BYTES + 1]).unwrap();
        assert!(cells(&format!("#open-1.{}", BASE64.encode(bomb.finish().unwrap()))).unwrap_err().contains("4 MB"));
        assert_eq!(write("", Purpose::Open, &"o".repeat(MAX_FILE_BYTES + 1)), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_link_carries_its_file_and_a_changed_letter_never_gives_another(
            file in "\\PC{1,300}", at in any::<prop::sample::Index>(), letter in "\\PC"
        ) {
            let mut link = write("", Purpose::Open, &file).unwrap().replace("#open-", "");
            prop_assert_eq!(unpack(&link).unwrap(), file.as_bytes());
            let at = at.index(link.len());
            link.replace_range(at..=at, &letter);
            prop_assert!(unpack(&link).map_or(true, |read| read == file.as_bytes()));
        }
    }

    #[test]
    fn fuzzed_links_and_what_they_carry_are_explained_or_opened() {
        let samples = [
            include_str!("../../tests/samples/link-v1.txt"),
            include_str!("../../tests/samples/level-v1.json"),
            include_str!("../../tests/samples/replay-v2.json"),
            "#CXRLE Pos=-3,4 Gen=9\n#N Mine\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!",
        ];
        crate::testing::fuzz(&samples, |text| {
            read(&if find(text).is_some() { text.to_owned() } else { write("", Purpose::Play, text).unwrap() })
                .map(drop)
        });
    }
}
