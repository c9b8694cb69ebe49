//! Replays traces from their JSON alone, as a visualiser would.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use queens::{Algorithm, Board, Diagonal, List, Outcome, Solve, SolveReport, Square, Trace};
use serde_json::{Value, json};

use crate::reference::{Queens, attack, named, pairs};

pub fn steps(trace: &Trace<'_>) -> (Vec<Value>, SolveReport) {
    let mut steps = Vec::new();
    let report = trace.run(|step| {
        let sentence = step.to_string();
        assert!(
            sentence.starts_with(char::is_uppercase) && sentence.ends_with('.') && !sentence.contains('\n'),
            "{sentence}"
        );
        steps.push(serde_json::to_value(step).unwrap());
        ControlFlow::Continue(())
    });
    (steps, report.unwrap())
}

pub fn square(value: &Value) -> (i64, i64) {
    (value[0].as_i64().unwrap() - 1, value[1].as_i64().unwrap() - 1)
}

pub fn squares(value: &Value) -> Queens {
    value.as_array().unwrap().iter().map(square).collect()
}

pub fn attacking_pairs(queens: &[(i64, i64)]) -> u64 {
    (0..queens.len())
        .map(|index| queens[..index].iter().filter(|&&other| attack(other, queens[index])).count() as u64)
        .sum()
}

/// A board that is given as the row of each column's queen.
pub fn by_rows(rows: &Value) -> Queens {
    (0..).zip(rows.as_array().unwrap()).map(|(column, row)| (row.as_i64().unwrap() - 1, column)).collect()
}

#[derive(Default)]
pub struct Replay {
    pub queens: Queens,
    fixed: usize,
    pub struck: BTreeSet<(i64, i64)>,
    counters: BTreeMap<&'static str, u64>,
    solutions: Vec<Queens>,
}

impl Replay {
    fn of(steps: &[Value], board: &Board) -> Self {
        let lines = 1..=steps[0]["pseudocode"].as_array().unwrap().len() as u64;
        assert_eq!(steps.last().unwrap()["event"], "end");
        let mut replay = Self::default();
        for (number, step) in (1..).zip(steps) {
            assert!(step["step"] == number && lines.contains(&step["line"].as_u64().unwrap()), "{step}");
            replay.apply(step, board);
        }
        replay
    }

    fn count(&mut self, counter: &'static str, is_counted: bool) {
        *self.counters.entry(counter).or_default() += u64::from(is_counted);
    }

    fn position(&self, queen: &Value) -> usize {
        self.queens.iter().rposition(|&placed| placed == square(queen)).expect("a queen is there")
    }

