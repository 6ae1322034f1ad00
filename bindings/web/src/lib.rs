//! The solvers behind JSON requests, built as a WebAssembly module and as a C library. It holds no
//! rules of its own. `page/requests.d.ts` gives each request's fields and its answer.

#[cfg(not(target_family = "wasm"))]
mod c;
mod engine;
mod forge;
#[cfg(target_family = "wasm")]
mod page;
mod reply;
mod search;
#[cfg(target_family = "wasm")]
mod wasm;
