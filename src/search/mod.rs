//! Searches over a board's open squares, whatever its width and its constraints.
//!
//! [`exact`], [`linear`] and [`local`] put a queen in every row. The rest is backtracking with forward checking, which
//! takes any number of queens, and is the fastest way to list a small board.

mod count;
pub(crate) mod exact;
pub(crate) mod linear;
mod list;
pub(crate) mod local;
mod moves;
mod sample;

pub(crate) use count::Backtracking;
pub(crate) use list::{Walk, list};
pub(crate) use moves::{MAX_OPEN_SQUARES, MAX_ROWS, table_bytes};
