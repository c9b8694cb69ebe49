//! The arguments of `queens solve`.

use std::ffi::OsString;

use clap::ValueHint;
use queens::{Algorithm, Board, Control, SearchError, Solve, SolveReport};

use crate::cli::input::{BOARD_HELP, GoalOptions, InputOptions, StartOptions};
use crate::cli::options::{Auto, OutputOptions, RunOptions, With, rank};
use crate::cli::printer::FormatOptions;
use crate::cli::tuning::{AutoOrAlgorithmName, Tuning};

/// Print one solution; or for several boards, a row each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens solve 8                                by formula
  queens solve 1000000 --seed 1 -o big.txt      a random solution, with a million queens
  queens solve 12 --nth 10000                   the one that list would give 10,000th
  queens solve 8 --place b4,d5                  complete a board
  queens solve 8 --place b4,d5,a6 --explain     step by step, as a person would
  queens solve board.txt 3 8 --time-limit 1m    a row each; the limit is for each board
  queens solve 8 --algorithm wirth --stats      by backtracking, with its counters
  queens solve 4 --start a4,b4,c4,d4 --stats    by hill climbing, from this board
  queens solve 8 -a tail-first --format prolog  as a logic program would")]
pub struct Arguments {
    #[arg(value_name = "BOARD", help = BOARD_HELP, required = true, allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    pub(super) boards: Vec<OsString>,

    /// exact, local-search, or a name or number from `queens algorithms`. auto is the formula on an
    /// empty board with no seed, a local search on a large loose one, and exact on any other.
    /// Their random solutions are not uniform; those of list --sample are
    #[arg(short, long, value_name = "A", default_value = "auto", value_parser = AutoOrAlgorithmName, hide_possible_values = true)]
    pub(super) algorithm: Auto<Algorithm>,

    /// Give the deductions that solve the board, in order and in words, and then the solution
    #[arg(long, conflicts_with_all = ["algorithm", "stats", "queens", "start"])]
    pub(super) explain: bool,

    /// Give the K-th solution, from 1, in the order of list, without listing those before it
    #[arg(long, value_name = "K", value_parser = rank, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["algorithm", "explain", "stats", "start"])]
    pub(super) nth: Option<u128>,

    /// With --nth, go by the order of list --unique
    #[arg(long, requires = "nth", conflicts_with_all = ["algorithm", "explain", "stats", "start"])]
    pub(super) unique: bool,

    /// Show the search's counters, on standard error
    #[arg(long)]
    pub(super) stats: bool,

    #[command(flatten)]
    pub(super) goal: GoalOptions,
    #[command(flatten)]
    pub(super) input: InputOptions,
    #[command(flatten)]
    pub(super) start: StartOptions,
    #[command(flatten)]
    pub(super) running: RunOptions,
    #[command(flatten)]
    pub(super) format: FormatOptions,
    #[command(flatten)]
    pub(super) output: OutputOptions,
    #[command(flatten)]
    pub(super) tuning: Tuning,
}

impl Arguments {
    pub(super) fn solve(
        &self,
        board: &Board,
        start: Option<&Board>,
        algorithm: Option<Algorithm>,
        must_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<SolveReport, SearchError> {
        Solve::new(board)
            .control(Control::new().stop_when(must_stop))
            .with(start, Solve::start)
            .with(algorithm, Solve::algorithm)
            .with(self.goal.queens, Solve::queens)
            .with(self.running.seed, Solve::seed)
            .with(self.running.threads, Solve::threads)
            .run()
    }
}
