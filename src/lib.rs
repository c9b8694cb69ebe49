//! Count, list and solve N-Queens boards.
//!
//! ```
//! use queens::{Board, Count, Square};
//!
//! let mut board = Board::new(8);
//! assert_eq!(queens::count(&board)?, 92);
//! assert_eq!(Count::new(&board).unique(true).run()?.solutions, 12);
//!
//! // Nauck's puzzle of 1850: complete a board that has queens on b4 and d5.
//! board.place(Square::parse("b4", 8)?)?;
//! board.place(Square::parse("d5", 8)?)?;
//! assert_eq!(queens::count(&board)?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - A [`Board`] holds queens, blocked squares and excluded diagonals, at any 64-bit size. Its [`Rules`] may be
//!   those of the torus, of superqueens or of coloured [`Regions`].
//! - [`count()`] and [`Count`] give the exact number of solutions, [`solutions`] and [`List`] each of them, and
//!   [`solve`] and [`Solve`] just one. An [`Estimate`] is for a count that would take too long.
//! - A [`Count`] also gives a [`SymmetryReport`], a [`HeatMap`], a solution's [rank](Count::rank), the solution
//!   [at a rank](Count::unrank), and a uniform [sample](Count::sample).
//! - A [`ledger`] lets a long count survive crashes, and be shared among machines.
//! - [`check`] judges a board, and [`Grading`] all that a student's program printed, or a whole class's.
//! - [`Generate`] makes instances and puzzles, [`hint`] gives the next step of one, and [`explain`] every step.
//! - An [`Algorithm`] is one of the classic methods. [`Trace`] tells its steps, as [events](trace), and
//!   [`Compare`] races it against others.
//! - A [`Control`] watches and stops long work.
//! - [`notation`] reads and writes boards as text, and draws them.
//! - [`page`] answers the visualiser's requests, and `web`, with the feature of that name, serves it.
//!
//! Rows and columns are indexed from 0 here, with row 0 at the top; all text for people numbers
//! them from 1. The library never prints, and returns an error for any bad input. To use it without
//! the dependencies of the command line, the server and the GPU kernel, set `default-features = false`; the
//! features `cli`, `web` and `gpu` bring each back.
//!
//! Boards, solutions, squares and names can be displayed and parsed, and with the `serde` feature they and the
//! reports can be serialised. `docs/rust.md` is a short tour.

// The command line names the library as any other user does.
#[cfg(feature = "cli")]
extern crate self as queens;

mod algorithms;
mod bits;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod compare;
mod control;
mod count;
mod disk;
mod engine;
mod figure;
#[cfg(test)]
mod fixtures;
mod forms;
mod grade;
pub mod ledger;
mod memory;
pub mod notation;
pub mod page;
mod puzzle;
mod search;
#[cfg(feature = "web")]
mod server;
mod timer;
mod words;

/// What a [`Trace`]'s steps do, as typed events; the board at each; and figures of them.
pub mod trace {
    pub use crate::algorithms::{Attempt, Ending, Impasse, Rejection, Replay, TypedEvent as Event};
    pub use crate::figure::Kind as Figure;
}

/// The visualiser's server, its page as one file, and links to its page.
#[cfg(feature = "web")]
pub mod web {
    pub use crate::page::link::play_link;
    pub use crate::server::{Server, export};
}

pub use algorithms::{AlgorithmOption, Counters, Step};
pub use board::{Board, BoardError, Column, Conflict, Diagonal, Line, Regions, Row, Rules, Solution, Square, Symmetry};
#[cfg(feature = "cli")]
pub use cli::run_command;
pub use compare::{Compare, Heat, Run, RunStatus};
pub use control::Control;
pub use count::kernel::Kernel;
pub use engine::{
    Algorithm, AlgorithmError, CheckReport, Count, CountReport, Device, Estimate, EstimateReport, GradeReport, Grader,
    HeatMap, List, ListEnd, ListReport, Method, Outcome, SampleReport, SearchError, Solutions, Solve, SolveReport,
    SymmetryReport, Trace, Verdict, check, check_for, count, solutions, solve,
};
pub use forms::ConversionError;
pub use grade::{Grade, GradeError, Gradebook, GradebookRow, Grading, WrongAnswer};
pub use puzzle::{Deduction, Difficulty, Explanation, Generate, GenerateReport, Group, difficulty, explain, hint};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/rust.md")]
struct Tour;
