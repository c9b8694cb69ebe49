//! Boards made to order, and the reasoning that a person uses to solve one.

pub(crate) mod advice;
mod argument;
mod canvas;
mod confine;
mod deduction;
mod difficulty;
mod explain;
mod generate;
mod group;
mod hint;
mod instance;
mod layout;
mod mistakes;
mod painter;
mod pencil;
mod random;
pub(crate) mod remaining;
mod sentence;
mod unique;

pub use deduction::Deduction;
pub use difficulty::Difficulty;
pub use explain::{Explanation, explain};
pub use generate::{Generate, GenerateReport};
pub use group::Group;
pub use hint::{difficulty, hint};
