//! Times the `queens` program from outside, as a user would. docs/benchmarks.md has the method.

mod algorithms;
mod commands;
mod completion;
mod generating;
mod instances;
mod iterator;
mod ledger;
mod measure;
mod questions;
mod race;
mod reading;
mod rivals;
mod rules;

use anyhow::Result;
use clap::{Parser, ValueEnum};

/// Run as: cargo bench -- [OPTIONS] [PART]...
#[derive(Parser)]
struct Options {
    /// The parts to run [default: all]
    parts: Vec<Part>,

    /// How often to run each program; the median is reported
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    #[command(flatten)]
    race: race::Options,

    #[command(flatten)]
    sets: instances::Options,

    /// The size to count on Ray: one that takes about a minute on two cores
    #[arg(long, value_name = "N", default_value_t = 21)]
    ray_size: u64,

    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Peak memory on the largest boards, and how soon they stop
    Limits,
    /// CPU time on one thread, against the plain counter and any rivals
    Race,
    /// Two threads against one
    Threads,
    /// The whole process, for `count 8`
    Startup,
    /// A count with a ledger, against one without
    Ledger,
    /// The slowest of 16 shards, against their mean
    Shards,
    /// A count from Python, against the command
    Python,
    /// A count on a local Ray, against two threads
    Ray,
    /// Every solution of 15, to a file
    List,
    /// The library's iterator, against `List::run`
    Iterator,
    /// The heat map of 16, the k-th solution of 18, and 10,000 samples of 16
    Questions,
    /// Reading and checking a huge board, and every solution of 15
    Check,
    /// Random solutions and completions of huge boards
    Huge,
    /// The first solutions of large boards, and large boards that have none
    Cliffs,
    /// Every public instance, against its published answer; needs --instances
    Answers,
    /// A sample of those, against CaDiCaL and CP-SAT; needs --instances
    Rivals,
    /// Counts and huge boards of the torus and of superqueens
    Rules,
    /// The public puzzles of regions, against their numbers of solutions, CaDiCaL and CP-SAT; needs --instances
    Regions,
    /// Generated instances with excluded diagonals, at growing sizes
    Frontier,
    /// Puzzles of regions, at each difficulty
    Generate,
    /// The sizes that the eight numbered algorithms must solve in 20 s
    Floors,
    /// wirth and stack listing 15, and tail-first placing eight queens
    Classics,
    /// bitmask, against the same loop with no observer
    Observer,
    /// How soon each algorithm stops
    Stopping,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (runs, python) = (usize::from(options.runs), &options.sets.rivals.python);
    let skip = |flag| {
        anyhow::ensure!(options.parts.is_empty(), "this part needs {flag}");
        println!("a part that needs {flag} is skipped");
        Ok(())
    };
    for part in Part::value_variants().iter().filter(|part| options.parts.is_empty() || options.parts.contains(part)) {
        match part {
            Part::Limits => commands::limits()?,
            Part::Race => race::run(&options.race, runs)?,
            Part::Threads => commands::threads(runs)?,
            Part::Startup => commands::startup(runs)?,
            Part::Ledger => ledger::cost(runs)?,
            Part::Shards => ledger::shards(runs)?,
            Part::Python if ledger::can_import(python, "queenslib") => ledger::from_python(python, runs)?,
            Part::Python => skip("a --python with queenslib")?,
            Part::Ray if ledger::can_import(python, "queenslib, ray") => {
                ledger::on_ray(python, options.ray_size, runs)?;
            }
            Part::Ray => skip("a --python with queenslib[ray]")?,
            Part::List => commands::list("auto", 2.0, runs)?,
            Part::Iterator => iterator::against_run(runs)?,
            Part::Questions => questions::run(runs)?,
            Part::Check => reading::check(runs)?,
            Part::Huge => completion::huge(runs)?,
            Part::Cliffs => completion::cliffs(runs)?,
            Part::Answers | Part::Rivals | Part::Regions => match &options.sets.instances {
                Some(folder) if *part == Part::Answers => instances::answers(folder)?,
                Some(folder) if *part == Part::Regions => rules::regions(folder, &options.sets.rivals, runs)?,
                Some(folder) => instances::race(folder, &options.sets)?,
                None => skip("--instances")?,
            },
            Part::Rules => rules::counts(runs)?,
            Part::Frontier => completion::frontier()?,
            Part::Generate => generating::regions()?,
            Part::Floors => algorithms::floors()?,
            Part::Classics => {
                commands::list("wirth", 30.0, runs)?;
                commands::list("stack", 30.0, runs)?;
                algorithms::tail_first(runs)?;
            }
            Part::Observer => algorithms::observer(runs)?,
            Part::Stopping => algorithms::stopping()?,
        }
    }
    Ok(())
}
