//! The reader. It keeps one promise: text that is shaped like a board or a constraint is read, or it
//! is an error that names the line.
//!
//! | step | where |
//! | --- | --- |
//! | bytes become lines | [`text`] |
//! | each line is part of a board, prose, or suspect | [`decide`], which shows the [`scan`] to the [`kinds`] and then to [`shape`] |
//! | the words around a board say what its squares are | [`label`], [`setting`] |
//! | what one board leaves open, the whole input decides | [`whole`] |
//! | a [`draft`] becomes a board | [`settle`] |

mod above;
mod announced;
mod data;
mod decide;
mod draft;
mod drawing;
mod found;
mod games;
mod kinds;
mod label;
mod list;
mod memory;
mod numbers;
mod options;
mod readings;
mod scan;
mod setting;
mod settle;
mod shape;
mod text;
mod whole;

pub use options::{Base, By, ReadOptions};
pub use readings::{Readings, read};
pub use settle::Reading;
