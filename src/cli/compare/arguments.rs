//! The arguments of `queens compare`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;
use queens::Algorithm;

use crate::cli::options::{OutputOptions, RuleOptions, RunOptions, at_least_one};
use crate::cli::sizes::{Sizes, range, sizes};
use crate::cli::tuning::{AlgorithmName, Tuning};

/// Race algorithms against each other
///
/// With --sizes, every algorithm runs at each size, for up to 20s a run. Without, this finds the
/// largest size that each solves in 1s. --time-limit sets the time for each run.
#[derive(clap::Args)]
// The rules' flags are known only so that they can be refused by name.
#[command(mut_arg("torus", |flag| flag.hide(true)), mut_arg("superqueens", |flag| flag.hide(true)))]
#[command(after_help = "\
Examples:
  queens compare --time-limit 10ms                      the largest n for the numbered eight
  queens compare wirth stack --all --sizes 4..10        recursion against a stack
  queens compare tail-first --sizes 8 --queens 6..8     fewer queens than rows
  queens compare repair swap --sizes 8,16,32 --runs 20  medians, means and success rates
  queens compare wirth swap --sizes 4..20 --plot p.svg  with a plot")]
pub struct Arguments {
    /// Names or numbers from `queens algorithms` [default: the eight that have numbers]
    #[arg(value_name = "ALGORITHM", value_parser = AlgorithmName, hide_possible_values = true)]
    pub(super) algorithms: Vec<Algorithm>,

    /// The board sizes: 8, or 4..12 with both ends included, or a list such as 8,16,32 or 4..8,16
    #[arg(long, value_name = "SIZES", value_parser = |text: &str| sizes(text, "; --runs repeats a run"), allow_hyphen_values = true)]
    pub(super) sizes: Option<Sizes>,

    /// The numbers of queens to place at each size: 6, or 6..8
    #[arg(long, value_name = "RANGE", value_parser = range, requires = "sizes", allow_hyphen_values = true)]
    pub(super) queens: Option<RangeInclusive<u64>>,

    /// Run each R times, with successive seeds, and show medians, means and success rates
    #[arg(long, value_name = "R", default_value = "1", value_parser = at_least_one, allow_negative_numbers = true)]
    pub(super) runs: u64,

    /// Find every solution, not just the first
    #[arg(long)]
    pub(super) all: bool,

    #[command(flatten)]
    pub(super) rules: RuleOptions,
    #[command(flatten)]
    pub(super) running: RunOptions,

    /// csv and json have a record for each run [default: by the output file's extension, else table]
    #[arg(short, long, value_name = "F", conflicts_with = "json", help_heading = "Output")]
    pub(super) format: Option<Format>,

    /// Also draw the times, on a log scale, in this SVG file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) plot: Option<PathBuf>,

    #[command(flatten)]
    pub(super) output: OutputOptions,
    #[command(flatten)]
    pub(super) tuning: Tuning,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Table,
    Markdown,
    Csv,
    Json,
}
