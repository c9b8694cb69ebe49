use std::io::Read;
use std::process::Stdio;

use crate::run::{Ran, command, queens};

#[test]
fn a_time_limit_gives_status_3_and_no_count() {
    for arguments in
        ["count 28", "count 32 --unique --json", "count 30 --queens 20", "count 25 --method bitmask", "list 64"]
    {
        queens(&format!("{arguments} --time-limit 0.1")).fails(3, "gave up at the time limit of 100ms");
    }
}

#[test]
fn a_stopped_list_report_is_whole_and_claims_no_total() {
    let ran = queens("list 24 --json --time-limit 100ms");
    let report = ran.json();
    assert_eq!((ran.status, report["status"].as_str()), (3, Some("gave-up")));
    assert!(report["solutions"].is_null());
}

#[test]
fn a_time_limit_holds_while_a_pipe_is_blocked() {
    for arguments in ["count -", "list 16", "solve 1000000000000"] {
        let mut command = command(&format!("{arguments} --time-limit 100ms"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let _held_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in ["list 18", "list 18 --json", "solve 1000000000000", "solve 1000000000000 --json"] {
        let mut child = command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        Ran::from(child.wait_with_output().unwrap()).prints("");
    }
    for arguments in ["", "--help", "count 8", "completions bash"] {
        let (_, closed) = std::io::pipe().unwrap();
        Ran::from(command(arguments).stdout(closed).output().unwrap()).prints("");
    }
}

#[cfg(unix)]
mod signals {
    use std::io::Write;
    use std::process::Output;

    use nix::sys::signal::{Signal, kill};

    use super::*;
    use crate::run::names_in;

    /// Signals a command that is writing to a file, and checks that nothing is left of the file.
    fn signalled(name: &str, size: u64, signal: Signal) -> Output {
        let folder = tempfile::tempdir().unwrap();
        let mut command = command(&format!("{name} - --output out.txt"));
        command.current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // More than a pipe holds: once it is written, the program is running and has its handler.
        write!(child.stdin.take().unwrap(), "{{\"n\":{size}}}{}", " ".repeat(1 << 20)).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(200));
        kill(nix::unistd::Pid::from_raw(child.id() as i32), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(names_in(folder.path()), [""; 0]);
        output
    }

    #[test]
    fn ctrl_c_gives_status_130_and_leaves_no_file() {
        for (name, size) in [("count", 28), ("list", 40), ("solve", 10u64.pow(12))] {
            Ran::from(signalled(name, size, Signal::SIGINT)).fails(130, "interrupted");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn even_a_kill_leaves_no_file() {
        assert_eq!(signalled("list", 18, Signal::SIGKILL).status.code(), None);
    }
}
