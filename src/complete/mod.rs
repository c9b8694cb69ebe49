//! Backtracking over a board's open squares, with forward checking.
//!
//! It takes any board, of any width, and any number of queens. `list` uses it by default, and `count`
//! does where so few squares are open that it beats the colour split.

mod count;
mod list;
mod moves;

pub(crate) use count::Backtracking;
pub(crate) use list::list;
pub(crate) use moves::{MAX_OPEN_SQUARES, MAX_ROWS};
