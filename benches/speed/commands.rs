//! The targets that need no rival, in wall time.

use std::fs;
use std::io::Write;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::measure::{self, children_so_far, known_count, median, queens, report, run_count};

pub fn threads(runs: usize) -> Result<()> {
    let seconds =
        |threads| run_count(&mut queens(&format!("count 19 --threads {threads}")), 19).map(|run| run.wall_seconds);
    let pairs = (0..3 * runs).map(|_| Ok((seconds(1)?, seconds(2)?))).collect::<Result<Vec<_>>>()?;
    let (one, two) = (median(pairs.iter().map(|pair| pair.0)), median(pairs.iter().map(|pair| pair.1)));
    let measured = format!("{one:.2} s and {two:.2} s: {:.2} times", one / two);
    report("count 19, one thread and two", &measured, "at least 1.8 times", one / two >= 1.8);
    Ok(())
}

pub fn startup(runs: usize) -> Result<()> {
    let times = (0..30 * runs).map(|_| Ok(run_count(&mut queens("count 8"), 8)?.wall_seconds));
    let milliseconds = 1e3 * median(times.collect::<Result<Vec<_>>>()?);
    report("count 8, the whole process", &format!("{milliseconds:.1} ms"), "under 10 ms", milliseconds < 10.0);
    Ok(())
}

pub fn list(algorithm: &str, target_seconds: f64, runs: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("all.txt");
    let (mut times, mut disk_times) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        times.push(
            measure::run(queens(&format!("list 15 -a {algorithm} --format columns --output")).arg(&path))?.wall_seconds,
        );
        let text = fs::read_to_string(&path)?;
        ensure!(text.lines().count().to_string() == known_count(15)?, "the list is not whole");

        let (mut copy, start) = (fs::File::create(&path)?, Instant::now());
        copy.write_all(text.as_bytes())?;
        copy.sync_all()?;
        disk_times.push(start.elapsed().as_secs_f64());
        fs::remove_file(&path)?;
    }
    let seconds = median(times);
    let measured = format!("{seconds:.2} s (the bytes alone: {:.2} s)", median(disk_times));
    report(
        &format!("list 15 to a file, by {algorithm}"),
        &measured,
        &format!("under {target_seconds} s"),
        seconds < target_seconds,
    );
    Ok(())
}

/// Must run first: the system keeps only the peak memory of all the children so far.
pub fn limits() -> Result<()> {
    const SECONDS: f64 = 10.0;
    // With only its dark squares open, a board has 14.8 million seeds for one set of columns.
    let folder = tempfile::tempdir()?;
    let rows = ["#.", ".#"].map(|pair| pair.repeat(16) + "\n");
    fs::write(folder.path().join("dark-32"), rows.concat().repeat(16))?;

    let mut latest: f64 = 0.0;
    for board in ["24", "28", "31", "32", "dark-32"] {
        let mut command = queens(&format!("count {board} --method colour-split --threads 1 --time-limit {SECONDS}"));
        let run = measure::run(command.current_dir(folder.path()))?;
        ensure!(matches!(run.output.status.code(), Some(0 | 3)), "{command:?} failed: {:?}", run.output);
        latest = latest.max(run.wall_seconds - SECONDS);
    }
    report(
        "the largest counts, past a time limit",
        &format!("{:.0} ms at most", latest * 1e3),
        "under 1 s",
        latest < 1.0,
    );
    if let Some(peak) = children_so_far().map(|usage| usage.peak_mib) {
        report(
            "the largest counts, memory on one thread",
            &format!("{peak:.0} MiB at most"),
            "under 1 GiB",
            peak < 1024.0,
        );
    }
    Ok(())
}
