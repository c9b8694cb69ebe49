//! Places queens a row at a time, and keeps together the nodes that have used the same columns.
//!
//! A level has a *bucket* for each set of columns. To place the next row, each new bucket takes from the
//! buckets that lack one of its columns:
//!
//! ```text
//!    bucket {b, c}, each node that can take a queen in column a  \
//!    bucket {a, c}, each node that can take a queen in column b   >  bucket {a, b, c}
//!    bucket {a, b}, each node that can take a queen in column c  /
//! ```
//!
//! Each of those is one pass over a list, with one queen: no look-up, and no branch on a single node.

use std::array::from_fn;
use std::ops::Range;

use super::sets::{MAX_LINES, Numbering, Set};
use crate::bits;
use crate::count::kernel::{NO_NODE, Node, OCTET, Octet, Planes};

/// One row to fill.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, const TRACKS: usize> {
    pub numbering: &'a Numbering,
    /// The sets of columns in use once it is filled.
    pub sets: &'a [Set],
    /// By column, a queen for each track.
    pub queens: [[Node; TRACKS]; MAX_LINES],
}

/// In octets.
#[derive(Clone, Copy, Default)]
struct Bucket {
    start: u32,
    len: u32,
}

/// A run of a level's buckets. Any others count as empty.
///
/// Several searches can go side by side, as *tracks*, and a bucket has a list in each. They are padded to
/// one length, so that one loop serves them all: on a small board a list is only an octet or two.
pub(super) struct Level<const TRACKS: usize> {
    tracks: [Vec<Octet>; TRACKS],
    /// The number of the first bucket.
    first: usize,
    buckets: Vec<Bucket>,
}

impl<const TRACKS: usize> Default for Level<TRACKS> {
    fn default() -> Self {
        Self { tracks: from_fn(|_| Vec::new()), first: 0, buckets: Vec::new() }
    }
}

impl<const TRACKS: usize> Level<TRACKS> {
    /// One bucket, with an empty board in each of the first `used` tracks.
    pub fn root(used: usize) -> Self {
        let list = |track| vec![Octet(from_fn(|node| if node == 0 && track < used { 0 } else { NO_NODE }))];
        Self { tracks: from_fn(list), first: 0, buckets: vec![Bucket { start: 0, len: 1 }] }
    }

    /// A copy, without the room that it needed while it was filled.
    pub fn trimmed(&self) -> Self {
        let tracks = self.tracks.each_ref().map(|track| track[..self.octets()].to_vec());
        Self { tracks, first: self.first, buckets: self.buckets.clone() }
    }

    pub fn buckets(&self) -> Range<usize> {
        self.first..self.first + self.buckets.len()
    }

    /// In each track, with the padding.
    pub fn octets(&self) -> usize {
        self.buckets.last().map_or(0, |last| (last.start + last.len) as usize)
    }

    #[inline(always)]
    fn bucket(&self, number: usize) -> Bucket {
        self.buckets.get(number.wrapping_sub(self.first)).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn lists(&self, number: usize) -> [&[Octet]; TRACKS] {
        self.lists_of(self.bucket(number))
    }

    #[inline(always)]
    fn lists_of(&self, Bucket { start, len }: Bucket) -> [&[Octet]; TRACKS] {
        let mut lists: [&[Octet]; TRACKS] = [&[]; TRACKS];
        for (list, track) in lists.iter_mut().zip(&self.tracks) {
            *list = &track[start as usize..start as usize + len as usize];
        }
        lists
    }

    /// Becomes the children of `parents`: bucket `first` and those after it, until `limit` octets are passed.
    #[inline(always)]
    pub fn fill(&mut self, planes: impl Planes, parents: &Self, step: &Step<'_, TRACKS>, first: usize, limit: usize) {
        self.first = first;
        self.buckets.clear();
        let (mut start, mut sources) = (0, [Bucket::default(); MAX_LINES]);
        for &set in &step.sets[first..] {
            let mut end = start;
            for column in bits::ones(set) {
                let source = parents.bucket(step.numbering.number(set ^ 1 << column));
                sources[column % MAX_LINES] = source;
                // Every node might live, and the padding might be as long again.
                end += 2 * source.len as usize;
            }
            let mut nodes: [&mut [Node]; TRACKS] = from_fn(|_| &mut [][..]);
            for (nodes, track) in nodes.iter_mut().zip(&mut self.tracks) {
                if track.len() < end {
                    track.resize(end, Octet::EMPTY);
                }
                *nodes = Octet::nodes_mut(&mut track[start..end]);
            }

            let mut ends = [0; TRACKS];
            for column in bits::ones(set) {
                let (lists, queens) = (parents.lists_of(sources[column % MAX_LINES]), step.queens[column % MAX_LINES]);
                #[expect(clippy::needless_range_loop, reason = "it indexes each list, and not the lists")]
                for octet in 0..lists[0].len() {
                    for track in 0..TRACKS {
                        ends[track] +=
                            planes.extend(&lists[track][octet], queens[track], room(nodes[track], ends[track]));
                    }
                }
            }
            let len = ends.into_iter().fold(0, usize::max).div_ceil(OCTET);
            for octet in 0..if TRACKS == 1 { len.min(1) } else { len } {
                for track in 0..TRACKS {
                    *room(nodes[track], ends[track] + octet * OCTET) = Octet::EMPTY.0;
                }
            }

            self.buckets.push(Bucket { start: start as u32, len: len as u32 });
            start += len;
            if start * TRACKS > limit {
                break;
            }
        }
    }
}

#[inline(always)]
fn room(nodes: &mut [Node], at: usize) -> &mut [Node; OCTET] {
    (&mut nodes[at..at + OCTET]).try_into().expect("the range is an octet")
}
