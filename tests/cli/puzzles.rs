//! `solve --explain`, and the puzzles, sets and keys of `generate`.

use queens::Board;
use serde_json::json;

use crate::run::{in_folder, names_in, queens, with_input};

const PUZZLE: &str = "BABB/BBBB/CCBB/CDDD";

#[test]
fn an_explanation_says_how_it_ended() {
    for (board, status, ending) in [
        (
            PUZZLE,
            0,
            "This is the only solution, and the puzzle is easy.\n\nBABB\nBBBB\nCCBB\nCDDD\nqueens: b4 d3 a2 c1\n",
        ),
        ("4", 0, "That took 1 guess. The board has other solutions too.\n\n"),
        ("11 --torus --place a1,b3", 0, "A search shows that this is the only solution.\n"),
        ("'2 4 1 3'", 0, "The board is solved already.\n"),
        ("3", 1, "3. The board can't be completed: no square is left in column 2.\n"),
        ("8 --place a1", 0, "No deduction applies, so guess"),
        ("9 --superqueens", 1, "a search finds no way"),
    ] {
        let ran = queens(&format!("solve {board} --explain"));
        assert!(ran.status == status && ran.stdout.contains(ending), "{board}: {}", ran.stdout);
    }
    for (arguments, status, cause) in [
        ("8 --torus", 1, "Pólya"),
        ("8 --place a1,b2", 1, "attack each other"),
        ("65", 2, "a size up to 64"),
        ("8 9", 2, "one board"),
        ("8 -a wirth", 2, "--algorithm"),
        ("8 --queens 3", 2, "--queens"),
        ("8 -f svg", 2, "a file of its own"),
    ] {
        queens(&format!("solve {arguments} --explain")).fails(status, cause);
    }
}

#[test]
fn an_explanation_as_json_has_the_squares_of_each_step() {
    let report = queens(&format!("solve {PUZZLE} --explain --json")).json();
    let text = "Place a queen on b4 (row 1, column 2): it is the only square left in region A.";
    let first = json!({ "kind": "only-square", "text": text, "queen": [1, 2], "ruled_out": [], "turns_on": [[1, 2]] });
    assert_eq!((&report["steps"][0], &report["board"]["queens"]), (&first, &json!([[1, 2], [2, 4], [3, 1], [4, 3]])));
    assert_eq!(
        [&report["status"], &report["unique"], &report["difficulty"]],
        [&json!("solved"), &json!(true), &json!("easy")]
    );
}

#[test]
fn the_steps_stay_out_of_a_file_in_some_format() {
    let folder = tempfile::tempdir().unwrap();
    let ran = in_folder(folder.path(), &format!("solve {PUZZLE} --explain -o answer.svg"));
    assert!(ran.stdout.starts_with("1. Place a queen"));
    assert!(std::fs::read(folder.path().join("answer.svg")).unwrap().starts_with(b"<svg"));
}

#[test]
fn a_generated_puzzle_is_written_with_its_rules() {
    for request in ["6 --regions", "7 --torus --one-solution", "10 --superqueens --difficulty easy"] {
        with_input("count -", &queens(&format!("generate {request} --seed 1")).stdout).prints("1\n");
    }
    let instance = queens("generate 13 --torus --superqueens --fixed 2 --solvable --seed 1").json();
    assert_eq!([&instance["torus"], &instance["superqueens"]], [true, true]);
}

#[test]
fn a_key_solves_its_sheet_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let boards = |name: &str| -> Vec<Board> {
        let ran = in_folder(folder.path(), &format!("convert {name} -f json"));
        ran.stdout.lines().map(|line| line.parse().unwrap()).collect()
    };
    for (kind, sheet, key) in [
        ("6 --regions", "sheet.svg", "key.png"),
        ("6 --regions", "sheet.txt", "key.txt"),
        ("7 --torus --one-solution", "sheet.json", "key.tex"),
        ("8 --one-solution", "sheet.tex", "key.json"),
    ] {
        in_folder(folder.path(), &format!("generate {kind} --count 3 --seed 1 -q -o {sheet} --key {key}")).prints("");
        let (puzzles, answers) = (boards(sheet), boards(key));
        assert_eq!((puzzles.len(), answers.len()), (3, 3));
        for (mut puzzle, answer) in puzzles.into_iter().zip(answers) {
            assert!(puzzle.queen_count() < puzzle.size());
            queens::solve(&puzzle).unwrap().unwrap().queens().for_each(|queen| puzzle.place(queen).unwrap());
            assert_eq!(puzzle, answer);
        }
    }
}

#[test]
fn a_set_that_cannot_be_made_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (request, cause) in [
        ("4 --fixed 1 --solvable --count 2 -o sheet.svg --key key.svg", "only 1 came up"),
        ("8 --fixed 1 --key key.txt", "--solvable"),
        ("8 --regions -o sheet.svg --key ./sheet.svg", "name another file"),
        ("20 --regions --count 9999 -o sheet.png", "boards of this size"),
        ("8 --regions --count 10001", "up to 10000"),
        ("8 --regions --count 0", "at least 1"),
        ("8 --regions --format grid", "regions"),
        ("8 --regions --torus", "the torus"),
        ("21 --regions", "up to 20"),
    ] {
        in_folder(folder.path(), &format!("generate {request}")).fails(2, cause);
    }
    assert_eq!(names_in(folder.path()), [""; 0]);
}
