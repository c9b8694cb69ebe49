//! The commands under the torus, superqueens and regions.

use crate::run::{in_folder, names_in, queens, with_input};

/// Its one solution is 2 4 1 3.
const PUZZLE: &str = "AABB/ACBB/CCDB/CDDD";

#[test]
fn every_command_takes_the_flags_or_refuses_them_by_name() {
    queens("count 7 --torus").prints("28\n");
    queens("count 10 --superqueens").prints("4\n");
    queens("count '1 3 . . . . .' --torus").prints("1\n");
    with_input("count - --torus", "A torus\nn = 7").prints("28\n");
    with_input("count -", "A torus\nn = 7").fails(2, "as --torus does");
    assert_eq!(queens("list 5 --torus -f columns").stdout.lines().count(), 10);
    queens("solve 9 --torus").fails(1, "by Pólya's theorem");
    queens("list 8 --torus").fails(1, "2 divides 8");
    assert_eq!(queens("solve 8 --torus --queens 6 -f columns").status, 0);
    queens("trace 5 --torus").fails(2, "the torus");
    queens("compare --superqueens").fails(2, "superqueens");
    for flag in ["--torus", "--superqueens"] {
        queens(&format!("count {PUZZLE} {flag}")).fails(2, "regions don't combine with");
    }
}

#[test]
fn a_puzzle_is_written_only_with_its_rules_and_a_solution_in_any_format() {
    queens("convert 5 --torus").prints("{\"n\":5,\"queens\":[],\"blocked\":[],\"torus\":true}\n");
    queens(&format!("convert {PUZZLE} --block a1")).prints("AABB\nACBB\nCCDB\nCDDD\nblocked: a1\n");
    queens(&format!("convert {PUZZLE} -f grid")).fails(2, "the grid format can't hold regions; json can");
    queens("convert 5 --superqueens -f essence").fails(2, "the essence format can't hold superqueens");
    queens("solve 30 -f regions").fails(2, "a board with no regions");
    queens(&format!("solve {PUZZLE} -f columns")).prints("2 4 1 3\n");
    queens(&format!("solve {PUZZLE} -f regions")).prints("AABB\nACBB\nCCDB\nCDDD\nqueens: b4 d3 a2 c1\n");
    for format in ["regions", "json", "svg", "tikz", "dimacs", "minizinc"] {
        let checked = with_input("check", &queens(&format!("list {PUZZLE} -f {format}")).stdout);
        assert!(checked.stdout.starts_with("solved: 4 queens on the 4 x 4 board with regions"), "{format}");
    }
}

#[test]
fn a_solution_carries_its_rules_to_the_next_command() {
    let puzzle = "AAAAB/CCABB/DCDBD/DDDDD/DDDEE";
    for command in ["solve", "list", "solve --nth 1", "list --sample 1 --seed 1"] {
        for output in ["", "--json"] {
            let checked = with_input("check", &queens(&format!("{command} {puzzle} {output}")).stdout);
            assert!(
                checked.stdout.starts_with("solved: 5 queens on the 5 x 5 board with regions"),
                "{command} {output}"
            );
        }
    }
    assert_eq!(with_input("check --all", &queens("list 7 --torus --json").stdout).status, 0);
    let start = r#"{"n":5,"torus":true,"queens":[1,2,3,4,5]}"#;
    with_input("solve 5 --start -", start).fails(2, "can't honour the rules of the torus");
}

