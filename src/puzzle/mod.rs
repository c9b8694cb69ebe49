//! Boards made to order, and the reasoning that a person uses to solve one.

pub(crate) mod advice;
mod argument;
mod deduction;
mod generate;
mod hint;
mod mistakes;
mod pencil;
mod random;
pub(crate) mod remaining;
mod unique;

pub use deduction::{Deduction, Difficulty};
pub use generate::{Generate, GenerateReport};
pub use hint::{difficulty, hint};
