//! Times as people type them.

use std::time::Duration;

/// Longer limits are cut to this, so that adding one to the clock cannot overflow.
const LONGEST_TIME: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// Reads a time such as `90`, `1.5s` or `1h 30m`. A bare number is seconds.
///
/// # Errors
///
/// A message for the user, if `text` is not a time.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    const EXPECTED: &str = "expected a time such as 90, 1.5s, 250ms, 10m or 2h";
    let time = match text.trim().parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Duration::from_secs_f64(seconds.min(LONGEST_TIME.as_secs_f64()))
        }
        Ok(_) => return Err(EXPECTED.into()),
        // In lower case, since to humantime `10M` is ten months.
        Err(_) => humantime::parse_duration(&text.to_lowercase()).map_err(|_| EXPECTED)?,
    };
    Ok(time.min(LONGEST_TIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times() {
        for (text, millis) in [("10", 10_000), ("0.5", 500), ("1.5s", 1500), ("10M", 600_000)] {
            assert_eq!(parse_time(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        assert_eq!(parse_time("1e300"), Ok(LONGEST_TIME));
        for text in ["", "-1", "NaN", "soon"] {
            assert!(parse_time(text).is_err(), "{text}");
        }
    }
}
