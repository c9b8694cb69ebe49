//! Sorts sets of search rows into families, each of which is searched as one.
//!
//! The members of a family share all but two or three of their rows. The shared rows are its *core*, and
//! the rest of a member is its *tail*:
//!
//! ```text
//!    core        . x x . x . .
//!    member 0    o x x o x . .       o is the tail
//!    member 1    o x x . x o .
//!    member 2    . x x . x o o
//! ```
//!
//! A search costs the same however many members it has, so the fewer families the better.

use std::cmp::Reverse;

use super::sets::{self, Numbering, Set};
use crate::bits;
use crate::count::kernel::GROUP_BYTES;

/// One for each byte of a group.
pub(super) const MAX_MEMBERS: usize = GROUP_BYTES;

#[derive(Clone, Debug)]
pub(super) struct Family {
    pub core: Set,
    pub members: Vec<Set>,
}

impl Family {
    pub fn tail_rows(&self) -> usize {
        sets::size(self.members[0] ^ self.core)
    }
}

/// Puts each set in one family. They are all of one size, at least `tail_rows`, and within the first `rows`.
///
/// It is greedy: the next core is one that can still have the most members.
pub(super) fn families(row_sets: &[Set], rows: usize, tail_rows: usize, numbering: &Numbering) -> Vec<Family> {
    let Some(size) = row_sets.first().copied().map(sets::size) else { return Vec::new() };
    let cores_of = |set: Set| numbering.subsets(set, tail_rows).map(move |tail| numbering.number(set ^ tail));
    let mut cores = numbering.sets(rows, size - tail_rows).to_vec();
    let (mut is_left, mut candidates) = (vec![false; numbering.sets(rows, size).len()], vec![0_usize; cores.len()]);
    for &set in row_sets {
        is_left[numbering.number(set)] = true;
        cores_of(set).for_each(|core| candidates[core] += 1);
    }

    // Queens in the middle rows attack the most, so those cores have the fewest nodes.
    cores.sort_by_cached_key(|&core| bits::members(core).map(|row| (2 * row).abs_diff(rows - 1).pow(2)).sum::<usize>());
    let mut families = Vec::new();
    for (wanted, &core) in (1..=MAX_MEMBERS).rev().flat_map(|wanted| cores.iter().map(move |core| (wanted, core))) {
        while candidates[numbering.number(core)] >= wanted {
            let all_members = numbering.subsets(sets::all(rows) ^ core, tail_rows).map(|tail| core | tail);
            let mut members: Vec<Set> = all_members.filter(|&set| is_left[numbering.number(set)]).collect();
            // Those with the best chances elsewhere are left.
            let chances = |&set: &Set| cores_of(set).map(|core| candidates[core].pow(2)).sum::<usize>();
            members.sort_by_cached_key(|set| (chances(set), Reverse(*set)));
            members.truncate(MAX_MEMBERS);
            for &set in &members {
                is_left[numbering.number(set)] = false;
                cores_of(set).for_each(|core| candidates[core] -= 1);
            }
            families.push(Family { core, members });
        }
    }
    families
}
