//! The page's engine, with no server and no real clock.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use queens::page::{Caller, Refusal, answer};
use queens::{Algorithm, Control};
use serde_json::{Value, json};

/// Its clock moves on by one tick each time that it is read.
#[derive(Default)]
struct Ticking {
    tick: Duration,
    readings: AtomicU32,
    heard: Mutex<Vec<Value>>,
}

impl Ticking {
    fn by(tick: Duration) -> Self {
        Self { tick, ..Self::default() }
    }

    fn ask(&self, route: &str, request: Value, control: Control<'_>) -> Result<Value, Refusal> {
        let answer = answer(route, request.to_string().as_bytes(), control, self)?;
        assert_eq!((answer.media_type, answer.left_out), ("application/json", None));
        Ok(serde_json::from_slice(&answer.body).unwrap())
    }
}

impl Caller for Ticking {
    fn now(&self) -> Duration {
        self.tick * self.readings.fetch_add(1, Ordering::Relaxed)
    }

    fn before_race(&self) {
        self.heard.lock().unwrap().push(json!("a race"));
    }

    fn send(&self, line: Vec<u8>) {
        self.heard.lock().unwrap().push(serde_json::from_slice(&line).unwrap());
    }
}

/// While time stands still.
fn ask(route: &str, request: Value) -> Value {
    Ticking::default().ask(route, request, Control::new()).unwrap()
}

