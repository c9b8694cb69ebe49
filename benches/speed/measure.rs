//! Runs a program, and measures it.

use std::process::{Command, Output};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub struct Run {
    pub wall_seconds: f64,
    /// User and system time. Wall time, where the system can't tell.
    pub cpu_seconds: f64,
    pub output: Output,
}

pub fn queens(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(arguments.split_whitespace());
    command
}

pub fn run(command: &mut Command) -> Result<Run> {
    let (before, start) = (children_so_far(), Instant::now());
    let output = command.output().with_context(|| format!("can't run {command:?}"))?;
    let wall_seconds = start.elapsed().as_secs_f64();
    let cpu_seconds = before.zip(children_so_far()).map_or(wall_seconds, |(a, b)| b.cpu_seconds - a.cpu_seconds);
    Ok(Run { wall_seconds, cpu_seconds, output })
}

/// Also gives this run's own peak memory in MiB, by way of GNU time.
pub fn run_with_peak(command: &mut Command) -> Result<(Run, f64)> {
    let mut timed = Command::new("time");
    let run = run(timed.args(["--format", "%M"]).arg(command.get_program()).args(command.get_args()))?;
    let kib = String::from_utf8_lossy(&run.output.stderr).lines().last().and_then(|line| line.parse::<f64>().ok());
    Ok((run, kib.context("measuring memory needs GNU time on the PATH")? / 1024.0))
}

/// Runs a counter, which must print the right count for this size.
pub fn run_count(command: &mut Command, size: u64) -> Result<Run> {
    let expected = known_count(size)?;
    let run = run(command)?;
    let printed = String::from_utf8_lossy(&run.output.stdout).replace([',', '\''], "");
    ensure!(
        run.output.status.success() && printed.split(|c: char| !c.is_ascii_digit()).any(|number| number == expected),
        "{command:?} did not print {expected}: {:?}",
        run.output
    );
    Ok(run)
}

pub fn known_count(size: u64) -> Result<&'static str> {
    let mut rows = include_str!("../../tests/data/known-counts.csv").lines();
    let row = rows.find_map(|row| row.strip_prefix(&format!("{size},"))?.split(',').next());
    row.with_context(|| format!("no count is known for n = {size}, so the answers can't be checked"))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

pub fn report(work: &str, measured: &str, target: &str, is_met: bool) {
    println!("{work:<44} {measured:<40} {target}: {}", if is_met { "met" } else { "MISSED" });
}

pub struct Usage {
    cpu_seconds: f64,
    /// Of the largest child.
    pub peak_mib: f64,
}

#[cfg(unix)]
pub fn children_so_far() -> Option<Usage> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let units_per_mib = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    Some(Usage {
        cpu_seconds: (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6,
        peak_mib: usage.max_rss() as f64 / f64::from(units_per_mib),
    })
}

#[cfg(not(unix))]
pub fn children_so_far() -> Option<Usage> {
    None
}
