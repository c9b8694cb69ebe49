//! `queens check` with no `--all`: a verdict on each board.

use std::io::Write;

use anyhow::{Context, Result};
use queens::Verdict;

use super::{Checker, Shape};
use crate::cli::input::Entry;
use crate::cli::output::Output;
use crate::cli::{Status, printable, say, stop};
use crate::grade::Judged;
use crate::words::counted;

/// Among many boards, only the first that fail are explained in full.
const EXPLAINED: u64 = 10;

#[derive(Default)]
struct Tally {
    solved: u64,
    partial: u64,
    in_conflict: u64,
    unreadable: u64,
    explained: u64,
}

impl Checker<'_> {
    pub(super) fn judge_each(&self, output: &mut Output, status: &mut Status) -> Result<()> {
        let mut tally = Tally::default();
        let mut is_alone = self.arguments.boards.len() == 1;
        for argument in &self.arguments.boards {
            let mut boards = match self.open(argument) {
                Ok(boards) => boards,
                Err(error) => {
                    tally.refuse(&error, output, status)?;
                    continue;
                }
            };
            let name = printable(&boards.name);
            // An error after the last board may be the real last one.
            let first = if self.arguments.last {
                boards.by_ref().take_while(|_| !stop::is_requested()).last()
            } else {
                boards.next()
            };
            let mut next = first.or_else(|| Some(Err(boards.no_board())));
            while let Some(found) = next {
                if let Some(stop) = stop::requested() {
                    *status = stop.report("");
                    return Ok(());
                }
                next = boards.next();
                is_alone &= next.is_none();
                let judged = found.and_then(|Entry { board, line }| {
                    let judged = self.task().judge(board).with_context(|| format!("line {line}"));
                    let judged = judged.map_err(|error| boards.blame(error))?;
                    Ok(self.rank(&judged)?.map(|rank| (judged, line, rank)))
                });
                match judged {
                    Ok(Err(stopped)) => {
                        *status = stopped;
                        return Ok(());
                    }
                    Ok(Ok(judged)) => {
                        self.report(&judged, (!is_alone).then_some(&name), &boards.name, &mut tally, output, status)?
                    }
                    Err(error) => tally.refuse(&error, output, status)?,
                }
            }
        }
        if !is_alone && self.shape != Shape::Json {
            let Tally { solved, partial, in_conflict, unreadable, .. } = tally;
            let kinds =
                [(solved, "solved"), (partial, "partial"), (in_conflict, "in conflict"), (unreadable, "unreadable")];
            let present: Vec<String> =
                kinds.iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}")).collect();
            writeln!(
                output,
                "{}: {}",
                counted(solved + partial + in_conflict + unreadable, "board"),
                present.join(", ")
            )?;
        }
        Ok(())
    }

    /// `shown_name` is for a board that is one of several.
    fn report(
        &self,
        (judged, line, rank): &(Judged, u64, Option<u128>),
        shown_name: Option<&String>,
        source: &str,
        tally: &mut Tally,
        output: &mut Output,
        status: &mut Status,
    ) -> Result<()> {
        let (count, passes) = match judged.report.verdict {
            Verdict::Solved => (&mut tally.solved, true),
            Verdict::Partial => (&mut tally.partial, self.arguments.partial),
            Verdict::Conflict => (&mut tally.in_conflict, false),
        };
        *count += 1;
        if !passes && *status == Status::Answer {
            *status = Status::NoSolution;
        }
        if self.shape == Shape::Json {
            return judged.write_json(output, source, *line, *rank);
        }
        match shown_name {
            Some(name) if self.arguments.boards.len() > 1 => write!(output, "{name}, line {line}: ")?,
            Some(_) => write!(output, "line {line}: ")?,
            None => {}
        }
        writeln!(output, "{}{}", judged.summary(), rank.map(|rank| format!("; rank {rank}")).unwrap_or_default())?;
        if shown_name.is_none() || judged.report.verdict == Verdict::Conflict && tally.explained < EXPLAINED {
            tally.explained += 1;
            judged.write_details(output)?;
            if shown_name.is_some() {
                writeln!(output)?;
            }
        }
        Ok(())
    }
}

impl Tally {
    fn refuse(&mut self, error: &anyhow::Error, output: &mut Output, status: &mut Status) -> Result<()> {
        (self.unreadable, *status) = (self.unreadable + 1, Status::BadInput);
        // So that the message comes in its place among the verdicts.
        output.flush()?;
        say(format_args!("error: {error:#}"));
        Ok(())
    }
}
