//! The page's counts in parts, and its limits.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use queens::Control;
use queens::page::{Refusal, answer, answer_within_limits};
use serde_json::{Value, json};

fn count(request: Value) -> Result<u128, Refusal> {
    let answer = answer("count", request.to_string().as_bytes(), Control::new(), &Duration::default)?;
    Ok(serde_json::from_slice::<Value>(&answer.body).unwrap()["solutions"].as_str().unwrap().parse().unwrap())
}

fn parts(board: &Value, parts: u32) -> Vec<u128> {
    (1..=parts).map(|part| count(json!({ "board": board, "part": [part, parts] })).unwrap()).collect()
}

#[test]
fn the_parts_add_up_and_their_total_gives_the_distinct_solutions() {
    let constrained = [
        json!({ "n": 13, "queens": [[7, 7]] }),
        json!({ "n": 14, "blocked": [[1, 2], [14, 13]] }),
        json!({ "n": 12, "diagonals": { "sum": [13], "difference": [0] } }),
        json!({ "n": 8, "queens": [[5, 2], [4, 4]] }),
        json!({ "n": 8, "queens": [[1, 1], [2, 2]] }),
        json!({ "n": 4, "queens": [[1, 2], [2, 4], [3, 1], [4, 3]] }),
    ];
    for board in (1..=13).map(|n| json!({ "n": n })).chain(constrained) {
        let total = count(json!({ "board": board })).unwrap();
        for number in [1, 3, 16] {
            assert_eq!(parts(&board, number).iter().sum::<u128>(), total, "{board} in {number}");
        }
        let distinct = count(json!({ "board": board, "unique": true, "total": total.to_string() }));
        assert_eq!(distinct, count(json!({ "board": board, "unique": true })), "{board}");
    }
}

#[test]
fn every_part_has_a_share_of_the_work() {
    for board in [json!({ "n": 14 }), json!({ "n": 14, "blocked": [[1, 2]] })] {
        assert!(!parts(&board, 4).contains(&0), "{board}");
    }
}

#[test]
fn a_wrong_part_or_total_is_refused() {
    for (mut request, cause) in [
        (json!({ "part": [0, 2] }), "the part must be from 1 to 2"),
        (json!({ "part": [3, 2] }), "the part must be from 1 to 2"),
        (json!({ "part": [1, 0] }), "the number of parts must be"),
        (json!({ "part": [1, 2], "unique": true }), "send unique with the parts' total"),
        (json!({ "total": "92" }), "send unique with the parts' total"),
        (json!({ "total": "93", "unique": true }), "is not the number"),
        (json!({ "total": "many", "unique": true }), "is not the number"),
        (json!({ "total": u128::MAX.to_string(), "unique": true }), "is not the number"),
    ] {
        request["board"] = json!({ "n": 8 });
        assert!(count(request.clone()).unwrap_err().to_string().contains(cause), "{request}");
    }
}

#[test]
fn the_limits_go_by_the_callers_clock() {
    // Each reading takes a second.
    let limited = |route, request: Value| {
        let seconds = AtomicU64::new(0);
        let clock = || Duration::from_secs(seconds.fetch_add(1, Ordering::Relaxed));
        let answer = answer_within_limits(route, request.to_string().as_bytes(), Control::new(), &clock);
        (answer.map(|answer| answer.body).map_err(|refusal| refusal.to_string()), seconds.into_inner())
    };
    let (part, seconds) = limited("count", json!({ "board": { "n": 22 }, "part": [1, 2] }));
    assert_eq!(part.unwrap(), b"{\"solutions\":null}\n");
    assert!((20..30).contains(&seconds), "{seconds}");

    let (far, _) = limited("solutions", json!({ "board": { "n": 24 }, "from": 1_u64 << 40, "count": 1 }));
    assert!(far.unwrap_err().contains("longer than the 20 s"));

    let (race, seconds) =
        limited("compare", json!({ "algorithms": ["wirth", "stack"], "sizes": vec![40; 64], "seconds": 10 }));
    assert_eq!(race.unwrap_err(), "a race is stopped after 10 minutes");
    assert!((600..620).contains(&seconds), "{seconds}");

    assert_eq!(limited("read", json!({ "text": " ".repeat(256 << 10) })).0.unwrap_err(), "the body is over 256 KiB");
}
