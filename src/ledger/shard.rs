//! One of several balanced parts of a count.

use std::fmt;
use std::str::FromStr;

use super::LedgerError;

/// Part I of M, from 1. The M parts share no block, and cover them all.
///
/// ```
/// use queens::ledger::Shard;
///
/// assert_eq!("3/16".parse::<Shard>()?, Shard::new(3, 16)?);
/// assert!("0/16".parse::<Shard>().is_err());
/// # Ok::<(), queens::ledger::LedgerError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    pub(super) shards: u32,
    pub(super) number: u32,
}

impl Shard {
    /// Part `number` of `shards`.
    ///
    /// # Errors
    ///
    /// Unless `number` is from 1 to `shards`.
    pub fn new(number: u32, shards: u32) -> Result<Self, LedgerError> {
        match shards {
            0 => Err(LedgerError::invalid("there must be at least 1 shard")),
            _ if (1..=shards).contains(&number) => Ok(Self { shards, number }),
            _ => Err(LedgerError::invalid(format_args!("there is no shard {number}: they are numbered 1 to {shards}"))),
        }
    }
}

impl FromStr for Shard {
    type Err = LedgerError;

    /// From `I/M`.
    fn from_str(text: &str) -> Result<Self, LedgerError> {
        let numbers = text.split_once('/').and_then(|(number, shards)| number.parse().ok().zip(shards.parse().ok()));
        let (number, shards) = numbers.ok_or_else(|| {
            LedgerError::invalid(format_args!("a shard is I/M, such as 3/16, with M at most {}", u32::MAX))
        })?;
        Self::new(number, shards)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.shards)
    }
}
