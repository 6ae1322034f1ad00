//! The boundary with C, whose other side is `bindings/c/sokoban.h`.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::LazyLock;
use std::time::Instant;

use serde_json::Value;

use crate::engine::Engine;
use crate::reply::{Answer, Refusal, reply};

static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Default)]
pub struct Sokoban {
    engine: Engine,
    reply: Value,
    /// The strings that the caller has been lent since his last request.
    lent: Vec<CString>,
}

impl Sokoban {
    fn ask(&mut self, work: impl FnOnce(&mut Engine) -> Answer) -> *const c_char {
        let answer = catch_unwind(AssertUnwindSafe(|| work(&mut self.engine)));
        self.reply = reply(answer.unwrap_or_else(|_| {
            self.engine.forget();
            Err(Refusal::new("this is a fault in the library, which has dropped its search"))
        }));
        // Only now, since the request may have been one of them.
        self.lent.clear();
        self.lend(self.reply.to_string())
    }

    fn lend(&mut self, text: String) -> *const c_char {
        let text = CString::new(text.replace('\0', "\u{FFFD}")).unwrap_or_default();
        self.lent.push_mut(text).as_ptr()
    }
}

#[unsafe(no_mangle)]
extern "C" fn sokoban_new() -> Box<Sokoban> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn sokoban_free(_: Option<Box<Sokoban>>) {}

/// # Safety
/// Each string is null or ends in a zero byte.
#[unsafe(no_mangle)]
unsafe extern "C" fn sokoban_ask(
    sokoban: Option<&mut Sokoban>,
    name: *const c_char,
    fields: *const c_char,
) -> *const c_char {
    // SAFETY: the caller's promise.
    let request = unsafe { bytes(name).zip(bytes(fields)) };
    let Some(sokoban) = sokoban else { return ptr::null() };
    sokoban.ask(|engine| {
        let (name, fields) =
            request.ok_or_else(|| Refusal::new("the request is a null pointer"))?;
        let clock = || BEGAN.elapsed();
        engine.answer(&String::from_utf8_lossy(name), fields, engine.host(&clock, &drop))
    })
}

/// # Safety
/// `path` is null or ends in a zero byte.
#[unsafe(no_mangle)]
unsafe extern "C" fn sokoban_get(
    sokoban: Option<&mut Sokoban>,
    path: *const c_char,
) -> *const c_char {
    // SAFETY: the caller's promise.
    let Some((sokoban, path)) = sokoban.zip(unsafe { bytes(path) }) else { return ptr::null() };
    match sokoban.reply.pointer(&String::from_utf8_lossy(path)) {
        None | Some(Value::Null) => ptr::null(),
        Some(Value::String(text)) => sokoban.lend(text.clone()),
        Some(value) => sokoban.lend(value.to_string()),
    }
}

/// # Safety
/// `text` is null, or ends in a zero byte and outlives the result.
unsafe fn bytes<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_refusal_and_the_next_request_is_answered() {
        let mut sokoban = Sokoban::default();
        sokoban.ask(|_| panic!("on purpose"));
        assert!(sokoban.reply["refusal"]["message"].as_str().unwrap().contains("a fault"));

        let request = cr#"{"board": "5#|#@$.#|5#"}"#;
        // SAFETY: both are C strings.
        unsafe { sokoban_ask(Some(&mut sokoban), c"solve".as_ptr(), request.as_ptr()) };
        assert_eq!(sokoban.reply["answer"]["solution"], "R");
    }
}
