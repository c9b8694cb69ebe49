//! The sizes of buffers. Tests shrink them, to force the rare paths.

use super::sweep;

#[derive(Clone, Debug)]
pub(super) struct Tuning {
    /// The nodes that wait in a queue before it is swept.
    pub batch: usize,
    /// Sets of even columns are searched together for as long as their keys fit in this.
    pub key_bits: usize,
    /// The largest count that the narrow tally accepts.
    pub tally_limit: u16,
    /// The memory for a slab's light seeds. A task's dark seeds get half as much.
    pub seed_bytes: usize,
    /// The seeds in one piece of a list that is too long to keep.
    pub piece_seeds: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            batch: sweep::MAX_BATCH,
            key_bits: 14,
            tally_limit: u16::MAX,
            seed_bytes: 192 << 20,
            piece_seeds: 1 << 12,
        }
    }
}
