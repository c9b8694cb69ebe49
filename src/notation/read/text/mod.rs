//! From bytes to lines, and from a line to its words and numbers. Nothing here knows a board.

mod clean;
pub mod figures;
pub mod lost;
mod markup;
mod open;
pub mod source;
pub mod words;
