//! Tables of counts, `--symmetry`, `--heat`, `--nth`, `--rank` and `--sample`. docs/questions.md shows each.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::run::{command, in_folder, names_in, queens, with_input};

#[test]
fn a_range_of_sizes_has_a_row_for_each() {
    queens("count 4..=6 -f b-file").prints("4 2\n5 10\n6 4\n");
    queens("count '8, 4..5' -f csv --unique").prints("n,classes\n8,12\n4,1\n5,2\n");
    queens("count 5..7 -f bfile --torus").prints("5 10\n6 0\n7 28\n");
    queens("count 9..11 -f b-file --superqueens").prints("9 0\n10 4\n11 44\n");
    queens("count 2..4 -f b-file --queens 2").prints("2 0\n3 8\n4 44\n");
    queens("count 7..8 -f b-file --place a1").prints("7 4\n8 4\n");
    queens("count 8 -f csv").prints("n,solutions\n8,92\n");
    let lines = queens("count 5..6 --json").stdout;
    let rows = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    assert_eq!(
        rows.map(|row| json!([row["n"], row["solutions"]])).collect::<Vec<_>>(),
        [json!([5, "10"]), json!([6, "4"])]
    );
}

#[test]
fn a_board_or_a_file_is_never_taken_for_a_range() {
    queens("count 2,4,1,3").prints("1\n");
    queens("count '2 . . .'").prints("1\n");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1..3"), "2 . . .\n").unwrap();
    in_folder(folder.path(), "count 1..3").prints("1\n");
}

#[test]
fn a_table_that_cannot_be_finished_is_not_begun() {
    for (arguments, cause) in [
        ("1..33", "size 33: count takes up to 32"),
        ("30..36 --torus", "size 35: count takes up to 32"),
        ("1..99999999999 --queens 0", "up to 1000 sizes"),
        ("12..1", "the smaller end must come first"),
        ("1..", "not a range of sizes"),
        ("1..8,8", "8 is given twice"),
        ("1..8 --place d4", "size 1: --place"),
        ("1..4,8 -f b-file", "go up by one"),
        ("1..8 -f b-file --symmetry", "one sequence"),
        ("1..8 --heat", "--heat takes one board"),
        ("1..8 --estimate", "--estimate takes one board"),
        ("1..8 --ledger unused", "--ledger takes one board"),
        ("1..8 -f svg", "needs --heat"),
    ] {
        queens(&format!("count {arguments}")).fails(2, cause);
    }
}

#[test]
fn rows_come_as_they_are_counted_and_a_file_only_whole() {
    let mut counting = command("count 8,26..27 -f csv").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let second = BufReader::new(counting.stdout.take().unwrap()).lines().nth(1);
    counting.kill().and_then(|()| counting.wait()).unwrap();
    assert_eq!(second.unwrap().unwrap(), "8,92");

    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), "count 8,26..27 -o counts.csv --time-limit 50ms").fails(3, "file was not written");
    assert!(names_in(folder.path()).is_empty());
    in_folder(folder.path(), "count 5..5 --symmetry -o counts.csv").prints("");
    assert_eq!(
        fs::read_to_string(folder.path().join("counts.csv")).unwrap().lines().nth(1),
        Some("5,10,2,2,2,0,1,0,1")
    );
}

#[test]
fn a_heat_map_is_numbers_or_a_picture() {
    queens("count 4 --heat --block a3 -f csv").prints("0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n");
    assert_eq!(queens("count 2 --heat --queens 1 --json").json()["heat"], json!([["1", "1"], ["1", "1"]]));
    with_input("count - --heat", "AABB\nACCB\nCCCB\nDDDD\n").prints("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("heat.svg", &b"<svg"[..]), ("heat.png", b"\x89PNG"), ("heat.tex", b"%TikZ")] {
        in_folder(folder.path(), &format!("count 6 --heat -o {name}")).prints("");
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start));
    }
    for (arguments, cause) in [
        ("8 --unique", "cannot be used with"),
        ("8 --shard 1/2", "cannot be used with"),
        ("8 -f b-file", "use csv"),
        ("40", "a heat map needs the solutions counted"),
        ("33 --queens 1 -f tikz", "a size over 32"),
        ("101 --queens 1 -f svg", "a size over 100"),
        ("1000000 --queens 0", "up to 1024"),
    ] {
        queens(&format!("count --heat {arguments}")).fails(2, cause);
    }
}

#[test]
fn nth_and_rank_go_by_the_order_of_list() {
    for options in ["", "--unique", "--torus", "--place c1 --block a2", "--queens 3"] {
        let list = queens(&format!("list 7 -f columns {options}")).stdout;
        let (rank, line) = (list.lines().count() / 2 + 1, list.lines().nth(list.lines().count() / 2).unwrap());
        queens(&format!("solve 7 --nth {rank} -f columns {options}")).prints(&format!("{line}\n"));
        assert_eq!(queens(&format!("check '{line}' --rank --json {options}")).json()["rank"], rank.to_string());
    }
    assert_eq!(queens("check '3 1 4 2' --against '3 . . .' --rank --json").json()["rank"], "1");
    let unsolved = queens("check '1 2 3 4' --rank --json");
    assert_eq!((unsolved.status, unsolved.json().get("rank")), (1, None));

    queens("solve 8 --nth 93").fails(1, "the last is number 92");
    queens("solve 8 --nth 100000000000000000000000").fails(1, "the last is number 92");
    queens("solve 8 --nth 0").fails(2, "at least 1");
    queens("solve 8 9 --nth 1").fails(2, "one board");
    queens("solve 8 --unique -a wirth").fails(2, "cannot be used with");
    queens("solve 40 --nth 1").fails(2, "up to 32 unfilled rows");
    queens("solve 28 --nth 1000000000000000000 --time-limit 50ms").fails(3, "gave up");
}

#[test]
fn a_sample_tells_its_seed_and_refuses_a_board_too_large_to_count() {
    let drawn = queens("list 10 --sample 4 -f columns");
    let seed = drawn.stderr.split_whitespace().nth(6).unwrap();
    queens(&format!("list 10 --sample 4 -f columns --seed {seed} --threads 1")).prints(&drawn.stdout);
    let report = queens("list 7 --torus --sample 30 --seed 1 --json").json();
    assert_eq!(json!([report["listed"], report["solutions"], report["seed"]]), json!(["30", "28", 1]));

    queens("list 3 --sample 1").fails(1, "no solution");
    queens("list 28 --sample 1").fails(2, "too large");
    queens("list 8 --sample 1 --limit 1").fails(2, "cannot be used with");
}
