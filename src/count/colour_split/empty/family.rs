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
use std::collections::BTreeMap;

use super::cover::Cover;
use super::sets::{self, Numbering, Set};
use crate::bits;
use crate::count::kernel::GROUP_BYTES;

/// One for each byte of a group.
pub(crate) const MAX_MEMBERS: usize = GROUP_BYTES;

/// Nothing can stop the search for fewer families, so a longer list gets no more effort than this many.
const MOST_SETS_PAID_FOR: usize = 2000;

#[derive(Clone, Debug)]
pub(crate) struct Family {
    pub core: Set,
    pub members: Vec<Set>,
}

impl Family {
    pub fn tail_rows(&self) -> usize {
        sets::size(self.members[0] ^ self.core)
    }
}

/// How sets of rows are sorted into families.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grouping {
    /// The rows that are counted, not searched: 2 or 3.
    pub tail_rows: usize,
    /// For each set, the steps of a [search](super::cover) for fewer families.
    pub effort: usize,
}

/// Puts each set in one family. They are all of one size, and within the first `rows`.
pub(super) fn families(row_sets: &[Set], rows: usize, grouping: Grouping, numbering: &Numbering) -> Vec<Family> {
    let tail_rows = Some(grouping.tail_rows.min(sets::size(row_sets[0]))).filter(|&rows| rows > 1).unwrap_or(0);
    let mut families = greedy_families(row_sets, rows, tail_rows, numbering);
    if grouping.effort == 0 || tail_rows == 0 || families.len() == 1 {
        return families;
    }
    // The search has one family for each core, so any second one stays as it is.
    let cores = numbering.sets(rows, sets::size(families[0].core));
    let mut is_taken = vec![false; cores.len()];
    let firsts =
        families.extract_if(.., |family| !std::mem::replace(&mut is_taken[numbering.number(family.core)], true));
    let (row_sets, start): (Vec<Set>, Vec<u32>) = firsts
        .flat_map(|Family { core, members }| members.into_iter().map(move |set| (set, numbering.number(core) as u32)))
        .unzip();
    let cores_of = |&set: &Set| numbering.subsets(set, tail_rows).map(move |tail| numbering.number(set ^ tail) as u32);
    let choices: Vec<u32> = row_sets.iter().flat_map(cores_of).collect();
    let mut by_core = BTreeMap::<u32, Vec<Set>>::new();
    for (core, set) in Cover::improve(
        &choices,
        cores.len(),
        MAX_MEMBERS,
        &start,
        grouping.effort * start.len().min(MOST_SETS_PAID_FOR),
    )
    .into_iter()
    .zip(row_sets)
    {
        by_core.entry(core).or_default().push(set);
    }
    families.extend(by_core.into_iter().map(|(core, members)| Family { core: cores[core as usize], members }));
    families
}

/// The next core is one that can still have the most members.
fn greedy_families(row_sets: &[Set], rows: usize, tail_rows: usize, numbering: &Numbering) -> Vec<Family> {
    let Some(size) = row_sets.first().copied().map(sets::size) else { return Vec::new() };
    let cores_of = |set: Set| numbering.subsets(set, tail_rows).map(move |tail| numbering.number(set ^ tail));
    let mut cores = numbering.sets(rows, size - tail_rows).to_vec();
    let (mut is_left, mut candidates) = (vec![false; numbering.sets(rows, size).len()], vec![0_usize; cores.len()]);
    for &set in row_sets {
        is_left[numbering.number(set)] = true;
        cores_of(set).for_each(|core| candidates[core] += 1);
    }

    // Queens in the middle rows attack the most, so those cores have the fewest nodes.
    cores.sort_by_cached_key(|&core| bits::ones(core).map(|row| (2 * row).abs_diff(rows - 1).pow(2)).sum::<usize>());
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

#[test]
fn the_search_keeps_every_set_and_needs_fewer_families() {
    let numbering = Numbering::new(13);
    for (size, share) in [(5, 1), (7, 3), (8, 2)] {
        let row_sets = numbering.sets(13, size);
        let row_sets = &row_sets[..row_sets.len() / share];
        let [greedy, searched] =
            [0, 5000].map(|effort| families(row_sets, 13, Grouping { tail_rows: 2, effort }, &numbering));
        assert!(searched.len() < greedy.len(), "{} and {}", searched.len(), greedy.len());
        for Family { core, members } in &searched {
            assert!(members.len() <= MAX_MEMBERS && members.iter().all(|set| set & core == *core));
        }
        let mut members: Vec<Set> = searched.into_iter().flat_map(|family| family.members).collect();
        members.sort_unstable();
        assert_eq!(members, row_sets);
    }
}
