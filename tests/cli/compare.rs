use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::run::{command, in_folder, queens};

/// A table's cells, split at two spaces.
fn cells(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()).collect()
}

#[test]
fn a_table_has_a_row_for_each_algorithm_and_size() {
    let ran = queens("compare wirth bitmask --all --sizes 7..8");
    let rows = cells(&ran.stdout);
    assert_eq!(rows[0], ["algorithm", "n", "result", "seconds", "tests", "placements", "backtracks"]);
    assert_eq!([&rows[3][..3], &rows[3][4..]].concat(), ["wirth", "8", "92 solutions", "15720", "2056", "2056"]);
    assert_eq!((rows.len(), rows[4][0], rows[4][4]), (5, "bitmask", "-"));
}

#[test]
fn a_run_past_the_limit_is_a_cell_and_not_a_failure() {
    let ran = queens("compare generate-and-test wirth --sizes 8 --queens 7..8 --time-limit 300ms --format markdown");
    let rows: Vec<Vec<&str>> = ran.stdout.lines().map(|line| line.split('|').map(str::trim).collect()).collect();
    assert_eq!((ran.status, rows[1][2]), (0, "--:"));
    assert_eq!(
        rows[2..].iter().map(|row| row[4]).collect::<Vec<_>>(),
        ["did not finish", "refused", "did not finish", "solved"]
    );
    assert!(ran.stderr.contains("wirth puts a queen in every row"));
}

#[test]
fn runs_give_medians_means_and_success_rates_of_the_records() {
    let arguments = "compare hill-climbing --restarts 0 --sizes 8 --runs 60 --seed 1";
    let records: Vec<Value> =
        queens(&format!("{arguments} --json")).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let solved = records.iter().filter(|record| record["status"] == "solved");
    let mut steps: Vec<u64> = solved.map(|record| record["steps"].as_u64().unwrap()).collect();
    steps.sort_unstable();
    assert!(records.len() == 60 && (1..60).contains(&steps.len()));
    assert_eq!((&records[59]["seed"], records[0].get("tests")), (&json!(60), None));

    let table = queens(arguments).stdout;
    let row = &cells(&table)[1];
    assert_eq!([row[2], row[6]], [format!("{}/60 solved", steps.len()), steps[(steps.len() - 1) / 2].to_string()]);
    let mean = steps.iter().sum::<u64>() as f64 / steps.len() as f64;
    assert_eq!([cells(&table)[0][10], row[10]], ["mean steps", &format!("{mean:.1}")]);
}

#[test]
fn sizes_can_be_a_list() {
    let table = queens("compare swap --sizes '32,8, 10..11' --seed 1").stdout;
    assert_eq!(cells(&table)[1..].iter().map(|row| row[1]).collect::<Vec<_>>(), ["32", "8", "10", "11"]);
    queens("compare swap --sizes 8,10,000").fails(2, "a comma separates two sizes");
    queens("compare swap --sizes 4..9,8").fails(2, "8 is given twice");
    queens("compare swap --sizes 8,").fails(2, "whole number");
}

#[test]
fn csv_has_a_row_for_each_run() {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), "compare wirth --sizes 8 --all --runs 2 --quiet --output race.csv").prints("");
    let csv = std::fs::read_to_string(folder.path().join("race.csv")).unwrap();
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        rows[0],
        "algorithm,n,queens,seed,status,solutions,tests,placements,backtracks,attempts,local_optima,steps,seconds"
    );
    assert!(rows.len() == 3 && rows[2].starts_with("wirth,8,8,,solved,92,15720,2056,2056,,,,0."), "{csv}");
}

#[test]
fn with_no_sizes_it_finds_the_largest_for_the_numbered_eight() {
    let ran = queens("compare --time-limit 20ms");
    assert!(ran.stderr.contains("this will take about") && ran.stderr.contains("the seed is"));
    let rows = cells(&ran.stdout);
    assert_eq!(rows[0], ["algorithm", "largest n", "result", "seconds", "attempts", "local optima", "steps"]);
    let names: Vec<_> = queens::Algorithm::all()
        .filter(|algorithm| algorithm.number().is_some())
        .map(|algorithm| algorithm.name())
        .collect();
    assert_eq!(rows[1..].iter().map(|row| row[0]).collect::<Vec<_>>(), names);
}

#[test]
fn the_plot_has_a_log_scale_and_a_legend() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, has) in [
        (
            "wirth generate-and-test --sizes 4..8 --time-limit 50ms",
            &["wirth", "generate-and-test", "did not finish", "10 ms", "1 ms"][..],
        ),
        ("tail-first --sizes 4..5 --queens 2..3", &["tail-first, n = 5", "queens"]),
        ("swap --sizes 3", &["board size n"]),
    ] {
        assert_eq!(in_folder(folder.path(), &format!("compare {arguments} --plot p.svg")).status, 0);
        let svg = std::fs::read_to_string(folder.path().join("p.svg")).unwrap();
        assert!(svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"));
        assert!(has.iter().all(|text| svg.lines().any(|line| line == *text)), "{svg}");
    }
}

/// The second run would take centuries, so the first row can be read only if it is not held back.
#[test]
fn rows_appear_as_results_arrive() {
    let mut command = command("compare swap generate-and-test --sizes 12 --time-limit 1000h --quiet");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(row.unwrap().unwrap().starts_with("swap"));
}
