//! Cuts the sum over (Re, Ro, Ce) into tasks.
//!
//! Dark seeds depend on (Re, Ce), and light seeds on (Ro, Ce). Keeping them all would take
//! gigabytes, and listing them for each use would take longer than the searches. So the sum is cut
//! into slabs: a few sets Ce, times a range of sets Ro. A slab's light seeds are listed once and
//! shared by its tasks. A task is one Re in one slab, and lists its dark seeds once for all the Ro.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Tuning;
use super::colour::{Colours, LineSet, complement};
use super::cost::{self, Work};
use super::seeds::Seeds;
use super::symmetry::{Fold, Ranked, up_to};
use crate::bits;
use crate::control::Stopped;
use crate::count::workers::Weighted;

/// Enough to make listing the dark seeds a small part of a task.
const MAX_SLAB_ROW_SETS: usize = 512;

/// Keeps progress moving, and the threads finishing together, on the largest boards.
const MAX_TASK_SECONDS: f64 = 1.0;

/// The terms that have one number of dark queens in even columns. Each list is sorted by rank.
pub(super) struct Class {
    even_rows: Vec<Ranked>,
    odd_rows: Vec<Ranked>,
    column_sets: Vec<Ranked>,
    /// The colour with fewer placements fills the tally, since a look-up costs less than an update.
    pub dark_fills_tally: bool,
    column_sets_per_slab: usize,
    pub row_sets_per_slab: usize,
    /// The estimated time for each (Re, Ro, Ce), listing included.
    seconds_each: f64,
}

pub(super) struct Slab<'a> {
    pub class: &'a Class,
    pub odd_rows: &'a [Ranked],
    pub column_sets: &'a [Ranked],
    /// For each of `odd_rows`. `None` where there are too many seeds to keep.
    pub light_seeds: Vec<OnceLock<Result<Option<Seeds>, Stopped>>>,
    /// The first of `light_seeds` that no thread has begun to list.
    pub unclaimed: AtomicUsize,
}

pub(super) struct Task<'a> {
    pub slab: Arc<Slab<'a>>,
    pub even_rows: Ranked,
}

pub(super) struct Plan {
    classes: Vec<Class>,
    pub seconds: f64,
}

impl Plan {
    pub fn new(colours: &Colours, fold: Fold, tuning: &Tuning) -> Self {
        let Colours { dark, light, even_columns, .. } = colours;
        let (even_count, odd_count) = (dark.seed_row_count, dark.search_row_count);
        let even_rows =
            dark_sets(even_count, dark.usable_seed_rows(), light.usable_search_rows(), |set| fold.even_rows(set));
        let mut odd_rows =
            dark_sets(odd_count, dark.usable_search_rows(), light.usable_seed_rows(), |set| fold.odd_lines(set));
        let column_sets = dark_sets(*even_columns, dark.usable_even_columns(), light.usable_even_columns(), |set| {
            fold.even_columns(set)
        });

        let mut classes: Vec<Class> = (even_rows.into_iter().zip(column_sets).enumerate())
            .filter_map(|(dark_seeds, (even_rows, column_sets))| {
                // Light queens take the other even columns, each in an odd row. The rest are dark.
                let dark_odd_rows = odd_count.checked_sub(even_columns - dark_seeds)?;
                Class::new(colours, [even_rows, std::mem::take(&mut odd_rows[dark_odd_rows]), column_sets], tuning)
            })
            .collect();
        // The bulk first: its pace is the one to forecast from, and small tasks fill in the end.
        classes.sort_by_cached_key(|class| std::cmp::Reverse(class.seconds().to_bits()));
        Self { seconds: classes.iter().map(Class::seconds).sum(), classes }
    }

