//! Choices that change the time and never the count. Tests vary them, to force the rare paths.

use super::family::Grouping;

#[derive(Clone, Debug)]
pub(super) struct Tuning {
    /// Whether each group of a vector has its own set of even columns, or all share one.
    pub has_tracks: bool,
    pub grouping: Grouping,
    /// A level is made in parts of about this size.
    pub level_octets: usize,
    /// The last level's parts are smaller, so that they are counted while still in the cache.
    pub last_level_octets: usize,
    /// The room for each colour's seeds, which are otherwise listed again for each family.
    pub kept_seed_octets: usize,
    /// A byte counts up from here, and is emptied once it reaches 128.
    pub empty_byte: u8,
    /// A 16-bit counter is emptied once it needs more bits than this.
    pub counter_bits: u32,
}

impl Tuning {
    /// A bucket has a handful of nodes at n = 20, and hundreds at 28. Short lists need tracks to fill a
    /// vector, and a third row saves them a level that would be mostly padding.
    pub fn for_size(size: usize) -> Self {
        Self {
            has_tracks: size <= 25,
            grouping: match size {
                ..=17 => Grouping { tail_rows: 3, effort: 0 },
                18..=24 => Grouping { tail_rows: 3, effort: 1000 },
                _ => Grouping { tail_rows: 2, effort: 30_000 },
            },
            level_octets: 1 << 18,
            last_level_octets: 256,
            kept_seed_octets: 1 << 17,
            empty_byte: 0,
            counter_bits: 15,
        }
    }
}
