use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use queens::ledger::Ledger;
use queens::{Board, Count};
use rand::{RngExt, SeedableRng};

use crate::run::{command, in_folder, names_in};

pub fn lines_of(path: &Path) -> Vec<String> {
    fs::read_to_string(path).unwrap_or_default().lines().map(str::to_owned).collect()
}

/// A line with a sound checksum, for a ledger that starts with these lines.
pub fn sealed(lines: &[String], body: &str) -> String {
    let header = lines[..3].join("\n");
    format!("{body} {:08x}", crc32fast::hash(format!("{}{body}", &header[..header.len() - 9]).as_bytes()))
}

#[test]
fn the_same_command_resumes_and_then_adds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (run, path) = (|arguments| in_folder(folder.path(), arguments), folder.path().join("a"));
    run("count 14 --ledger a").prints("365596\n");
    let whole = lines_of(&path);
    assert_eq!(whole[..2], ["queens-ledger 1", r#"board {"n":14,"queens":[],"blocked":[]}"#]);

    fs::write(&path, whole[..8].join("\n") + "\n").unwrap();
    let ran = run("count 14 --ledger a --threads 1 --kernel portable --json");
    assert_eq!(ran.json()["solutions"], "365596");
    assert_eq!(ran.stderr, "note: a already has 5 of the 18 blocks to count\n");
    let resumed = lines_of(&path);
    assert_eq!((resumed.len(), &resumed[..8]), (whole.len(), &whole[..8]));

    run("count 14 --ledger a --unique --quiet").prints("45752\n");
    assert_eq!((lines_of(&path), names_in(folder.path())), (resumed, vec!["a".to_owned()]));
}

#[test]
fn a_count_that_is_killed_again_and_again_is_exact() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(8));
    let (path, mut kills) = (folder.path().join("a"), 0);
    // The build that runs under Wine is barely optimised, so it is slower at 18 than the others are at 19.
    let (size, total) = if cfg!(windows) { (18, "666090624\n") } else { (19, "4968057848\n") };
    loop {
        let mut command = command(&format!("count {size} --ledger a --threads {}", random.random_range(1..4)));
        let lines_wanted = lines_of(&path).len() + random.random_range(0..4_u32) as usize;
        let mut child = command.current_dir(folder.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while lines_of(&path).len() < lines_wanted && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(random.random_range(0..8000)));
        let _ = child.kill();
        child.wait().unwrap();
        if in_folder(folder.path(), "merge a").status == 0 {
            break;
        }
        kills += 1;
        assert!(kills < 1000, "it makes no progress");
    }
    assert!(kills >= 3, "{kills}");
    in_folder(folder.path(), &format!("count {size} --ledger a --quiet")).prints(total);
    let report = in_folder(folder.path(), "merge a --json").json();
    assert_eq!((&report["repeats"], &report["damaged_lines"]), (&0.into(), &0.into()));
}

#[test]
fn a_time_limit_says_how_to_go_on() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), "count 22 --ledger a --time-limit 0.3").fails(3, "the same command resumes it");
    in_folder(folder.path(), "merge a").fails(2, "count with the same ledger to finish");
}

#[test]
fn damage_is_reported_by_line_and_that_work_is_done_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    in_folder(folder.path(), "count 14 --ledger a").prints("365596\n");
    let mut lines = lines_of(&path);
    lines[4] = lines[4].replacen(" ", " 1", 2);
    lines[7] = "\0".repeat(20);
    lines[9] = sealed(&lines, "block 18 5 avx2");
    // What a later release might add is no damage.
    lines.push(sealed(&lines, "remark from the future"));
    fs::write(&path, lines.join("\r\n") + "\r\n").unwrap();

    in_folder(folder.path(), "merge a").fails(2, "a: lines 5, 8, 10 are damaged");
    let ran = in_folder(folder.path(), "count 14 --ledger a");
    assert_eq!((ran.status, &*ran.stdout), (0, "365596\n"));
    assert!(
        ran.stderr.contains("a: lines 5, 8, 10 are damaged") && ran.stderr.contains("15 of the 18"),
        "{}",
        ran.stderr
    );
    assert_eq!(lines_of(&path)[..lines.len()], lines);
    assert_eq!(in_folder(folder.path(), "merge a --json").json()["damaged_lines"], 3);
}

