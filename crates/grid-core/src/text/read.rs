//! Reading a whole input, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Decoded, Encoding, TextError};

/// The size of the largest input that is read.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Reads a file and [`decode`](super::decode)s it.
///
/// # Errors
///
/// As [`Decoded::read_file`].
pub fn read_file(path: impl AsRef<Path>) -> Result<String, TextError> {
    Decoded::read_file(path, None).map(|decoded| decoded.text)
}

impl Decoded {
    /// Reads a stream to its end, and decodes it as [`new`](Self::new) does.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is longer than [`MAX_FILE_BYTES`], or is not text.
    pub fn read(reader: impl Read, encoding: Option<Encoding>) -> Result<Self, TextError> {
        // Pages that are never written cost nothing, and most inputs then need no second buffer.
        const FIRST_BUFFER: u64 = 1 << 20;
        Self::new(read_bytes(reader, FIRST_BUFFER)?, encoding)
    }

    /// Reads a file, and decodes it as [`new`](Self::new) does.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read); the error names the file.
    pub fn read_file(
        path: impl AsRef<Path>,
        encoding: Option<Encoding>,
    ) -> Result<Self, TextError> {
        let path = path.as_ref();
        let open_and_read = || {
            let file = File::open(path).map_err(unreadable)?;
            match file.metadata().map_err(unreadable)?.len() {
                size if size > MAX_FILE_BYTES => Err(too_large()),
                size => Self::new(read_bytes(file, size + 1)?, encoding),
            }
        };
        open_and_read().map_err(|error| error.in_file(path.to_string_lossy()))
    }
}

fn read_bytes(reader: impl Read, capacity: u64) -> Result<Vec<u8>, TextError> {
    let mut bytes = Vec::with_capacity(capacity as usize);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn unreadable(error: io::Error) -> TextError {
    TextError::new(format!("cannot be read: {error}"))
}

fn too_large() -> TextError {
    TextError::new(format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20))
}
