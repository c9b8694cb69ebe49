//! How long a puzzle of regions takes to make.

use anyhow::{Result, ensure};

use crate::measure::{self, median, queens, report};

/// The time depends on the seed, so the target is for the slowest of many.
pub fn regions() -> Result<()> {
    for (size, seeds, target) in [(9, 100, 0.2), (14, 30, 5.0)] {
        for difficulty in ["easy", "medium", "hard"] {
            let request = format!("generate {size} --regions --difficulty {difficulty}");
            let timed = |seed| {
                let run = measure::run(&mut queens(&format!("{request} --seed {seed}")))?;
                ensure!(run.output.status.success(), "{request} failed: {:?}", run.output);
                Ok(run.wall_seconds)
            };
            let times = (1..=seeds).map(timed).collect::<Result<Vec<f64>>>()?;
            let worst = times.iter().copied().fold(0.0, f64::max);
            let measured = format!("{:.3} s; {worst:.3} s at worst of {seeds}", median(times));
            report(&request, &measured, &format!("under {target} s"), worst < target);
        }
    }
    Ok(())
}
