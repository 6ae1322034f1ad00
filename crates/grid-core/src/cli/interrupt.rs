//! Ctrl-C and SIGTERM, turned into a flag that searches poll.

use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::clock::clock;

/// A repeat within so many milliseconds is the same request: `timeout` signals both a process and its group.
const PATIENCE: u64 = 2_000;
const NEVER: u64 = u64::MAX;

/// The [`clock`]'s milliseconds at the first interrupt.
static FIRST: AtomicU64 = AtomicU64::new(NEVER);

/// From now on Ctrl-C, SIGTERM and SIGHUP set [`interrupted`] instead of ending the process. Another
/// one two seconds later does end it. Under `nohup`, SIGHUP stays ignored. On Windows, Ctrl-Break and
/// closing the console count too.
///
/// Call it once the input is read, and only before work that can be long.
pub fn catch_interrupts() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // Its first call takes a lock, which a signal's handler may not.
        clock();
        if let Err(error) = install() {
            super::warn(format_args!("Ctrl-C will end the run without saving: {error}"));
        }
    });
}

/// Whether the user has asked the program to stop.
pub fn interrupted() -> bool {
    FIRST.load(Relaxed) != NEVER
}

/// Notes an interrupt, and says whether it is the one that ends the process.
fn is_insistent() -> bool {
    let now = clock().as_millis() as u64;
    now.saturating_sub(FIRST.fetch_min(now, Relaxed)) > PATIENCE
}

/// `ctrlc` would start a thread, which takes as long as an easy level.
#[cfg(unix)]
#[expect(unsafe_code)]
fn install() -> std::io::Result<()> {
    use signal_hook::low_level::{exit, register};
    // SAFETY: SIG_IGN installs no handler, so no code runs in a signal's context.
    let is_under_nohup = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN };
    let hangup = (!is_under_nohup).then_some(libc::SIGHUP);
    for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hangup) {
        let handle = || {
            if is_insistent() {
                exit(130);
            }
        };
        // SAFETY: the handler uses only atomics, `clock_gettime` and `_exit`, which a signal may.
        unsafe { register(signal, handle) }?;
    }
    Ok(())
}

#[cfg(windows)]
#[expect(unsafe_code)]
fn install() -> std::io::Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    /// Windows calls it on a new thread.
    extern "system" fn handle(event: u32) -> BOOL {
        if is_insistent() {
            std::process::exit(130);
        }
        // When the console closes, or at a shutdown, the process ends as soon as this returns.
        // Waiting gives the main thread five seconds to save and exit. `ctrlc` cannot wait.
        if event >= CTRL_CLOSE_EVENT {
            loop {
                std::thread::park();
            }
        }
        true.into()
    }
    // SAFETY: the handler is a plain function, which any thread may call at any time.
    match unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } {
        0 => Err(std::io::Error::last_os_error()),
        _ => Ok(()),
    }
}
