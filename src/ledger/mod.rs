//! Counts that survive a crash, and that many machines can share.
//!
//! The work of a board is cut into numbered blocks, which depend on nothing else. A [`Ledger`] is a text file
//! of their subtotals, so a count that opens it again does only what is left. A [`Shard`] is a balanced part of
//! the blocks, and a [`Merge`] adds up ledgers. A [`Plan`] counts single blocks for a scheduler of your own.
//!
//! ```
//! use queens::ledger::{Ledger, Merge, Shard};
//! use queens::{Board, Count};
//!
//! let (board, folder) = (Board::new(14), tempfile::tempdir()?);
//! let count = Count::new(&board);
//! let paths = ["a.ledger", "b.ledger"].map(|name| folder.path().join(name));
//!
//! Ledger::open(&paths[0], &count)?.shard(Shard::new(1, 2)?)?.run(&count)?;
//! assert!(Merge::read(&paths[..1])?.total().is_err());
//!
//! Ledger::open(&paths[1], &count)?.shard(Shard::new(2, 2)?)?.run(&count)?;
//! assert_eq!(Merge::read(&paths)?.total()?, 365_596);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board_line;
mod error;
mod file;
mod lease;
mod lock;
mod merge;
mod open;
mod plan;
mod records;
mod request;
mod shard;
mod text;
mod words;

pub use error::LedgerError;
pub use merge::{Merge, RecheckReport};
pub use open::Ledger;
pub use plan::Plan;
pub use records::Damage;
pub use shard::Shard;
