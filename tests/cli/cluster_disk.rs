//! A cluster's file system, which has no locks and no sync: a preloaded library fails those calls.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::ledger::lines_of;
use crate::run::{Ran, command, finish, in_folder, names_in};

const ENOLCK: i32 = 37;
const EOPNOTSUPP: i32 = 95;
const ENOTSUPP: i32 = 524;
const EIO: i32 = 5;

struct Disk {
    folder: tempfile::TempDir,
    library: tempfile::TempPath,
}

impl Disk {
    /// A lock that "fails" with 0 succeeds and excludes nobody, as one that holds on one machine only.
    fn failing(lock: i32, sync: i32) -> Self {
        let failing = |(name, code)| format!("int {name}() {{ errno = {code}; return -({code} != 0); }}\n");
        let calls = [("flock", lock), ("fsync", sync), ("fdatasync", sync)].map(failing).concat();
        let library = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap().into_temp_path();
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-x", "c", "-", "-o"]).arg(&library);
        finish(compiler, &format!("#include <errno.h>\n{calls}")).prints("");
        Self { folder: tempfile::tempdir().unwrap(), library }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn ledger(&self) -> PathBuf {
        self.path().join("a")
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.current_dir(self.path()).env("LD_PRELOAD", &self.library);
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        finish(self.command(arguments), "")
    }

    /// Returns once it has recorded a block. With one portable thread, it has many seconds of work left.
    fn start_slow_count(&self) -> Child {
        let mut command = self.command("count 18 --ledger a --kernel portable --threads 1");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while lines_of(&self.ledger()).len() < 4 {
            std::thread::sleep(Duration::from_millis(1));
        }
        child
    }

    fn assert_is_sound(&self, solutions: &str) {
        let report = in_folder(self.path(), "merge a --json").json();
        assert_eq!((&report["solutions"], &report["damaged_lines"]), (&solutions.into(), &0.into()));
    }
}

#[test]
fn a_ledger_and_an_output_need_no_lock_and_no_sync() {
    for (lock, sync) in [(ENOLCK, EOPNOTSUPP), (ENOTSUPP, ENOTSUPP)] {
        let disk = Disk::failing(lock, sync);
        disk.run("count 12 --ledger a --output b").prints("");
        assert_eq!(fs::read_to_string(disk.path().join("b")).unwrap(), "14200\n");
        disk.assert_is_sound("14200");
        assert_eq!(names_in(disk.path()), ["a", "b"]);
    }
}

#[test]
fn a_sync_that_really_fails_is_an_error() {
    let disk = Disk::failing(ENOLCK, EIO);
    disk.run("count 12 --ledger a").fails(2, "can't write a");
    disk.run("count 12 --output b").fails(2, "can't write b");
    assert_eq!(names_in(disk.path()), [""; 0]);
}

#[test]
fn with_no_locks_a_second_writer_is_refused_and_a_killed_one_is_followed() {
    let disk = Disk::failing(ENOLCK, EOPNOTSUPP);
    let mut first = disk.start_slow_count();
    disk.run("count 18 --ledger a").fails(2, "a is in use by another count");
    first.kill().unwrap();
    first.wait().unwrap();
    disk.run("count 18 --ledger a --quiet").prints("666090624\n");
    disk.assert_is_sound("666090624");
    assert_eq!(names_in(disk.path()), ["a"]);
}

#[test]
fn with_no_locks_a_writer_that_slept_through_a_takeover_writes_no_more() {
    let disk = Disk::failing(ENOTSUPP, EOPNOTSUPP);
    let first = disk.start_slow_count();
    let signal = |signal| kill(Pid::from_raw(first.id() as i32), signal).unwrap();
    signal(Signal::SIGSTOP);
    let second = disk.run("count 18 --ledger a --quiet");
    signal(Signal::SIGCONT);
    second.prints("666090624\n");
    Ran::from(first.wait_with_output().unwrap()).fails(2, "another count has taken it over");
    disk.assert_is_sound("666090624");
}

#[test]
fn writers_that_a_lock_fails_to_part_keep_each_others_lines() {
    let disk = Disk::failing(0, 0);
    let start =
        |shard| disk.command(&format!("count 17 --ledger a --shard {shard}/4 --quiet")).stdout(Stdio::null()).spawn();
    for mut writer in [1, 2, 3, 4].map(|shard| start(shard).unwrap()) {
        assert!(writer.wait().unwrap().success());
    }
    disk.assert_is_sound("95815104");
}
