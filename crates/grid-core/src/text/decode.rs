//! From bytes in any common encoding to a string with `\n` line ends.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::TextError;

/// DOS editors end a file with this byte.
const DOS_END_OF_FILE: u8 = 0x1A;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Decodes a file: by its byte-order mark, else as UTF-16 if it has that shape, else as UTF-8,
/// else as Windows-1252. CRLF and CR become LF. Clean UTF-8 is not copied.
///
/// # Errors
///
/// If the bytes are not text.
pub fn decode(mut bytes: Vec<u8>) -> Result<String, TextError> {
    if !is_plain_ascii(&bytes) {
        if let Some(encoding) = utf16_encoding(&bytes) {
            bytes = encoding.decode_with_bom_removal(&bytes).0.into_owned().into_bytes();
        }
        if let Some((_, mark)) = Encoding::for_bom(&bytes).filter(|&(found, _)| found == UTF_8) {
            bytes.drain(..mark);
        }
        while bytes.pop_if(|byte| *byte == DOS_END_OF_FILE).is_some() {}
        unify_line_ends(&mut bytes);
        refuse_binary(&bytes)?;
        return Ok(without_inner_marks(utf8_or_windows_1252(bytes)));
    }
    Ok(utf8_or_windows_1252(bytes))
}

/// Has no early exit, so that the compiler vectorises it.
fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |plain, &byte| plain & ((byte as i8 >= b' ' as i8) | (byte == b'\n')))
}

/// Grids are ASCII, so in UTF-16 without a mark most of every second byte is zero.
fn utf16_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let (units, _) = bytes[..bytes.len().min(4096)].as_chunks::<2>();
    let mostly_ascii = |high: usize| {
        let is_ascii = |unit: &&[u8; 2]| unit[high] == 0 && matches!(unit[1 - high], b'\t'..=b'~');
        2 * units.iter().filter(is_ascii).count() > units.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)]
        .into_iter()
        .find_map(|(high, encoding)| mostly_ascii(high).then_some(encoding))
}

/// CR CR LF is one line end too: it is what converting a file to CRLF twice leaves.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    if !bytes.contains(&b'\r') {
        return;
    }
    let (mut read, mut written) = (0, 0);
    while read < bytes.len() {
        let (byte, length) = match bytes[read..] {
            [b'\r', b'\r', b'\n', ..] => (b'\n', 3),
            [b'\r', b'\n', ..] => (b'\n', 2),
            [b'\r', ..] => (b'\n', 1),
            _ => (bytes[read], 1),
        };
        bytes[written] = byte;
        read += length;
        written += 1;
    }
    bytes.truncate(written);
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

fn utf8_or_windows_1252(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
    })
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
    use super::decode;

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
    fn binary_data_is_refused() {
        for bytes in [&b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"[..], &[0; 64], &[1, 2, 3, 200]] {
            assert!(decode(bytes.to_vec()).unwrap_err().message().contains("binary"));
        }
    }
}
