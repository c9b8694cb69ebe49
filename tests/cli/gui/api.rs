//! The API's answers, against the command line's.

use serde_json::{Value, json};

use super::server::Server;
use crate::run::queens;

fn json_lines(arguments: &str) -> Vec<Value> {
    queens(arguments).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn board(arguments: &str) -> Value {
    queens(&format!("convert {arguments} --format json")).json()
}

#[test]
fn windows_hold_the_steps_of_trace_and_the_state_has_its_counters() {
    let server = Server::start("");
    let about = server.agent.get(server.url("api/v1/about")).call().unwrap().body_mut().read_to_string().unwrap();
    let about: Value = serde_json::from_str(&about).unwrap();
    assert_eq!(about["algorithms"].as_array().unwrap().len(), 28);
    for algorithm in about["algorithms"].as_array().unwrap() {
        let name = algorithm["name"].as_str().unwrap();
        let run = json!({ "algorithm": name, "board": { "n": 4 }, "seed": 3 });
        let traced = json_lines(&format!("trace 4 --algorithm {name} --seed 3 --json"));
        let from = traced.len().saturating_sub(300).max(2);
        let mut window = server.ask("steps", json!({ "run": run, "from": from, "count": 400 }));
        for step in window["steps"].as_array_mut().unwrap() {
            assert!(step.as_object_mut().unwrap().remove("text").unwrap().as_str().unwrap().ends_with('.'));
        }
        assert_eq!((&window["steps"], &window["last"]), (&json!(traced[from - 1..]), &json!(traced.len())), "{name}");

        let state = &server.ask("steps", json!({ "run": run, "from": traced.len() + 1, "count": 1 }))["state"];
        let raced = &json_lines(&format!("compare {name} --sizes 4 --seed 3 --runs 1 --json"))[0];
        for counter in algorithm["counters"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            assert_eq!(state["counters"][counter], raced[counter], "{name}: {counter}");
        }
    }
}

#[test]
fn survey_and_find_agree_with_the_trace() {
    let (server, traced) = (Server::start(""), json_lines("trace 6 --all --json"));
    let run = json!({ "algorithm": "wirth", "board": { "n": 6 }, "all": true });
    let steps_of = |event: &str| -> Vec<u64> {
        traced.iter().filter(|step| step["event"] == event).map(|step| step["step"].as_u64().unwrap()).collect()
    };
    let survey = |limit: u64| server.ask("survey", json!({ "run": run, "limit": limit }));
    assert_eq!(survey(100_000), json!({ "steps": traced.len(), "ended": true, "solutions": steps_of("solution") }));
    assert_eq!(survey(10), json!({ "steps": 10, "ended": false, "solutions": [] }));

    for (what, steps) in [("solution", steps_of("solution")), ("backtrack", steps_of("remove"))] {
        for here in [1, steps[0], steps[1] - 1, steps[1], steps[1] + 1, traced.len() as u64] {
            let find = |backwards| json!({ "run": run, "what": what, "step": here, "backwards": backwards });
            assert_eq!(server.ask("find", find(false))["step"], json!(steps.iter().find(|&&step| step > here)));
            assert_eq!(server.ask("find", find(true))["step"], json!(steps.iter().rfind(|&&step| step < here)));
        }
    }
}

#[test]
fn the_state_stays_small_however_long_the_run() {
    let server = Server::start("");
    for name in ["wirth", "tail-first", "random", "genetic"] {
        let run = json!({ "algorithm": name, "board": { "n": 24 }, "all": true });
        let window = server.ask("steps", json!({ "run": run, "from": 2_000_000, "count": 1 }));
        assert!(window.to_string().len() < 100_000, "{name}");
    }
}

#[test]
fn check_gives_each_verdict() {
    let server = Server::start("");
    let check = |arguments| server.ask("check", json!({ "board": board(arguments) }));
    assert_eq!(check("'2 4 1 3'"), json!({ "verdict": "solved" }));
    assert_eq!(check("8 --place b4,d5"), json!({ "verdict": "completable", "solutions": "2", "exact": true }));
    assert_eq!(check("4 --place a4"), json!({ "verdict": "impossible", "line": null }));
    assert_eq!(check("4 --place a4,c3"), json!({ "verdict": "impossible", "line": "row 3" }));
    assert_eq!(check("4 --place a4,c2")["conflicts"][0]["squares"], json!([[1, 1], [3, 3]]));
    let large = check("40");
    assert_eq!((&large["verdict"], &large["exact"]), (&json!("completable"), &json!(false)));
}

#[test]
fn hints_lead_to_a_solution_from_any_board() {
    let server = Server::start("");
    let puzzles = ["easy", "medium", "hard"].map(|difficulty| {
        let puzzle = server.ask("puzzle", json!({ "n": 9, "difficulty": difficulty, "seed": 2 }))["board"].take();
        assert_eq!(puzzle, queens(&format!("generate 9 --difficulty {difficulty} --seed 2 --format json")).json());
        (puzzle.clone(), Some(puzzle), difficulty != "easy")
    });
    let others = ["8", "8 --place a1,b2,c3", "6 --place a1,b3", "4 --block b4,c4", "8 --place a1 --block a1", "40"];
    for (mut board, clues, needs_reasons) in puzzles.into_iter().chain(others.map(|own| (board(own), None, false))) {
        let mut has_reasons = false;
        for _ in 0..60 {
            let hint = server.ask("hint", json!({ "board": board, "clues": clues }));
            has_reasons |= hint["reasons"] != json!([]);
            let list = board[if hint["action"] == "unblock" { "blocked" } else { "queens" }].as_array_mut().unwrap();
            match hint["action"].as_str().unwrap() {
                "place" => list.push(hint["square"].clone()),
                "none" => break,
                _ => list.retain(|square| *square != hint["square"]),
            }
        }
        assert_eq!(server.ask("check", json!({ "board": board }))["verdict"], "solved", "{board}");
        assert!(clues.is_none() || has_reasons == needs_reasons);
    }
    assert!(server.ask("hint", json!({ "board": { "n": 3 } }))["text"].as_str().unwrap().contains("no solution"));
}

#[test]
fn the_solutions_left_on_each_square_are_counted() {
    let server = Server::start("");
    // The first has few enough to visit, and the others are counted a square at a time.
    for (arguments, size) in [("8 --place b4", 8), ("13", 13), ("14 --place c14 --block a1", 14)] {
        let remaining = server.ask("remaining", json!({ "board": board(arguments) }));
        let squares = remaining["squares"].as_array().unwrap();
        let count = |entry: &Value| entry["solutions"].as_str().unwrap().parse::<u64>().unwrap();
        for entry in squares.iter().step_by(17) {
            let place = format!("--place {}:{}", entry["square"][0], entry["square"][1]);
            queens(&format!("count {arguments} {place}")).prints(&format!("{}\n", count(entry)));
        }
        let last_row: u64 = squares.iter().filter(|entry| entry["square"][0] == size).map(count).sum();
        queens(&format!("count {arguments}")).prints(&format!("{last_row}\n"));
    }
    assert_eq!(server.ask("remaining", json!({ "board": { "n": 40 } }))["squares"][0]["solutions"], Value::Null);
}

#[test]
fn solutions_are_numbered_as_list_gives_them() {
    let server = Server::start("");
    for (flag, unique) in [("", false), ("--unique", true)] {
        let listed = queens(&format!("list 13 --format columns {flag}")).stdout;
        let listed: Vec<_> = listed.lines().map(|line| format!("[{}]", line.replace(' ', ","))).collect();
        assert_eq!(
            server.ask("count", json!({ "board": { "n": 13 }, "unique": unique }))["solutions"],
            listed.len().to_string()
        );
        for from in (1..listed.len()).step_by(listed.len() / 7).chain([listed.len() - 3, listed.len() + 1]) {
            let page =
                server.ask("solutions", json!({ "board": { "n": 13 }, "unique": unique, "from": from, "count": 100 }));
            let found: Vec<_> =
                page["solutions"].as_array().unwrap().iter().map(|one| one["columns"].to_string()).collect();
            assert_eq!(found, listed[from - 1..listed.len().min(from + 99)], "from {from} {flag}");
        }
    }
    for (n, kinds) in [(1, vec!["full"]), (5, vec!["none", "quarter-turn"]), (6, vec!["half-turn"])] {
        let page = server.ask("solutions", json!({ "board": { "n": n }, "unique": true, "from": 1, "count": 9 }));
        assert_eq!(page["solutions"].as_array().unwrap().iter().map(|one| &one["symmetry"]).collect::<Vec<_>>(), kinds);
    }
}

#[test]
fn boards_are_read_and_written() {
    let server = Server::start("");
    let read = server.ask("read", json!({ "text": "1 0 2", "size": 4, "base": 0, "by": "column" }));
    assert_eq!(read["board"], board("4 --place 2:1,1:2,3:3"));
    assert!(
        server.ask("read", json!({ "text": "2 4 1 3\n3 1 4 2" }))["notes"][0].as_str().unwrap().contains("the first")
    );

    let marked = json!({ "text": "limit: 3\nQ..\n.x.\n...", "blocked_mark": "x", "ignore": "^limit" });
    assert_eq!(server.ask("read", marked)["board"], board("3 --place a3 --block b2"));
    server.refuses(server.post("read", json!({ "text": "n = 8\ntorus: yes" })), 422, "other rules");

    let damaged = "n/a,1,0,0,0,0\n0,0,0,1,0,0\n0,0,0,0,0,1\n1,0,0,0,0,0\n0,0,1,0,0,0\n0,0,0,0,1,0";
    server.refuses(server.post("read", json!({ "text": damaged })), 422, "the grid is 6 wide");

    let mut written = server.post("write", json!({ "board": board("4 --place b4 --block a1"), "format": "fen" }));
    assert_eq!(written.headers()["queens-left-out"], "blocked squares");
    assert_eq!(written.body_mut().read_to_string().unwrap(), "1Q2/4/4/4\n");
}

#[test]
fn a_race_has_the_records_of_compare() {
    let server = Server::start("");
    let mut raced =
        server.lines("compare", json!({ "algorithms": ["wirth", "swap"], "sizes": [3, 4], "seconds": 10, "seed": 5 }));
    assert_eq!(raced.pop(), Some(json!({ "runs": 4 })));
    let mut expected = json_lines("compare wirth swap --sizes 3..4 --seed 5 --runs 1 --json");
    raced.iter_mut().chain(&mut expected).for_each(|record| record["seconds"] = Value::Null);
    assert_eq!(raced, expected);

    let large = server.lines("compare", json!({ "algorithms": ["safe-blind"], "sizes": [1000], "seconds": 1 }));
    assert_eq!(large[0]["status"], "refused");
}
