//! Boards as text.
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

mod columns;
mod error;
mod format;
mod grid;
mod json;
mod prolog;
mod reader;
mod text;
mod threats;
mod writer;

pub use error::{ReadError, WriteError};
pub use format::Format;
pub(crate) use json::to_value as json_value;
pub use reader::{Reading, read};
pub use writer::Writer;
