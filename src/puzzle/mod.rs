//! Boards made to order, and the reasoning that a person uses to solve one.

mod deduction;
mod generate;
mod pencil;
mod unique;

#[cfg(feature = "web")]
pub(crate) use deduction::easy_step;
pub use deduction::{Deduction, Difficulty, difficulty, hint};
pub use generate::{Generate, GenerateReport};
