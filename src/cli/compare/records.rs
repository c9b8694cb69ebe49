//! A record for each run, as a CSV row or a line of JSON. No field of a row ever needs quoting.

use std::io::{self, Write};

use queens::{Counters, Heat, Run};

use crate::cli::output::Output;
use crate::cli::stats::Work;

#[derive(serde::Serialize)]
struct Record {
    algorithm: &'static str,
    n: u64,
    queens: u64,
    seed: Option<u64>,
    status: &'static str,
    solutions: Option<String>,
    #[serde(flatten)]
    work: Work,
}

pub fn write_csv_heading(output: &mut impl Write) -> io::Result<()> {
    let counters: String = Counters::default().named().map(|(name, _)| format!("{name},")).collect();
    writeln!(output, "algorithm,n,queens,seed,status,solutions,{counters}seconds")
}

pub fn write_csv(output: &mut impl Write, heat: &Heat) -> io::Result<()> {
    let Heat { algorithm, size, queens, .. } = heat;
    for Run { status, seed, solutions, counters, seconds, .. } in &heat.runs {
        let counters: String = counters.named().map(|(_, value)| or_blank(value) + ",").collect();
        let (seed, status, solutions) = (or_blank(*seed), status.name(), or_blank(*solutions));
        writeln!(output, "{algorithm},{size},{queens},{seed},{status},{solutions},{counters}{seconds}")?;
    }
    Ok(())
}

pub fn write_json(output: &mut Output, heat: &Heat) -> io::Result<()> {
    heat.runs.iter().try_for_each(|run| {
        output.write_json(&Record {
            algorithm: heat.algorithm.name(),
            n: heat.size,
            queens: heat.queens,
            seed: run.seed,
            status: run.status.name(),
            solutions: run.solutions.map(|solutions| solutions.to_string()),
            work: Work { counters: run.counters, seconds: run.seconds },
        })
    })
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}
