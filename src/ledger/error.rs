//! Why a ledger gave no total.

use std::io;
use std::path::{Path, PathBuf};

use super::words::shown;
use crate::count::backend::Fault;
use crate::engine::SearchError;

/// A ledger that can't be used, or ledgers that don't add up. None of these loses recorded work.
///
/// ```
/// use queens::ledger::{LedgerError, Merge};
///
/// assert!(matches!(Merge::read(["no/such.ledger"]), Err(LedgerError::Io { .. })));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LedgerError {
    /// The count itself was refused, or was stopped.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The file could not be read or written.
    #[error("can't {action} {}: {cause}", shown(path))]
    #[non_exhaustive]
    Io {
        /// The ledger.
        path: PathBuf,
        /// What failed, as a verb.
        action: &'static str,
        /// Why.
        cause: io::Error,
    },
    /// Another process, or another [`Ledger`](super::Ledger), has the file open.
    #[error("{} is in use by another count; each one needs a ledger of its own", shown(path))]
    #[non_exhaustive]
    InUse {
        /// The ledger.
        path: PathBuf,
    },
    /// The file is no ledger, is another board's, is in a newer format, or has a damaged header. It is
    /// left as it was.
    #[error("{} {reason}", shown(path))]
    #[non_exhaustive]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A block has two different subtotals, or the total fails a check.
    #[error("{reason}")]
    #[non_exhaustive]
    Disagreement {
        /// Which blocks, and where they are recorded.
        reason: String,
    },
    /// Some blocks are in none of the ledgers.
    #[error("{reason}")]
    #[non_exhaustive]
    Incomplete {
        /// How many, and in which shards.
        reason: String,
    },
    /// A shard, a share, a header, a block's number or a record is not one.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// What was given, and what is needed.
        reason: String,
    },
}

impl LedgerError {
    pub(super) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), action, cause }
    }

    pub(super) fn refused(path: &Path, reason: impl ToString) -> Self {
        Self::Refused { path: path.to_owned(), reason: reason.to_string() }
    }

    pub(super) fn invalid(reason: impl ToString) -> Self {
        Self::Invalid { reason: reason.to_string() }
    }
}

impl From<Fault> for LedgerError {
    fn from(fault: Fault) -> Self {
        Self::Search(fault.into())
    }
}
