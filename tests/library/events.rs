//! Typed events and the library's replay, against the steps' JSON.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use queens::trace::{Attempt, Event, Replay};
use queens::{Algorithm, Board, Line, Row, Square, Step, Trace};
use serde_json::{Value, json};

use crate::reference::pairs;

fn at(square: Square) -> Value {
    json!([square.row.0 + 1, square.column.0 + 1])
}

fn all(squares: impl IntoIterator<Item = Square>) -> Value {
    squares.into_iter().map(at).collect()
}

fn rows(rows: Vec<Row>) -> Value {
    rows.into_iter().map(|row| row.0 + 1).collect()
}

/// `NoSwap { .. }` gives `no-swap`.
fn name_of(value: impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    let letters = text.chars().take_while(char::is_ascii_alphabetic);
    let dashed: String = letters.map(|it| if it.is_uppercase() { format!("-{it}") } else { it.into() }).collect();
    dashed[1..].to_lowercase()
}

/// The fields that the step's JSON should have. Null stands for one that is absent.
fn fields(event: Event) -> Value {
    let (flag, from_one) = (|is_so: bool| is_so.then_some(true), |row: Row| row.0 + 1);
    match event {
        Event::Start { algorithm, size, queens_wanted, seed, .. } => {
            json!({"algorithm": algorithm, "n": size, "queens_wanted": queens_wanted, "seed": seed})
        }
        Event::Place { square, depth, tested, fixed, .. } => {
            json!({"square": at(square), "depth": depth, "tested": flag(tested), "fixed": flag(fixed)})
        }
        Event::Remove { square, depth, .. } => json!({"square": at(square), "depth": depth}),
        Event::Move { from, square, .. } => json!({"from": at(from), "square": at(square)}),
        Event::Restart | Event::Duplicate => json!({}),
        Event::Reject { square, by, reason, .. } => {
            json!({"square": at(square), "by": by.map(at), "reason": name_of(reason)})
        }
        Event::Accept { square, .. } | Event::Stay { square, .. } => json!({"square": at(square)}),
        Event::Call { call, .. } | Event::Return { call, .. } => json!({"call": call}),
        Event::Solution { number, queens, .. } => json!({"number": number, "queens": all(queens)}),
        Event::Choose { line: Line::Row(row), squares, .. } => json!({"row": row.0 + 1, "squares": all(squares)}),
        Event::Choose { line: Line::Column(it), squares, .. } => json!({"column": it.0 + 1, "squares": all(squares)}),
        Event::Skip { row, .. } | Event::WipeOut { row, .. } => json!({"row": row.0 + 1}),
        Event::Prune { squares, row, against, .. } => {
            json!({"squares": all(squares), "row": row.map(from_one), "against": against.map(from_one)})
        }
        Event::Restore { squares, .. } => json!({"squares": all(squares)}),
        Event::Order { squares, strikes, .. } => json!({"squares": all(squares), "strikes": strikes}),
        Event::Select { square, attacks, .. } => json!({"square": at(square), "attacks": attacks}),
        Event::NoSwap { square, with, .. } => json!({"square": at(square), "with": at(with)}),
        Event::Successors { pairs, .. } => json!({"pairs": pairs}),
        Event::Weigh { from, square, attacking_pairs, change, ties, .. } => json!({
            "from": at(from), "square": at(square), "attacking_pairs": attacking_pairs, "change": change, "ties": ties,
        }),
        Event::Draw { from, square, change, temperature, chance, draw, .. } => json!({
            "from": at(from), "square": at(square), "change": change, "temperature": temperature, "chance": chance,
            "draw": draw,
        }),
        Event::Cool { temperature, .. } => json!({"temperature": temperature}),
        Event::Parents { child, parents, fitnesses, .. } => {
            json!({"child": child + 1, "parents": parents.map(|it| it + 1), "fitnesses": fitnesses})
        }
        Event::Crossover { child, parents, cut, rows: its, .. } => {
            json!({"child": child + 1, "parents": parents.map(|it| it + 1), "cut": cut, "rows": rows(its)})
        }
        Event::Mutate { child, parents, cut, from, square, rows: its, .. } => json!({
            "child": child + 1, "parents": parents.map(|it| it + 1), "cut": cut, "from": at(from),
            "square": at(square), "rows": rows(its),
        }),
        Event::Best { best, rows: its, .. } => json!({"best": best + 1, "rows": rows(its)}),
        Event::Attempt(attempt) => attempt_fields(*attempt),
        Event::Generation { number, best, attacking_pairs, .. } => {
            json!({"number": number, "best": best + 1, "attacking_pairs": attacking_pairs})
        }
        Event::LocalOptimum { reason, .. } => json!({"reason": name_of(reason)}),
        Event::End { status, .. } => json!({"status": name_of(status).replace("no-solution", "none")}),
        other => panic!("{other:?} is not tested"),
    }
}

