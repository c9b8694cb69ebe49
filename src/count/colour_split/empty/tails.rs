//! Counts the ways to fill the last two or three rows, for every member of a family at once, with no search.
//!
//! The nodes of a bucket have all used the same columns. Turned on their side, they give a *plane* for each
//! square, with a bit for each node that leaves the square free. So for a tail of rows p and q, the
//! placements that end in columns x and y number
//!
//! ```text
//!    bits(plane[p][x] & plane[q][y]) + bits(plane[p][y] & plane[q][x])
//! ```
//!
//! unless those squares share a diagonal. Three rows have six such orders. A vector has a byte for each
//! tail, so one AND and one count of bits try a pair of squares in 16 tails and up to 32 nodes.

use std::array::from_fn;
use std::ops::Range;

use super::colour::Colour;
use super::family::{Family, MAX_MEMBERS};
use super::sets::{self, MAX_LINES, Numbering, Numbers, Set};
use super::table::Sheet;
use crate::bits;
use crate::count::kernel::{MAX_GROUPS, NO_NODE, OCTET, Octet, Planes};

/// The most rows in a tail.
const MAX_ROWS: usize = 3;

/// The planes that are added up before the sheet is written. Each adds at most 8 to a byte for each order,
/// and the sheet has room for 128.
const PAIR_PLANES: usize = 6;
const TRIPLE_PLANES: usize = 2;

/// For three columns from left to right, the rows that take them.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 0, 1], [1, 2, 0], [2, 1, 0]];

pub(super) struct Tails<'a, P: Planes> {
    planes: P,
    numbering: &'a Numbering,
    columns: Set,
    cells: Cells<'a>,
    /// The diagonals of the top square of each column.
    tops: [[u8; 2]; MAX_LINES],
    row_count: usize,
    /// Each tail's first row, its second and its third.
    rows: [P::Bytes; MAX_ROWS],
    /// By the gap between two columns: the tails whose two queens there would be safe from each other.
    safe_pairs: [P::Bytes; MAX_LINES],
    /// The same for three, by their two gaps and their order.
    safe_triples: [[[P::Bytes; ORDERS.len()]; MAX_LINES]; MAX_LINES],
    /// By column, plane, and row of the tail.
    free: [[[P::Bytes; MAX_ROWS]; PAIR_PLANES]; MAX_LINES],
}

impl<'a, P: Planes> Tails<'a, P> {
    pub fn new(planes: P, numbering: &'a Numbering) -> Box<Self> {
        let zero = planes.repeat(&[0; MAX_MEMBERS]);
        Box::new(Self {
            planes,
            numbering,
            columns: 0,
            cells: Cells { numbers: numbering.numbers(), first_weightless: 0, weightless_count: 0 },
            tops: [[0; 2]; MAX_LINES],
            row_count: 0,
            rows: [zero; MAX_ROWS],
            safe_pairs: [zero; MAX_LINES],
            safe_triples: [[[zero; ORDERS.len()]; MAX_LINES]; MAX_LINES],
            free: [[[zero; MAX_ROWS]; PAIR_PLANES]; MAX_LINES],
        })
    }

