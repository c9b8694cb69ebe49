//! Our exports, solved by the real tools, and those tools' own output, read back.
//!
//! They need cadical, minizinc, clingo and swipl: `cargo test --test cli -- --ignored peers`.

use std::process::Command;

use crate::run::{finish, queens, with_input};

const PUZZLES: [&str; 18] = [
    "1",
    "3",
    "6",
    "'n = 8; init = [[3,3],[4,1]]'",
    "'n = 7; blocks = [[1,2],[2,7],[5,1]]; diags = [[3,1],[8,0]]'",
    "'board(5). queen(1,2). block(1,2).'",
    "1 --torus --superqueens",
    "2 --torus",
    "7 --torus",
    "6 --torus",
    "7 --torus --place a1 --block c2",
    "10 --superqueens",
    "11 --superqueens --place a11",
    "7 --torus --superqueens",
    "11 --torus --superqueens --place a1",
    "AABB/ACBB/CCDB/CDDD",
    "AAABBC/ADABCC/ADDBBC/EDDFFC/EEDFFC/EEEEFF",
    "ABCDE/EABCD/AABBC/DDEEC/ABCDE --block a1",
];

fn tool(line: &str, input: &str) -> String {
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    finish(command, input).stdout
}

#[track_caller]
fn assert_has_all(output: &str, puzzle: &str) {
    let ran = with_input(&format!("check --all --against {puzzle}"), output);
    assert!(
        ran.status == 0 && ran.stdout.starts_with("correct"),
        "{puzzle}: {}{}\n{output:.600}",
        ran.stdout,
        ran.stderr
    );
}

#[test]
#[ignore = "needs cadical"]
fn the_formula_has_just_the_solutions_as_models() {
    for puzzle in PUZZLES {
        let (mut formula, mut models) = (queens(&format!("convert {puzzle} --format dimacs")).stdout, String::new());
        // The strict parser checks the header; -f then allows a clause against each model found.
        let mut output = tool("cadical --strict", &formula);
        while output.contains("s SATISFIABLE") {
            let literals = output.lines().filter_map(|line| line.strip_prefix("v ")).flat_map(str::split_whitespace);
            formula.extend(literals.map(|literal| format!("{}\n", -literal.parse::<i64>().unwrap())));
            models += &output;
            output = tool("cadical -f", &formula);
        }
        assert!(output.contains("s UNSATISFIABLE"), "{output}");
        assert_has_all(&models, puzzle);
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_solves_our_model_and_each_kind_of_its_output_is_read() {
    for puzzle in PUZZLES {
        let model = queens(&format!("convert {puzzle} --format minizinc")).stdout;
        let output = tool("minizinc --solver gecode -a -", &model);
        assert!(output.contains("====="), "{output}");
        assert_has_all(&output, puzzle);
    }
    let model = queens("convert 6 --format minizinc").stdout;
    let from_zero = model.replace("1..n", "0..n-1");
    let table = |indices: &str, cell: &str| {
        format!(
            "{model}array[{indices}, {indices}] of var {cell}: b :: add_to_output = array2d({indices}, {indices}, [q[r] = c | r, c in 1..n]);"
        )
    };
    for model in [&model, &from_zero, &table("1..n", "bool"), &table("0..n-1", "0..1")] {
        for flags in ["", "-s --output-time", "--output-mode json", "--json-stream", "--json-stream --output-mode json"]
        {
            assert_has_all(&tool(&format!("minizinc --solver gecode -a {flags} -"), model), "6");
        }
    }
}

#[test]
#[ignore = "needs clingo"]
fn clingo_solves_our_facts_and_each_kind_of_its_output_is_read() {
    let rules = "row(1..N) :- board(N).
        { queen(R,C) : row(C) } = 1 :- row(R).
        :- queen(R,C), queen(S,D), R < S, C = D.
        :- queen(R,C), queen(S,D), R < S, S - R = |C - D|.
        :- queen(R,C), block(R,C).";
    for puzzle in ["3", "6", "'n = 8; init = [[3,3],[4,1]]'", "'n = 6; blocks = [[1,2]]'"] {
        let program = queens(&format!("convert {puzzle} --format asp")).stdout + rules;
        for (flags, shown) in [("", ""), ("--stats", "#show queen/2."), ("-V0", "#show queen/2."), ("--outf=2", "")] {
            let output = tool(&format!("clingo --models 0 {flags}"), &format!("{program}{shown}"));
            assert!(output.contains("SATISFIABLE"), "{output}");
            assert_has_all(&output, puzzle);
        }
    }
    // The competition's format has just the last model.
    assert_has_all(&tool("clingo --outf=1", &format!("board(4). queen(1,2). {rules}")), "'2 . . .'");
}

#[test]
#[ignore = "needs swipl"]
fn each_kind_of_answer_from_swi_prolog_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("queens.pl");
    let rules = "queens(N, Qs) :- numlist(1, N, Free), place(Free, [], Qs).
        place([], Qs, Qs).
        place(Free, Placed, Qs) :- select(Q, Free, Rest), \\+ (nth1(D, Placed, P), abs(P - Q) =:= D), place(Rest, [Q|Placed], Qs).
        squares(Qs, Ss) :- findall([R, C], nth1(R, Qs, C), Ss).";
    std::fs::write(&program, rules).unwrap();
    let ask = |query: &str| tool(&format!("swipl {}", program.display()), &format!("{query}.\n;\n;\n;\n;\n"));
    for query in [
        "queens(6, Qs)",
        "queens(6, [A, B, C, D, E, F])",
        "findall(Qs, queens(6, Qs), _All), print(_All), nl, fail",
        "forall(queens(6, Qs), (write(Qs), nl))",
        "forall(queens(6, Qs), (squares(Qs, Ss), print(Ss), nl))",
    ] {
        assert_has_all(&ask(query), "6");
    }
    with_input("check", &ask("once(queens(12, Qs))")).fails(2, "Prolog cut the list short");
}
