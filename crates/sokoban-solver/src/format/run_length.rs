//! Run lengths, as boards and moves use them: `3#` is `###`, and `2(#2-)` is `#--#--`.

use std::fmt::Write;

/// The most characters that one board, or one block of moves, may expand to.
pub(super) const MAX_EXPANDED: usize = 10_000_000;
const MAX_DEPTH: usize = 32;

/// What is wrong with a run-length text, and at which byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("run lengths expand past the limit of 10 million characters")]
    TooLong,
    #[error("groups are nested past the limit of {MAX_DEPTH} deep")]
    TooDeep,
    #[error("this count repeats nothing")]
    LoneCount,
    #[error("this bracket has no partner")]
    LoneBracket,
}

pub(super) const fn is_syntax(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'(' | b')')
}

/// Whether every count has something to repeat and every bracket a partner, whatever the size.
pub(super) fn is_well_formed(text: &str) -> bool {
    let mut depth = 0_usize;
    let mut after_digit = false;
    for byte in text.bytes() {
        match byte {
            b'(' => depth += 1,
            b')' if after_digit || depth == 0 => return false,
            b')' => depth -= 1,
            _ => {}
        }
        after_digit = byte.is_ascii_digit();
    }
    depth == 0 && !after_digit
}

/// Appends the expansion of `items` to `out`. Each item is a byte with its offset in the source.
/// `value` says what a byte that is not run-length syntax stands for.
pub(super) fn expand<T: Copy>(
    items: impl Iterator<Item = (usize, u8)>,
    value: impl Fn(usize, u8) -> T,
    out: &mut Vec<T>,
) -> Result<(), Fault> {
    let mut count: Option<Count> = None;
    let mut groups: Vec<(Count, usize)> = Vec::new();
    for (offset, byte) in items {
        let fault = |cause| Err(Fault { offset, cause });
        let once = Count { times: 1, offset };
        match byte {
            b'0'..=b'9' => {
                let Count { times, .. } = count.get_or_insert(Count { times: 0, offset });
                *times = times.saturating_mul(10).saturating_add(usize::from(byte - b'0'));
            }
            b'(' if groups.len() == MAX_DEPTH => return fault(Cause::TooDeep),
            b'(' => groups.push((count.take().unwrap_or(once), out.len())),
            b')' if count.is_some() => break,
            b')' => match groups.pop() {
                Some((count, start)) => count.repeat(out, start)?,
                None => return fault(Cause::LoneBracket),
            },
            _ => {
                out.push(value(offset, byte));
                count.take().unwrap_or(once).repeat(out, out.len() - 1)?;
            }
        }
    }
    match (count, groups.pop()) {
        (Some(Count { offset, .. }), _) => Err(Fault { offset, cause: Cause::LoneCount }),
        (_, Some((Count { offset, .. }, _))) => Err(Fault { offset, cause: Cause::LoneBracket }),
        (None, None) => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Count {
    times: usize,
    offset: usize,
}

impl Count {
    /// Repeats the end of `out`, from `start`.
    #[inline]
    fn repeat<T: Copy>(self, out: &mut Vec<T>, start: usize) -> Result<(), Fault> {
        let fault = |cause| Err(Fault { offset: self.offset, cause });
        // Refusing a count of 0 also keeps the work in proportion to the result.
        if self.times == 0 {
            return fault(Cause::LoneCount);
        }
        let length = (out.len() - start).saturating_mul(self.times);
        if length.saturating_add(start) > MAX_EXPANDED {
            return fault(Cause::TooLong);
        }
        while out.len() < start + length {
            let missing = start + length - out.len();
            out.extend_from_within(start..out.len().min(start + missing));
        }
        Ok(())
    }
}

/// Writes each run of three or more with a count. `text` is ASCII, and has no counts yet.
pub(super) fn compress(text: &str) -> String {
    let mut compressed = String::new();
    for run in text.as_bytes().chunk_by(u8::eq) {
        let symbol = char::from(run[0]);
        match run.len() {
            1 => compressed.push(symbol),
            2 => compressed.extend([symbol; 2]),
            times => write!(compressed, "{times}{symbol}").expect("a string takes any write"),
        }
    }
    compressed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, Fault> {
        let mut out = Vec::new();
        expand(text.bytes().enumerate(), |_, byte| byte, &mut out)?;
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn groups_nest() {
        assert_eq!(expanded("2(#2(-))12r").unwrap(), "#--#--rrrrrrrrrrrr");
    }

    #[test]
    fn the_limits_are_exact() {
        assert_eq!(expanded("10(1000000r)").unwrap().len(), MAX_EXPANDED);
        assert_eq!(expanded("10000000rr"), Err(Fault { offset: 9, cause: Cause::TooLong }));
        assert_eq!(expanded("99999999999999999999999r").unwrap_err().cause, Cause::TooLong);
        let nested = |depth| format!("{}r{}", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(expanded(&nested(32)).unwrap(), "r");
        assert_eq!(expanded(&nested(33)), Err(Fault { offset: 32, cause: Cause::TooDeep }));
    }

    #[test]
    fn broken_syntax_is_placed() {
        use Cause::{LoneBracket, LoneCount};
        let cases = [("r12", 1, LoneCount), ("(r2)", 2, LoneCount), ("r)", 1, LoneBracket)];
        for (text, offset, cause) in cases.into_iter().chain([("r2(r", 1, LoneBracket)]) {
            assert_eq!(expanded(text), Err(Fault { offset, cause }), "{text}");
            assert!(!is_well_formed(text), "{text}");
        }
    }
}
