//! Huge boards, and how far the hardest family can be taken.

use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::measure::{self, median, queens, report};

fn succeed(command: &mut Command) -> Result<()> {
    let run = measure::run(command)?;
    ensure!(run.output.status.success(), "{command:?} failed: {:?}", run.output);
    Ok(())
}

pub fn huge(runs: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [puzzle, answer] = ["puzzle", "answer"].map(|name| folder.path().join(name));
    let solved = |board: &str, runs| {
        let solve = || {
            let _ = std::fs::remove_file(&answer);
            measure::run_with_peak(queens("solve --seed 2 --output").arg(&answer).arg(board))
        };
        let measured = (0..runs).map(|_| solve()).collect::<Result<Vec<_>>>()?;
        succeed(queens("check").arg(&answer).args(["--against", board]))?;
        let mib = measured.iter().map(|(_, mib)| *mib).fold(0.0, f64::max);
        anyhow::Ok((median(measured.iter().map(|(run, _)| run.wall_seconds)), mib))
    };
    let (seconds, mib) = solved("10000000", runs)?;
    report(
        "a random solution of 10^7",
        &format!("{seconds:.2} s, {mib:.0} MiB"),
        "under 1.5 s and 150 MiB",
        seconds < 1.5 && mib < 150.0,
    );
    let large = solved("100000000", runs)?;
    let (slower, larger) = (large.0 / seconds, large.1 / mib);
    let measured = format!("{:.1} s, {:.0} MiB: {slower:.1} and {larger:.1} times", large.0, large.1);
    report("a random solution of 10^8", &measured, "within 15 times that", slower.max(larger) <= 15.0);

    let loose = [1_000_000, 9_000_000, 9_990_000].map(|fixed| (10_000_000, fixed, 4.0));
    let tight = [20, 50, 100, 200].map(|free| (1_000_000, 1_000_000 - free, 5.0));
    for (size, fixed, target) in loose.into_iter().chain(tight) {
        succeed(queens(&format!("generate {size} --fixed {fixed} --solvable --seed 1 --output")).arg(&puzzle))?;
        let (seconds, _) = solved(&puzzle.to_string_lossy(), runs)?;
        report(
            &format!("n = {size}, with {fixed} fixed"),
            &format!("{seconds:.2} s"),
            &format!("under {target} s"),
            seconds < target,
        );
    }
    Ok(())
}

/// Work that must not take far longer than the same on a slightly smaller board.
pub fn cliffs(runs: usize) -> Result<()> {
    let time = |name: &str, command: &mut Command, status: i32| {
        let runs = (0..runs).map(|_| measure::run(command)).collect::<Result<Vec<_>>>()?;
        ensure!(runs.iter().all(|run| run.output.status.code() == Some(status)), "{command:?}: {:?}", runs[0].output);
        let seconds = median(runs.iter().map(|run| run.wall_seconds));
        report(name, &format!("{seconds:.2} s"), "under 2 s", seconds < 2.0);
        Ok(())
    };
    for size in [32, 40, 64, 128] {
        time(&format!("list {size} --limit 1"), &mut queens(&format!("list {size} --limit 1 --time-limit 20")), 0)?;
    }
    let puzzle = tempfile::NamedTempFile::new()?;
    for size in [202, 246, 1000] {
        let (dark, side) = (Vec::from_iter((2..=2 * size).step_by(2)), size / 2 + 1);
        let corner = Vec::from_iter((1..=side).flat_map(|row| (1..=side).map(move |column| [row, column])));
        for (name, board) in [
            ("every dark diagonal excluded".to_owned(), json!({"n": size, "diagonals": {"sum": dark}})),
            (format!("a corner of {side} x {side} blocked"), json!({"n": size, "blocked": corner})),
        ] {
            std::fs::write(&puzzle, board.to_string())?;
            time(&format!("n = {size}, with {name}"), queens("solve --time-limit 20").arg(puzzle.path()), 1)?;
        }
    }
    Ok(())
}

/// Sizes go up by two, until the median instance, or a third of them, takes over a minute.
pub fn frontier() -> Result<()> {
    const INSTANCES: u64 = 9;
    const LIMIT_SECONDS: f64 = 60.0;
    let puzzle = tempfile::NamedTempFile::new()?;
    for size in (22u64..).step_by(2) {
        // The published half-solvable points, 8, 12, 16 and 19 at n = 12 to 21, rise by about 7 in 6.
        let diagonals = 19 + (7 * (size - 21) + 3) / 6;
        let (mut times, mut counts) = (Vec::new(), [0; 4]);
        for seed in 1..=INSTANCES {
            succeed(
                queens(&format!("generate {size} --excluded {diagonals} --seed {seed} --output")).arg(puzzle.path()),
            )?;
            let run =
                measure::run(queens(&format!("solve --threads 1 --time-limit {LIMIT_SECONDS}")).arg(puzzle.path()))?;
            let status = run.output.status.code().filter(|status| matches!(status, 0 | 1 | 3));
            ensure!(status.is_some(), "solve failed: {:?}", run.output);
            counts[status.unwrap_or(0) as usize] += 1;
            times.push(run.wall_seconds.min(LIMIT_SECONDS));
        }
        let (most, middle) = (times.iter().copied().fold(0.0, f64::max), median(times));
        let [solved, none, _, stopped] = counts;
        println!(
            "n = {size}, d = {diagonals}: median {middle:.3} s, most {most:.2} s; {solved} solved, {none} none, {stopped} stopped"
        );
        if 3 * stopped >= INSTANCES {
            return Ok(());
        }
    }
    Ok(())
}
