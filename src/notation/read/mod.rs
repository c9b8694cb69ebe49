//! What the notations' readers share.
//!
//! Bytes become lines ([`source`]), the notations turn lines into drafts ([`scan`]), and a draft
//! becomes a board once its base and size are settled ([`readings`], [`draft`]).

mod clean;
pub(super) mod data;
pub(super) mod draft;
pub(super) mod literal;
pub(super) mod numbers;
mod options;
mod readings;
pub(super) mod scan;
pub(super) mod source;
pub(super) mod value;
pub(super) mod words;

pub use options::{Base, By, ReadOptions, read};
pub use readings::{Reading, Readings};
