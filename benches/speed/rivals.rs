//! General solvers, given a board as its lines of open squares.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail};
use queens::{Board, Line, Square};

use crate::measure;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// CaDiCaL, for the rivals and regions parts
    #[arg(long, default_value = "cadical")]
    pub cadical: PathBuf,

    /// A Python that has ortools, for those, and queenslib[ray], for the python and ray parts
    #[arg(long, default_value = "python3")]
    pub python: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    CadicalPairwise,
    CadicalSequential,
    CpSat,
}

/// Whether there is a solution, unless it was stopped; and the CPU seconds that it is charged.
pub type Timed = (Option<bool>, f64);

/// For each line: whether it needs a queen, and its open squares, numbered from 1.
fn lines(board: &Board) -> Vec<(bool, Vec<i64>)> {
    let all = (0..board.size()).flat_map(|row| (0..board.size()).map(move |column| Square::new(row, column)));
    let mut lines: BTreeMap<Line, Vec<i64>> =
        all.clone().flat_map(Square::lines).map(|line| (line, Vec::new())).collect();
    for (number, square) in (1..).zip(all.filter(|&square| board.allows(square))) {
        square.lines().into_iter().for_each(|line| lines.entry(line).or_default().push(number));
    }
    lines.into_iter().map(|(line, squares)| (!matches!(line, Line::Diagonal(_)), squares)).collect()
}

fn formula(board: &Board, is_pairwise: bool) -> String {
    let lines = lines(board);
    let mut variables = lines.iter().flat_map(|(_, squares)| squares).copied().max().unwrap_or(0);
    let mut clauses: Vec<Vec<i64>> = Vec::new();
    for (needs_queen, squares) in lines {
        let mut earlier = squares.first().copied().unwrap_or(0);
        for (index, &square) in squares.iter().enumerate().skip(1) {
            if is_pairwise {
                clauses.extend(squares[..index].iter().map(|other| vec![-other, -square]));
                continue;
            }
            clauses.push(vec![-earlier, -square]);
            if index + 1 < squares.len() {
                variables += 1;
                clauses.extend([vec![-earlier, variables], vec![-square, variables]]);
                earlier = variables;
            }
        }
        clauses.extend(needs_queen.then_some(squares));
    }
    let header = format!("p cnf {variables} {}\n", clauses.len());
    clauses.iter().fold(header, |text, clause| text + &spaced(clause) + "0\n")
}

fn spaced(numbers: &[i64]) -> String {
    numbers.iter().fold(String::new(), |mut text, number| {
        let _ = write!(text, "{number} ");
        text
    })
}

impl Rival {
    /// Making the input is not charged, nor is starting Python. A run that is stopped is charged the limit.
    pub fn solve(self, board: &Board, limit: u64, options: &Options) -> Result<Timed> {
        let input = tempfile::NamedTempFile::new()?;
        let (answer, seconds) = if self == Self::CpSat {
            let text = lines(board)
                .into_iter()
                .map(|(needs_queen, squares)| format!("{} {}\n", u8::from(needs_queen), spaced(&squares)));
            fs::write(&input, text.collect::<String>())?;
            let mut command = Command::new(&options.python);
            let run = measure::run(
                command.args(["-c", include_str!("cp_sat.py"), &limit.to_string()]).stdin(input.reopen()?),
            )?;
            let printed = String::from_utf8_lossy(&run.output.stdout);
            let (answer, seconds) =
                printed.trim().split_once(' ').with_context(|| format!("CP-SAT failed: {:?}", run.output))?;
            ((answer != "unknown").then_some(answer == "sat"), seconds.parse()?)
        } else {
            fs::write(&input, formula(board, self == Self::CadicalPairwise))?;
            let run =
                measure::run(Command::new(&options.cadical).args(["-q", "-t", &limit.to_string()]).arg(input.path()))?;
            match run.output.status.code() {
                Some(status @ (0 | 10 | 20)) => ((status > 0).then_some(status == 10), run.cpu_seconds),
                _ => bail!("CaDiCaL failed: {:?}", run.output),
            }
        };
        Ok((answer, if answer.is_some() { seconds } else { limit as f64 }))
    }
}
