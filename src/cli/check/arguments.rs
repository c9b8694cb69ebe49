//! The arguments of `queens check`.

use std::ffi::OsString;

use clap::{ValueEnum, ValueHint};

use crate::cli::input::{BOARD_HELP, GoalOptions, InputOptions};
use crate::cli::options::{OutputOptions, TimeOptions};

/// Judge boards, or grade a list of every solution
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("grading").args(["all", "each", "rank"]).multiple(true))]
#[command(after_help = "\
Examples:
  queens check board.txt                        a file in any notation
  queens check '3 . . 2' --partial              an unfinished board may pass
  queens check '2 4 1 3' '3 1 4 2' --all        every solution, each just once
  queens check board.txt --against '2 . . .'    an answer to a puzzle
  queens check '2 4 6 1 3 5' --rank             its place in the list of solutions
  ./my_solver 8 | queens check --all            a program's whole output
  ./my_climber 8 | queens check --last          just its last step
  queens check --each a.txt b.txt -o marks.csv  a gradebook, with a row for each file

Exit status: 0 if every board passes, 1 if one fails, 2 if one can't be read.")]
pub struct Arguments {
    #[arg(value_name = "BOARD", help = BOARD_HELP, default_value = "-", allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    pub(super) boards: Vec<OsString>,

    /// Pass a board that lacks queens, if those that it has break no rule
    #[arg(long, conflicts_with = "all")]
    pub(super) partial: bool,

    /// Demand every solution exactly once, and say which are missing, repeated or wrong
    #[arg(long)]
    pub(super) all: bool,

    /// Demand one solution from each class of rotations and reflections: any member will do.
    /// With --rank, give the rank of the class
    #[arg(long, requires = "grading", conflicts_with = "last")]
    pub(super) unique: bool,

    /// Also give each solution's place, from 1, in the order of list, without listing those before it
    #[arg(long, conflicts_with_all = ["all", "each"])]
    pub(super) rank: bool,

    /// Judge only the last board of each input, for a program that prints its steps
    #[arg(long, conflicts_with = "all")]
    pub(super) last: bool,

    /// Grade each file by itself, as --all does (or as --last does, with that), and give a row for each
    #[arg(long)]
    pub(super) each: bool,

    /// The puzzle that the boards answer: its rules, queens, blocked squares and diagonals are added to each
    #[arg(long, value_name = "BOARD", value_hint = ValueHint::FilePath)]
    pub(super) against: Option<OsString>,

    #[command(flatten)]
    pub(super) goal: GoalOptions,
    #[command(flatten)]
    pub(super) input: InputOptions,
    #[command(flatten)]
    pub(super) time: TimeOptions,

    /// What to write; csv is for --each [default: by the output file's extension, else text]
    #[arg(short, long, value_name = "F", conflicts_with = "json", help_heading = "Output")]
    pub(super) format: Option<Shape>,

    #[command(flatten)]
    pub(super) output: OutputOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Shape {
    #[value(alias = "table")]
    Text,
    Json,
    Csv,
}
