//! What one line can't show, the input decides as a whole. A choice made board by board could pick, for
//! each wrong answer, the reading that makes it right.
//!
//! Each stage takes what the one before gives, in the input's order, and holds back only what it must.

mod echo;
mod frame;
mod parts;
mod sift;

pub use echo::Echoes;
pub use frame::Framing;
pub use parts::Parts;
pub use sift::Sieve;

use crate::notation::ReadError;

/// The next stage.
type Out<'a, T> = dyn FnMut(Result<T, ReadError>) + 'a;

/// How many boards or doubts may wait for a later board to settle them.
const MAX_WAITING: usize = 100_000;
