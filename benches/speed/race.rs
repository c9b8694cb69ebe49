//! Races counters on one thread. They take turns, so that a change in the machine's load falls on
//! all of them alike.

use std::process::Command;

use anyhow::{Context, Result};

use crate::measure::{median, queens, run_count};

/// The plain counter takes about a minute at the next size.
const MAX_BASELINE_SIZE: u64 = 16;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The sizes to race at
    #[arg(long, value_delimiter = ',', default_value = "16,19,20")]
    sizes: Vec<u64>,

    /// Our kernels to race
    #[arg(long, value_delimiter = ',', default_value = "auto")]
    kernels: Vec<String>,

    /// Another counter, with {n} for the size; it must use one thread. May be repeated
    #[arg(long, value_name = "COMMAND")]
    rival: Vec<String>,

    /// The CPU program of SergeyChere/colorsplit-nqueens, which its Makefile builds as bin/colorsplit
    #[arg(long, value_name = "PATH")]
    colorsplit: Option<std::path::PathBuf>,
}

pub fn run(options: &Options, runs: usize) -> Result<()> {
    for &size in &options.sizes {
        let ours = |arguments: String| {
            (queens(&format!("count {size} --threads 1 {arguments}")), format!("queens {arguments}"))
        };
        let mut racers: Vec<_> = options.kernels.iter().map(|kernel| ours(format!("--kernel {kernel}"))).collect();
        if size <= MAX_BASELINE_SIZE {
            racers.push(ours("--method bitmask".to_owned()));
        }
        if let Some(program) = &options.colorsplit {
            // From n = 20 it would keep a checkpoint, and a second run would only read that.
            let mut command = Command::new(program);
            command.args(format!("{size} {size} -t 1 -p 0 -ckpt 0").split(' '));
            racers.push((command, "colorsplit-nqueens".to_owned()));
        }
        for line in &options.rival {
            racers.push((rival(line, size)?, line.clone()));
        }

        let mut times = vec![Vec::new(); racers.len()];
        for _ in 0..runs {
            for ((command, _), times) in racers.iter_mut().zip(&mut times) {
                times.push(run_count(command, size)?.cpu_seconds);
            }
        }

        let medians: Vec<f64> = times.into_iter().map(median).collect();
        println!("n = {size}: CPU seconds, then the time as a multiple of that of {}", options.kernels.join(", "));
        for ((_, name), seconds) in racers.iter().zip(&medians) {
            let multiples: String =
                medians[..options.kernels.len()].iter().map(|ours| format!("{:9.2}", seconds / ours)).collect();
            println!("{seconds:10.3}{multiples}  {name}");
        }
    }
    Ok(())
}

fn rival(line: &str, size: u64) -> Result<Command> {
    let words = shlex::split(&line.replace("{n}", &size.to_string())).unwrap_or_default();
    let (program, arguments) = words.split_first().with_context(|| format!("{line:?} is not a command"))?;
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}
