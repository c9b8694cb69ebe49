//! What a learner reads in a trace is true: the lit line, the calls, and the figures of each local search.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use queens::{Algorithm, Board, Outcome, Solve, Square, Trace};
use serde_json::{Value, json};

use crate::reference::{Queens, any_board, attack, named, pairs, seeded};
use crate::trace::{Replay, attacking_pairs, by_rows, square, squares};

/// The row of each column's queen in Russell and Norvig's figure, from the top.
const SEVENTEEN: [u64; 8] = [5, 6, 7, 4, 5, 6, 7, 6];

fn with_rows(rows: &[u64]) -> Board {
    Board::with_queens(rows.len() as u64, (0..).zip(rows).map(|(column, row)| Square::new(row - 1, column))).unwrap()
}

/// The first steps, each with its sentence as `text` and its lit line as `lit`.
fn told(trace: &Trace<'_>, most: u64) -> Vec<Value> {
    let mut steps: Vec<Value> = Vec::new();
    let listen = |step: &queens::Step| {
        let mut told = serde_json::to_value(step).unwrap();
        told["lit"] = steps.first().map_or(Value::Null, |start| start["pseudocode"][step.line() - 1].clone());
        told["text"] = step.to_string().into();
        steps.push(told);
        if step.number() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    trace.run(listen).unwrap();
    steps
}

/// The line that a step lights must have one of these in it.
fn words_for(step: &Value) -> &'static [&'static str] {
    match step["event"].as_str().unwrap() {
        "place" => &["place", "put", "push", "takes each", "= column", "leave a queen", "stays", "random", "show the"],
        "remove" => &["remove", "pop", "lift", "clear", "takes each", "for each set", "for each way"],
        "reject" | "accept" => &["free", "safe", "tested", "attacks it", "shares"],
        "move" => &["make it", "make the move", "move it", "current = n", "swap them", "show the", "go on from"],
        "restart" => &["restart", "clear the board"],
        "solution" | "duplicate" => &["report", "return current"],
        "call" | "return" => &["try(", "solve(", "fill(", "search()", "extend(", "queens("],
        "choose" => &["smallest", "fewest", "free ="],
        "prune" => &["strike", "cover"],
        "restore" => &["back", "uncover", "propagate"],
        "wipe-out" => &["empty"],
        "order" => &["order"],
        "skip" => &["leave it empty"],
        "select" => &["pick"],
        "stay" => &["move it"],
        "no-swap" => &["swapping"],
        "cool" => &["temperature", "schedule"],
        "weigh" => &["find the move", "successor", "pick a move"],
        "draw" => &["draw a number"],
        "parents" => &["two parents"],
        "crossover" => &["cut"],
        "mutate" => &["mutate"],
        "best" | "generation" => &["show the", "go on from", "random boards"],
        "local-optimum" => &["restart", "clear the board", "return", "go on from"],
        "attempt" if step["declined"].is_array() => &["decline"],
        "attempt" if step["cut"].is_u64() => &["fitness"],
        "attempt" if step["rows"].is_array() => &["random boards", "keep the fittest", "each child", "k best"],
        "attempt" if step["attacking_pairs"].is_u64() => &["attack", "random", "current = next"],
        "attempt" => &["report", "clear the board", "restart"],
        other => panic!("{other} is not known"),
    }
}

fn is_the_algorithms_own(step: &Value) -> bool {
    step["event"] != "start" && step["event"] != "end" && step["fixed"] != true
}

