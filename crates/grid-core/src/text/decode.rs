//! From bytes in any common encoding to a string with `\n` line ends.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::{Encoding, Form, TextError};

/// DOS editors end a file with this byte.
const DOS_END_OF_FILE: u8 = 0x1A;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The text of a file, and the form that the file has it in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The content, with `\n` line ends.
    pub text: String,
    /// What it takes to write the file again.
    pub form: Form,
}

/// The text of a file, as [`Decoded::new`] finds it when no encoding is given.
///
/// # Errors
///
/// If the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<String, TextError> {
    Decoded::new(bytes, None).map(|decoded| decoded.text)
}

impl Decoded {
    /// Decodes a file by the first of: its byte-order mark, `encoding`, its XML declaration, its
    /// being UTF-16 or UTF-8, and a [guess](Form::guess). CRLF and CR become LF. Clean UTF-8 is not
    /// copied.
    ///
    /// # Errors
    ///
    /// If the bytes are not text.
    pub fn new(mut bytes: Vec<u8>, mut encoding: Option<Encoding>) -> Result<Self, TextError> {
        let mut form = Form::default();
        if encoding.is_none() && is_plain_ascii(&bytes) {
            return Ok(Self { text: String::from_utf8(bytes).expect("it is ASCII"), form });
        }
        if let Some((marked, length)) = encoding_rs::Encoding::for_bom(&bytes) {
            bytes.drain(..length);
            form.has_mark = true;
            encoding = Some(Encoding(marked));
        }
        let evident = encoding.or_else(|| Encoding::evident_in(&bytes));
        if let Some(Encoding(wide)) = evident.filter(|it| [UTF_16LE, UTF_16BE].contains(&it.0)) {
            bytes = wide.decode_without_bom_handling(&bytes).0.into_owned().into_bytes();
        }
        while bytes.pop_if(|byte| *byte == DOS_END_OF_FILE).is_some() {}
        form.line_end = unify_line_ends(&mut bytes);
        refuse_binary(&bytes)?;
        form.is_guess = evident.is_none();
        form.encoding = evident.unwrap_or_else(|| Encoding::guess(&bytes));

        // UTF-16 has become UTF-8 by now.
        let encoding = form.encoding.0.output_encoding();
        let text = if encoding == UTF_8 && str::from_utf8(&bytes).is_ok() {
            String::from_utf8(bytes).expect("it was checked")
        } else {
            let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
            form.learn_spellings(&text, &bytes);
            text
        };
        Ok(Self { text: without_inner_marks(text), form })
    }
}

/// Has no early exit, so that the compiler vectorises it.
fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |plain, &byte| plain & ((byte as i8 >= b' ' as i8) | (byte == b'\n')))
}

/// Makes every line end LF, and returns what the first one was. CR CR LF is one line end too: it is
/// what converting a file to CRLF twice leaves.
fn unify_line_ends(bytes: &mut Vec<u8>) -> &'static str {
    if !bytes.contains(&b'\r') {
        return "\n";
    }
    let line_end_at = |rest: &[u8]| {
        ["\r\r\n", "\r\n", "\r", "\n"].into_iter().find(|end| rest.starts_with(end.as_bytes()))
    };
    let (mut read, mut written, mut first) = (0, 0, None);
    while read < bytes.len() {
        let end = (bytes[read] < b' ').then(|| line_end_at(&bytes[read..])).flatten();
        bytes[written] = if end.is_some() { b'\n' } else { bytes[read] };
        read += end.map_or(1, str::len);
        written += 1;
        first = first.or(end);
    }
    bytes.truncate(written);
    first.unwrap_or("\n")
}

/// Text has no zero byte, and few control characters of any kind.
fn refuse_binary(bytes: &[u8]) -> Result<(), TextError> {
    const MOST_CONTROLS_IN_SAMPLE: usize = 32;
    let is_control = |&byte: &u8| byte < b' ' && !byte.is_ascii_whitespace() && byte != 0x1B;
    let sample = &bytes[..bytes.len().min(512)];
    let controls = sample.iter().filter(|byte| is_control(byte)).count();
    if bytes.contains(&0) || controls > MOST_CONTROLS_IN_SAMPLE.min(sample.len() / 4) {
        return Err(TextError::new("this is binary data, not text"));
    }
    Ok(())
}

/// Files joined by `cat` keep a mark at the start of each part.
fn without_inner_marks(mut text: String) -> String {
    if text.contains(BYTE_ORDER_MARK) {
        text.retain(|character| character != BYTE_ORDER_MARK);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{Decoded, decode};

    const CLEAN: &str = "Café €\n\n#@$.#\n";

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let plain = CLEAN.replace('\n', line_end);
            for text in [plain.clone(), format!("\u{FEFF}{plain}"), format!("{plain}\x1A")] {
                let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [little, big, text.clone().into_bytes()] {
                    assert_eq!(decode(bytes).unwrap(), CLEAN, "{text:?}");
                }
            }
        }
        assert_eq!(decode(b"Caf\xE9 \x80\r\n\r\n#@$.#\r\n".to_vec()).unwrap(), CLEAN);
    }

    #[test]
    fn a_legacy_encoding_is_guessed_from_one_title() {
        let titles = [
            ("GBK", "小仓库 练习用的关卡"),
            ("Shift_JIS", "小さな倉庫"),
            ("windows-1251", "Маленький склад"),
            ("windows-1252", "Größe"),
            ("windows-1252", "© Pat Example, made with Editor ®"),
        ];
        for (name, title) in titles {
            let text = format!("#####\nTitle: {title}\n");
            let encoding = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap();
            let decoded = Decoded::new(encoding.encode(&text).0.into(), None).unwrap();
            assert_eq!((decoded.text, decoded.form.guess()), (text, name.parse().ok()));
        }
    }

    #[test]
    fn an_xml_declaration_is_honoured_unless_it_is_stale() {
        // In GB2312 these two bytes are a letter, though they are valid UTF-8 as well.
        let cases: [(&str, &[u8], char); 4] = [
            ("GB2312", b"\xD0\xA1", '小'),
            ("ISO-8859-1", b"\xE9", 'é'),
            ("ISO-8859-1", "é".as_bytes(), 'é'),
            ("UTF-16", "é".as_bytes(), 'é'),
        ];
        for (name, letter, expected) in cases {
            let declaration = format!("<?xml version=\"1.0\" encoding=\"{name}\"?>");
            let decoded = Decoded::new([declaration.as_bytes(), letter].concat(), None).unwrap();
            assert_eq!((decoded.text.chars().last(), decoded.form.guess()), (Some(expected), None));
        }
    }

    #[test]
    fn binary_data_is_refused() {
        for bytes in [&b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"[..], &[0; 64], &[1, 2, 3, 200]] {
            assert!(decode(bytes.to_vec()).unwrap_err().message().contains("binary"));
        }
    }
}