#[test]
fn check_names_the_broken_rule_and_its_squares() {
    let cases = [
        (format!("{PUZZLE} --place c4,d2"), "c4 (row 1, column 3) and d2 (row 3, column 4) are both in region B"),
        (format!("{PUZZLE} --place b4,c3"), "b4 (row 1, column 2) and c3 (row 2, column 3) touch at a corner"),
        ("'2 4 1 3' --torus".to_owned(), "along a diagonal that wraps round"),
        ("'2 4 1 3' --superqueens".to_owned(), "are a knight's move apart"),
        (format!("'3 1 4 2' --against {PUZZLE}"), "are both in region B"),
        ("'2 4 1 3' --against '{\"n\":4,\"torus\":true}'".to_owned(), "on the 4 x 4 torus"),
    ];
    for (arguments, sentence) in cases {
        let ran = queens(&format!("check {arguments}"));
        assert!(ran.status == 1 && ran.stdout.contains(sentence), "{arguments}: {}{}", ran.stdout, ran.stderr);
    }
    let report = queens(&format!("check {PUZZLE} --place c4,d2 --json")).json();
    assert_eq!(
        report["conflicts"],
        serde_json::json!([{"kind": "region", "squares": [[1, 3], [3, 4]], "region": "B"}])
    );
    assert_eq!(report["rules"], serde_json::json!(["regions"]));
    assert!(queens("check '2 4 1 3' --json").json().get("rules").is_none());
    queens(&format!("solve {PUZZLE} --place c4,d2")).fails(1, "are both in region B");
    // A long diagonal is no fault among regions.
    assert_eq!(queens(&format!("check '1 . . 4' --partial --against {PUZZLE}")).status, 0);
    let drawn = queens(&format!("check {PUZZLE} --place b4")).stdout;
    with_input("convert", &drawn).fails(2, "hides the region under each queen");
}

#[test]
fn a_list_is_graded_under_the_rules() {
    let on_torus = queens("list 7 --torus -f columns").stdout;
    with_input("check --all --torus", &on_torus).prints("correct: all 28 solutions of the 7 x 7 torus, each once\n");
    assert!(with_input("check --all", &on_torus).stdout.contains("12 missing"));
    assert!(with_input("check --all --torus", &queens("list 7").stdout).stdout.contains("12 wrong"));
    assert_eq!(with_input("check --all", &queens("list 7 --torus -f json").stdout).status, 0);
    assert_eq!(queens(&format!("check --all '2 4 1 3' --against {PUZZLE}")).status, 0);
    assert!(queens(&format!("check --all '2 4 1 3' '3 1 4 2' --against {PUZZLE}")).stdout.contains("1 wrong"));
}

#[test]
fn a_ledger_is_of_the_plain_board_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| in_folder(folder.path(), arguments);
    for (puzzle, rules) in [("7 --torus", "the torus"), ("7 --superqueens", "superqueens"), (PUZZLE, "regions")] {
        run(&format!("count {puzzle} --ledger a.ledger"))
            .fails(2, &format!("a ledger can't honour the rules of {rules}"));
    }
    assert_eq!(names_in(folder.path()), [""; 0]);
    run("count 7 --ledger a.ledger").prints("40\n");
    let before = std::fs::read(folder.path().join("a.ledger")).unwrap();
    run("count 7 --torus --ledger a.ledger").fails(2, "the torus");
    run("merge a.ledger --torus").fails(2, "--torus");
    assert_eq!(std::fs::read(folder.path().join("a.ledger")).unwrap(), before);
    run("merge a.ledger").prints("40\n");
}

#[test]
fn a_picture_shows_the_rules_and_the_conflicts_under_them() {
    let svg = |arguments: &str| queens(&format!("convert {arguments} -f svg")).stdout;
    let red_lines = |arguments: &str| svg(&format!("{arguments} --attacks")).matches("stroke=\"#c62f27\"").count();
    assert!(
        svg("5 --torus").contains(">on the torus</text>") && svg("5 --superqueens").contains(">superqueens</text>")
    );
    assert_eq!(red_lines("'1 3 . . .'"), 0);
    // A knight's two steps; a diagonal's two ends; a touch; and the six sides of region B.
    assert_eq!(red_lines("'1 3 . . .' --superqueens"), 2);
    assert_eq!(red_lines("'1 5 . . .' --torus"), 2);
    assert_eq!(red_lines(&format!("{PUZZLE} --place b4,c3")), 1);
    assert_eq!(red_lines(&format!("{PUZZLE} --place c4,d2")), 6);
}

/// 2 4 1 3 has two queens in region A.
const OTHER_GRID: &str = "AAAA\nABBA\nCCDA\nCDDD\n";

const NUMBERED: &str =
    "1 2 2 2 3 3 3\n1 2 4 2 2 5 3\n1 2 4 4 4 5 5\n6 6 6 7 4 4 5\n6 6 7 7 4 5 5\n6 6 7 7 7 7 5\n6 6 6 6 6 7 5\n";

