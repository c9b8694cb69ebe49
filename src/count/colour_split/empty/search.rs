//! Fills one sheet: the [levels](super::level) place one colour's seeds and a family's core, and the
//! [tails](super::tails) count the rest.
//!
//! Every stage is a sum over nodes. So a level that would be too large is made a part at a time, and each
//! part is searched to the end before the next.

use std::collections::HashMap;
use std::ops::Range;

use super::colour::{Colour, middle_first};
use super::family::Family;
use super::level::{Level, Step};
use super::sets::{self, MAX_LINES, Numbering, Set};
use super::table::Sheet;
use super::tails::Tails;
use super::tuning::Tuning;
use crate::bits;
use crate::control::{Poller, Stopped};
use crate::count::kernel::{Lanes, NO_NODE, OCTET};

pub(super) struct Search<'a, L: Lanes, const TRACKS: usize> {
    colour: Colour,
    /// This colour's even columns, in each track.
    column_sets: Vec<Set>,
    /// For those columns, by rows: the seeds, which every family starts from.
    kept_seeds: HashMap<Set, Level<TRACKS>>,
    kept_octets: usize,
    core: Vec<Step<'a, TRACKS>>,
    tails: Box<Tails<'a, L>>,
}

/// What the two colours' searches share.
pub(super) struct Bench<'a, L, const TRACKS: usize> {
    pub lanes: L,
    pub numbering: &'a Numbering,
    pub tuning: &'a Tuning,
    pub poller: Poller<'a>,
    /// Those not in use: the next to be taken is the one for the next row.
    pub levels: Vec<Level<TRACKS>>,
}

type Visit<'v, B, const TRACKS: usize> = &'v mut dyn FnMut(&mut B, &Level<TRACKS>) -> Result<(), Stopped>;

impl<'a, L: Lanes, const TRACKS: usize> Search<'a, L, TRACKS> {
    pub fn new(colour: Colour, bench: &Bench<'a, L, TRACKS>) -> Self {
        let tails = Tails::new(bench.lanes, bench.numbering);
        Self { colour, column_sets: Vec::new(), kept_seeds: HashMap::new(), kept_octets: 0, core: Vec::new(), tails }
    }

    pub fn start(
        &mut self,
        bench: &Bench<'a, L, TRACKS>,
        column_sets: Vec<Set>,
        family: &Family,
        weightless: Range<Set>,
    ) {
        let (colour, numbering) = (self.colour, bench.numbering);
        if column_sets != self.column_sets {
            (self.column_sets, self.kept_octets) = (column_sets, 0);
            self.kept_seeds.clear();
        }
        self.core.clear();
        for (placed, row) in middle_first(family.core, colour.search_rows()).enumerate() {
            let mut queens = [[NO_NODE; TRACKS]; MAX_LINES];
            (0..colour.odd_columns()).for_each(|column| queens[column] = [colour.search_queen(row, column); TRACKS]);
            self.core.push(Step { numbering, sets: numbering.sets(colour.odd_columns(), placed + 1), queens });
        }
        bench.lanes.enable(
            #[inline(always)]
            || self.tails.start(colour, family, weightless),
        );
    }

    pub fn run(
        &mut self,
        bench: &mut Bench<'a, L, TRACKS>,
        seed_rows: Set,
        mut sheet: Sheet<'_, TRACKS>,
    ) -> Result<(), Stopped> {
        let (lanes, tails, core) = (bench.lanes, &mut *self.tails, &self.core);
        let used = core.last().map_or(&[0][..], |step| step.sets);
        let mut count = |_: &mut Bench<'a, L, TRACKS>, level: &Level<TRACKS>| {
            lanes.enable(
                #[inline(always)]
                || {
                    for bucket in level.buckets() {
                        tails.count(level.lists(bucket), used[bucket], &mut sheet);
                    }
                },
            );
            Ok(())
        };

        if let Some(seeds) = self.kept_seeds.get(&seed_rows) {
            bench.descend(seeds, core, bench.tuning.last_level_octets, &mut count)?;
        } else {
            let (steps, root) = (
                seed_steps(self.colour, seed_rows, &self.column_sets, bench.numbering),
                Level::root(self.column_sets.len()),
            );
            let (mut parts, mut kept) = (0, None);
            bench.descend(&root, &steps, bench.tuning.level_octets, &mut |bench, seeds| {
                parts += 1;
                let fits = self.kept_octets + seeds.octets() * TRACKS <= bench.tuning.kept_seed_octets;
                kept = (parts == 1 && fits).then(|| seeds.trimmed());
                bench.descend(seeds, core, bench.tuning.last_level_octets, &mut count)
            })?;
            if let Some(seeds) = kept {
                self.kept_octets += seeds.octets() * TRACKS;
                self.kept_seeds.insert(seed_rows, seeds);
            }
        }
        lanes.enable(
            #[inline(always)]
            || sheet.finish::<L>(),
        );
        Ok(())
    }
}

/// Here a column is known by its place in its track's set.
fn seed_steps<'a, const TRACKS: usize>(
    colour: Colour,
    rows: Set,
    column_sets: &[Set],
    numbering: &'a Numbering,
) -> Vec<Step<'a, TRACKS>> {
    let step = |(placed, row)| {
        let mut queens = [[NO_NODE; TRACKS]; MAX_LINES];
        for (track, &set) in column_sets.iter().enumerate() {
            queens
                .iter_mut()
                .zip(bits::ones(set))
                .for_each(|(queens, column)| queens[track] = colour.seed_queen(row, column));
        }
        Step { numbering, sets: numbering.sets(sets::size(rows), placed + 1), queens }
    };
    middle_first(rows, colour.seed_rows()).enumerate().map(step).collect()
}

impl<L: Lanes, const TRACKS: usize> Bench<'_, L, TRACKS> {
    /// Takes every step, and visits each part of the last level, of about `last_octets`.
    fn descend(
        &mut self,
        parents: &Level<TRACKS>,
        steps: &[Step<'_, TRACKS>],
        last_octets: usize,
        visit: Visit<'_, Self, TRACKS>,
    ) -> Result<(), Stopped> {
        let Some((step, later)) = steps.split_first() else { return visit(self, parents) };
        let (lanes, limit) = (self.lanes, if later.is_empty() { last_octets } else { self.tuning.level_octets });
        let (mut level, mut next) = (self.levels.pop().unwrap_or_default(), 0);
        while next < step.sets.len() {
            lanes.enable(
                #[inline(always)]
                || level.fill(lanes, parents, step, next, limit),
            );
            next = level.buckets().end;
            let octets = level.octets();
            self.poller.tick(octets * OCTET + level.buckets().len())?;
            if octets > 0 {
                self.descend(&level, later, last_octets, visit)?;
            }
        }
        self.levels.push(level);
        Ok(())
    }
}