    pub fn urn(&self) -> Urn<'_> {
        let (mut entries, mut seconds) = (Vec::new(), 0.0);
        for (class, &even_rows) in
            self.classes.iter().flat_map(|class| class.even_rows.iter().map(move |rows| (class, rows)))
        {
            let joins: usize = class.reach(even_rows).iter().product();
            seconds += (joins * class.column_sets_per_slab) as f64 * class.seconds_each;
            entries.extend((joins > 0).then_some((class, even_rows, seconds)));
        }
        Urn { entries }
    }

    pub fn tasks(&self) -> impl Iterator<Item = Weighted<Task<'_>>> + Send {
        self.classes.iter().flat_map(Class::slabs).flat_map(move |slab| {
            let (class, slab) = (slab.class, Arc::new(slab));
            scattered(class.even_rows.len()).filter_map(move |index| {
                let even_rows = class.even_rows[index];
                let terms = terms(even_rows, slab.odd_rows, slab.column_sets);
                (terms > 0.0)
                    .then(|| (Task { slab: slab.clone(), even_rows }, terms * class.seconds_each / self.seconds))
            })
        })
    }
}

impl Class {
    fn new(colours: &Colours, sets: [Vec<Ranked>; 3], tuning: &Tuning) -> Option<Self> {
        if sets.iter().any(Vec::is_empty) {
            return None;
        }
        let (dark, light) = probe(colours, &sets);
        let [even_rows, odd_rows, column_sets] = sets;

        let column_sets_per_slab = column_sets.len().min(1 << tuning.key_bits.saturating_sub(colours.tally_bits() + 1));
        let join_seconds = cost::JOIN
            + column_sets_per_slab as f64
                * (dark.search_seconds()
                    + light.search_seconds()
                    + cost::COUNTER * f64::from(1 << colours.tally_bits()));
        // A quarter of the allowance on average, so that few lists outgrow their equal share of it.
        let list_bytes = light.seeds * (column_sets_per_slab * Seeds::bytes_each(&colours.light)) as f64;
        let affordable = (tuning.seed_bytes as f64 / (4.0 * list_bytes)).min(MAX_TASK_SECONDS / join_seconds);
        let row_sets_per_slab = (affordable as usize).clamp(1, MAX_SLAB_ROW_SETS.min(odd_rows.len()));

        let seconds_each = join_seconds / column_sets_per_slab as f64
            + dark.listing_seconds() / row_sets_per_slab as f64
            + light.listing_seconds() / even_rows.len() as f64;
        let dark_fills_tally = dark.keys < light.keys;
        Some(Self {
            even_rows,
            odd_rows,
            column_sets,
            dark_fills_tally,
            column_sets_per_slab,
            row_sets_per_slab,
            seconds_each,
        })
    }

    fn seconds(&self) -> f64 {
        self.seconds_each
            * self.even_rows.iter().map(|&rows| terms(rows, &self.odd_rows, &self.column_sets)).sum::<f64>()
    }

    fn slabs(&self) -> impl Iterator<Item = Slab<'_>> + Send {
        let column_chunks: Vec<_> = self.column_sets.chunks(self.column_sets_per_slab).collect();
        let row_chunks: Vec<_> = self.odd_rows.chunks(self.row_sets_per_slab).collect();
        scattered(column_chunks.len() * row_chunks.len()).map(move |index| {
            Slab::new(self, row_chunks[index % row_chunks.len()], column_chunks[index / row_chunks.len()])
        })
    }

    /// How many sets Ro, and how many slabs' worth of sets Ce, are joined with this Re.
    fn reach(&self, even_rows: Ranked) -> [usize; 2] {
        let column_sets = up_to(&self.column_sets, even_rows.rank).len();
        [up_to(&self.odd_rows, even_rows.rank).len(), column_sets.div_ceil(self.column_sets_per_slab)]
    }
}

impl<'a> Slab<'a> {
    fn new(class: &'a Class, odd_rows: &'a [Ranked], column_sets: &'a [Ranked]) -> Self {
        let light_seeds = odd_rows.iter().map(|_| OnceLock::new()).collect();
        Self { class, odd_rows, column_sets, light_seeds, unclaimed: AtomicUsize::new(0) }
    }
}

/// Draws joins at random, the more often the dearer that they look.
pub(super) struct Urn<'a> {
    /// Each Re, with the estimated seconds of its joins and all those before.
    entries: Vec<(&'a Class, Ranked, f64)>,
}

