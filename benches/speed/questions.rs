//! The questions that take many counts, in wall time on every core.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::measure::{self, known_count, median, queens, report};

pub fn run(runs: usize) -> Result<()> {
    let (seconds, heat) = timed("count 16 --heat", runs)?;
    let rows = heat.lines().map(|row| row.split_whitespace().map(str::parse::<u64>).sum::<Result<u64, _>>());
    ensure!(rows.collect::<Result<Vec<_>, _>>()? == [known_count(16)?.parse::<u64>()?; 16], "the heat map is wrong");
    report("the heat map of 16", &format!("{seconds:.2} s"), "under 2 s", seconds < 2.0);

    // They are off centre, so that no two are mirror images, which take the same time.
    let (total, mut times) = (known_count(18)?.parse::<u64>()?, Vec::new());
    for rank in (1..=13).map(|step| total / 13 * step - total / 50).chain([total / 2]) {
        let (seconds, solution) = timed(&format!("solve 18 --nth {rank} --format columns"), runs)?;
        let checked = measure::run(queens("check --rank").arg(solution.trim()))?.output.stdout;
        ensure!(String::from_utf8(checked)?.contains(&format!("rank {rank}\n")), "solution {rank} has another rank");
        times.push(seconds);
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    let measured = format!("{:.2} s, and at most {slowest:.2} s", median(times));
    report("the k-th solution of 18, for 14 values", &measured, "under 5 s", slowest < 5.0);

    let (seconds, sample) = timed("list 16 --sample 10000 --seed 1 --format columns", runs)?;
    // About three pairs should be alike.
    ensure!(
        sample.lines().count() == 10_000 && sample.lines().collect::<BTreeSet<_>>().len() > 9980,
        "the sample is wrong"
    );
    report("10,000 uniform samples of 16", &format!("{seconds:.2} s"), "under 10 s", seconds < 10.0);
    Ok(())
}

/// The median seconds, and what the command prints.
fn timed(arguments: &str, runs: usize) -> Result<(f64, String)> {
    let runs = (0..runs).map(|_| measure::run(&mut queens(arguments))).collect::<Result<Vec<_>>>()?;
    ensure!(runs.iter().all(|run| run.output.status.success()), "{arguments} failed: {:?}", runs[0].output);
    Ok((median(runs.iter().map(|run| run.wall_seconds)), String::from_utf8(runs[0].output.stdout.clone())?))
}
