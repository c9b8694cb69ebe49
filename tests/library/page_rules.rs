//! The page's engine, under rules other than the plain ones.

use std::time::Duration;

use queens::Control;
use queens::page::{Refusal, answer};
use serde_json::{Value, json};

const REGIONS: [&str; 4] = ["AABB", "ACCB", "DCCB", "DDDB"];

fn try_to_ask(route: &str, request: Value) -> Result<Value, Refusal> {
    let answer = answer(route, request.to_string().as_bytes(), Control::new(), &Duration::default)?;
    Ok(serde_json::from_slice(&answer.body).unwrap())
}

fn ask(route: &str, request: Value) -> Value {
    try_to_ask(route, request).unwrap()
}

fn number(count: &Value) -> usize {
    count.as_str().unwrap().parse().unwrap()
}

#[test]
fn every_count_and_list_follows_the_rules() {
    let stripes = ["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"];
    // The last is Hertzsprung's problem: permutations with no neighbours next to each other.
    for (board, known) in [
        (json!({ "n": 7, "torus": true }), 28),
        (json!({ "n": 10, "superqueens": true }), 4),
        (json!({ "n": 5, "regions": stripes }), 14),
    ] {
        let size = board["n"].as_u64().unwrap() as usize;
        assert_eq!(number(&ask("count", json!({ "board": board }))["solutions"]), known);
        assert_eq!(number(&ask("check", json!({ "board": board }))["solutions"]), known);
        let part = |part| number(&ask("count", json!({ "board": board, "part": [part, 2] }))["solutions"]);
        assert_eq!(part(1) + part(2), known);

        let squares = ask("remaining", json!({ "board": board }))["squares"].take();
        let through: usize = squares.as_array().unwrap().iter().map(|square| number(&square["solutions"])).sum();
        assert_eq!(through, known * size);

        let listed = ask("solutions", json!({ "board": board, "from": 2, "count": 100 }))["solutions"].take();
        assert_eq!(listed.as_array().unwrap().len(), known - 1);
        for solution in listed.as_array().unwrap() {
            let mut full = board.clone();
            full["queens"] = (1..).zip(solution["columns"].as_array().unwrap()).map(|queen| json!(queen)).collect();
            assert_eq!(ask("check", json!({ "board": full }))["verdict"], "solved");
        }
    }
}

#[test]
fn a_verdict_names_the_rule_or_the_theorem() {
    let touching = ask("check", json!({ "board": { "n": 4, "regions": REGIONS, "queens": [[1, 1], [2, 2]] } }));
    assert!(touching["conflicts"][0]["text"].as_str().unwrap().ends_with("touch at a corner"));
    let even = ask("check", json!({ "board": { "n": 8, "torus": true } }));
    assert!(even["reason"].as_str().unwrap().contains("Pólya"), "{even}");
}

#[test]
fn a_run_is_refused_by_the_name_of_its_rules() {
    let run = json!({ "algorithm": "wirth", "board": { "n": 5, "torus": true } });
    for (route, request) in [
        ("steps", json!({ "run": run, "from": 1, "count": 1 })),
        ("figure", json!({ "run": run, "kind": ask("about", json!({}))["figures"][0]["name"] })),
    ] {
        assert!(try_to_ask(route, request).unwrap_err().to_string().contains("the torus"));
    }
}

#[test]
fn hints_alone_solve_a_new_puzzle_under_each_rule() {
    for (rule, size) in [("regions", 7), ("torus", 7), ("superqueens", 11)] {
        let difficulty = (rule == "regions").then_some("medium");
        let clues =
            ask("puzzle", json!({ "n": size, "difficulty": difficulty, "seed": 1, rule: true }))["board"].take();
        assert!(!clues[rule].is_null());
        let (mut board, mut has_crossed) = (clues.clone(), false);
        loop {
            let hint = ask("hint", json!({ "board": board, "clues": clues }));
            let (list, added) = match hint["action"].as_str().unwrap() {
                "place" => ("queens", vec![hint["square"].clone()]),
                "cross" => ("blocked", hint["crosses"].as_array().unwrap().clone()),
                _ => break,
            };
            let known = board[list].as_array_mut().unwrap();
            assert!(!added.is_empty() && added.iter().all(|square| !known.contains(square)), "{hint}");
            assert_ne!(hint["squares"], json!([]), "{hint}");
            known.extend(added);
            has_crossed |= list == "blocked";
        }
        assert_eq!(ask("check", json!({ "board": board }))["verdict"], "solved");
        assert_eq!(has_crossed, rule == "regions");
    }
    let both = json!({ "n": 7, "difficulty": "easy", "regions": true, "torus": true });
    assert!(try_to_ask("puzzle", both).unwrap_err().to_string().contains("torus"));
}

#[cfg(feature = "web")]
#[test]
fn a_link_keeps_the_rules_and_is_read_back() {
    use queens::web::play_link;
    use queens::{Board, Regions, Rules, Square};

    let large = Regions::new((0..27).map(|row| [format!("r{row}")].into_iter().cycle().take(27))).unwrap();
    let coloured = Regions::new(["🟥🟥🟦🟦", "🟥🟩🟩🟦", "🟨🟩🟩🟦", "🟨🟨🟨🟦"].map(str::chars)).unwrap();
    for (size, rules, start) in [
        (5, Rules::Plain, "#view=play&n=5&queens=a5"),
        (5, Rules::Torus, "#view=play&n=5&rules=torus&"),
        (5, Rules::TorusSuperqueens, "#view=play&n=5&rules=torus,superqueens&"),
        (4, Rules::Regions(coloured), "#view=regions&n=4&regions=AABB,ACCB,DCCB,DDDB&"),
        (27, Rules::Regions(large), "#view=regions&n=27&regions=1.1.1."),
    ] {
        let board = Board::with_queens(size, [Square::new(0, 0)]).unwrap().with_rules(rules).unwrap();
        let link = play_link(&board).unwrap();
        assert!(link.starts_with(start), "{link}");
        assert_eq!(format!("http://127.0.0.1/{link}&auto=1&ask=hint").parse::<Board>().unwrap(), board);
    }
    for (fields, cause) in [
        ("rules=hexagons", "hexagons"),
        ("rules=regions", "regions"),
        ("rules=torus&regions=A", "don't combine"),
        ("n=5&regions=AABB,ACCB,DCCB,DDDB", "4 x 4"),
        ("painting=A_,__", "being painted"),
    ] {
        let error = format!("#view=play&{fields}").parse::<Board>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
