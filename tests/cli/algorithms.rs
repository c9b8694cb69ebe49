use serde_json::{Value, json};

use crate::run::{command, finish, in_folder, queens, with_input};

#[test]
fn every_algorithm_is_listed_and_takes_the_common_options() {
    let (table, records) = (queens("algorithms").stdout, queens("algorithms --json").stdout);
    assert_eq!((table.lines().count(), records.lines().count()), (29, 28));
    for record in records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let name = record["name"].as_str().unwrap();
        assert!(queens(&format!("algorithms {name}")).stdout.contains(record["pseudocode"][0].as_str().unwrap()));
        let report = queens(&format!("solve 4 --algorithm {name} --seed 1 --threads 2 --time-limit 1m --json")).json();
        assert_eq!(
            (&report["status"], &report["seed"], &report["algorithm"]),
            (&json!("solved"), &json!(1), &json!(name))
        );
        assert_eq!(
            queens(&format!("solve 3 -a {name}")).status,
            if record["proves_none"] == true { 1 } else { 3 },
            "{name}"
        );
    }
}

#[test]
fn tail_first_prints_what_the_prolog_program_does() {
    queens("solve 8 --algorithm tail-first --format prolog")
        .prints("Q1 = [8, 4],\nQ2 = [7, 2],\nQ3 = [6, 7],\nQ4 = [5, 3],\nQ5 = [4, 6],\nQ6 = [3, 8],\nQ7 = [2, 5],\nQ8 = [1, 1]\n");
    queens("list 2 --queens 1 --limit 2 -a tail-first -f prolog").prints("Q1 = [1, 1]\n\nQ1 = [1, 2]\n");
    queens("solve 4 --queens 1 -f threats").prints("Q * * *\n* * - -\n* - * -\n* - - *\n");
}

#[test]
fn counters_go_to_the_report_or_to_standard_error() {
    let stats = &queens("solve 8 --algorithm wirth --json").json()["stats"];
    assert_eq!((&stats["tests"], &stats["placements"], stats.get("attempts")), (&json!(876), &json!(113), None));
    let ran = queens("list 8 --algorithm stack --stats --format columns");
    assert_eq!(ran.stdout.lines().count(), 92);
    assert!(ran.stderr.contains("tests        15720\n") && !ran.stderr.contains("attempts"), "{}", ran.stderr);
}

#[test]
fn a_search_that_is_stopped_or_stuck_still_reports_its_counters() {
    let ran = queens("solve 40 --algorithm wirth --time-limit 200ms --json");
    assert_eq!((ran.status, &ran.json()["status"]), (3, &json!("gave-up")));
    assert!(ran.json()["stats"]["tests"].as_u64().unwrap() > 0);
    queens("solve 40 --algorithm wirth --time-limit 200ms --stats").fails(3, "placements");
    queens("solve 100 --algorithm hill-climbing --restarts 0 --seed 1")
        .fails(3, "does not prove that there is no solution");
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let drawn = queens("solve 30 --algorithm min-conflicts");
    let seed = drawn.stderr.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    queens(&format!("solve 30 --algorithm min-conflicts --seed {seed}")).prints(&drawn.stdout);
    assert_ne!(queens("solve 30 --seed 1").stdout, queens("solve 30 --seed 2").stdout);
}

#[test]
fn solve_completes_a_board_or_proves_that_nothing_can() {
    assert!(queens("list 8 --place b4,d5").stdout.contains(&queens("solve 8 --place b4,d5").stdout));
    queens("solve 4 --place a1").fails(1, "no solution");
    queens("solve 8 --place a1,h8").fails(1, "attack each other");
}

#[test]
fn interactive_goes_on_as_prolog_does() {
    for (keys, boards) in
        [("", 1), ("\n", 1), (".;", 1), (";;.", 3), ("; \n\n", 3), (";\r\n;\r\n\r\n;", 3), ("?;", 2), (";;;;;", 4)]
    {
        let ran = with_input("list 6 --interactive --format columns", keys);
        assert_eq!((ran.status, ran.stdout.lines().count()), (0, boards), "{keys:?}");
        assert_eq!(ran.stderr.contains("no more solutions"), boards == 4);
    }
}

#[test]
fn ask_output_takes_a_name_or_the_screen() {
    let folder = tempfile::tempdir().unwrap();
    let ask = |answer| {
        let mut command = command("list 4 --ask-output");
        command.current_dir(folder.path());
        finish(command, answer)
    };
    let ran = ask("my boards.json\r\n");
    assert!(ran.status == 0 && ran.stdout.is_empty() && ran.stderr.contains("which file?"));
    assert_eq!(std::fs::read_to_string(folder.path().join("my boards.json")).unwrap(), queens("list 4 -f json").stdout);
    assert_eq!(ask("\n").stdout, queens("list 4").stdout);
    ask("").fails(2, "no answer");
    ask("missing/file\n").fails(2, "can't write");
}

const GIVING_UP: &str = "The search gives up. That does not prove that there is no solution.";

#[test]
fn a_local_search_starts_from_a_board_in_any_notation() {
    let ran = queens("trace 8 --start '5 6 7 4 5 6 7 6' --by column --seed 1 --limit 11");
    assert!(ran.stdout.starts_with("   1  Start hill-climbing") && ran.stdout.contains("has 17 attacking pairs"));
    assert!(ran.stdout.ends_with("\n      18 14  Q 15 15 14  Q 16\n      14 14 13 17 12 14 12 18\n"), "{}", ran.stdout);
    let grid = queens("convert '5 6 7 4 5 6 7 6' --by column").stdout;
    assert_eq!(with_input("trace 8 --start - --seed 1 --limit 11", &grid).stdout, ran.stdout);
    queens("solve 4 --start a4,b4,c1,d3 --restarts 0 --seed 1 -f columns").prints("2 4 1 3\n");

    queens("solve 8 --start '5 6 7 4 5 6 7 6'").fails(2, "add --by column");
    queens("trace 4 --start a4,b4,c1,d3 -a wirth").fails(2, "wirth can't start from a given board");
    queens("solve 4 4 --start a4,b4,c1,d3").fails(2, "one board");
    queens("solve 3 --start '2 4 1 3'").fails(2, "--start");
    queens("trace 65 -a beam --successors").fails(2, "up to size 64");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("start.txt"), &grid).unwrap();
    for command in ["solve", "trace"] {
        assert_eq!(in_folder(folder.path(), &format!("{command} 8 --start start.txt -o start.txt")).status, 2);
        assert_eq!(std::fs::read_to_string(folder.path().join("start.txt")).unwrap(), grid);
    }
}

#[test]
fn a_trace_is_sentences_or_json_lines() {
    let ran = queens("trace 4 --json --limit 4");
    let expected = r#"{"step":4,"event":"reject","square":[2,2],"by":[1,1],"reason":"diagonal","line":3}"#;
    assert_eq!((ran.status, ran.stdout.lines().last(), &*ran.stderr), (0, Some(expected), ""));
    assert_eq!(queens("trace 4 --format json --limit 4").stdout, ran.stdout);
    assert_eq!(queens("trace 5 --all").stdout.matches("Solution ").count(), 10);
    for (arguments, status, last) in
        [("3", 1, "there is no solution."), ("3 -a swap", 3, GIVING_UP), ("30 --all --time-limit 20ms", 3, GIVING_UP)]
    {
        let ran = queens(&format!("trace {arguments}"));
        assert!(ran.status == status && ran.stdout.trim_end().ends_with(last), "{arguments}");
    }
}