    /// Applies a step, and checks all that it claims about the board.
    pub fn apply(&mut self, step: &Value, board: &Board) {
        let event = step["event"].as_str().unwrap();
        self.count("tests", matches!(event, "reject" | "accept") || step["tested"] == true);
        self.count("placements", event == "place" && step["fixed"] != true);
        self.count("backtracks", event == "remove");
        self.count("attempts", event == "attempt");
        self.count("local_optima", event == "local-optimum");
        self.count("steps", event == "move");
        match event {
            "place" => {
                let queen = square(&step["square"]);
                assert!(step["tested"] != true || !self.queens.iter().any(|&other| attack(other, queen)), "{step}");
                self.queens.push(queen);
                self.fixed += usize::from(step["fixed"] == true);
                assert_eq!(step["depth"], self.queens.len());
            }
            "remove" => drop(self.queens.remove(self.position(&step["square"]))),
            "move" => {
                let index = self.position(&step["from"]);
                self.queens[index] = square(&step["square"]);
            }
            "restart" => {
                self.queens.truncate(self.fixed);
                self.counters.insert("steps", 0);
            }
            "reject" if step["by"].is_null() => {
                let (row, column) = square(&step["square"]);
                let rejected = Square::new(row as u64, column as u64);
                assert!(!board.allows(rejected), "{step}");
                assert_eq!(step["reason"], if board.is_blocked(rejected) { "blocked" } else { "excluded" });
            }
            "reject" => assert!(attack(self.queens[self.position(&step["by"])], square(&step["square"])), "{step}"),
            "prune" => {
                assert!(squares(&step["squares"]).into_iter().all(|square| self.struck.insert(square)), "{step}")
            }
            "restore" => assert!(squares(&step["squares"]).iter().all(|square| self.struck.remove(square)), "{step}"),
            "choose" => {
                let is_free = |&square: &(i64, i64)| {
                    !self.struck.contains(&square) && !self.queens.iter().any(|&queen| attack(queen, square))
                };
                assert!(squares(&step["squares"]).iter().all(is_free), "{step}");
            }
            "select" => {
                let column = self.queens[self.position(&step["square"])].1;
                let attacks = |row| {
                    self.queens.iter().filter(|&&queen| queen.1 != column && attack(queen, (row, column))).count()
                };
                assert_eq!(step["attacks"], json!((0..board.size() as i64).map(attacks).collect::<Vec<_>>()));
            }
            "attempt" if step["fitness"].is_u64() => {
                assert_eq!(
                    step["fitness"],
                    board.size() * (board.size() - 1) / 2 - attacking_pairs(&by_rows(&step["rows"]))
                );
            }
            "attempt" if step["attacked_queens"].is_u64() => {
                let child = by_rows(&step["rows"]);
                assert_eq!(
                    step["attacked_queens"],
                    child.iter().filter(|&&a| child.iter().any(|&b| a != b && attack(a, b))).count()
                );
            }
            "attempt" if step["rows"].is_array() => {
                assert_eq!(step["attacking_pairs"], attacking_pairs(&by_rows(&step["rows"])));
            }
            "weigh" => {
                let mut moved = self.queens.clone();
                moved[self.position(&step["from"])] = square(&step["square"]);
                let [before, after] = [&self.queens, &moved].map(|queens| attacking_pairs(queens) as i64);
                assert_eq!((&step["attacking_pairs"], &step["change"]), (&json!(after), &json!(after - before)));
            }
            "attempt" | "generation" if step["attacking_pairs"].is_u64() => {
                let mut judged = self.queens.clone();
                if let Some([from, to]) = step["declined"].as_array().map(Vec::as_slice) {
                    judged[self.position(from)] = square(to);
                }
                assert_eq!(step["attacking_pairs"], attacking_pairs(&judged));
            }
            "solution" => {
                let mut queens = self.queens.clone();
                queens.sort_unstable();
                assert_eq!((squares(&step["queens"]), attacking_pairs(&queens)), (queens.clone(), 0));
                self.solutions.push(queens);
            }
            _ => {}
        }
    }

    #[track_caller]
    fn assert_counters(&self, counters: queens::Counters, algorithm: &Algorithm) {
        for (name, value) in counters.named() {
            assert!(value.is_none_or(|value| value == self.counters[name]), "{algorithm}: {name}");
        }
    }
}

#[test]
fn a_replay_gives_the_board_and_counters_of_the_silent_run() {
    let restarting = named("safe-blind").with_option("on-dead-end", "restart").unwrap();
    let sideways = named("hill-climbing").with_option("sideways", "5").unwrap();
    for algorithm in Algorithm::all().chain([restarting, sideways]) {
        let is_slow = ["generate-and-test", "head-first", "naive-blind", "column-blind", "tail-first", "random"]
            .contains(&algorithm.name());
        for (size, seed) in
            [(0, 1), (1, 1), (3, 1), (4, 1), (6, 2), (9, 3)].into_iter().filter(|&(size, _)| size <= 4 || !is_slow)
        {
            let board = Board::new(size);
            let silent = Solve::new(&board).algorithm(algorithm.clone()).seed(seed).run().unwrap();
            let (steps, traced) = steps(&Trace::new(&board).algorithm(algorithm.clone()).seed(seed));
            assert_eq!(traced, silent);
            let replay = Replay::of(&steps, &board);
            replay.assert_counters(silent.counters, &algorithm);
            assert_eq!(
                replay.solutions,
                Vec::from_iter(silent.outcome.solution().map(|solution| pairs(solution.queens())))
            );
            let status = match silent.outcome {
                Outcome::Solved(_) => "solved",
                Outcome::NoSolution => "none",
                _ => "gave-up",
            };
            assert_eq!(steps.last().unwrap()["status"], status);
        }
    }
}

