//! Has the terminal pass on single keys, and puts it back.

pub use system::{read_single_keys, restore};

#[cfg(unix)]
mod system {
    use std::io::stdin;
    use std::sync::OnceLock;

    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr};

    /// Kept where a forced exit can find it.
    static ORIGINAL: OnceLock<Termios> = OnceLock::new();

    /// Unlike raw mode, this leaves Ctrl-C working. Says whether it succeeded.
    pub fn read_single_keys() -> bool {
        let Ok(mut settings) = tcgetattr(stdin()) else { return false };
        ORIGINAL.get_or_init(|| settings.clone());
        settings.local_modes.remove(LocalModes::ICANON | LocalModes::ECHO);
        settings.special_codes[SpecialCodeIndex::VMIN] = 1;
        tcsetattr(stdin(), OptionalActions::Now, &settings).is_ok()
    }

    pub fn restore() {
        if let Some(original) = ORIGINAL.get() {
            let _ = tcsetattr(stdin(), OptionalActions::Now, original);
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub fn read_single_keys() -> bool {
        false
    }

    pub fn restore() {}
}