#[test]
fn what_is_not_this_counts_ledger_is_refused_and_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    in_folder(folder.path(), "count 10 --ledger a").prints("724\n");
    let lines = lines_of(&path);
    // With a torn last line, which must not be dropped either.
    let good = lines.join("\n") + "\nblock 3";
    let with_plan = |plan: &str| {
        let header = format!("{}\n{}\n{plan}", lines[0], lines[1]);
        format!("{header} {:08x}\n", crc32fast::hash(header.as_bytes()))
    };
    let contradicted = format!("{}\n{}\nblock", lines.join("\n"), sealed(&lines, "block 0 77 avx2"));
    for (board, text, cause) in [
        ("11", good.clone(), "a is the ledger of another board: the empty 10 x 10, and not the empty 11 x 11"),
        ("10 --block a1", good.clone(), "and not 10 x 10 with 1 blocked square"),
        ("10", good.replace("ledger 1", "ledger 2"), "a has format 2, and this release knows only format 1"),
        ("10", with_plan("plan 2 anything"), "a has work plan 2"),
        ("10", with_plan("plan 1 blocks 7"), "a names 7 blocks, and its plan has 6"),
        ("10", good.replace(":10,", ":12,"), "a has a damaged header"),
        ("10", good[..30].to_owned(), "a has a damaged header"),
        ("10", "my thesis\n".to_owned(), "a is not a ledger"),
        ("10", "\n".to_owned(), "a is not a ledger"),
        ("10", contradicted, "but 77 in a, line 10"),
    ] {
        fs::write(&path, &text).unwrap();
        in_folder(folder.path(), &format!("count {board} --ledger a")).fails(2, cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_ledger_that_another_process_holds_can_be_read_and_not_written() {
    let (folder, board) = (tempfile::tempdir().unwrap(), Board::new(10));
    let held = Ledger::open(folder.path().join("a"), &Count::new(&board)).unwrap();
    in_folder(folder.path(), "count 10 --ledger a").fails(2, "a is in use by another count");
    in_folder(folder.path(), "merge a").fails(2, "6 blocks of 6 not counted");
    in_folder(folder.path(), "count 10 --output a").fails(2, "it is a ledger");
    drop(held);
    assert_eq!(lines_of(&folder.path().join("a")).len(), 3);
    in_folder(folder.path(), "count 10 --ledger a").prints("724\n");
}

#[test]
fn a_bad_request_leaves_no_ledger() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("8 --shard 1/2", "--ledger"),
        ("8 --ledger a --shard 0/2", "there is no shard 0: they are numbered 1 to 2"),
        ("8 --ledger a --shard 3/2", "there is no shard 3"),
        ("8 --ledger a --shard 1/0", "at least 1 shard"),
        ("8 --ledger a --shard -1/2", "a shard is I/M"),
        ("8 --ledger a --shard 1/2 --unique", "give --unique to merge"),
        ("8 --ledger a --shard 1/2 --output b", "give --output to merge"),
        ("8 --ledger a --output ./a", "--output would replace the ledger"),
        ("8 --ledger a --estimate", "cannot be used with"),
        ("8 --ledger a --queens 5", "a queen in every row"),
        ("8 --ledger a --method bitmask", "and not of bitmask"),
        ("8 --ledger a --threads 5000", "from 1 to 4096"),
        ("33 --ledger a", "a ledger takes up to 32 unfilled rows"),
        ("8 --ledger -", "it must be a file"),
        ("8 --ledger .", "is a directory"),
        ("8 --ledger nowhere/a", "can't write nowhere/a"),
        #[cfg(unix)]
        ("8 --ledger /dev/null", "is a device or a pipe"),
    ] {
        in_folder(folder.path(), &format!("count {arguments}")).fails(2, cause);
        assert_eq!(names_in(folder.path()), [""; 0], "{arguments}");
    }
}

/// A limit on the size of files fails a write as a full disk does: part of the way through.
#[test]
#[cfg(unix)]
fn a_full_disk_gives_an_error_and_a_ledger_that_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let with_room = |blocks: u32| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!(r#"trap "" XFSZ; ulimit -f {blocks}; exec "$0" count 17 --ledger a"#)]);
        shell.arg(env!("CARGO_BIN_EXE_queens")).current_dir(folder.path());
        crate::run::finish(shell, "")
    };
    with_room(0).fails(2, "can't write a");
    assert_eq!(names_in(folder.path()), [""; 0]);
    // An empty file is begun in place.
    fs::write(folder.path().join("a"), "").unwrap();
    with_room(0).fails(2, "can't write a");

    for _ in 0..2 {
        with_room(1).fails(2, "its work is kept, and the same command resumes it");
    }
    assert!(lines_of(&folder.path().join("a")).len() > 10);
    in_folder(folder.path(), "count 17 --ledger a --quiet").prints("95815104\n");
    in_folder(folder.path(), "merge a").prints("95815104\n");
}
