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

/// With status 0, `printed` starts the output; otherwise it is part of the report or the message.
fn fault_in(ran: &Ran, is_check: bool, status: &str, printed: &str) -> Option<String> {
    let is_right = match ran.status {
        0 if is_check => boards(ran).starts_with(printed),
        0 => boards(ran) == printed,
        _ => ran.stdout.contains(printed) || ran.stderr.contains(printed),
    };
    (!is_right || ran.status.to_string() != status)
        .then(|| format!("wanted {status}: {printed}, got {}: {} {}", ran.status, ran.stdout, ran.stderr))
}

#[test]
fn each_case_and_two_more_of_its_kind_get_their_right_value() {
    let (mut failures, mut kinds) = (Vec::new(), Vec::new());
    for case in include_str!("../data/reading/more.txt").split("\n=== ").skip(1) {
        let (heading, input) = case.split_once('\n').unwrap();
        let ((kind, command), (status, printed)) = heading
            .split_once(" => ")
            .and_then(|(asked, expected)| asked.split_once(": ").zip(expected.split_once(": ")))
            .unwrap();
        let input = input.replace("<TAB>", "\t");
        for input in [format!("{input}\n"), format!("\u{FEFF}{}", input.trim_end_matches('\n').replace('\n', "\r\n"))] {
            let fault = fault_in(&with_input(command, &input), command.starts_with("check"), status, printed);
            failures.extend(fault.map(|fault| format!("{kind}: {fault}")));
        }
        kinds.push(kind);
    }
    let cases = include_str!("../data/reading/cases.tsv").lines().skip(1);
    assert_eq!(cases.clone().count() + 2, std::fs::read_dir("tests/data/reading").unwrap().count());
    for case in cases {
        let [file, command, status, printed, _] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let ran = queens(&format!("{command} tests/data/reading/{file}"));
        failures.extend(
            fault_in(&ran, command.starts_with("check"), status, printed).map(|fault| format!("{file}: {fault}")),
        );
        assert!(kinds.iter().filter(|kind| file.split('.').next() == Some(kind)).count() >= 2, "{file}");
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_list_with_empty_rows_reads_back_in_every_format() {
    for (size, wanted) in [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3), (5, 1), (5, 2), (5, 4), (6, 4), (8, 3)] {
        for format in queens::notation::Format::ALL.iter().map(|format| format.name()) {
            if ["svg", "png", "tikz", "dimacs", "minizinc", "regions"].contains(&format) {
                continue;
            }
            let listed = queens(&format!("list {size} --queens {wanted} --format {format}")).stdout;
            let ran = with_input(&format!("check --all --queens {wanted}"), &listed);
            assert!(ran.stdout.starts_with("correct"), "{size} {wanted} {format}: {}{}", ran.stdout, ran.stderr);
        }
    }
}

#[test]
fn each_command_s_output_reads_back() {
    let columns = |command: &str| {
        let ran = with_input("convert --format columns", &queens(command).stdout);
        assert_eq!(ran.status, 0, "{command}: {}", ran.stderr);
        ran.stdout
    };
    for command in ["solve 6", "solve 6 --json", "check '2 4 6 1 3 5'", "list 6 --limit 1 --json"] {
        assert_eq!(columns(command), "2 4 6 1 3 5\n", "{command}");
    }
    assert_eq!(columns("solve 4 5 --json"), "2 4 1 3\n2 4 1 3 5\n");
    assert_eq!(columns("check '3 2 4 1'"), "3 2 4 1\n");
    assert_eq!(columns("check '3 . . 2'"), "3 . . 2\n");
    for flags in ["-a wirth", "-a dancing-links", "-a forward-checking", "-a wirth --json", "-a dancing-links --json"] {
        let ran = with_input("check --all", &queens(&format!("trace 6 --all {flags}")).stdout);
        assert!(ran.stdout.starts_with("correct"), "{flags}: {}{}", ran.stdout, ran.stderr);
    }
    for algorithm in queens::Algorithm::all() {
        let solved = queens(&format!("solve 5 -a {algorithm} --seed 1 -f columns")).stdout;
        for flags in ["", "--json"].into_iter().filter(|_| !solved.is_empty()) {
            assert_eq!(columns(&format!("trace 5 -a {algorithm} --seed 1 {flags}")), solved, "{algorithm} {flags}");
        }
    }
    for flags in ["--fixed 2", "--blocked 9", "--excluded 3", "--one-solution"] {
        let json = queens(&format!("generate 8 --seed 1 {flags} -f json")).stdout;
        for format in ["", "--json"] {
            let generated = queens(&format!("generate 8 --seed 1 {flags} {format}")).stdout;
            assert_eq!(with_input("count -", &generated).stdout, with_input("count -", &json).stdout, "{flags}");
            with_input("convert --json", &generated).prints(&json);
        }
    }
    let puzzle = r#"{"n":6,"queens":[[1,2]],"blocked":[[3,6]],"diagonals":{"sum":[5],"difference":[1]}}"#;
    with_input("convert --json", &queens(&format!("check '{puzzle}'")).stdout).prints(&format!("{puzzle}\n"));
    // These tell of boards, and hold none.
    for command in [
        "count 8 --json",
        "check '3 2 4 1' --json",
        "check --all '2 4 1 3' --json",
        "solve 4 5",
        "compare wirth --sizes 4..8",
        "compare wirth --sizes 4..8 -f csv",
    ] {
        with_input("convert", &queens(command).stdout).fails(2, "no board found");
    }
}

#[test]
fn a_list_too_long_to_hold_is_read_in_batches() {
    let listed = queens("list 12 --format columns").stdout;
    let lists: Vec<String> = listed.lines().map(|line| format!("[{}]", line.replace(' ', ","))).collect();
    let (whole, faulty) = (lists.join(","), lists.join(",\n") + ",[1,3]");
    for (text, verdict) in [
        (queens("list 12 --json").stdout, "correct"),
        (format!("[{whole}]"), "correct"),
        (format!("solutions = [{whole}]\nDone"), "correct"),
        (format!(r#"{{"run":{{"n":12,"solutions":[{whole}],"seconds":3}}}}"#), "correct"),
        (format!("[{faulty}]"), "failed"),
        (format!("[{whole}] 1 2 3 4"), "failed"),
        (format!(r#"{{"n":12,"solutions":[{whole}],"more":{}}}"#, lists[0]), "failed"),
        (format!(r#"{{"n":12,"blocked":[[1,12]],"solutions":[{whole}]}}"#), "failed"),
    ] {
        let ran = with_input("check --all", &text);
        assert!(ran.stdout.starts_with(verdict), "{text:.40}: {}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_bad_pattern_is_refused() {
    queens("check '2 4 1 3' --ignore '('").fails(2, "not a regular expression");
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
