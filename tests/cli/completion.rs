//! `solve` on constrained boards and on many, and `generate`.

use crate::run::{in_folder, queens, with_input};

/// Far beyond a second's search, whether or not it has a solution.
fn hard_board() -> String {
    queens("generate 120 --blocked 13550 --seed 1").stdout
}

#[test]
fn a_simple_cause_of_no_solution_is_named() {
    queens("solve 8 --place a1,c3").fails(1, "c3 (row 6, column 3) and a1 (row 8, column 1) attack each other");
    queens("solve '1 3 . .'").fails(1, "no solution: row 3 has no square left");
    queens("solve 4 --block c1,c2,c3,c4 --algorithm exact").fails(1, "column 3 has no square left");
}

#[test]
fn a_time_limit_is_status_3() {
    let ran = with_input("solve - --time-limit 0.2 --json", &hard_board());
    assert_eq!((ran.status, ran.json()["status"].as_str()), (3, Some("gave-up")));
    assert!(ran.stderr.contains("time limit") && !ran.stderr.contains("no solution"));
}

#[test]
fn the_exact_solver_goes_by_name_wherever_it_can() {
    assert_eq!(queens("solve 8 --place b4,d5 --json").json()["algorithm"], "exact");
    queens("list 6 --algorithm exact --format columns").prints(&queens("list 6 --format columns").stdout);
    assert!(queens("compare exact wirth --sizes 8 --all --format csv").stdout.contains("solved,92"));
    assert_eq!(queens("algorithms exact --json").json()["proves_none"], true);
    queens("trace 8 --algorithm exact").fails(2, "no steps to trace");
    queens("solve 8 --queens 5 --algorithm exact --format columns").prints("1 3 5 2 4 . . .\n");
    queens("solve 200 --queens 5 --algorithm exact").fails(2, "up to 128 unfilled rows if some are to stay empty");
    queens("solve 8 --queens 5 --algorithm local-search").fails(2, "a queen in every row");
}

#[test]
fn many_boards_get_a_row_each_and_a_total() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("good", "2 . . ."),
        ("none", "1 . . ."),
        ("bad", "2 9 . ."),
        ("hard", &hard_board()),
        ("two", "2 . . .\n1 . . ."),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, status, rows, total) in [
        ("good none 8", 0, "good solved|none none|8 solved", "2 solved, 1 none"),
        ("hard good --time-limit 0.3", 3, "hard gave-up|good solved", "1 solved, 1 gave-up"),
        (
            "bad missing hard good --time-limit 0.1",
            2,
            "bad unreadable|missing unreadable|hard gave-up|good solved",
            "1 solved, 1 gave-up, 2 unreadable",
        ),
        ("two", 0, "two:1 solved|two:2 none", "1 solved, 1 none"),
    ] {
        let ran = in_folder(folder.path(), &format!("solve {arguments}"));
        let (table, last) = ran.stdout.trim_end().rsplit_once('\n').unwrap();
        let cells: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
        assert!(cells.iter().all(|row| row.len() == 3 && row[2].parse::<f64>().is_ok()), "{table}");
        assert_eq!(
            (ran.status, &*cells.iter().map(|row| row[..2].join(" ")).collect::<Vec<_>>().join("|")),
            (status, rows)
        );
        assert!(last.starts_with("total: ") && last.ends_with(total), "{last}");
        assert_eq!(ran.stderr.contains("bad: line 1: column 9"), status == 2);
    }
    let report = in_folder(folder.path(), "solve good none --json").stdout;
    with_input("convert --format columns", &report).prints("2 4 1 3\n");
    in_folder(folder.path(), "solve good none --format fen").fails(2, "a row each");
}

#[test]
fn a_file_name_stays_text_in_csv() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("=1+2,x"), "2 . . .").unwrap();
    assert_eq!(in_folder(folder.path(), "solve '=1+2,x' missing --output table.csv").status, 2);
    let table = std::fs::read_to_string(folder.path().join("table.csv")).unwrap();
    assert!(table.starts_with("name,status,seconds\n\"'=1+2,x\",solved,0."), "{table}");
}

#[test]
fn what_is_generated_is_written_whole_and_repeats_with_its_seed() {
    for (request, queens_blocked_excluded) in [
        ("8 --fixed 3", [3, 0, 0]),
        ("8 --blocked 9", [0, 9, 0]),
        ("70 --blocked 9", [0, 9, 0]),
        ("8 --excluded 4 --fixed 1", [1, 0, 4]),
        ("4 --fixed 4 --blocked 12", [4, 12, 0]),
    ] {
        let ran = queens(&format!("generate {request}"));
        let board: queens::Board = ran.stdout.parse().unwrap();
        assert_eq!(
            [board.queens().count(), board.blocked().count(), board.excluded().count()],
            queens_blocked_excluded
        );
        let seed = ran.stderr.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
        queens(&format!("generate {request} --seed {seed}")).prints(&ran.stdout);
    }
    let puzzle = queens("generate 8 --difficulty medium --seed 1 --json");
    assert_eq!((&puzzle.json()["difficulty"], &puzzle.json()["seed"]), (&"medium".into(), &1.into()));
    with_input("count -", &puzzle.stdout).prints("1\n");
    with_input("count -", &queens("generate 9 --one-solution").stdout).prints("1\n");
}

#[test]
fn impossible_numbers_are_refused() {
    for (request, cause) in [
        ("8 --fixed 9", "9 queens need 9 rows"),
        ("3 --fixed 3", "has no solution"),
        ("1000 --fixed 999 --seed 1", "(--solvable)"),
        ("3 --one-solution", "has no solution"),
        ("2 --blocked 1 --solvable", "has no solution"),
        ("8 --blocked 65", "the board has 64"),
        ("8 --excluded 31", "the board has 30"),
        ("4 --difficulty hard", "no hard puzzle"),
        ("33 --one-solution", "up to 32"),
        ("300000000 --fixed 1 --format json", "up to 200000000"),
        ("100000000 --blocked 1000000000000", "GB of memory"),
        ("8 --one-solution --fixed 2", "cannot be used with"),
        ("8 --excluded 2 --format grid", "can't hold excluded diagonals"),
        ("8", "--one-solution"),
    ] {
        queens(&format!("generate {request}")).fails(2, cause);
    }
}

#[test]
fn a_few_solutions_of_a_large_board_need_no_proof_that_they_come_first() {
    for unique in ["", "--unique"] {
        let ran = crate::run::queens(&format!("list 40 --limit 30 --format columns {unique}"));
        assert!(ran.stderr.contains("not all in lexicographic order"), "{}", ran.stderr);
        assert_eq!(ran.stdout.lines().collect::<std::collections::BTreeSet<_>>().len(), 30);
        assert_eq!(crate::run::with_input("check", &ran.stdout).status, 0);
    }
    crate::run::queens("list 28 --limit 1 --format columns")
        .prints("1 3 5 2 4 9 11 13 15 17 23 25 22 28 26 24 27 7 12 16 18 8 10 14 20 6 21 19\n");
}
