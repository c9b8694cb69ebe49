use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use proptest::prelude::*;
use queens::ledger::{Ledger, LedgerError, Merge, Plan, Shard};
use queens::{Board, Control, Count, Kernel, SearchError, Square};

use crate::reference::{any_board, classes, seeded, solutions};

fn finish(path: &Path, count: &Count<'_>) -> u128 {
    Ledger::open(path, count).unwrap().run(count).unwrap().expect("no shard was asked for").solutions
}

/// Written by the first release that had ledgers. They must never be written again.
fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/ledgers/{name}.ledger"))
}

#[test]
fn released_ledgers_add_up_and_every_block_still_agrees() {
    for (name, total) in [("10", 724), ("11", 2680), ("constrained", 20)] {
        let merge = Merge::read([released(name)]).unwrap();
        assert_eq!((merge.total().unwrap(), merge.damage()), (total, &[][..]));
        for kernel in Kernel::ALL.iter().copied().filter(|kernel| kernel.is_available()) {
            let rechecked = merge.recheck(1.0, None, &Count::new(merge.board()).kernel(kernel)).unwrap();
            assert_eq!(rechecked.blocks.len(), merge.block_count());
        }
    }
}

#[test]
fn released_shards_are_finished_by_this_release() {
    let (board, folder) = (Board::new(16), tempfile::tempdir().unwrap());
    let (count, third) = (Count::new(&board), folder.path().join("third"));
    Ledger::open(&third, &count).unwrap().shard(Shard::new(3, 3).unwrap()).unwrap().run(&count).unwrap();
    let merge = Merge::read([released("16-shard-1"), released("16-shard-2"), third]).unwrap();
    assert_eq!((merge.total().unwrap(), merge.repeats()), (14_772_512, 0));
}

#[test]
fn released_blocks_of_large_boards_keep_their_numbers_and_subtotals() {
    for size in 24..=28 {
        let text = fs::read_to_string(released(&format!("{size}-begun"))).unwrap();
        let (plan, records) = (Plan::from_header(&text).unwrap(), text.lines().skip(3).collect::<Vec<_>>());
        assert!(records.len() >= 3);
        for record in records {
            let block = record.split(' ').nth(1).unwrap().parse().unwrap();
            let again = plan.count(block, None, Control::new()).unwrap();
            assert!(again.split(' ').take(3).eq(record.split(' ').take(3)), "n = {size}: {again}, not {record}");
        }
    }
}

#[test]
fn a_cut_at_any_byte_of_the_records_loses_only_what_was_cut() {
    let (board, folder) = (Board::new(11), tempfile::tempdir().unwrap());
    let (count, path) = (Count::new(&board), folder.path().join("ledger"));
    let whole = fs::read(released("11")).unwrap();
    let line_ends: Vec<usize> = (1..=whole.len()).filter(|&end| whole[end - 1] == b'\n').collect();
    for len in line_ends[line_ends.len() - 5]..=whole.len() {
        // After a power cut, the rest may also be there as zeros.
        let zeros = vec![0; len % 2 * (whole.len() - len)];
        fs::write(&path, [&whole[..len], &zeros].concat()).unwrap();
        let ledger = Ledger::open(&path, &count).unwrap();
        assert_eq!(ledger.blocks_left().len(), line_ends.iter().filter(|&&end| end > len).count());
        assert_eq!(ledger.run(&count).unwrap().unwrap().solutions, 2680);
        let merge = Merge::read([&path]).unwrap();
        assert_eq!((merge.total().unwrap(), merge.repeats(), merge.damage()), (2680, 0, &[][..]), "cut at {len}");
    }
}

#[test]
fn no_change_to_one_byte_gives_a_wrong_total() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, path) = (fs::read(released("10")).unwrap(), folder.path().join("ledger"));
    for (at, flip) in (0..whole.len()).flat_map(|at| [(at, 0x01), (at, 0x20), (at, 0x80)]) {
        let mut bytes = whole.clone();
        bytes[at] ^= flip;
        fs::write(&path, &bytes).unwrap();
        let line = 1 + whole[..at].iter().filter(|&&byte| byte == b'\n').count();
        match Merge::read([&path]) {
            Ok(merge) if at + 1 == whole.len() => assert!(merge.total().is_err()),
            Ok(merge) => assert!(merge.total().is_err() && merge.damage()[0].lines == [line], "byte {at}"),
            Err(error) => assert!(line <= 3 && matches!(error, LedgerError::Refused { .. }), "byte {at}: {error}"),
        }
    }
}

