//! The arguments of `queens count`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{ValueEnum, ValueHint};
use queens::ledger::Shard;
use queens::notation::Format;
use queens::{Board, Count, Kernel, Method};

use crate::cli::input::{BOARD_HELP, BoardOptions};
use crate::cli::options::{Auto, OutputOptions, RunOptions, With, auto_or_one_of, whole_number};

const FOR_ONE_NUMBER: [&str; 4] = ["estimate", "samples", "ledger", "shard"];

/// Print the number of solutions; or for a range of sizes, a table
#[derive(clap::Args)]
#[command(mut_arg("board", |board| board.help(format!("{BOARD_HELP}; or sizes (1..12)"))))]
#[command(after_help = "\
Examples:
  queens count 19                        every solution, on every core
  queens count 8 --unique                up to rotation and reflection
  queens count 1..12 --format b-file     a table, as the OEIS takes it
  queens count 12 --symmetry             what a turn leaves unchanged, and the classes by size
  queens count 12 --heat -o heat.png     how many solutions use each square
  queens count 12 --place a1 --block c2  with a fixed queen and a blocked square
  queens count 16 --estimate             about how many, and what the count would cost
  queens count 16 --ledger 16.ledger     keeps its work; the same command resumes it
  queens count 8 --queens 5              5 queens on an 8 x 8 board
  queens count board.txt --json          a grid of Q . # and the whole report")]
pub struct Arguments {
    /// Count a solution and its rotations and reflections as one (those that keep the puzzle)
    #[arg(long)]
    pub(super) unique: bool,

    /// Also count the solutions that a half and a quarter turn leave unchanged, and the classes of each size
    #[arg(long, conflicts_with_all = FOR_ONE_NUMBER)]
    pub(super) symmetry: bool,

    /// Count the solutions that have a queen on each square
    #[arg(long, conflicts_with_all = ["unique", "symmetry"], conflicts_with_all = FOR_ONE_NUMBER)]
    pub(super) heat: bool,

    /// What the colour split runs on; auto is the CPU's best instruction set, and gpu takes an empty board
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of(Kernel::CHOICES, Kernel::name))]
    pub(super) kernel: Auto<Kernel>,

    /// The GPUs to use, by their numbers in `queens devices` or parts of their names, with commas between;
    /// it implies --kernel gpu [default: $QUEENS_DEVICE, or else all real ones]
    #[arg(long, value_name = "D")]
    pub(super) device: Option<String>,

    /// How to count; all give the same answer, so one can check another
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of(Method::ALL, Method::name))]
    pub(super) method: Auto<Method>,

    /// Don't count: sample for about ten seconds, and estimate the answer and the time
    #[arg(long)]
    pub(super) estimate: bool,

    /// Take exactly K samples for the estimate; with --seed, its solutions are then repeatable
    #[arg(long, value_name = "K", requires = "estimate", value_parser = whole_number, allow_negative_numbers = true)]
    pub(super) samples: Option<u64>,

    /// Record finished work in FILE, and skip what is already there
    #[arg(long, value_name = "FILE", conflicts_with = "estimate", value_hint = ValueHint::FilePath)]
    pub(super) ledger: Option<PathBuf>,

    /// Count just part I of M, from 1, and print nothing; merge adds up the parts
    #[arg(long, value_name = "I/M", requires = "ledger", allow_hyphen_values = true)]
    pub(super) shard: Option<Shard>,

    #[command(flatten)]
    pub(super) board: BoardOptions,
    #[command(flatten)]
    pub(super) running: RunOptions,

    /// What to write; b-file is for the OEIS, and pictures for --heat [default: by the output file's extension, else text]
    #[arg(short, long, value_name = "F", conflicts_with = "json", conflicts_with_all = FOR_ONE_NUMBER)]
    #[arg(help_heading = "Output")]
    pub(super) format: Option<Shape>,

    #[command(flatten)]
    pub(super) output: OutputOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Shape {
    #[value(alias = "table")]
    Text,
    Csv,
    #[value(alias = "bfile")]
    BFile,
    Json,
    Svg,
    Png,
    Tikz,
}

impl Shape {
    pub fn picture(self) -> Option<Format> {
        match self {
            Self::Svg => Some(Format::Svg),
            Self::Png => Some(Format::Png),
            Self::Tikz => Some(Format::Tikz),
            Self::Text | Self::Csv | Self::BFile | Self::Json => None,
        }
    }
}

impl Arguments {
    pub(super) fn count<'a>(&self, board: &'a Board) -> Count<'a> {
        Count::new(board)
            .unique(self.unique)
            .with(self.board.goal.queens, Count::queens)
            .with(self.kernel, Count::kernel)
            .with(self.device.as_deref(), Count::device)
            .with(self.method, Count::method)
            .with(self.running.threads, Count::threads)
    }

    pub(super) fn queens(&self, board: &Board) -> u64 {
        self.board.goal.queens.unwrap_or(board.size())
    }

    /// For any answer but a lone number: by `--format`, `--json` or the output file's extension.
    pub(super) fn shape(&self, options: &OutputOptions) -> Result<Shape> {
        let is_possible = |shape: &Shape| self.heat || shape.picture().is_none();
        ensure!(self.format.iter().all(is_possible), "a picture is of a heat map, so it needs --heat");
        let by_name = |name: &str| Shape::from_str(name, false).ok().filter(is_possible);
        let refusal = "and count writes only text, CSV, a b-file or JSON, or a picture with --heat";
        Ok(options.format(self.format, by_name, refusal)?.unwrap_or(Shape::Text))
    }

    /// Says why a count is 0, where that can be seen without a search.
    pub(super) fn explain_none(&self, solutions: u128, board: &Board, options: &OutputOptions) {
        if let Some(obstacle) = (solutions == 0).then(|| self.board.goal.plain_obstacle(board)).flatten() {
            options.note(obstacle);
        }
    }
}
