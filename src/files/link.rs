//! A document in the fragment of an address, so that sharing it needs no server.
//!
//! The fragment is `open-1.` or `play-1.`, and then the document's file, in zlib and URL-safe Base64.

use std::io::{Read, Write};

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{Document, FileError, NamedBytes, error::Cause};

/// In characters, after the address. Every browser takes this many.
pub const LONGEST_LINK: usize = 60_000;
const MAX_FILE_BYTES: usize = 4 << 20;
const NAME: &str = "the link";
/// Words that follow a link are read as more of it, and zlib ignores them.
const BASE64: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// The replay is of a match that goes on.
    Play,
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("it is damaged, or was cut short; ask for the whole link, or for the file")]
    Damaged,
    #[error("it is over the limit of {} characters and {} MB unpacked", crate::text::grouped(LONGEST_LINK as u64), MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is of a version that this Beaconfall does not know; a newer release may open it")]
    Version,
}

impl Purpose {
    fn mark(self) -> &'static str {
        match self {
            Purpose::Open => "#open-",
            Purpose::Play => "#play-",
        }
    }
}

/// `None` if the file is too large for a link.
pub fn write(address: &str, purpose: Purpose, file: &str) -> Option<String> {
    let file = Some(file).filter(|file| file.len() <= MAX_FILE_BYTES)?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(file.as_bytes()).ok()?;
    let data = BASE64.encode(encoder.finish().ok()?);
    (data.len() <= LONGEST_LINK).then(|| format!("{address}{}1.{data}", purpose.mark()))
}

/// `None` unless the first line holds a link. One in a pattern's comment or a level's title does not count.
pub fn read(text: &str) -> Option<Result<Document, FileError>> {
    let text = text.trim_start();
    let (before, fragment) = text.split_at(text.find('#')?);
    let purpose = [Purpose::Open, Purpose::Play].into_iter().find(|purpose| fragment.starts_with(purpose.mark()))?;
    (!before.contains(['\n', '{'])).then(|| open(purpose, &fragment[purpose.mark().len()..]))
}

fn open(purpose: Purpose, versioned: &str) -> Result<Document, FileError> {
    let bytes = unpack(versioned).map_err(|cause| FileError::opening(NAME, Cause::Link(cause)))?;
    let mut document = NamedBytes { name: NAME.to_owned(), bytes }.into_document()?;
    if let Document::Pattern { notes, .. } = &mut document
        && notes.name.as_deref() == Some(NAME)
    {
        notes.name = Some("Shared pattern".to_owned());
    }
    Ok(match document {
        Document::Replay(replay) if purpose == Purpose::Play && replay.timeline.verdict().is_none() => {
            Document::Match(replay)
        }
        document => document,
    })
}

fn unpack(versioned: &str) -> Result<Vec<u8>, LinkError> {
    let data = match versioned.split_once('.') {
        Some(("1", data)) => data,
        Some((version, _)) if version.parse::<u32>().is_ok() => return Err(LinkError::Version),
        _ => return Err(LinkError::Damaged),
    };
    // Mail programs break long lines.
    let letters = data.bytes().filter(|letter| !letter.is_ascii_whitespace());
    let is_base64 = |letter: &u8| letter.is_ascii_alphanumeric() || b"-_".contains(letter);
    let mut data: Vec<u8> = letters.take_while(is_base64).take(LONGEST_LINK + 1).collect();
    if data.len() > LONGEST_LINK {
        return Err(LinkError::TooLarge);
    }
    data.truncate(data.len() - usize::from(data.len() % 4 == 1));
    let (packed, mut file) = (BASE64.decode(data).map_err(|_| LinkError::Damaged)?, Vec::new());
    let mut decoder = ZlibDecoder::new(&packed[..]).take(MAX_FILE_BYTES as u64 + 1);
    match decoder.read_to_end(&mut file) {
        Ok(1..=MAX_FILE_BYTES) => Ok(file),
        Ok(0) | Err(_) => Err(LinkError::Damaged),
        Ok(_) => Err(LinkError::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::life::{Cell, Shape};

    /// A glider, packed by Python's `zlib` and `base64`.
    const SAMPLE: &str = include_str!("../../tests/samples/link-v1.txt");

    fn cells(text: &str) -> Result<Shape, String> {
        match read(text).ok_or("no link")?.map_err(|error| error.to_string())? {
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
        for text in [SAMPLE.to_owned(), format!("\n <{link}>."), format!("{start}\r\n{end}")].iter().chain(&trailed) {
            assert_eq!(cells(text), Ok(glider.clone()), "{text}");
        }
        for not_a_link in
            [format!("#C {link}\no!"), format!("x = 1, y = 1\no!\n{link}"), "https://example.org/#top".into()]
        {
            assert!(read(&not_a_link).is_none());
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
            let opened = read(text).or_else(|| read(&write("", Purpose::Play, text)?)).unwrap();
            opened.map(drop).map_err(|error| error.to_string())
        });
    }
}