fn variants() -> impl Iterator<Item = Algorithm> {
    let tuned = [
        ("safe-blind", "on-dead-end", "restart"),
        ("hill-climbing", "sideways", "5"),
        ("annealing", "stage", "1"),
        ("textbook-annealing", "moves", "30"),
        ("genetic", "population", "4"),
        ("min-conflicts", "max-steps", "3"),
    ];
    Algorithm::all().chain(tuned.map(|(name, option, value)| named(name).with_option(option, value).unwrap()))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_step_has_its_line_and_sentence_and_they_replay(board in any_board(7, 1), seed: u64, calls: bool) {
        let empty = Board::new(board.size());
        for algorithm in variants() {
            let board = if algorithm.is_complete() { &board } else { &empty };
            let trace = Trace::new(board).all(algorithm.is_complete()).algorithm(algorithm.clone());
            let (steps, mut replay) = (told(&trace.seed(seed).calls(calls), 700), Replay::default());
            for (number, step) in (1..).zip(&steps) {
                let text = step["text"].as_str().unwrap();
                prop_assert!(step["step"] == number && text.starts_with(char::is_uppercase) && text.ends_with('.'));
                replay.apply(step, board);
                // A board that is given full, or in conflict, is judged before the algorithm starts.
                if is_the_algorithms_own(step) && board.queen_count() < board.size() {
                    let lit = step["lit"].as_str().unwrap();
                    prop_assert!(words_for(step).iter().any(|word| lit.contains(word)), "{}: {}", algorithm, step);
                    let needs_reason = matches!(step["event"].as_str().unwrap(), "place" | "move" | "remove" | "restart");
                    prop_assert!(!needs_reason || text.contains(": ") || step["tested"] == true, "{}: {}", algorithm, text);
                }
            }
        }
    }

    #[test]
    fn arc_consistency_leaves_just_the_squares_that_every_row_supports(board in any_board(8, 1)) {
        prop_assume!(board.conflicts().next().is_none());
        let (size, mut replay) = (board.size() as i64, Replay::default());
        for step in told(&Trace::new(&board).algorithm(named("arc-consistency")).all(true), 400) {
            replay.apply(&step, &board);
            if step["event"] != "choose" {
                continue;
            }
            let is_open = |&(row, column): &(i64, i64)| {
                board.allows(Square::new(row as u64, column as u64)) && !replay.queens.iter().any(|&queen| attack(queen, (row, column)))
            };
            let open: Queens = (0..size * size).map(|index| (index / size, index % size)).filter(is_open).collect();
            let rows: BTreeSet<i64> = (0..size).filter(|row| replay.queens.iter().all(|queen| queen.0 != *row)).collect();
            let mut supported = open.clone();
            for _ in 0..open.len() {
                let before = supported.clone();
                let has_support = |square: (i64, i64), row| before.iter().any(|&other| other.0 == row && !attack(square, other));
                supported.retain(|&square| rows.iter().all(|&row| row == square.0 || has_support(square, row)));
            }
            prop_assert_eq!(open.into_iter().filter(|square| !replay.struck.contains(square)).collect::<Queens>(), supported);
        }
    }
}

#[test]
fn calls_nest_and_leave_the_other_steps_as_they_are() {
    let board: Board = ". . . 2 .".parse().unwrap();
    let mut recursive = Vec::new();
    for algorithm in Algorithm::all().filter(Algorithm::is_complete) {
        let trace = Trace::new(&board).algorithm(algorithm.clone()).seed(1).all(true);
        let (plain, with_calls) = (told(&trace, 3000), told(&trace.calls(true), 20_000));
        let is_call = |step: &&Value| step["event"] == "call" || step["event"] == "return";
        let others = with_calls.iter().filter(|step| !is_call(step));
        assert!(others.zip(&plain).all(|(one, other)| one["text"] == other["text"]), "{algorithm}");

        let mut stack = Vec::new();
        for step in &with_calls {
            match step["event"].as_str().unwrap() {
                "call" => stack.push(step["call"].as_str().unwrap()),
                "return" => assert_eq!(stack.pop(), step["call"].as_str(), "{algorithm}"),
                "end" => assert!(stack.is_empty(), "{algorithm}"),
                // A call that is given a row works on that row.
                "place" | "reject" | "remove" if ["wirth", "recursive", "bitmask"].contains(&algorithm.name()) => {
                    let is_in_its_row = |call: &&str| call.ends_with(&format!("({})", step["square"][0]));
                    assert!(step["fixed"] == true || stack.last().is_some_and(is_in_its_row), "{algorithm}: {step}");
                }
                _ => {}
            }
        }
        let is_indented = |step: &Value| step["lit"].as_str().unwrap().starts_with(' ');
        recursive.extend(with_calls.iter().filter(is_call).any(is_indented).then(|| algorithm.name()));
    }
    let expected = "wirth recursive bitmask forward-checking least-constraining arc-consistency dancing-links \
                    tail-first safe-blind";
    assert_eq!(recursive.join(" "), expected);
}

#[test]
fn a_sentence_claims_no_more_than_happened() {
    let restarting = named("safe-blind").with_option("on-dead-end", "restart").unwrap();
    let (two_rows_blocked, one_fixed) = ("###\n###\n...".parse().unwrap(), ". 4 . .".parse().unwrap());
    let (three, four, six, solved) = (Board::new(3), Board::new(4), Board::new(6), with_rows(&[3, 1, 4, 2]));
    for (trace, true_words, false_words) in [
        (Trace::new(&six).algorithm(restarting), "one dead end ends an attempt", "nothing more to try"),
        (Trace::new(&three).algorithm(named("arc-consistency")), "is finished with them", "the choice"),
        (Trace::new(&one_fixed), "try(3): the rows that it passes have fixed queens", "try(2)"),
        (Trace::new(&four).algorithm(named("textbook-annealing")).start(&solved), "no goal test", "has 0 attacking"),
        (Trace::new(&two_rows_blocked).algorithm(named("forward-checking")).queens(2), "row 2", "row 1 has no safe"),
    ] {
        let steps = told(&trace.seed(1).calls(true), 20);
        let has = |words| steps.iter().any(|step| step["text"].as_str().unwrap().contains(words));
        assert!(has(true_words) && !has(false_words), "{true_words}: {steps:?}");
    }
}

