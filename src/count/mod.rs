//! The counters that work on whole rows of bits, and the threads that they run on.

pub(crate) mod bitmask;
pub(crate) mod kernel;
pub(crate) mod sampling;
pub(crate) mod split;
pub(crate) mod workers;
