//! Boards as text and as pictures. [`read()`] detects the notation, and a [`Writer`] writes any.
//!
//! ```
//! use queens::Board;
//! use queens::notation::{Format, Writer};
//!
//! let board: Board = "2 . 1 .".parse()?;
//! let mut text = Vec::new();
//! Writer::new(&mut text, Format::Grid).write_board(&board)?;
//! assert_eq!(String::from_utf8(text)?, ". Q . .\n. . . .\nQ . . .\n. . . .\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algebraic;
mod asp;
mod columns;
mod dimacs;
mod display;
mod error;
mod essence;
mod extension;
mod fen;
mod format;
mod grid;
pub(crate) mod heat;
mod json;
mod leetcode;
mod matrix;
mod minizinc;
mod pairs;
pub(crate) mod picture;
mod prolog;
mod read;
mod regions;
pub(crate) mod rules;
mod shown;
mod spec;
mod text;
mod threats;
mod writer;

pub(crate) use display::columns_of;
pub use error::{ReadError, WriteError};
pub use extension::{ExtensionError, format_of_extension};
pub use format::Format;
pub(crate) use json::{BoardJson, to_value as json_value};
#[cfg(feature = "web")]
pub(crate) use picture::queen_svg;
pub use read::{Base, By, ReadOptions, Reading, Readings, read};
pub(crate) use regions::marked_rows as region_rows;
pub(crate) use spec::MAX_ENTRIES;
pub use writer::Writer;