fn attempt_fields(it: Attempt) -> Value {
    let parents: Vec<usize> = it.parents.iter().map(|parent| parent + 1).collect();
    json!({
        "placed": it.placed, "clash": it.clash.map(all), "attacking_pairs": it.attacking_pairs,
        "attacked_queens": it.attacked_queens, "fitness": it.fitness, "declined": it.declined.map(all),
        "child": it.child.map(|child| child + 1), "rows": it.child.map(|_| rows(it.rows)),
        "parent": (parents.len() == 1).then(|| parents[0]), "parents": (parents.len() == 2).then_some(parents),
        "cut": it.cut, "mutation": it.mutation.map(at),
        "from": it.moved.map(|squares| at(squares[0])), "square": it.moved.map(|squares| at(squares[1])),
    })
}

/// The first steps of each algorithm, on each of a few boards that it takes.
fn each_trace(mut check: impl FnMut(&Board, &[Step])) {
    let puzzle: Board = r#"{"n": 6, "queens": [[1, 2]], "blocked": [[3, 1]]}"#.parse().unwrap();
    for (board, queens) in [(Board::new(3), 2), (Board::new(3), 3), (Board::new(6), 6), (puzzle, 6)] {
        for algorithm in Algorithm::all() {
            let (all, mut steps) = (algorithm.is_complete(), Vec::new());
            let trace = Trace::new(&board).queens(queens).algorithm(algorithm).all(all).calls(true).seed(1);
            let traced = trace.successors(true).run(|step| {
                steps.push(step.clone());
                if steps.len() < 600 { Continue(()) } else { Break(()) }
            });
            if traced.is_ok() {
                check(&board, &steps);
            }
        }
    }
}

#[test]
fn a_typed_event_says_what_its_json_does() {
    let mut kinds = BTreeSet::new();
    each_trace(|_, steps| {
        for step in steps {
            let json = serde_json::to_value(step).unwrap();
            assert_eq!(json["event"], name_of(step.event()));
            for (name, field) in fields(step.event()).as_object().unwrap() {
                assert_eq!(&json[name], field, "{name} in {json}");
            }
            kinds.insert(name_of(step.event()));
        }
    });
    assert_eq!(kinds.len(), 32, "{kinds:?}");
}

#[test]
fn a_replay_has_the_board_that_the_json_gives() {
    each_trace(|board, steps| {
        let (mut replay, mut by_json) = (Replay::new(board), crate::trace::Replay::default());
        for step in steps {
            replay.apply(step);
            by_json.apply(&serde_json::to_value(step).unwrap(), board);
            assert_eq!(pairs(replay.queens()), by_json.queens);
            assert_eq!(BTreeSet::from_iter(pairs(replay.struck())), by_json.struck);
            assert!(replay.board().queens().eq(BTreeSet::from_iter(replay.queens())));
        }
        assert!(replay.board().blocked().eq(board.blocked()));
    });
}

#[test]
fn steps_of_another_trace_or_out_of_order_cause_no_panic() {
    each_trace(|_, steps| {
        let mut replay = Replay::new(&Board::new(2));
        steps[1..].iter().rev().for_each(|step| replay.apply(step));
        assert_eq!(replay.board().size(), 2);
    });
}
