//! Works out one task: for each row pattern, one colour's placements are tallied by the columns
//! that they use, and the other colour's look up the columns that they leave.

use std::sync::atomic::Ordering;

use super::colour::{Colours, LineSet, complement};
use super::search::{KeySink, Search};
use super::seeds::{Lister, SeedSpec, Seeds};
use super::tally::{Counter, Tally};
use super::tasks::{Slab, Task};
use super::tuning::Tuning;
use crate::control::{Control, Poller, Stopped};
use crate::count::kernel::{Lanes, Mask};

/// One colour's side of a join.
#[derive(Clone, Copy)]
struct Side<'a> {
    spec: SeedSpec<'a>,
    /// `None` where there were too many to keep: they are then listed again, piece by piece.
    seeds: Option<&'a Seeds>,
    search_rows: LineSet,
}

/// One thread's buffers.
pub(super) struct Worker<'a, L> {
    searcher: Searcher<'a, L>,
    narrow: Tally<u16>,
    wide: Option<Tally<u128>>,
    /// The dark seeds of the task in hand.
    listed: Seeds,
}

struct Searcher<'a, L> {
    lanes: L,
    colours: &'a Colours,
    tuning: &'a Tuning,
    search: Search<L>,
    piece: Seeds,
    poller: Poller<'a>,
}

impl<'a, L: Lanes> Worker<'a, L> {
    pub fn new(lanes: L, colours: &'a Colours, tuning: &'a Tuning, control: Control<'a>) -> Self {
        let search = Search::new(lanes, colours.odd_columns, tuning.batch);
        let searcher =
            Searcher { lanes, colours, tuning, search, piece: Seeds::default(), poller: Poller::new(control) };
        Self { searcher, narrow: Tally::new(tuning.tally_limit), wide: None, listed: Seeds::default() }
    }

    /// Calls `lap` after each stage: the light seeds, the dark seeds, and the joins.
    pub fn run(&mut self, Task { slab, even_rows }: Task<'_>, mut lap: impl FnMut()) -> Result<u128, Stopped> {
        self.help_to_list(&slab);
        lap();
        let colours = self.searcher.colours;
        let dark_spec = SeedSpec {
            colour: &colours.dark,
            rows: even_rows,
            column_sets: slab.column_sets,
            column_flip: 0,
            key_shift: colours.tally_bits() + 1,
        };
        let dark_seeds = self.searcher.list(dark_spec, &mut self.listed, self.searcher.tuning.seed_bytes / 2)?;
        lap();

        let mut total = 0;
        for (&odd_rows, light_seeds) in slab.odd_rows.iter().zip(&slab.light_seeds) {
            let dark = Side { spec: dark_spec, seeds: dark_seeds, search_rows: odd_rows };
            let light = Side {
                spec: light_spec(colours, &slab, odd_rows),
                seeds: light_seeds.wait().as_ref().map_err(|&stopped| stopped)?.as_ref(),
                search_rows: complement(even_rows, colours.light.search_row_count),
            };
            if dark.has_no_seed() || light.has_no_seed() {
                continue;
            }
            let sides = if slab.class.dark_fills_tally { [dark, light] } else { [light, dark] };
            total += match self.searcher.join(&mut self.narrow, sides)? {
                Some(matches) => matches,
                None => {
                    let wide = self.wide.get_or_insert_with(|| Tally::new(u128::MAX));
                    self.searcher.join(wide, sides)?.expect("128-bit counters are wide enough")
                }
            };
        }
        lap();
        Ok(total)
    }

    /// Lists whichever of the slab's light seeds no other thread has begun. Every claim is filled,
    /// even after a stop, since other threads wait for it.
    fn help_to_list(&mut self, slab: &Slab<'_>) {
        let bytes = self.searcher.tuning.seed_bytes / slab.class.row_sets_per_slab;
        let mut stopped = None;
        loop {
            let index = slab.unclaimed.fetch_add(1, Ordering::Relaxed);
            let Some(&odd_rows) = slab.odd_rows.get(index) else { break };
            let spec = light_spec(self.searcher.colours, slab, odd_rows);
            let listed = slab.light_seeds[index].get_or_init(|| match stopped {
                Some(stopped) => Err(stopped),
                None => Ok(self.searcher.list(spec, &mut self.listed, bytes)?.cloned()),
            });
            stopped = listed.as_ref().err().copied();
        }
    }
}

fn light_spec<'a>(colours: &'a Colours, slab: &Slab<'a>, dark_odd_rows: LineSet) -> SeedSpec<'a> {
    SeedSpec {
        colour: &colours.light,
        rows: complement(dark_odd_rows, colours.light.seed_row_count),
        column_sets: slab.column_sets,
        column_flip: complement(0, colours.even_columns),
        key_shift: colours.tally_bits() + 1,
    }
}

impl Side<'_> {
    fn has_no_seed(&self) -> bool {
        self.seeds.is_some_and(|seeds| seeds.len() == 0)
    }
}

impl<L: Lanes> Searcher<'_, L> {
    /// All the seeds, unless they take more than `bytes`.
    fn list<'s>(
        &mut self,
        spec: SeedSpec<'_>,
        seeds: &'s mut Seeds,
        bytes: usize,
    ) -> Result<Option<&'s Seeds>, Stopped> {
        let mut lister = Lister::new(spec);
        lister.next_piece(self.lanes, seeds, bytes / Seeds::bytes_each(spec.colour), &mut self.poller)?;
        Ok(lister.is_finished().then_some(seeds))
    }

    /// The number of pairs of placements that fit together; `None` if the tally overflowed.
    fn join<C: Counter>(
        &mut self,
        tally: &mut Tally<C>,
        [filler, seeker]: [Side<'_>; 2],
    ) -> Result<Option<u128>, Stopped> {
        let (column_sets, odd_columns, bits) =
            (filler.spec.column_sets, self.colours.odd_columns, self.colours.tally_bits());
        tally.reset(column_sets.len() << bits);
        self.search(filler, 0, &mut |keys| tally.add(keys))?;
        if tally.is_empty() {
            return Ok(Some(0));
        }

        let is_exact = self.lanes.enable(
            #[inline(always)]
            || tally.is_exact(),
        );
        if !is_exact {
            return Ok(None);
        }

        // These keys start with every odd column, so they end as the columns left for the filler.
        let mut matches = 0;
        self.search(seeker, complement(0, odd_columns) as Mask, &mut |keys| matches += tally.look_up(keys))?;
        Ok(Some(matches))
    }

    fn search(&mut self, side: Side<'_>, first_key: Mask, sink: KeySink<'_>) -> Result<(), Stopped> {
        self.search.start(side.spec.colour, side.search_rows, first_key);
        if let Some(seeds) = side.seeds {
            self.search.feed(seeds, sink, &mut self.poller)?;
        } else {
            let mut lister = Lister::new(side.spec);
            while !lister.is_finished() {
                lister.next_piece(self.lanes, &mut self.piece, self.tuning.piece_seeds, &mut self.poller)?;
                self.search.feed(&self.piece, sink, &mut self.poller)?;
            }
        }
        self.search.finish(sink, &mut self.poller)
    }
}