    /// Takes up a family. The bytes past its last member count nonsense, which no one reads.
    #[inline(always)]
    pub fn start(&mut self, colour: Colour, family: &Family, weightless: Range<Set>) {
        let (planes, columns) = (self.planes, colour.odd_columns());
        (self.columns, self.row_count) = (sets::all(columns), family.tail_rows());
        (self.cells.first_weightless, self.cells.weightless_count) = (weightless.start, weightless.len() as Set);
        let mut rows = [[0; MAX_MEMBERS]; MAX_ROWS];
        for (member, set) in family.members.iter().enumerate() {
            rows.iter_mut().zip(bits::ones(set ^ family.core)).for_each(|(rows, row)| rows[member] = row as u8);
        }
        self.rows = [planes.repeat(&rows[0]), planes.repeat(&rows[1]), planes.repeat(&rows[2])];

        let safe = |p: usize, q: usize, gap: usize| {
            from_fn(|member| if rows[p][member].abs_diff(rows[q][member]) == gap as u8 { 0 } else { u8::MAX })
        };
        for gap in 0..columns {
            self.tops[gap] = colour.search_diagonals(0, gap);
            self.safe_pairs[gap] = planes.repeat(&safe(0, 1, gap));
            for next_gap in 0..if self.row_count == 3 { columns - gap } else { 0 } {
                for (mask, [p, q, r]) in self.safe_triples[gap][next_gap].iter_mut().zip(ORDERS) {
                    let neighbours = planes.and(planes.repeat(&safe(p, q, gap)), planes.repeat(&safe(q, r, next_gap)));
                    *mask = planes.and(neighbours, planes.repeat(&safe(p, r, gap + next_gap)));
                }
            }
        }
    }

    /// Adds to the sheet the placements that come of one bucket, whose nodes have `used` these columns.
    #[inline(always)]
    pub fn count<const TRACKS: usize>(&mut self, lists: [&[Octet]; TRACKS], used: Set, sheet: &mut Sheet<'_, TRACKS>) {
        let (rounds, planes_each) = (lists[0].len().div_ceil(P::GROUPS / TRACKS), OCTET / P::PLANE_NODES);
        match self.row_count {
            0 => {
                let nodes =
                    |list: &[Octet]| list.iter().flat_map(|octet| octet.0).filter(|&node| node != NO_NODE).count();
                sheet.add_to_first_member(self.numbering.number(used), lists.map(nodes));
            }
            2 => {
                for first in (0..rounds).step_by(PAIR_PLANES / planes_each) {
                    match self.slice::<TRACKS, 2>(lists, used, first..rounds.min(first + PAIR_PLANES / planes_each)) {
                        1 => self.count_pairs::<TRACKS, 1>(used, sheet),
                        2 => self.count_pairs::<TRACKS, 2>(used, sheet),
                        3 => self.count_pairs::<TRACKS, 3>(used, sheet),
                        4 => self.count_pairs::<TRACKS, 4>(used, sheet),
                        5 => self.count_pairs::<TRACKS, 5>(used, sheet),
                        _ => self.count_pairs::<TRACKS, PAIR_PLANES>(used, sheet),
                    }
                }
            }
            _ => {
                for first in (0..rounds).step_by(TRIPLE_PLANES / planes_each) {
                    match self.slice::<TRACKS, 3>(lists, used, first..rounds.min(first + TRIPLE_PLANES / planes_each)) {
                        1 => self.count_triples::<TRACKS, 1>(used, sheet),
                        _ => self.count_triples::<TRACKS, TRIPLE_PLANES>(used, sheet),
                    }
                }
            }
        }
    }

    /// Makes the planes of some rounds, and says how many have nodes. A *round* is an octet for each
    /// group: each track has a group to itself, or else one track is dealt out to all.
    #[inline(always)]
    fn slice<const TRACKS: usize, const ROWS: usize>(
        &mut self,
        lists: [&[Octet]; TRACKS],
        used: Set,
        rounds: Range<usize>,
    ) -> usize {
        let (planes, groups_each, planes_each) = (self.planes, P::GROUPS / TRACKS, OCTET / P::PLANE_NODES);
        let (mut count, mut last_has_nodes) = (0, true);
        for round in rounds {
            let mut octets = [&Octet::EMPTY; MAX_GROUPS];
            for (group, octet) in octets[..P::GROUPS].iter_mut().enumerate() {
                *octet =
                    lists[group / groups_each].get(round * groups_each + group % groups_each).unwrap_or(&Octet::EMPTY);
            }
            if planes_each > 1 {
                last_has_nodes =
                    octets.iter().fold(NO_NODE, |all, octet| all & octet.0[OCTET - P::PLANE_NODES]) != NO_NODE;
            }
            let diagonals = planes.transpose(octets);
            for column in bits::ones(self.columns ^ used) {
                let free = planes.column(&diagonals, self.tops[column]);
                for part in 0..planes_each {
                    for row in 0..ROWS {
                        self.free[column][count + part][row] =
                            planes.pick(planes.plane(free, part > 0), self.rows[row]);
                    }
                }
            }
            count += planes_each;
        }
        count - usize::from(!last_has_nodes)
    }

