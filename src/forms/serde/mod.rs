//! The `serde` feature, for the types that have a form of their own or must be checked. Reports derive theirs.

mod boards;
mod values;