#[test]
fn a_refusal_says_whose_fault_it_is() {
    let refusal = |route, body: &str| answer(route, body.as_bytes(), Control::new(), &Duration::default).unwrap_err();
    assert!(matches!(refusal("count", "{"), Refusal::Malformed(cause) if cause.contains("not JSON")));
    assert!(matches!(refusal("count", r#"{"board":{"n":65}}"#), Refusal::Malformed(_)));
    assert!(matches!(refusal("puzzle", r#"{"n":3,"difficulty":"easy"}"#), Refusal::Unmet(_)));
    assert!(refusal("cuont", "{}").to_string().starts_with("no route is called \"cuont\"; there are about, steps"));
}

#[test]
fn a_file_comes_with_its_type_and_with_what_it_leaves_out() {
    let request = json!({ "board": { "n": 4, "queens": [[1, 2]], "blocked": [[4, 1]] }, "format": "fen" });
    let file = answer("write", request.to_string().as_bytes(), Control::new(), &Duration::default).unwrap();
    assert_eq!((file.media_type, &file.body[..]), ("text/plain; charset=utf-8", &b"1Q2/4/4/4\n"[..]));
    assert_eq!(file.left_out.as_deref(), Some("blocked squares"));
}

#[test]
fn counts_give_up_by_the_callers_clock() {
    let in_a_hurry = |route, n| {
        Ticking::by(Duration::from_millis(100)).ask(route, json!({ "board": { "n": n } }), Control::new()).unwrap()
    };
    let checked = in_a_hurry("check", 24);
    assert_eq!((&checked["verdict"], &checked["exact"]), (&json!("completable"), &json!(false)));
    assert_eq!(in_a_hurry("remaining", 24)["squares"][0], json!({ "square": [1, 1], "solutions": null }));

    let patient = ask("check", json!({ "board": { "n": 14 } }));
    assert_eq!(patient, json!({ "verdict": "completable", "solutions": "365596", "exact": true }));
}

#[test]
fn a_race_is_timed_by_the_callers_clock() {
    let caller = Ticking::by(Duration::from_secs(1));
    let race = json!({ "algorithms": ["naive-blind"], "sizes": [1, 30], "seconds": 10 });
    assert_eq!(caller.ask("compare", race, Control::new()), Ok(json!({ "runs": 2 })));
    let [first, short, long] = caller.heard.into_inner().unwrap().try_into().unwrap();
    assert_eq!(first, "a race");
    assert_eq!((&short["status"], &short["seconds"]), (&json!("solved"), &json!(1.0)));
    assert_eq!((&long["status"], &long["seconds"]), (&json!("did-not-finish"), &json!(11.0)));
}

#[test]
fn a_run_too_short_for_the_clock_is_repeated() {
    /// It moves by a millisecond at every seventh reading.
    struct Coarse(Ticking);
    impl Caller for Coarse {
        fn now(&self) -> Duration {
            self.tick() * (self.0.readings.fetch_add(1, Ordering::Relaxed) / 7)
        }

        fn tick(&self) -> Duration {
            Duration::from_millis(1)
        }

        fn send(&self, line: Vec<u8>) {
            self.0.send(line);
        }
    }
    let (caller, race) = (Coarse(Ticking::default()), br#"{"algorithms":["wirth"],"sizes":[1],"seconds":1}"#);
    answer("compare", race, Control::new(), &caller).unwrap();
    let readings = 7000.0 * caller.0.heard.into_inner().unwrap()[0]["seconds"].as_f64().unwrap();
    assert!((0.85..1.15).contains(&readings), "{readings}");
}

#[test]
fn stopped_work_gives_what_is_known_or_is_refused() {
    let stopped = |route, request| Ticking::default().ask(route, request, Control::new().stop_when(&|| true));
    let (board, run) = (json!({ "n": 24 }), json!({ "algorithm": "wirth", "board": { "n": 24 } }));
    assert_eq!(stopped("count", json!({ "board": board })), Ok(json!({ "solutions": null })));
    assert_eq!(stopped("survey", json!({ "run": run, "limit": 1_000_000 })).unwrap()["ended"], false);
    for (route, request) in [
        ("steps", json!({ "run": run, "from": 1_000_000, "count": 1 })),
        ("find", json!({ "run": run, "what": "backtrack", "step": 1_000_000, "backwards": true })),
        ("solutions", json!({ "board": board, "from": 1_000_000_000, "count": 1 })),
        ("compare", json!({ "algorithms": ["wirth"], "sizes": [40], "seconds": 10 })),
    ] {
        assert_eq!(stopped(route, request), Err(Refusal::Stopped), "{route}");
    }
}

#[test]
fn the_control_hears_progress_and_no_forecast() {
    let shares = Mutex::new(Vec::new());
    let (progress, stop) = (|share| shares.lock().unwrap().push(share), || shares.lock().unwrap().len() > 2);
    let control = Control::new().on_progress(&progress).stop_when(&stop);
    let request = json!({ "run": { "algorithm": "wirth", "board": { "n": 24 } }, "limit": 100_000 });
    Ticking::default().ask("survey", request, control).unwrap();
    assert!(shares.lock().unwrap().is_sorted_by(|earlier, later| 0.0 < *earlier && earlier < later));
    assert_eq!(shares.lock().unwrap().len(), 3);

    // A forecast would come before the count's own progress.
    shares.lock().unwrap().clear();
    let control = control.on_forecast(&|_| panic!("a forecast reads the system's clock"));
    Ticking::default().ask("count", json!({ "board": { "n": 22 } }), control).unwrap();
}

/// The state takes restored squares off the end of its list, without looking at them.
#[test]
fn the_struck_squares_are_those_pruned_and_not_restored() {
    let squares = |list: &Value| list.as_array().unwrap().iter().map(Value::to_string).collect::<BTreeSet<_>>();
    let mut restores = 0;
    for algorithm in Algorithm::all() {
        let run = json!({ "algorithm": algorithm.name(), "board": { "n": 7 }, "all": true });
        let mut struck = BTreeSet::new();
        for step in ask("steps", json!({ "run": run, "from": 1, "count": 300 }))["steps"].as_array().unwrap() {
            if step["event"] == "prune" {
                struck.extend(squares(&step["squares"]));
            } else if step["event"] == "restore" {
                struck = &struck - &squares(&step["squares"]);
                let after = json!({ "run": run, "from": step["step"].as_u64().unwrap() + 1, "count": 1 });
                assert_eq!(squares(&ask("steps", after)["state"]["struck"]), struck, "{algorithm}: {step}");
                restores += 1;
            }
        }
    }
    assert!(restores > 0);
}

#[test]
fn the_running_call_is_on_the_stack_whether_or_not_calls_are_steps() {
    for (calls, after_the_third_test) in [(false, 5), (true, 7)] {
        let run = json!({ "algorithm": "wirth", "board": { "n": 4 }, "calls": calls });
        let state = &ask("steps", json!({ "run": run, "from": after_the_third_test, "count": 1 }))["state"];
        assert_eq!(state["counters"]["tests"], 3);
        assert_eq!(state["calls"], json!([{ "call": "try(1)", "queen": [1, 1] }, { "call": "try(2)", "queen": null }]));
    }
}

#[test]
fn a_board_too_large_to_count_is_listed_as_by_the_command() {
    for (size, is_in_order) in [(33, true), (40, false), (64, false)] {
        let page = ask("solutions", json!({ "board": { "n": size }, "from": 3, "count": 2 }));
        let mut listed = Vec::new();
        let keep = |solution: &queens::Solution| {
            listed.push(solution.queens().map(|queen| queen.column.0 + 1).collect::<Vec<_>>());
            if listed.len() < 4 { std::ops::ControlFlow::Continue(()) } else { std::ops::ControlFlow::Break(()) }
        };
        queens::List::new(&queens::Board::new(size)).promptly(true).run(keep).unwrap();
        assert_eq!((&page["solutions"][1]["columns"], &page["in_order"]), (&json!(listed[3]), &json!(is_in_order)));
    }
}

#[test]
fn a_patch_holds_only_what_changes() {
    let window = ask("steps", json!({ "run": { "algorithm": "wirth", "board": { "n": 8 } }, "from": 4, "count": 1 }));
    assert_eq!(window["patches"], json!([{ "counters": { "tests": 3 } }]));

    for algorithm in Algorithm::all() {
        let run = json!({ "algorithm": algorithm.name(), "board": { "n": 32 }, "all": true });
        let window = ask("steps", json!({ "run": run, "from": 20_000, "count": 500 }));
        let [steps, patches] = ["steps", "patches"].map(|field| window[field].to_string().len());
        assert!(patches <= 2 * steps, "{algorithm}: {patches} bytes of patches for {steps} of steps");
    }
}

#[test]
fn a_figure_covers_the_steps_asked_for() {
    let run = json!({ "algorithm": "wirth", "board": { "n": 8 } });
    let figure = |request: Value| answer("figure", request.to_string().as_bytes(), Control::new(), &Ticking::default());
    let about = ask("about", json!({}));
    let kinds = about["figures"].as_array().unwrap();
    // A tree starts at step 1, and the fourth queen is placed at step 12.
    let expected = [
        ("image/svg+xml", "placements: 4,"),
        ("text/vnd.graphviz", "placements: 4,"),
        ("image/svg+xml", ">Step 11<"),
        ("image/gif", "GIF89a"),
    ];
    assert_eq!(kinds.len(), expected.len());
    for (kind, (media_type, part)) in kinds.iter().zip(expected) {
        let file = figure(json!({ "run": run, "kind": kind["name"], "from": 11, "to": 12 })).unwrap();
        let text = String::from_utf8_lossy(&file.body);
        assert!(file.media_type == media_type && text.contains(part), "{kind}");
        assert_eq!(text.matches(">Step ").count(), if kind["name"] == "sheet" { 2 } else { 0 });
    }

    let most = kinds[2]["limits"]["steps"].as_u64().unwrap();
    for (request, cause) in [
        (json!({ "run": run, "kind": "sheet", "from": 5 }), &*format!("ending at step {} draws", most + 4)),
        (json!({ "run": run, "kind": "gif", "from": 5, "to": 4 }), "from must be from 1 to 4"),
        (json!({ "run": run, "kind": "film" }), "no figure is called"),
        (json!({ "run": { "algorithm": "repair", "board": { "n": 8 } }, "kind": "tree" }), "repair has no search tree"),
    ] {
        let refusal = figure(request).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
