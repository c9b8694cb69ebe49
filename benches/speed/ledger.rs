//! What a ledger costs, how even the shards are, and the same counts from Python.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{self, median, queens, report, run_count};

const SHARDS: usize = 16;

/// Wall times of two counters that take turns: each one's median, and the median of the second over the first.
fn race(size: u64, runs: usize, commands: impl Fn(&Path) -> [Command; 2]) -> Result<[f64; 3]> {
    let mut pairs = Vec::new();
    for run in 0..runs {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let (mut commands, mut pair) = (commands(&folder.path().join("ledger")), [0.0; 2]);
        for side in [run % 2, 1 - run % 2] {
            pair[side] = run_count(&mut commands[side], size)?.wall_seconds;
        }
        pairs.push(pair);
    }
    let of = |figure: fn(&[f64; 2]) -> f64| median(pairs.iter().map(figure));
    Ok([of(|pair| pair[0]), of(|pair| pair[1]), of(|pair| pair[1] / pair[0])])
}

fn with_ledger(mut command: Command, ledger: &Path) -> Command {
    command.arg("--ledger").arg(ledger);
    command
}

pub fn cost(runs: usize) -> Result<()> {
    let count = || queens("count 20 --threads 2");
    let [plain, kept, ratio] = race(20, 3 * runs, |ledger| [count(), with_ledger(count(), ledger)])?;
    let measured = format!("{plain:.2} s and {kept:.2} s: {:+.1}%", 100.0 * (ratio - 1.0));
    report("count 20, without a ledger and with one", &measured, "under 2%", ratio < 1.02);
    Ok(())
}

pub fn shards(runs: usize) -> Result<()> {
    let mut times = vec![Vec::new(); SHARDS];
    for _ in 0..runs {
        let (folder, mut merge) = (tempfile::tempdir()?, queens("merge"));
        for (shard, times) in (1..).zip(&mut times) {
            let ledger = folder.path().join(shard.to_string());
            let count = queens(&format!("count 20 --threads 1 --shard {shard}/{SHARDS}"));
            let run = measure::run(&mut with_ledger(count, &ledger))?;
            ensure!(run.output.status.success(), "shard {shard} failed: {:?}", run.output);
            times.push(run.cpu_seconds);
            merge.arg(ledger);
        }
        run_count(&mut merge, 20)?;
    }
    let times: Vec<f64> = times.into_iter().map(median).collect();
    let (slowest, mean) = (times.iter().copied().fold(0.0, f64::max), times.iter().sum::<f64>() / SHARDS as f64);
    let measured = format!("{slowest:.3} s and {mean:.3} s: {:.2} times", slowest / mean);
    report("16 shards of 20, the slowest and the mean", &measured, "at most 1.15 times", slowest <= 1.15 * mean);
    Ok(())
}

fn python(interpreter: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(interpreter);
    command.args(arguments);
    command
}

pub fn can_import(interpreter: &Path, names: &str) -> bool {
    python(interpreter, &["-c", &format!("import {names}")]).output().is_ok_and(|output| output.status.success())
}

/// Python's start and its import are in its time.
pub fn from_python(interpreter: &Path, runs: usize) -> Result<()> {
    let script = "import queenslib; print(queenslib.count(19))";
    let [native, bound, ratio] = race(19, 5 * runs, |_| [queens("count 19"), python(interpreter, &["-c", script])])?;
    let measured = format!("{native:.2} s and {bound:.2} s: {ratio:.2} times");
    report("count 19, by the command and by Python", &measured, "within 5%", ratio <= 1.05);
    Ok(())
}

/// Ray's start and its end are in its time.
pub fn on_ray(interpreter: &Path, size: u64, runs: usize) -> Result<()> {
    let ray = || python(interpreter, &["-m", "queenslib.ray", &size.to_string(), "--cpus", "2"]);
    let [native, on_ray, ratio] =
        race(size, runs, |ledger| [queens(&format!("count {size} --threads 2")), with_ledger(ray(), ledger)])?;
    let measured = format!("{native:.1} s and {on_ray:.1} s: {:.0}%", 100.0 / ratio);
    report(&format!("count {size}, on two threads and on Ray"), &measured, "at least 90%", 1.0 / ratio >= 0.9);
    Ok(())
}
