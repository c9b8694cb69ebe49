//! The classic algorithms' targets, in wall time on one thread.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use queens::{Algorithm, Board, Solve};

use crate::measure::{self, median, queens, report};

/// The size that each of the numbered algorithms must solve in 20 s, with one of seeds 1, 2 and 3.
const FLOORS: [u64; 8] = [8, 60, 8, 10, 30, 1000, 2000, 100_000_000];

pub fn floors() -> Result<()> {
    for (number, size) in FLOORS.into_iter().enumerate() {
        let algorithm: Algorithm = number.to_string().parse()?;
        let runs = if algorithm.is_random() { 3 } else { 1 };
        let run = measure::run(&mut queens(&format!(
            "compare {number} --sizes {size} --runs {runs} --seed 1 --time-limit 20s --json"
        )))?;
        let records = serde_json::Deserializer::from_slice(&run.output.stdout).into_iter::<serde_json::Value>();
        let times = records
            .map(|record| record.map(|record| record["seconds"].as_f64().filter(|_| record["status"] == "solved")));
        let times = times.collect::<Result<Vec<_>, _>>()?;
        let shown: Vec<String> =
            times.iter().map(|time| time.map_or("over".to_owned(), |seconds| format!("{seconds:.3} s"))).collect();
        report(&format!("{algorithm}, n = {size}"), &shown.join(", "), "under 20 s", times.iter().any(Option::is_some));
    }
    Ok(())
}

pub fn tail_first(runs: usize) -> Result<()> {
    let time = |_| {
        let run = measure::run(&mut queens("solve 8 --algorithm tail-first"))?;
        ensure!(run.output.status.success(), "tail-first failed: {:?}", run.output);
        Ok(run.wall_seconds)
    };
    let milliseconds = 1e3 * median((0..10 * runs).map(time).collect::<Result<Vec<_>>>()?);
    report("solve 8 --algorithm tail-first", &format!("{milliseconds:.1} ms"), "under 50 ms", milliseconds < 50.0);
    Ok(())
}

/// Both search for the first solution of 30, which takes 56 million placements.
pub fn observer(runs: usize) -> Result<()> {
    const SIZE: usize = 30;
    let (board, bitmask) = (Board::new(SIZE as u64), "bitmask".parse::<Algorithm>()?);
    let (mut observed, mut plain) = (Vec::new(), Vec::new());
    for _ in 0..5 * runs {
        let start = Instant::now();
        let report = Solve::new(&board).algorithm(bitmask.clone()).run()?;
        observed.push(start.elapsed().as_secs_f64());

        let start = Instant::now();
        let columns = Unobserved::solve(SIZE);
        plain.push(start.elapsed().as_secs_f64());
        let solution = report.outcome.solution().context("bitmask found no solution")?;
        ensure!(solution.queens().map(|queen| queen.column.0).eq(columns), "the two loops disagree");
    }
    let (observed, plain) = (median(observed), median(plain));
    let measured = format!("{observed:.3} s and {plain:.3} s: {:.2} times", observed / plain);
    report("bitmask, with the silent observer and none", &measured, "at most 1.05 times", observed / plain <= 1.05);
    Ok(())
}

/// The library's loop, with every call to the observer taken out.
struct Unobserved {
    /// For each row, whether it needs a queen, its open squares, and its queen's column.
    rows: [(bool, u64, u64); 65],
}

impl Unobserved {
    fn solve(size: usize) -> Vec<u64> {
        let mut search = Self { rows: black_box(std::array::from_fn(|row| (row < size, (1 << size) - 1, 0))) };
        search.enter(0, 0, 0, 0);
        search.rows[..size].iter().map(|row| row.2).collect()
    }

    #[inline(always)]
    fn enter(&mut self, row: usize, columns: u64, rising: u64, falling: u64) -> bool {
        let (needs_queen, open, _) = self.rows[row];
        let free = open & !(columns | rising | falling);
        !needs_queen || (free != 0 && self.fill(row, free, columns, rising, falling))
    }

    fn fill(&mut self, row: usize, mut free: u64, columns: u64, rising: u64, falling: u64) -> bool {
        while free != 0 {
            let bit = free & free.wrapping_neg();
            free ^= bit;
            self.rows[row].2 = bit.trailing_zeros().into();
            if self.enter(row + 1, columns | bit, (rising | bit) >> 1, (falling | bit) << 1) {
                return true;
            }
        }
        false
    }
}

/// Every algorithm, at sizes up to the largest that it takes.
pub fn stopping() -> Result<()> {
    const SECONDS: f64 = 0.3;
    let mut latest = (0.0, String::new());
    for algorithm in Algorithm::all() {
        for size in [64, 1024, 1_000_000, 100_000_000, 2_000_000_000] {
            let mut command =
                queens(&format!("solve {size} -a {algorithm} --time-limit {SECONDS} --format columns --output"));
            let run = measure::run(command.arg(if cfg!(windows) { "NUL" } else { "/dev/null" }))?;
            ensure!(matches!(run.output.status.code(), Some(0 | 2 | 3)), "{command:?} failed: {:?}", run.output);
            if run.wall_seconds - SECONDS > latest.0 {
                latest = (run.wall_seconds - SECONDS, format!("{algorithm}, n = {size}"));
            }
        }
    }
    let measured = format!("{:.0} ms at most ({})", 1e3 * latest.0, latest.1);
    report("every algorithm, past a time limit", &measured, "under 1 s", latest.0 < 1.0);
    Ok(())
}