#[test]
fn the_successors_are_those_of_the_textbooks_figure() {
    let figure = "18 12 14 13 13 12 14 14 / 14 16 13 15 12 14 12 16 / 14 12 18 13 15 12 14 14 / 15 14 14 Q 13 16 13 16 / \
                  Q 14 17 15 Q 14 16 16 / 17 Q 16 18 15 Q 15 Q / 18 14 Q 15 15 14 Q 16 / 14 14 13 17 12 14 12 18";
    let figure: Vec<Vec<Option<u64>>> =
        figure.split('/').map(|row| row.split_whitespace().map(|cell| cell.parse().ok()).collect()).collect();
    let (board, start) = (Board::new(8), with_rows(&SEVENTEEN));
    let starters =
        "repair population hill-climbing textbook-hill-climbing annealing textbook-annealing beam min-conflicts";
    for name in starters.split(' ') {
        let steps = told(&Trace::new(&board).algorithm(named(name)).start(&start).successors(true), 20);
        let placed = steps.iter().filter(|step| step["event"] == "place").map(|step| square(&step["square"]));
        assert_eq!(placed.collect::<BTreeSet<_>>(), pairs(start.queens()).into_iter().collect(), "{name}");
        let first_with = |field| steps.iter().find(|step| !step[field].is_null()).unwrap()[field].clone();
        assert_eq!((first_with("attacking_pairs"), first_with("pairs")), (json!(17), json!(figure)), "{name}");
    }
    assert_eq!(told(&Trace::new(&board).algorithm(named("genetic")).start(&start), 2)[1]["rows"], json!(SEVENTEEN));
}

#[test]
fn a_start_is_used_or_refused_by_name() {
    let solution = queens::solve(&Board::new(8)).unwrap().unwrap();
    let (board, solved) = (Board::new(8), Board::with_queens(8, solution.queens()).unwrap());
    let solve = |name, start: &Board| Solve::new(&board).algorithm(named(name)).start(start).seed(1).run();
    for name in Algorithm::all().map(|algorithm| algorithm.name()) {
        match solve(name, &solved) {
            Ok(report) => assert!(name == "textbook-annealing" || report.outcome == Outcome::Solved(solution.clone())),
            Err(error) => assert!(error.to_string().starts_with(&format!("{name} can't start from a given board"))),
        }
    }
    for (name, start, cause) in [
        ("swap", with_rows(&SEVENTEEN), "row 1 has none"),
        ("beam", with_rows(&[1, 2, 3]), "has size 3"),
        ("beam", "1 1 3 4 5 6 7 8".parse().unwrap(), "column 1 has more; if its list gives each column's row"),
        ("beam", "1 2 3 4 5 6 7 .".parse().unwrap(), "column 8 has none"),
    ] {
        let refusal = solve(name, &start).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }

    let (diagonal, mut replay) = (with_rows(&[1, 2, 3, 4, 5, 6, 8, 7]), Replay::default());
    let steps = told(&Trace::new(&board).algorithm(named("swap")).start(&diagonal).seed(1), u64::MAX);
    steps[..9].iter().for_each(|step| replay.apply(step, &board));
    assert_eq!(replay.queens, pairs(diagonal.queens()));
    steps[9..].iter().for_each(|step| replay.apply(step, &board));
    assert_eq!(steps.last().unwrap()["status"], "solved");
}

#[test]
fn annealing_takes_a_worse_move_just_when_the_draw_is_under_the_chance() {
    for name in ["annealing", "textbook-annealing"] {
        let hot = named(name).with_option("temperature", "3").unwrap();
        let (steps, mut draws) = (told(&Trace::new(&Board::new(20)).algorithm(hot).seed(1), 8000), Vec::new());
        for [weighed, step, next] in steps.array_windows().filter(|[_, step, _]| step["event"] == "draw") {
            let [change, temperature, chance, draw] =
                ["change", "temperature", "chance", "draw"].map(|field| step[field].as_f64().unwrap());
            assert!(weighed["change"] == step["change"] && (chance - (-change / temperature).exp()).abs() < 1e-12);
            assert_eq!(next["event"], if draw < chance { "move" } else { "attempt" }, "{step}");
            draws.push(draw);
        }
        // Kolmogorov and Smirnov's test that the draws are uniform, at 1%.
        draws.sort_by(f64::total_cmp);
        let count = draws.len() as f64;
        let gap = (0..).zip(&draws).map(|(rank, draw)| (draw - f64::from(rank) / count).abs()).fold(0.0, f64::max);
        assert!(count > 500.0 && gap < 1.63 / count.sqrt(), "{name}: {gap} in {count}");
    }
}