#[test]
fn a_whole_search_of_a_constrained_board_replays() {
    let mut board: Board = ". . 5 . . . 6".parse().unwrap();
    board.block(Square::new(0, 1)).unwrap();
    board.exclude(Diagonal::Difference(5)).unwrap();
    for algorithm in Algorithm::all().filter(Algorithm::is_complete) {
        let mut found = Vec::new();
        let silent = List::new(&board).algorithm(algorithm.clone()).seed(1).run(|solution| {
            found.push(pairs(solution.queens()));
            ControlFlow::Continue(())
        });
        let (steps, _) = steps(&Trace::new(&board).algorithm(algorithm.clone()).seed(1).all(true));
        assert_eq!(steps[0]["board"].to_string().parse::<Board>().unwrap(), board);
        let replay = Replay::of(&steps, &board);
        replay.assert_counters(silent.unwrap().counters, &algorithm);
        assert!(!found.is_empty());
        assert_eq!(
            (replay.solutions, replay.queens, replay.struck.len()),
            (found, pairs(board.queens()), 0),
            "{algorithm}"
        );
    }
}

#[test]
fn a_stack_makes_the_same_steps_as_recursion() {
    let [wirth, stack] = ["wirth", "stack"].map(|name| {
        let (steps, _) = steps(&Trace::new(&Board::new(6)).algorithm(named(name)).all(true));
        steps.iter().map(|step| json!([step["event"], step["square"], step["by"]])).collect::<Vec<_>>()
    });
    assert_eq!(wirth, stack);
}

#[test]
fn a_listener_that_leaves_hears_no_more() {
    for algorithm in Algorithm::all() {
        let mut heard = 0;
        let report = Trace::new(&Board::new(8)).algorithm(algorithm).run(|step| {
            heard += 1;
            if step.number() == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((heard, report.unwrap().outcome), (5, Outcome::Stopped));
    }
}

#[test]
fn a_line_that_is_blamed_for_a_backtrack_has_no_safe_square() {
    let mut board = Board::new(7);
    board.block(Square::new(3, 2)).unwrap();
    for name in [
        "wirth",
        "stack",
        "recursive",
        "iterative",
        "bitmask",
        "forward-checking",
        "least-constraining",
        "dancing-links",
        "tail-first",
    ] {
        let (mut queens, mut blamed, mut seen) = (Vec::new(), 0, 0);
        let listen = |step: &queens::Step| {
            let (event, sentence) = (serde_json::to_value(step).unwrap(), step.to_string());
            if let Some((_, claim)) = sentence.split_once("it leaves ") {
                let is_meant = |square: &Square| {
                    let lines = [square.row.to_string(), square.column.to_string()];
                    claim == "no safe square." || lines.iter().any(|line| claim.starts_with(&format!("{line} with")))
                };
                let meant: Vec<_> = (0..49).map(|index| Square::new(index / 7, index % 7)).filter(is_meant).collect();
                let is_unsafe = |&square: &Square| {
                    !board.allows(square)
                        || queens.iter().any(|&queen: &Square| queen == square || queen.attacks(square))
                };
                assert!(meant.len() >= 7 && meant.iter().all(is_unsafe), "{name}: {sentence}");
                blamed += 1;
            }
            match event["event"].as_str().unwrap() {
                "place" => queens.push(Square::new(
                    event["square"][0].as_u64().unwrap() - 1,
                    event["square"][1].as_u64().unwrap() - 1,
                )),
                "remove" => drop(queens.pop()),
                _ => {}
            }
            seen += 1;
            if seen < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        Trace::new(&board).algorithm(named(name)).all(true).run(listen).unwrap();
        assert!(blamed > 20, "{name}: {blamed}");
    }
}
