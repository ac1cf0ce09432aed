//! Cleans up when a signal ends the command.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};

/// Calls `clean_up` on Ctrl-C, Ctrl-\, `kill` or the closing of the terminal, and then lets the signal end the
/// command. What `clean_up` returns is held until then.
pub fn on_ending<Held: 'static>(clean_up: fn() -> Held) -> std::io::Result<()> {
    // `--watch` comes here with each conversion.
    static IS_SET: AtomicBool = AtomicBool::new(false);
    if IS_SET.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    // A handler would undo `nohup`, which has the command ignore SIGHUP. A script's `&` does the same for SIGQUIT.
    let heeded = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded.chain([SIGINT, SIGTERM]))?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _held = clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[expect(unsafe_code, reason = "only `sigaction` tells how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeroes are a valid `sigaction`, and without a new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
