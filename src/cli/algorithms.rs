//! `queens algorithms`.

use std::io::{self, Write};

use anyhow::Result;
use queens::Algorithm;

use super::Status;
use super::output::Output;
use super::tuning::AlgorithmName;

/// List the algorithms, or show one's pseudocode and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens algorithms            all of them
  queens algorithms annealing  one, in full
  queens algorithms --json     a line of JSON for each")]
pub struct Arguments {
    /// A name or a number; or exact or local-search, the two solvers that are not classics
    #[arg(value_parser = AlgorithmName, hide_possible_values = true)]
    algorithm: Option<Algorithm>,

    /// Print a line of JSON for each algorithm
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Record {
    name: &'static str,
    number: Option<u8>,
    summary: &'static str,
    proves_none: bool,
    complete: bool,
    random: bool,
    counters: Vec<&'static str>,
    options: Vec<&'static str>,
    pseudocode: &'static [&'static str],
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut output = Output::open(None)?;
    match &arguments.algorithm {
        _ if arguments.json => {
            for algorithm in
                arguments.algorithm.clone().map_or_else(|| Algorithm::all().collect(), |chosen| vec![chosen])
            {
                output.write_json(&record(&algorithm))?;
            }
        }
        Some(algorithm) => describe(&mut output, algorithm)?,
        None => tabulate(&mut output)?,
    }
    output.finish(Status::Answer)
}

fn record(algorithm: &Algorithm) -> Record {
    Record {
        name: algorithm.name(),
        number: algorithm.number(),
        summary: algorithm.summary(),
        proves_none: algorithm.can_prove_none(),
        complete: algorithm.is_complete(),
        random: algorithm.is_random(),
        counters: algorithm.counters().collect(),
        options: algorithm.options().iter().map(|option| option.name()).collect(),
        pseudocode: algorithm.pseudocode(),
    }
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

fn tabulate(output: &mut Output) -> io::Result<()> {
    writeln!(output, "{:24}{:5}{:13}idea", "name", "no.", "proves none")?;
    for algorithm in Algorithm::all() {
        let number = algorithm.number().map(|number| number.to_string()).unwrap_or_default();
        writeln!(
            output,
            "{algorithm:24}{number:5}{:13}{}",
            yes_or_no(algorithm.can_prove_none()),
            algorithm.summary()
        )?;
    }
    Ok(())
}

fn describe(output: &mut Output, algorithm: &Algorithm) -> io::Result<()> {
    let number = algorithm.number().map(|number| format!(" (no. {number})")).unwrap_or_default();
    writeln!(output, "{algorithm}{number}: {}.\n", algorithm.summary())?;
    for (number, line) in (1..).zip(algorithm.pseudocode()) {
        writeln!(output, "{number:>3}  {line}")?;
    }
    writeln!(output, "\nFinds every solution, and takes constraints: {}", yes_or_no(algorithm.is_complete()))?;
    writeln!(output, "Can prove that there is no solution: {}", yes_or_no(algorithm.can_prove_none()))?;
    writeln!(output, "Depends on a seed: {}", yes_or_no(algorithm.is_random()))?;
    writeln!(output, "Counters: {}", algorithm.counters().collect::<Vec<_>>().join(", "))?;
    for option in algorithm.options() {
        writeln!(output, "  --{:19}{}", option.name(), option.help())?;
    }
    Ok(())
}
