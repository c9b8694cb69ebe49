//! Estimates of the work in one colour's search, by Knuth's random probes: follow one random path,
//! and take the product of the choices met as the number of nodes at each depth.
//!
//! They weight the progress bar and size the work. No count depends on them.

use rand::Rng;

use super::colour::{Colour, LineSet};
use crate::bits;

/// Mean sizes, for one set of rows and one set of even columns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Work {
    pub listing_nodes: f64,
    pub seeds: f64,
    /// Masks that the search handles: each node counts once for each line of its queue.
    pub masks: f64,
    pub keys: f64,
}

/// Rough times of a vector kernel, in seconds. Only their ratios to each other, and to the other
/// counters' times, matter.
const LISTING_NODE: f64 = 6e-9;
const SEED: f64 = 0.4e-9;
const MASK: f64 = 0.06e-9;
const KEY: f64 = 0.35e-9;

/// The time to clear and weigh one counter of the tally.
pub(super) const COUNTER: f64 = 0.03e-9;

/// The time to start and to drain the two searches of a join.
pub(super) const JOIN: f64 = 1e-6;

impl Work {
    pub fn search_seconds(&self) -> f64 {
        self.seeds * SEED + self.masks * MASK + self.keys * KEY
    }

    pub fn listing_seconds(&self) -> f64 {
        (self.listing_nodes + 1.0) * LISTING_NODE
    }

    /// Adds one probe's estimate, times `share`.
    pub fn probe(
        &mut self,
        colour: &Colour,
        [seed_rows, columns, search_rows]: [LineSet; 3],
        share: f64,
        random: &mut impl Rng,
    ) {
        let mut nodes = share;
        let mut open = colour.open.within(columns);
        for row in bits::ones(seed_rows) {
            let free = open.seed_rows[row];
            if free == 0 {
                return;
            }
            nodes *= f64::from(free.count_ones());
            self.listing_nodes += nodes;
            let before = open;
            open.set_to_difference(&before, &colour.seed_attacks[row][bits::random_one(free, random)]);
        }
        self.seeds += nodes;

        let (mut free, mut rows_left) = (open.search_rows, search_rows);
        for row in colour.search_order(search_rows).rev() {
            if bits::ones(rows_left).any(|row| free[row] == 0) {
                return;
            }
            nodes *= f64::from(free[row].count_ones());
            self.masks += nodes * f64::from(rows_left.count_ones() + 1);
            let column = bits::random_one(free[row], random);
            rows_left ^= 1 << row;
            bits::ones(rows_left).for_each(|target| free[target] &= !colour.search_attacks[row][target].0[column]);
        }
        self.keys += nodes;
    }
}
