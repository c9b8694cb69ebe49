//! The counters that work on whole rows of bits, and the threads that they run on.

pub(crate) mod backend;
pub(crate) mod bitmask;
pub(crate) mod colour_split;
pub(crate) mod cpu_clock;
pub(crate) mod kernel;
pub(crate) mod plan;
pub(crate) mod sampling;
pub(crate) mod workers;
