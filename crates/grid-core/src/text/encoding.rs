//! Which encoding a file is in.

use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::TextError;

/// The detector is slow, and has made up its mind long before it has seen this many bytes.
const MOST_DETECTED: usize = 256 << 10;
/// An XML declaration, or the look of UTF-16, is sought in this many bytes.
const HEAD: usize = 4096;

/// What Windows and Python call some encodings, without hyphens, and the web's names for them.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
    ("cp65001", "utf-8"),
    ("utf8sig", "utf-8"),
];

/// A character encoding. It is parsed from any name that the web, Windows or Python knows it by.
///
/// ```
/// let encoding: grid_core::text::Encoding = "cp1251".parse()?;
/// assert_eq!(encoding.to_string(), "windows-1251");
/// # Ok::<(), grid_core::text::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding that `bytes` without a byte-order mark declare, or plainly have.
    pub(super) fn evident_in(bytes: &[u8]) -> Option<Self> {
        let head = &bytes[..bytes.len().min(HEAD)];
        let is_utf8 = || str::from_utf8(bytes).is_ok();
        // Level editors declare ISO-8859-1 by habit, and that stays when a file is saved as UTF-8.
        let declared = declared_in(head).filter(|&name| name != WINDOWS_1252 || !is_utf8());
        let legacy = declared.filter(|&name| name != UTF_8);
        utf16_by_shape(head).or(legacy).or_else(|| is_utf8().then_some(UTF_8)).map(Self)
    }

    /// The detector's guess, from the lines that are not ASCII.
    pub(super) fn guess(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let lines = bytes.split_inclusive(|byte| b"\r\n".contains(byte));
        let mut room = MOST_DETECTED;
        for line in lines.filter(|line| !line.is_ascii()) {
            let part = &line[..line.len().min(room)];
            detector.feed(part, false);
            room -= part.len();
        }
        // Most 8-bit level files are Western, and a lone © would pass for Central European Š.
        Self(detector.guess(Some(b"de"), Utf8Detection::Deny))
    }
}

/// The value of `encoding` in an XML declaration.
fn declared_in(head: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let text = head.trim_ascii_start().strip_prefix(b"<?xml")?.utf8_chunks().next()?.valid();
    let (_, value) = text.split_once("?>")?.0.split_once("encoding")?;
    let Encoding(encoding) = value.split(['"', '\'']).nth(1)?.parse().ok()?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(encoding.output_encoding())
}

/// The detector leaves UTF-16 out. Grids are ASCII, so there most of every second byte is zero.
fn utf16_by_shape(head: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let (units, _) = head.as_chunks::<2>();
    let mostly_ascii = |high: usize| {
        let is_ascii = |unit: &&[u8; 2]| unit[high] == 0 && matches!(unit[1 - high], b'\t'..=b'~');
        2 * units.iter().filter(is_ascii).count() > units.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find_map(|(high, encoding)| mostly_ascii(high).then_some(encoding))
}

impl FromStr for Encoding {
    type Err = TextError;

    fn from_str(name: &str) -> Result<Self, TextError> {
        let find = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let alias = OTHER_NAMES
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(&name.replace(['-', '_'], "")));
        let name = alias.map_or(name, |(_, name)| name);
        // People write `utf_16le` and `latin-1` as well.
        let found = find(name).or_else(|| find(&name.replace('_', "-")));
        let found = found.or_else(|| find(&name.replace(['-', '_'], "")));
        // ISO-2022-JP has shift states, so its lines could not be written back one by one.
        found.filter(|&encoding| encoding != ISO_2022_JP).map(Self).ok_or_else(|| {
            TextError::new(
                "expected an encoding such as utf-8, utf-16le, windows-1252, windows-1251, gbk, \
                 big5, shift_jis or euc-kr",
            )
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}