    /// Compiled for each number of planes, so that column x's planes stay in registers.
    #[inline(always)]
    fn count_pairs<const TRACKS: usize, const PLANES: usize>(&self, used: Set, sheet: &mut Sheet<'_, TRACKS>) {
        let (planes, zero) = (self.planes, self.planes.repeat(&[0; MAX_MEMBERS]));
        let cells = self.cells;
        for (x, later) in with_later(self.columns ^ used) {
            let at_x: [_; PLANES] = *self.free[x].first_chunk().expect("PLANES is within the limit");
            for (y, _) in with_later(later) {
                let Some(cell) = cells.get(used | 1 << x | 1 << y) else { continue };
                let mut sums = zero;
                for (at_x, at_y) in at_x.iter().zip(&self.free[y]) {
                    sums = planes.add(sums, planes.count_bits(planes.and(at_x[0], at_y[1])));
                    sums = planes.add(sums, planes.count_bits(planes.and(at_x[1], at_y[0])));
                }
                sheet.add(planes, cell, planes.and(sums, self.safe_pairs[(y - x) % MAX_LINES]));
            }
        }
    }

    #[inline(always)]
    fn count_triples<const TRACKS: usize, const PLANES: usize>(&self, used: Set, sheet: &mut Sheet<'_, TRACKS>) {
        let (planes, zero) = (self.planes, self.planes.repeat(&[0; MAX_MEMBERS]));
        let cells = self.cells;
        for (x, later) in with_later(self.columns ^ used) {
            for (y, later) in with_later(later) {
                if later == 0 {
                    break;
                }
                let mut pairs = [[zero; PLANES]; ORDERS.len()];
                for (pairs, [p, q, _]) in pairs.iter_mut().zip(ORDERS) {
                    for (plane, pair) in pairs.iter_mut().enumerate() {
                        *pair = planes.and(self.free[x][plane][p], self.free[y][plane][q]);
                    }
                }
                for (z, _) in with_later(later) {
                    let Some(cell) = cells.get(used | 1 << x | 1 << y | 1 << z) else { continue };
                    let (safe, mut sums) = (&self.safe_triples[(y - x) % MAX_LINES][(z - y) % MAX_LINES], zero);
                    for order in 0..ORDERS.len() {
                        let mut triples = pairs[order];
                        for (triple, at_z) in triples.iter_mut().zip(&self.free[z]) {
                            *triple = planes.and(*triple, at_z[ORDERS[order][2]]);
                        }
                        sums = planes.add(sums, planes.count_bits_where(&triples, safe[order]));
                    }
                    sheet.add(planes, cell, sums);
                }
            }
        }
    }
}

/// Numbers the sets of columns that need a count.
#[derive(Clone, Copy)]
struct Cells<'a> {
    numbers: &'a Numbers,
    first_weightless: Set,
    weightless_count: Set,
}

impl Cells<'_> {
    #[inline(always)]
    fn get(self, columns: Set) -> Option<usize> {
        // One comparison, and so one branch.
        (columns.wrapping_sub(self.first_weightless) >= self.weightless_count)
            .then(|| self.numbers[usize::from(columns)].into())
    }
}

/// Each column of a set, with the set of those after it.
#[inline(always)]
fn with_later(set: Set) -> impl Iterator<Item = (usize, Set)> {
    let mut rest = u32::from(set);
    std::iter::from_fn(move || {
        (rest != 0).then(|| {
            let column = rest.trailing_zeros() as usize % MAX_LINES;
            rest &= rest - 1;
            (column, rest as Set)
        })
    })
}
