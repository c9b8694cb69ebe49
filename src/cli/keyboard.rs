//! Asks whether to go on, as Prolog does: `;` or space for the next solution, `.` or Enter to stop.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{say, stop, terminal};

/// How often a wait for a key looks for Ctrl-C and the time limit.
const GLANCE: Duration = Duration::from_millis(25);

pub struct Keyboard {
    keys: Receiver<io::Result<u8>>,
    /// Where input comes by lines, an Enter follows each `;` and is not a request to stop.
    is_by_lines: bool,
    after_next: bool,
}

impl Keyboard {
    pub const HELP: &str = "; or space for the next solution, . or Enter to stop";

    pub fn open() -> io::Result<Self> {
        let (sender, keys) = mpsc::sync_channel(0);
        // On its own thread, since a read can't be interrupted.
        std::thread::Builder::new().spawn(move || io::stdin().lock().bytes().all(|key| sender.send(key).is_ok()))?;
        Ok(Self { keys, is_by_lines: !(io::stdin().is_terminal() && terminal::read_single_keys()), after_next: false })
    }

    pub fn wants_another(&mut self) -> io::Result<bool> {
        let mut has_helped = false;
        while let Some(key) = self.next_key()? {
            let wants_another = match key {
                b';' | b' ' => true,
                b'\r' if self.is_by_lines => continue,
                b'\n' if self.is_by_lines && std::mem::take(&mut self.after_next) => continue,
                // The last is Ctrl-D.
                b'.' | b'\n' | b'\r' | b'q' | 4 => false,
                _ => {
                    if !std::mem::replace(&mut has_helped, true) {
                        say(Self::HELP);
                    }
                    continue;
                }
            };
            self.after_next = true;
            if !self.is_by_lines {
                say(if wants_another { ';' } else { '.' });
            }
            return Ok(wants_another);
        }
        Ok(false)
    }

    /// `None` at the end of the input, or on a stop.
    fn next_key(&self) -> io::Result<Option<u8>> {
        while !stop::is_requested() {
            match self.keys.recv_timeout(GLANCE) {
                Ok(key) => return key.map(Some),
                Err(RecvTimeoutError::Disconnected) => break,
                // After Ctrl-Z, the shell gives the terminal back in its usual mode.
                Err(RecvTimeoutError::Timeout) if !self.is_by_lines => _ = terminal::read_single_keys(),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(None)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        terminal::restore();
    }
}
