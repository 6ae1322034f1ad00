//! Writing text back the way that its file had it.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::Encoding;

/// How a file stores its text: the encoding, the byte-order mark and the line ends.
///
/// ```
/// use grid_core::text::Decoded;
///
/// let file = Decoded::new(b"Title: \xD1\xEA\xEB\xE0\xE4\r\n".to_vec(), "cp1251".parse().ok())?;
/// assert_eq!(file.text, "Title: Склад\n");
///
/// let mut bytes = Vec::new();
/// file.form.write(&mut bytes, |out| writeln!(out, "Склад 2"))?;
/// assert_eq!(bytes, b"\xD1\xEA\xEB\xE0\xE4 2\r\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Form {
    pub(super) encoding: Encoding,
    pub(super) is_guess: bool,
    pub(super) has_mark: bool,
    pub(super) line_end: &'static str,
    /// The bytes of each line's [`non_ascii`] part, or `None` if the file has it in two ways.
    /// Encoding the text again need not give them, least of all after a wrong guess.
    spellings: BTreeMap<String, Option<Vec<u8>>>,
}

/// UTF-8 with LF.
impl Default for Form {
    fn default() -> Self {
        let (encoding, spellings) = (Encoding(UTF_8), BTreeMap::new());
        Self { encoding, is_guess: false, has_mark: false, line_end: "\n", spellings }
    }
}

impl Form {
    /// The encoding, if nothing named it and it had to be guessed.
    pub fn guess(&self) -> Option<Encoding> {
        self.is_guess.then_some(self.encoding)
    }

    /// Writes to `out` in this form what `fill` writes as UTF-8 with LF. Text that came from the
    /// file gets the bytes that it had there.
    ///
    /// # Errors
    /// If `out` or `fill` fails, or the encoding lacks a character.
    pub fn write(
        &self,
        mut out: impl Write,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.has_mark {
            self.write_text("\u{FEFF}", &mut out)?;
        }
        let mut lines = LineEncoder { form: self, out, line: Vec::new(), is_first: true };
        fill(&mut lines)?;
        lines.write_line()
    }

    /// The text that [`write`](Self::write) made these `bytes` from.
    pub fn decode(&self, bytes: &[u8]) -> String {
        self.encoding.0.decode(bytes).0.replace(self.line_end, "\n")
    }

    /// Notes how the file spells each line of `text`, which was decoded from `bytes`.
    pub(super) fn learn_spellings(&mut self, text: &str, bytes: &[u8]) {
        let lines = || text.split('\n').zip(bytes.split(|&byte| byte == b'\n'));
        let spellings = || {
            lines().filter_map(|(line, bytes)| {
                let Range { start, end } = non_ascii(line)?;
                Some((&line[start..end], bytes.get(start..bytes.len() - (line.len() - end))?))
            })
        };
        for (part, bytes) in spellings() {
            let known = self.spellings.entry(part.into()).or_insert_with(|| Some(bytes.into()));
            known.take_if(|known| known != bytes);
        }
        // Readers trim their lines, and what they take for a space may be half of a letter.
        for (part, bytes) in spellings().filter(|(part, _)| part.trim() != *part) {
            for trimmed in [part.trim(), part.trim_end()] {
                if let Some(span) = non_ascii(trimmed).filter(|span| span.len() == trimmed.len()) {
                    self.spellings.entry(trimmed[span].into()).or_insert(Some(bytes.into()));
                }
            }
        }
    }

    fn write_spelled(&self, line: &str, out: &mut impl Write) -> io::Result<()> {
        let Some(Range { start, end }) = non_ascii(line) else { return self.write_text(line, out) };
        match self.spellings.get(&line[start..end]) {
            Some(Some(bytes)) => {
                let line = line.as_bytes();
                [&line[..start], bytes, &line[end..]].iter().try_for_each(|it| out.write_all(it))
            }
            Some(None) => Err(self.cannot_hold(line)),
            None => self.write_text(line, out),
        }
    }

