//! `queens check --each`: a row for each file, written as soon as it is graded.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::Result;
use queens::{Gradebook, GradebookRow};

use super::{Checker, Shape};
use crate::cli::output::Output;
use crate::cli::{Status, stop};
use crate::words::counted;

impl Checker<'_> {
    pub(super) fn write_gradebook(&self, output: &mut Output, status: &mut Status) -> Result<()> {
        let files = &self.arguments.boards;
        let (heading, width) = Gradebook::table_heading(files.iter().map(|file| file.to_string_lossy()));
        match self.shape {
            Shape::Text => writeln!(output, "{heading}")?,
            Shape::Csv => writeln!(output, "{}", Gradebook::csv_heading())?,
            Shape::Json => {}
        }
        let (mut verdicts, mut sizes) = (BTreeMap::<&str, u64>::new(), BTreeSet::new());
        for file in files {
            let name = || file.to_string_lossy().into_owned();
            let graded = self.task().row(name(), &mut self.answers(std::slice::from_ref(file)), self.arguments.last);
            if let Some(stop) = stop::requested() {
                *status = stop.report("");
                return Ok(());
            }
            let row = graded.unwrap_or_else(|error| GradebookRow::unreadable(name(), error.root_cause()));
            *verdicts.entry(row.verdict).or_default() += 1;
            sizes.extend(row.size);
            *status = match *status {
                _ if row.is_unreadable() => Status::BadInput,
                Status::Answer if !row.passes => Status::NoSolution,
                so_far => so_far,
            };
            match self.shape {
                Shape::Text => writeln!(output, "{}", row.in_table(width))?,
                Shape::Csv => writeln!(output, "{}", row.in_csv())?,
                Shape::Json => output.write_json(&row)?,
            }
        }
        output.flush()?;
        let tallies: Vec<String> = verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        self.options.note(format_args!("{}: {}", counted(files.len() as u64, "file"), tallies.join(", ")));
        if sizes.len() > 1 {
            self.options.note(
                "the files are of different sizes, and each is graded at its own; --size N holds them all to one",
            );
        }
        Ok(())
    }
}