#[test]
fn a_rule_that_is_named_beside_a_whole_answer_is_never_dropped() {
    let against = format!("--against {PUZZLE}");
    let cases = [
        (r#"{"n":5,"rules":"torus","queens":[1,3,5,2,4]}"#, "--torus"),
        (r#"{"n":5,"rules":["torus"],"queens":[1,3,5,2,4]}"#, "--torus"),
        (r#"{"toroidal":true,"queens":[1,3,5,2,4]}"#, "--torus"),
        (r#"{"n":4,"regions":"AABBACBBCCDBCDDD","queens":[2,4,1,3]}"#, &against),
        (r#"{"n":4,"region":["AABB","ACBB","CCDB","CDDD"],"queens":[2,4,1,3]}"#, &against),
        (r#"{"n":5,"toroidal_solutions":[[1,3,5,2,4]]}"#, "--torus"),
        ("torus: yes\n1 3 5 2 4", "--torus"),
        ("Modular n-queens\n1 3 5 2 4", "--torus"),
        ("1 3 5 2 4\nFound on a torus", "--torus"),
        ("Torus 1: 1 3 5 2 4", "--torus"),
        ("Toroidal solution: [1, 3, 5, 2, 4]", "--torus"),
        ("Superqueens\n3 6 9 1 4 7 10 2 5 8", "--superqueens"),
        ("Queens with regions\n2 4 1 3", &against),
    ];
    for (text, flags) in cases {
        for command in ["check", "check --last", "check --all", "convert"] {
            let ran = with_input(command, text);
            let is_refused = ran.status == 2 && ran.stderr.contains(flags.split(' ').next().unwrap());
            assert!(is_refused && !ran.stdout.contains("solved"), "{command}: {text}: {}{}", ran.stdout, ran.stderr);
        }
        let ran = with_input(&format!("check {flags}"), text);
        assert_eq!(ran.status, 0, "{text}: {}{}", ran.stdout, ran.stderr);
    }
    for prose in ["Searched 3 regions of the tree", "region: eu-west", "torus: no", "Not a torus", "A modular solver"] {
        with_input("convert -f columns", &format!("{prose}\n2 4 1 3")).prints("2 4 1 3\n");
    }
    let report = queens("check '1 3 5 2 4' --torus --json").stdout;
    with_input("convert -f columns", &format!("{report}2 4 1 3")).prints("2 4 1 3\n");
}

#[test]
fn an_answer_is_judged_under_the_rules_above_it() {
    let drawn = ". Q . .\n. . . Q\nQ . . .\n. . Q .";
    for answer in ["queens: 1:2 2:4 3:1 4:3", "queens: 2 4 1 3", "solution: b4 d3 a2 c1", "\n[1, 3, 0, 2]", drawn] {
        for command in ["check", "check --last", "check --partial"] {
            let ran = with_input(command, &format!("{OTHER_GRID}{answer}"));
            assert!(
                ran.status == 1 && ran.stdout.contains("both in region A"),
                "{answer}: {}{}",
                ran.stdout,
                ran.stderr
            );
        }
        assert_eq!(with_input("check", &format!("{PUZZLE}\n{answer}")).status, 0, "{answer}");
    }
    let on_torus = queens("list 7 --torus -f columns").stdout;
    for heading in ["torus: true", "n = 7\ntorus = true"] {
        assert_eq!(with_input("check --all", &format!("{heading}\n{on_torus}")).status, 0, "{heading}");
    }
    for answer in ["2 4 1 3", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0"] {
        let ran = with_input("check --last", &format!("1 1 1 1\n1 2 2 1\n3 3 4 1\n3 4 4 4\n{answer}"));
        assert!(ran.stdout.contains("both in region 1"), "{answer}: {}{}", ran.stdout, ran.stderr);
    }
    assert!(with_input("check", "2 4 1 3\ntorus: true").stdout.contains("wraps round"));
    for below in [format!("regions: {PUZZLE}\n2 4 1 3"), format!("With regions\n{PUZZLE}\n2 4 1 3")] {
        assert_eq!(with_input("check", &format!("1 3 5 2 4\n{below}")).status, 0, "{below}");
    }
    // Another size, or another record, is another board.
    assert_eq!(with_input("check --last", &format!("{OTHER_GRID}\n1 3 5 2 4")).status, 0);
    assert_eq!(with_input("check --last", "{\"n\":4,\"torus\":true}\n{\"n\":4,\"queens\":[2,4,1,3]}").status, 0);
}

#[test]
fn numbers_that_may_be_regions_are_settled_by_the_flag() {
    let grid = "2 4 3 3\n4 4 3 3\n4 4 3 3\n4 1 3 3\n";
    with_input("convert -f json", grid).fails(2, "(--from regions)");
    with_input("check '2 4 1 3' --against -", grid).fails(2, "(--from regions)");
    let ran = with_input("check '2 4 1 3' --against - --from regions", grid);
    assert!(ran.status == 1 && ran.stdout.contains("both in region 4"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_link_s_fields_come_in_any_order() {
    for fields in ["rules=torus&n=4", "regions=AAAA,ABBA,CCDA,CDDD", "seed=1&rules=superqueens&n=4"] {
        let ran = with_input("check", &format!("http://localhost/#{fields}&queens=b4,d3,a2,c1"));
        assert!(ran.stdout.starts_with("in conflict"), "{fields}: {}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_mistyped_grid_gets_its_cause() {
    let letters = "ABBBCCC\nABDBBEC\nABDDDEE\nFFFGDDE\nFFGGDEE\nFFGGGGE\nFFFFFGE\n";
    let cases = [
        (NUMBERED.replace("1 2 4 2", "1 4 2"), "row 2 of these 7 has 6 marks"),
        (NUMBERED.replace("6 7 4 4", "6 ? 4 4"), "row 4 of this grid has \"?\""),
        (letters.replace("FFFGD", "FFF?D"), "row 4 of this grid has \"?\""),
        (letters.replace("ABBB", ".BBB"), "row 1 of this grid has \".\""),
        (letters.replace("ABDB", "ABD*B"), "row 2 of this grid has \"*\""),
        (letters.replace('G', "F"), "needs 7 regions, and this has 6"),
    ];
    for (text, cause) in cases {
        let ran = with_input("solve -", &text);
        assert!(ran.status == 2 && ran.stderr.contains(cause) && !ran.stderr.contains("prose"), "{}", ran.stderr);
    }
    let fruit = ('A'..)
        .zip("🍎🍊🍋🍏🍇🍓🍑".chars())
        .fold(letters.to_owned(), |text, (letter, fruit)| text.replace(letter, &fruit.to_string()));
    with_input("count -", &fruit).fails(2, "--from regions");
    let under_size = format!("7\n{}", NUMBERED.replace(' ', ""));
    with_input("count -", &under_size).prints("1\n");
    for text in [fruit, under_size] {
        with_input("count - --from regions", &text).prints("1\n");
    }
}

#[test]
fn numbered_matrices_are_no_faulty_grid_of_regions() {
    let matrix = |columns: [usize; 6]| columns.map(|queen| [0, 1, 2, 3, 4, 5].map(|at| u8::from(at == queen)));
    let solutions = [[1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3], [3, 0, 4, 1, 5, 2], [4, 2, 0, 5, 3, 1]];
    let lines = (1..).zip(solutions).map(|(number, columns)| format!("{number}) {:?}\n", matrix(columns)));
    let ran = with_input("check --all", &lines.collect::<String>());
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn an_explanation_reads_back_as_its_solution() {
    let told = with_input("solve - --explain", NUMBERED).stdout;
    let ran = with_input(&format!("check --against '{}'", NUMBERED.trim().replace('\n', "/")), &told);
    assert!(ran.status == 0 && ran.stdout.starts_with("solved: 7 queens"), "{}{}", ran.stdout, ran.stderr);
    assert!(with_input("check", &told).stdout.starts_with("solved: 7 queens on the 7 x 7 board with regions"));
    // The steps name regions, so the plain rules must not judge the queens alone.
    with_input("check", &with_input("solve - --explain --format grid", NUMBERED).stdout).fails(2, "--against");
    assert_eq!(with_input("check", &queens("solve 8 --explain").stdout).status, 0);
}