    fn write_text(&self, text: &str, out: &mut impl Write) -> io::Result<()> {
        let Encoding(encoding) = self.encoding;
        // encoding_rs reads UTF-16, but does not write it.
        if encoding == UTF_16LE || encoding == UTF_16BE {
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return out.write_all(&text.encode_utf16().flat_map(order).collect::<Vec<_>>());
        }
        match encoding.encode(text) {
            (bytes, _, false) => out.write_all(&bytes),
            _ => Err(self.cannot_hold(text)),
        }
    }

    fn cannot_hold(&self, line: &str) -> io::Error {
        let (encoding, line) = (self.encoding, super::printable(line));
        io::Error::other(format!("\"{line}\" cannot be kept in {encoding}: write to a new file"))
    }
}

/// From the first character that is not ASCII to the last. It stays the same when a writer changes
/// the key or the comment mark around it.
fn non_ascii(line: &str) -> Option<Range<usize>> {
    let is_beyond = |byte: u8| !byte.is_ascii();
    Some(line.bytes().position(is_beyond)?..line.bytes().rposition(is_beyond)? + 1)
}

struct LineEncoder<'a, W> {
    form: &'a Form,
    out: W,
    line: Vec<u8>,
    is_first: bool,
}

impl<W: Write> LineEncoder<'_, W> {
    fn write_line(&mut self) -> io::Result<()> {
        let mut line = String::from_utf8_lossy(&self.line);
        if std::mem::take(&mut self.is_first) && line.starts_with("<?xml") {
            line = line.replace("UTF-8", &self.form.encoding.to_string()).into();
        }
        self.form.write_spelled(&line, &mut self.out)?;
        self.line.clear();
        Ok(())
    }
}

impl<W: Write> Write for LineEncoder<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, part) in bytes.split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                self.write_line()?;
                self.form.write_text(self.form.line_end, &mut self.out)?;
            }
            self.line.extend_from_slice(part);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use crate::text::Decoded;

    fn rewritten(bytes: &[u8], name: &str, edit: fn(&str) -> String) -> std::io::Result<Vec<u8>> {
        let Decoded { text, form } = Decoded::new(bytes.to_vec(), name.parse().ok()).unwrap();
        let mut out = Vec::new();
        form.write(&mut out, |out| out.write_all(edit(&text).as_bytes())).map(|()| out)
    }

    #[test]
    fn an_unchanged_text_gets_its_bytes_back() {
        let files: [(&[u8], &str); 7] = [
            (b"\xEF\xBB\xBFcaf\xC3\xA9\r\n##\r\n", ""),
            (b"\xFF\xFEa\0\r\0\n\0\x4F\x5C", ""),
            (b"\0a\0\r\0b\0\r", ""),
            (b"\xE5\xB0\x8F\nGr\xF6\xDFe\n", ""),
            (b"\xE5\xB0\x8F\nGr\xF6\xDFe\n", "utf-8"),
            // Shift-JIS has two codes for this sign, and its encoder writes the other.
            (b"a\x87\x9A\x95\x5C\r\n", "shift_jis"),
            (b"<?xml version='1.0' encoding='GB2312'?>\n\xD0\xA1", ""),
        ];
        for (bytes, name) in files {
            assert_eq!(rewritten(bytes, name, str::to_owned).unwrap(), bytes);
        }
    }

    #[test]
    fn a_trimmed_title_keeps_the_byte_that_passed_for_a_space() {
        let edit = |text: &str| format!("Title: {}\n", text[1..].trim());
        let bytes = rewritten("; voilà\n".as_bytes(), "latin-1", edit).unwrap();
        assert_eq!(bytes, "Title: voilà\n".as_bytes());
    }

    #[test]
    fn text_that_would_be_damaged_is_refused() {
        assert!(rewritten(b"\xE0\n", "cp1251", |_| "小".into()).is_err());
        assert!(rewritten(b"\xFE\n\xFD\n", "utf-8", str::to_owned).is_err());
    }
}