#[test]
fn a_child_is_its_parents_cut_and_mutated_and_the_fittest_is_shown() {
    let genetic = named("genetic").with_option("population", "6").unwrap();
    let (mut population, mut children, mut in_hand) = (Vec::<Queens>::new(), Vec::new(), Queens::new());
    let index = |number: &Value| number.as_u64().unwrap() as usize - 1;
    let mut seen = BTreeSet::new();
    for step in told(&Trace::new(&Board::new(12)).algorithm(genetic).seed(1), 2000) {
        match step["event"].as_str().unwrap() {
            "crossover" => {
                let ([first, second], cut) =
                    ([0, 1].map(|at| &population[index(&step["parents"][at])]), index(&step["cut"]) + 1);
                in_hand = [&first[..cut], &second[cut..]].concat();
            }
            "mutate" => {
                let to = square(&step["square"]);
                assert_eq!(std::mem::replace(&mut in_hand[to.1 as usize], to), square(&step["from"]));
            }
            "attempt" => {
                in_hand = match &step["parent"] {
                    _ if population.is_empty() => by_rows(&step["rows"]),
                    Value::Null => in_hand,
                    parent => population[index(parent)].clone(),
                };
                children.push(in_hand.clone());
            }
            "best" => {
                population = std::mem::take(&mut children);
                in_hand = population[index(&step["best"])].clone();
                assert!(population.iter().all(|other| attacking_pairs(other) >= attacking_pairs(&in_hand)));
            }
            _ => continue,
        }
        assert_eq!(by_rows(&step["rows"]), in_hand, "{step}");
        seen.insert(step["event"].to_string());
    }
    assert_eq!(seen.len(), 4);
}

fn successors(board: &Queens) -> impl Iterator<Item = Queens> {
    let size = board.len();
    let moved = move |index: usize| {
        [&board[..index / size], &[((index % size) as i64, (index / size) as i64)], &board[index / size + 1..]].concat()
    };
    (0..size * size).map(moved).filter(move |other| other != board)
}

#[test]
fn a_beam_keeps_the_best_of_all_its_successors() {
    let (mut beam, mut next, mut checked) = (Vec::<Queens>::new(), Vec::new(), 0);
    for step in told(&Trace::new(&Board::new(10)).algorithm(named("beam")).seed(1), 600) {
        match step["event"].as_str().unwrap() {
            "attempt" => next.push(by_rows(&step["rows"])),
            "restart" => beam.clear(),
            "best" if beam.is_empty() => beam = std::mem::take(&mut next),
            "best" => {
                let all: BTreeSet<Queens> = beam.iter().flat_map(successors).collect();
                let mut best: Vec<u64> = all.iter().map(|board| attacking_pairs(board)).collect();
                best.sort_unstable();
                beam = std::mem::take(&mut next);
                assert_eq!(beam.iter().map(|board| attacking_pairs(board)).collect::<Vec<_>>(), best[..8]);
                assert_eq!(beam.iter().filter(|board| all.contains(*board)).collect::<BTreeSet<_>>().len(), 8);
                checked += 1;
            }
            _ => {}
        }
    }
    assert!(checked > 3);
}

#[test]
fn the_least_constraining_square_is_tried_first() {
    let steps = told(&Trace::new(&Board::new(8)).algorithm(named("least-constraining")).all(true), 2000);
    let orders: Vec<_> = steps.array_windows().filter(|[order, _, _]| order["event"] == "order").collect();
    for [order, place, prune] in &orders {
        assert!(order["strikes"].as_array().unwrap().iter().map(Value::as_u64).is_sorted());
        assert_eq!(
            (&place["square"], json!(squares(&prune["squares"]).len())),
            (&order["squares"][0], order["strikes"][0].clone())
        );
    }
    assert!(orders.len() > 50);
}

/// Russell and Norvig give 14%, in 4 moves on average when it succeeds and 3 when it is stuck.
#[test]
fn the_textbooks_hill_climbing_has_the_textbooks_figures() {
    let mut moves = [Vec::new(), Vec::new()];
    for seed in 0..4000 {
        let report = Solve::new(&Board::new(8)).algorithm(named("textbook-hill-climbing")).seed(seed).run().unwrap();
        moves[usize::from(report.outcome == Outcome::GaveUp)].push(report.counters.steps.unwrap() as f64);
    }
    assert!((0.125..0.16).contains(&(moves[0].len() as f64 / 4000.0)), "{}", moves[0].len());
    assert_eq!(moves.map(|moves| (moves.iter().sum::<f64>() / moves.len() as f64).round()), [4.0, 3.0]);
}