impl Urn<'_> {
    /// A task of one join; and for each of its stages, how many such the whole count amounts to.
    pub fn draw(&self, random: &mut impl Rng) -> Option<(Task<'_>, [f64; 3])> {
        let total = self.entries.last()?.2;
        let point = total * random.random::<f64>();
        let (class, even_rows, _) = self.entries[self.entries.partition_point(|entry| entry.2 < point)];
        let [row_sets, chunks] = class.reach(even_rows);
        let (row_set, chunk) = (random.random_range(0..row_sets), random.random_range(0..chunks));
        let column_sets = class.column_sets.chunks(class.column_sets_per_slab).nth(chunk)?;
        let slab = Slab::new(class, &class.odd_rows[row_set..=row_set], column_sets);

        // Each list of seeds is shared by many joins.
        let joins = total / (class.seconds_each * class.column_sets_per_slab as f64);
        let least_rank = slab.odd_rows[0].rank.max(column_sets[0].rank);
        let share_light = class.even_rows.len() - class.even_rows.partition_point(|rows| rows.rank < least_rank);
        let share_dark =
            class.row_sets_per_slab.min(row_sets - row_set / class.row_sets_per_slab * class.row_sets_per_slab);
        let repeats = [share_light, share_dark, 1].map(|sharers| joins / sharers as f64);
        Some((Task { slab: Arc::new(slab), even_rows }, repeats))
    }
}

/// The numbers below `count`, in an order whose every beginning is spread evenly over them. Sets of
/// low rank are cheaper than the rest, so in plain order the early pace would forecast too little.
fn scattered(count: usize) -> impl Iterator<Item = usize> + Send {
    let span = count.next_power_of_two() as u64;
    // Any odd step visits them all; one near the golden ratio spreads them best.
    let step = (span as f64 * 0.618) as u64 | 1;
    (1..=span).map(move |turn| (turn.wrapping_mul(step) % span) as usize).filter(move |&index| index < count)
}

/// How many pairs (Ro, Ce) are visited with this Re.
fn terms(even_rows: Ranked, odd_rows: &[Ranked], column_sets: &[Ranked]) -> f64 {
    up_to(odd_rows, even_rows.rank).len() as f64 * up_to(column_sets, even_rows.rank).len() as f64
}

/// By size, the sets of `count` lines that the dark queens could take, leaving light the rest.
fn dark_sets(
    count: usize,
    dark_usable: LineSet,
    light_usable: LineSet,
    ranked: impl Fn(LineSet) -> Ranked,
) -> Vec<Vec<Ranked>> {
    let mut by_size = vec![Vec::new(); count + 1];
    (0..=bits::first(count) as LineSet)
        .filter(|&set| set & !dark_usable == 0 && complement(set, count) & !light_usable == 0)
        .map(ranked)
        .filter(|ranked| ranked.weight > 0)
        .for_each(|ranked| by_size[ranked.set.count_ones() as usize].push(ranked));
    by_size.iter_mut().for_each(|sets| sets.sort_by_key(|set| set.rank));
    by_size
}

/// The mean work of the dark and the light queens in a class.
fn probe(colours: &Colours, sets: &[Vec<Ranked>; 3]) -> (Work, Work) {
    // Few on a small board, where they would take longer than the count.
    let probes = (sets.iter().map(Vec::len).sum::<usize>()).min(1024);
    let share = 1.0 / probes as f64;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut dark, mut light) = (Work::default(), Work::default());
    for _ in 0..probes {
        let [even_rows, odd_rows, columns] =
            sets.each_ref().map(|sets| sets[random.random_range(0..sets.len() as u32) as usize].set);
        dark.probe(&colours.dark, [even_rows, columns, odd_rows], share, &mut random);
        let others = [
            complement(odd_rows, colours.light.seed_row_count),
            complement(columns, colours.even_columns),
            complement(even_rows, colours.light.search_row_count),
        ];
        light.probe(&colours.light, others, share, &mut random);
    }
    (dark, light)
}
