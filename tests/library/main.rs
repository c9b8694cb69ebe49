//! The library, through its public API alone.

mod board;
mod count;
mod list;
mod notation;
mod reference;
mod solve;
