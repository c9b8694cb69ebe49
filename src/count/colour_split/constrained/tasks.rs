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

use super::colour::{Colours, LineSet, complement};
use super::cost::{self, Work};
use super::seeds::Seeds;
use super::tuning::Tuning;
use crate::bits;
use crate::control::Stopped;
use crate::count::plan::Block;
use crate::count::workers::{Weighted, scattered};

/// Enough to make listing the dark seeds a small part of a task.
const MAX_SLAB_ROW_SETS: usize = 512;

/// Keeps progress moving, and the threads finishing together, on the largest boards.
const MAX_TASK_SECONDS: f64 = 1.0;

/// The terms that have one number of dark queens in even columns.
pub(super) struct Class {
    even_rows: Vec<LineSet>,
    odd_rows: Vec<LineSet>,
    column_sets: Vec<LineSet>,
    /// The colour with fewer placements fills the tally, since a look-up costs less than an update.
    pub dark_fills_tally: bool,
    column_sets_per_slab: usize,
    pub row_sets_per_slab: usize,
    /// The estimated time for each (Re, Ro, Ce), listing included.
    seconds_each: f64,
    /// For a slab's seeds, and a thread's own list of them.
    bytes_per_thread: f64,
}

pub(super) struct Slab<'a> {
    pub class: &'a Class,
    pub odd_rows: &'a [LineSet],
    pub column_sets: &'a [LineSet],
    /// For each of `odd_rows`. `None` where there are too many seeds to keep.
    pub light_seeds: Vec<OnceLock<Result<Option<Seeds>, Stopped>>>,
    /// The first of `light_seeds` that no thread has begun to list.
    pub unclaimed: AtomicUsize,
}

pub(super) struct Task<'a> {
    pub slab: Arc<Slab<'a>>,
    pub even_rows: LineSet,
}

pub(super) struct Tasks {
    classes: Vec<Class>,
    pub seconds: f64,
}

impl Tasks {
    pub fn new(colours: &Colours, tuning: &Tuning) -> Self {
        let Colours { dark, light, even_columns, .. } = colours;
        let (even_count, odd_count) = (dark.seed_row_count, dark.search_row_count);
        let even_rows = dark_sets(even_count, dark.usable_seed_rows(), light.usable_search_rows());
        let mut odd_rows = dark_sets(odd_count, dark.usable_search_rows(), light.usable_seed_rows());
        let column_sets = dark_sets(*even_columns, dark.usable_even_columns(), light.usable_even_columns());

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

    pub fn bytes_per_thread(&self) -> f64 {
        self.classes.iter().map(|class| class.bytes_per_thread).fold(0.0, f64::max)
    }

    /// A task of one join, drawn the more often the dearer that it looks; and for each of its stages, how
    /// many such the whole count amounts to.
    pub fn draw(&self, random: &mut impl Rng) -> Option<(Task<'_>, [f64; 3])> {
        let mut point = self.seconds * random.random::<f64>();
        let passes_point = |class: &&Class| {
            point -= class.seconds();
            point < 0.0
        };
        let class = self.classes.iter().find(passes_point).or(self.classes.last())?;
        let mut below = |count: usize| random.random_range(0..count as u32) as usize;
        let (even_rows, row_set) = (class.even_rows[below(class.even_rows.len())], below(class.odd_rows.len()));
        let mut column_chunks = class.column_sets.chunks(class.column_sets_per_slab);
        let chunk_count = column_chunks.len();
        let slab = Slab::new(class, &class.odd_rows[row_set..=row_set], column_chunks.nth(below(chunk_count))?);

        // Each list of seeds is shared by many joins.
        let joins =
            (class.even_rows.len() * class.odd_rows.len() * chunk_count) as f64 * self.seconds / class.seconds();
        let share_dark = class.odd_rows.chunks(class.row_sets_per_slab).nth(row_set / class.row_sets_per_slab)?.len();
        let repeats = [class.even_rows.len(), share_dark, 1].map(|sharers| joins / sharers as f64);
        Some((Task { slab: Arc::new(slab), even_rows }, repeats))
    }

    /// As [`Units::classes`](crate::count::plan::Units::classes).
    pub fn reaches(&self) -> Vec<(usize, Vec<[usize; 2]>)> {
        let reaches = |class: &Class| {
            (class.dark_seeds(), vec![[class.even_rows.len(), class.odd_rows.len()]; class.column_sets.len()])
        };
        let mut classes: Vec<_> = self.classes.iter().map(reaches).collect();
        classes.sort_by_key(|class| class.0);
        classes
    }

    pub fn of_block(&self, block: &Block) -> impl Iterator<Item = Task<'_>> {
        let class = self.classes.iter().find(|class| class.dark_seeds() == block.class).expect("it is this board's");
        let even_rows = &class.even_rows[block.even_rows.clone()];
        let slabs = class.slabs(&class.odd_rows[block.odd_rows.clone()], &class.column_sets[block.column_sets.clone()]);
        slabs
            .map(Arc::new)
            .flat_map(|slab| even_rows.iter().map(move |&even_rows| Task { slab: slab.clone(), even_rows }))
    }

