//! Boards as people write them.

use crate::run::{Ran, queens, with_input};

fn boards(ran: &Ran) -> String {
    ran.stdout.lines().collect::<Vec<_>>().join("|")
}

#[test]
fn each_sample_file_gives_its_board_or_its_cause() {
    let answers =
        include_str!("../data/written/answers.tsv").lines().skip(1).map(|line| line.split_once('\t').unwrap());
    assert_eq!(answers.clone().count() + 1, std::fs::read_dir("tests/data/written").unwrap().count());
    for (file, answer) in answers {
        let ran = queens(&format!("convert tests/data/written/{file} --format columns"));
        let cause = match file {
            "bad-short-row.txt" => "line 3: this row has 4 squares, and line 1 has 5",
            "bad-column.txt" => "line 1: column 9 is off a board of 5",
            "bad-base.txt" => "line 1: this has both 0 and 5",
            "bad-same-square.json" => "line 1: two queens on d2 (row 4, column 4)",
            "bad-cut-off.txt" => "line 1: Prolog cut the list short",
            "bad-empty.txt" => "no board found",
            _ => {
                assert_eq!((ran.status, &*boards(&ran)), (0, answer), "{file}: {}", ran.stderr);
                continue;
            }
        };
        ran.fails(2, &format!("{file}: {cause}"));
    }
    queens("convert tests/data/written/bad-base.txt").fails(2, "write . for an empty row, or give --base 1");
}

#[test]
fn each_kind_of_input_gives_its_boards_or_its_cause() {
    let mut failures = Vec::new();
    let cases: Vec<&str> = include_str!("../data/kinds.txt").split("\n=== ").skip(1).collect();
    assert!(cases.len() > 100);
    for case in cases {
        let (heading, input) = case.split_once('\n').unwrap();
        let (name, expected) = heading.split_once(" => ").unwrap();
        let flags = name.find(" --").filter(|_| !name.ends_with("--place")).map_or("", |start| &name[start..]);
        let input = input.replace("<TAB>", "\t").replace("<ESC>", "\x1b");
        for input in [input.clone(), format!("\u{FEFF}{}", input.trim_end_matches('\n').replace('\n', "\r\n"))] {
            let ran = with_input(&format!("convert --format columns{flags}"), &input);
            let (answer, note) = expected.split_once(" ~ ").unwrap_or((expected, ""));
            let is_right = match expected.strip_prefix("error: ") {
                Some(cause) => ran.status == 2 && ran.stderr.contains(cause),
                None => ran.status == 0 && boards(&ran) == answer && ran.stderr.contains(note),
            };
            if !is_right {
                failures.push(format!("{name}: wanted {expected}, got {} {}", boards(&ran), ran.stderr));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn an_assumption_gets_one_note_that_names_its_flag() {
    let notes = |arguments: &str| queens(&format!("convert tests/data/written/{arguments}")).stderr;
    assert!(notes("columns-zero-based.txt").contains("--base") && notes("algebraic.txt").contains("--size"));
    for settled in [
        "grid.txt",
        "columns-tuple.txt",
        "columns-zero-based.txt --base 0",
        "algebraic.txt --size 5",
        "algebraic.txt -q",
    ] {
        assert_eq!(notes(settled), "");
    }
    assert_eq!(with_input("convert", "1 3 0 2\n2 0 3 1\n").stderr.lines().count(), 1);
}

#[test]
fn every_command_takes_every_notation_and_all_that_it_holds() {
    queens("count tests/data/written/nauck-1850.param").prints("2\n");
    queens("count 8/8/8/3Q4/1Q6/8/8/8").prints("2\n");
    queens("list 'b4 d5' --size 8 -f columns").prints("5 1 8 4 2 7 3 6\n5 7 1 4 2 8 6 3\n");
    queens("solve 'board(4). block(1,2).' -f columns").prints("3 1 4 2\n");
    assert!(queens("trace '[1, -1, -1, -1]' --base 0").stdout.contains("b4"));

    // These are a5, then e5, then b5 and a4: the corners have two solutions each, and the last has four.
    let lopsided = "n = 5\ndiags = [[0, 1], [0, 0], [1, 1]]";
    for (kept, count) in [(0, "10\n"), (1, "8\n"), (2, "6\n"), (3, "2\n")] {
        with_input(&format!("count - --diagonals {kept}"), lopsided).prints(count);
    }
    queens("count tests/data/written/numbered-two.txt").fails(2, "line 8: a second board starts here");
}