#[test]
fn a_stopped_count_keeps_its_blocks_and_its_progress_goes_on_from_there() {
    let (board, folder) = (Board::new(15), tempfile::tempdir().unwrap());
    let (path, shares) = (folder.path().join("ledger"), Mutex::new(Vec::new()));
    let progress = |share| shares.lock().unwrap().push(share);
    let halfway = || shares.lock().unwrap().last().is_some_and(|&share| share > 0.5);
    let count = Count::new(&board).threads(1).control(Control::new().on_progress(&progress).stop_when(&halfway));
    let stopped = Ledger::open(&path, &count).unwrap().run(&count);
    assert!(matches!(stopped, Err(LedgerError::Search(SearchError::Stopped))));

    let reached: f64 = std::mem::take(&mut *shares.lock().unwrap()).pop().unwrap();
    assert_eq!(finish(&path, &count.threads(3).control(Control::new().on_progress(&progress))), 2_279_184);
    let shares = shares.into_inner().unwrap();
    assert!((shares[0] - reached).abs() < 1e-9 && shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
    assert_eq!(Merge::read([&path]).unwrap().repeats(), 0);
}

#[test]
fn a_scheduler_can_append_only_this_ledgers_records() {
    let (board, folder) = (Board::new(10), tempfile::tempdir().unwrap());
    let ledger = Ledger::open(folder.path().join("ledger"), &Count::new(&board)).unwrap();
    let plan = Plan::from_header(ledger.header()).unwrap();
    let record = plan.count(0, None, Control::new()).unwrap();
    let foreign = fs::read_to_string(released("11")).unwrap();
    for bad in [foreign.lines().last().unwrap(), "", &format!("{record}\n{record}"), &record.replace("k 0", "k 1")] {
        assert!(matches!(ledger.append(bad), Err(LedgerError::Invalid { .. })), "{bad}");
    }
    assert!(plan.count(ledger.block_count(), None, Control::new()).is_err());
    assert!(Plan::from_header("queens-ledger 1\n").is_err());
    assert!(ledger.run(&Count::new(&Board::new(9))).is_err());

    // A retried task may report twice.
    (0..2).for_each(|_| ledger.append(&record).unwrap());
    assert_eq!(ledger.blocks_left().len(), ledger.block_count() - 1);
    assert_eq!(ledger.run(&Count::new(&board)).unwrap().unwrap().solutions, 724);
}

#[test]
fn a_headers_board_is_read_strictly() {
    let plan = |board: &str| {
        let header = format!("queens-ledger 1\nboard {board}\nplan 1 blocks 6");
        Plan::from_header(&format!("{header} {:08x}\n", crc32fast::hash(header.as_bytes())))
    };
    for sound in [r#"{"n":10,"queens":[],"blocked":[]}"#, r#"{ "blocked": [], "n": 10, "diagonals": {"sum": []} }"#] {
        assert!(plan(sound).is_ok(), "{sound}");
    }
    for loose in [
        r#"{"size":10}"#,
        r#"{'n':10}"#,
        r#"{"n":10,}"#,
        r#"{"n":10,"n":10}"#,
        r#"{"n":10,"torus":true}"#,
        r#"{"n":10,"blocked":[[0,1]]}"#,
        r#"{"n":10,"queens":[[11,1]]}"#,
        r#"{"n":10,"diagonals":{"sum":[1]}}"#,
        r#"{"n":10} and more"#,
        "[10,[],[],null]",
    ] {
        assert!(plan(loose).unwrap_err().to_string().contains("has a damaged header"), "{loose}");
    }
}

#[test]
fn boards_that_need_no_search_have_ledgers_too() {
    let attacked = Board::with_queens(40, [Square::new(0, 0), Square::new(1, 1)]).unwrap();
    let boards = [Board::new(0), Board::new(1), Board::new(3), "2 4 1 3".parse().unwrap(), attacked];
    for (board, total) in boards.iter().zip([1, 1, 0, 1, 0]) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger");
        assert_eq!([false, true].map(|unique| finish(&path, &Count::new(board).unique(unique))), [total; 2]);
        assert_eq!(Merge::read([&path]).unwrap().total().unwrap(), total);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn shards_cover_any_board_exactly_once(board in any_board(9, 2), shards in 1..6_u32) {
        let (folder, count) = (tempfile::tempdir().unwrap(), Count::new(&board));
        let paths: Vec<_> = (1..=shards).map(|shard| folder.path().join(shard.to_string())).collect();
        for (path, shard) in paths.iter().zip(1..) {
            let count = count.clone().threads(shard as usize);
            Ledger::open(path, &count).unwrap().shard(Shard::new(shard, shards).unwrap()).unwrap().run(&count).unwrap();
        }
        let (merge, all) = (Merge::read(&paths).unwrap(), solutions(&board, board.size() as usize));
        prop_assert_eq!((merge.total().unwrap(), merge.repeats()), (all.len() as u128, 0));
        prop_assert_eq!(merge.run(&count.unique(true)).unwrap().solutions, classes(&board, &all).len() as u128);
    }
}
