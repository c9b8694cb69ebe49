//! The public types in other forms: as text, as vectors and as serde's data. Only trait implementations are here,
//! and each that reads a value also checks it.

mod boards;
mod error;
mod names;
mod places;
#[cfg(feature = "serde")]
mod serde;
mod vectors;

pub use error::ConversionError;
