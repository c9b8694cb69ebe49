//! A record for each run, as a CSV row or a line of JSON. No field ever needs escaping.

use std::io::{self, Write};

use queens::{Counters, Heat, Run};

pub fn write_csv_heading(output: &mut impl Write) -> io::Result<()> {
    let counters: String = Counters::default().named().map(|(name, _)| format!("{name},")).collect();
    writeln!(output, "algorithm,n,queens,seed,status,solutions,{counters}seconds")
}

pub fn write_csv(output: &mut impl Write, heat: &Heat) -> io::Result<()> {
    let Heat { algorithm, size, queens, .. } = heat;
    for Run { status, seed, solutions, counters, seconds, .. } in &heat.runs {
        let counters: String = counters.named().map(|(_, value)| or(value, "") + ",").collect();
        let (seed, status, solutions) = (or(*seed, ""), status.name(), or(*solutions, ""));
        writeln!(output, "{algorithm},{size},{queens},{seed},{status},{solutions},{counters}{seconds}")?;
    }
    Ok(())
}

pub fn write_json(output: &mut impl Write, heat: &Heat) -> io::Result<()> {
    let Heat { algorithm, size, queens, .. } = heat;
    for Run { status, seed, solutions, counters, seconds, .. } in &heat.runs {
        let counters: String =
            counters.named().filter_map(|(name, value)| Some(format!(r#""{name}":{},"#, value?))).collect();
        let (seed, status) = (or(*seed, "null"), status.name());
        let solutions = or(solutions.map(|solutions| format!(r#""{solutions}""#)), "null");
        writeln!(
            output,
            r#"{{"algorithm":"{algorithm}","n":{size},"queens":{queens},"seed":{seed},"status":"{status}","solutions":{solutions},{counters}"seconds":{seconds}}}"#
        )?;
    }
    Ok(())
}

fn or(value: Option<impl ToString>, absent: &str) -> String {
    value.map_or_else(|| absent.to_owned(), |value| value.to_string())
}
