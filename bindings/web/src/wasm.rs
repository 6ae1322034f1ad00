//! The boundary with JavaScript, whose other side is `page/engine.js`.
//!
//! Only bytes cross it, so the module needs no generated glue and builds with Cargo alone.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};

use crate::engine::Engine;
use crate::page::Page;
use crate::reply::reply;

// SAFETY: `page/engine.js` supplies these with the same types, and only reads the bytes.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds, from any start.
    safe fn now() -> f64;
    safe fn send_json(start: *const u8, length: usize);
    safe fn send_file(start: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static STATE: RefCell<(Engine, Page)> = RefCell::default();
}

/// Makes room for a request, and says where to write it.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Answers the request in the inbox: a name, its fields as JSON, and any file.
#[unsafe(no_mangle)]
extern "C" fn answer(name_length: usize, fields_length: usize) {
    // A trap that no panic came before is a failed allocation.
    std::panic::set_hook(Box::new(|panic| send(json!({ "panic": panic.to_string() }))));
    let mut request = INBOX.take();
    STATE.with_borrow_mut(|(engine, page)| {
        page.file = request.split_off(name_length + fields_length);
        let (name, fields) = request.split_at(name_length);
        let name = String::from_utf8_lossy(name);
        let host = engine.host(&clock, &progress);
        let answer = page.answer(&name, fields, host).transpose();
        send(reply(answer.unwrap_or_else(|| engine.answer(&name, fields, host))));
        if !page.file.is_empty() {
            send_file(page.file.as_ptr(), page.file.len());
        }
    });
}

fn clock() -> Duration {
    Duration::from_micros((now() * 1000.0) as u64)
}

fn progress(progress: Value) {
    send(json!({ "progress": progress }));
}

fn send(message: Value) {
    let text = message.to_string();
    send_json(text.as_ptr(), text.len());
}