    pub fn all(&self) -> impl Iterator<Item = Weighted<Task<'_>>> + Send {
        self.classes.iter().flat_map(|class| class.slabs(&class.odd_rows, &class.column_sets)).flat_map(move |slab| {
            let (class, slab) = (slab.class, Arc::new(slab));
            let share = (slab.odd_rows.len() * slab.column_sets.len()) as f64 * class.seconds_each / self.seconds;
            let task = move |index: usize| (Task { slab: slab.clone(), even_rows: class.even_rows[index] }, share);
            scattered(class.even_rows.len()).map(task)
        })
    }
}

impl Class {
    fn new(colours: &Colours, sets: [Vec<LineSet>; 3], tuning: &Tuning) -> Option<Self> {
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
        // A list may be several times the mean, and the buffer that it grows in twice that.
        let dark_bytes = dark.seeds * (column_sets_per_slab * Seeds::bytes_each(&colours.dark)) as f64;
        let allowed = |bytes: f64| bytes.min(tuning.seed_bytes as f64);
        let bytes_per_thread =
            allowed(2.0 * list_bytes * row_sets_per_slab as f64) + 2.0 * allowed(4.0 * list_bytes.max(dark_bytes));
        let dark_fills_tally = dark.keys < light.keys;
        Some(Self {
            even_rows,
            odd_rows,
            column_sets,
            dark_fills_tally,
            column_sets_per_slab,
            row_sets_per_slab,
            seconds_each,
            bytes_per_thread,
        })
    }

    fn seconds(&self) -> f64 {
        self.seconds_each * self.even_rows.len() as f64 * self.odd_rows.len() as f64 * self.column_sets.len() as f64
    }

    fn dark_seeds(&self) -> usize {
        self.column_sets[0].count_ones() as usize
    }

    fn slabs<'a>(
        &'a self,
        odd_rows: &'a [LineSet],
        column_sets: &'a [LineSet],
    ) -> impl Iterator<Item = Slab<'a>> + Send {
        let column_chunks: Vec<_> = column_sets.chunks(self.column_sets_per_slab).collect();
        let row_chunks: Vec<_> = odd_rows.chunks(self.row_sets_per_slab).collect();
        scattered(column_chunks.len() * row_chunks.len()).map(move |index| {
            Slab::new(self, row_chunks[index % row_chunks.len()], column_chunks[index / row_chunks.len()])
        })
    }
}

impl<'a> Slab<'a> {
    fn new(class: &'a Class, odd_rows: &'a [LineSet], column_sets: &'a [LineSet]) -> Self {
        let light_seeds = odd_rows.iter().map(|_| OnceLock::new()).collect();
        Self { class, odd_rows, column_sets, light_seeds, unclaimed: AtomicUsize::new(0) }
    }
}

/// By size, the sets of `count` lines that the dark queens could take, leaving light the rest.
fn dark_sets(count: usize, dark_usable: LineSet, light_usable: LineSet) -> Vec<Vec<LineSet>> {
    let mut by_size = vec![Vec::new(); count + 1];
    (0..=bits::first(count) as LineSet)
        .filter(|&set| set & !dark_usable == 0 && complement(set, count) & !light_usable == 0)
        .for_each(|set| by_size[set.count_ones() as usize].push(set));
    by_size
}

/// The mean work of the dark and the light queens in a class.
fn probe(colours: &Colours, sets: &[Vec<LineSet>; 3]) -> (Work, Work) {
    // Few on a small board, where they would take longer than the count.
    let probes = (sets.iter().map(Vec::len).sum::<usize>()).min(1024);
    let share = 1.0 / probes as f64;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut dark, mut light) = (Work::default(), Work::default());
    for _ in 0..probes {
        let [even_rows, odd_rows, columns] =
            sets.each_ref().map(|sets| sets[random.random_range(0..sets.len() as u32) as usize]);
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
