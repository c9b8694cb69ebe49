//! A board as lines of open squares. A solution has one square of each row and each column, and of each region
//! or wrapped diagonal; at most one of any other line; and no two that are a leap apart. Where the squares are no longer matters.

use std::ops::Range;

use crate::board::{Remainder, Square};

/// An index into the remainder's open squares.
pub(super) type Place = u32;

pub(super) struct Model {
    /// The number of unfilled rows. Lines are numbered: those, the columns, and then the other two kinds.
    pub rows: usize,
    /// Of the first this many kinds, each line needs a queen.
    pub filled_kinds: usize,
    /// For each square, its four lines.
    pub lines_of: Vec<[u32; 4]>,
    /// The numbers of each of those four kinds of line.
    pub kinds: [Range<usize>; 4],
    starts: Vec<usize>,
    members: Vec<Place>,
    /// For each square, the open ones that are a leap away, or else itself. Empty if the rules have no leaps.
    leaps: Vec<[Place; 8]>,
}

impl Model {
    pub fn of(remainder: &Remainder) -> Self {
        let (size, rules, open) = (remainder.size, &remainder.rules, &remainder.open);
        let (rows, filled_kinds) = (remainder.rows.len(), rules.filled_kinds());
        let mut lines_of = vec![[0; 4]; open.len()];
        let mut kinds = [const { 0..0 }; 4];
        let mut count = 0;
        for kind in 0..4 {
            let key = |square: &Square| rules.line(kind, *square, size) as u64;
            let present = match kind {
                0 => remainder.rows.clone(),
                1 => remainder.columns.clone(),
                _ if filled_kinds == 2 && 2 * size < open.len() as u64 => (0..2 * size).collect(),
                _ => {
                    let mut present: Vec<u64> = open.iter().map(key).collect();
                    present.sort_unstable();
                    present.dedup();
                    present
                }
            };
            for (lines, key) in lines_of.iter_mut().zip(open.iter().map(key)) {
                let is_in_place = present.get(key as usize) == Some(&key);
                let index = if is_in_place { key as usize } else { present.partition_point(|&other| other < key) };
                lines[kind] = (count + index) as u32;
            }
            // A line that needs a queen is there even if it has no square.
            kinds[kind] = count..count + if kind < filled_kinds { rows } else { present.len() };
            count = kinds[kind].end;
        }

        let mut starts = vec![0; count + 1];
        lines_of.iter().flatten().for_each(|&line| starts[line as usize] += 1);
        (1..=count).for_each(|line| starts[line] += starts[line - 1]);
        let mut members = vec![0; 4 * open.len()];
        for (place, lines) in lines_of.iter().enumerate().rev() {
            for &line in lines {
                starts[line as usize] -= 1;
                members[starts[line as usize]] = place as Place;
            }
        }
        Self { rows, filled_kinds, lines_of, kinds, starts, members, leaps: leaps(remainder) }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn has_regions(&self) -> bool {
        self.filled_kinds == 3
    }

    /// The lines that need a queen.
    pub fn needy(&self) -> Range<usize> {
        0..self.filled_kinds * self.rows
    }

    #[inline]
    pub fn needy_lines_of(&self, place: Place) -> &[u32] {
        &self.lines_of[place as usize][..self.filled_kinds]
    }

    #[inline]
    pub fn leaps(&self, place: Place) -> impl Iterator<Item = Place> + '_ {
        self.leaps.get(place as usize).into_iter().flatten().copied().take_while(move |&near| near != place)
    }

    /// In reading order.
    #[inline]
    pub fn squares_on(&self, line: usize) -> &[Place] {
        &self.members[self.starts[line]..self.starts[line + 1]]
    }
}

fn leaps(Remainder { size, rules, open, .. }: &Remainder) -> Vec<[Place; 8]> {
    let leaps_from = |(place, &square): (Place, &Square)| {
        let mut places = [place; 8];
        let near = rules.leaps(square, *size).filter_map(|near| open.binary_search(&near).ok());
        places.iter_mut().zip(near).for_each(|(slot, near)| *slot = near as Place);
        places
    };
    if rules.has_leaps() { (0..).zip(open).map(leaps_from).collect() } else { Vec::new() }
}
