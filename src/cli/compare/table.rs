//! A row for each heat, or for each algorithm's largest. Widths are fixed beforehand, so that rows
//! can be printed as they come.

use std::io::{self, Write};

use queens::{Algorithm, Counters, Heat, Run};

use super::{Arguments, summary};

pub struct Table {
    columns: Vec<Column>,
    is_markdown: bool,
    is_all: bool,
    only_largest: bool,
    /// The best heat so far of the algorithm in hand.
    largest: Option<Heat>,
}

struct Column {
    content: Content,
    heading: String,
    width: usize,
}

#[derive(Clone, Copy)]
enum Content {
    Algorithm,
    Size,
    Queens,
    Result,
    Seconds,
    Counter(&'static str),
    MeanSeconds,
    MeanOf(&'static str),
}

impl Table {
    pub fn new(arguments: &Arguments, algorithms: &[Algorithm], is_markdown: bool) -> Self {
        let digits = |number: &u64| number.to_string().len();
        let mut columns = vec![
            (
                Content::Algorithm,
                "algorithm",
                algorithms.iter().map(|algorithm| algorithm.name().len()).max().unwrap_or(0),
            ),
            arguments
                .sizes
                .as_ref()
                .map_or((Content::Size, "largest n", 9), |sizes| (Content::Size, "n", digits(&sizes.largest()))),
        ];
        columns.extend(arguments.queens.as_ref().map(|queens| (Content::Queens, "queens", digits(queens.end()))));
        columns.extend([
            (Content::Result, "result", if arguments.all { 18 } else { 14 }),
            (Content::Seconds, "seconds", 9),
        ]);

        // Where every method makes attempts, those are the counters that they can be compared by.
        let has = |algorithm: &Algorithm, name| algorithm.counters().any(|counter| counter == name);
        let by_attempts = algorithms.iter().all(|algorithm| has(algorithm, "attempts"));
        let counters =
            Counters::default().named().map(|(name, _)| name).skip_while(|&name| by_attempts && name != "attempts");
        let counters = counters.filter(|name| algorithms.iter().any(|algorithm| has(algorithm, name)));
        columns.extend(counters.map(|name| (Content::Counter(name), name, if name == "steps" { 8 } else { 11 })));

        let column = |(content, heading, width): (_, &str, usize)| Column {
            content,
            heading: heading.replace('_', " "),
            width: width.max(heading.len()).max(3),
        };
        let mut columns: Vec<Column> = columns.into_iter().map(column).collect();
        let mean_of = |median: &Column| {
            let content = match median.content {
                Content::Seconds => Content::MeanSeconds,
                Content::Counter(name) => Content::MeanOf(name),
                _ => return None,
            };
            Some(column((content, &format!("mean {}", median.heading), median.width)))
        };
        columns.extend(columns.iter().filter(|_| arguments.runs > 1).filter_map(mean_of).collect::<Vec<_>>());
        Self { columns, is_markdown, is_all: arguments.all, only_largest: arguments.sizes.is_none(), largest: None }
    }

    pub fn write_heading(&self, output: &mut impl Write) -> io::Result<()> {
        self.write_row(output, |column| column.heading.clone())?;
        if self.is_markdown {
            self.write_row(output, |column| "-".repeat(column.width - 1) + if column.is_text() { "-" } else { ":" })?;
        }
        Ok(())
    }

    pub fn add(&mut self, output: &mut impl Write, heat: &Heat) -> io::Result<()> {
        if !self.only_largest {
            return self.write_heat(output, heat);
        }
        if self.largest.as_ref().is_some_and(|largest| largest.algorithm != heat.algorithm) {
            self.finish(output)?;
        }
        // Each size that is solved is larger than the last. If none is, the first failure is shown.
        if heat.is_solved() || self.largest.is_none() {
            self.largest = Some(heat.clone());
        }
        Ok(())
    }

    pub fn finish(&mut self, output: &mut impl Write) -> io::Result<()> {
        self.largest.take().map_or(Ok(()), |heat| self.write_heat(output, &heat))
    }

    fn write_heat(&self, output: &mut impl Write, heat: &Heat) -> io::Result<()> {
        self.write_row(output, |column| {
            let cell = match column.content {
                Content::Algorithm => Some(heat.algorithm.to_string()),
                Content::Size => (heat.is_solved() || !self.only_largest).then(|| heat.size.to_string()),
                Content::Queens => Some(heat.queens.to_string()),
                Content::Result => Some(summary::result(heat, self.is_all)),
                Content::Seconds => {
                    summary::median(heat, |run| Some(run.seconds)).map(|seconds| format!("{seconds:.6}"))
                }
                Content::Counter(name) => {
                    summary::median(heat, |run| counter(run, name)).map(|value| value.to_string())
                }
                Content::MeanSeconds => summary::mean(heat, |run| Some(run.seconds)).map(|mean| format!("{mean:.6}")),
                Content::MeanOf(name) => {
                    summary::mean(heat, |run| Some(counter(run, name)? as f64)).map(|mean| format!("{mean:.1}"))
                }
            };
            cell.unwrap_or_else(|| "-".to_owned())
        })
    }

    fn write_row(&self, output: &mut impl Write, text: impl Fn(&Column) -> String) -> io::Result<()> {
        let cell = |column: &Column| match (text(column), column.width) {
            (text, width) if column.is_text() => format!("{text:<width$}"),
            (text, width) => format!("{text:>width$}"),
        };
        let cells: Vec<String> = self.columns.iter().map(cell).collect();
        if self.is_markdown {
            writeln!(output, "| {} |", cells.join(" | "))
        } else {
            writeln!(output, "{}", cells.join("  "))
        }
    }
}

fn counter(run: &Run, name: &str) -> Option<u64> {
    run.counters.named().find(|&(each, _)| each == name)?.1
}

impl Column {
    fn is_text(&self) -> bool {
        matches!(self.content, Content::Algorithm | Content::Result)
    }
}
