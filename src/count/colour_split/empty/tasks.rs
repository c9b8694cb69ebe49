//! Cuts the sum over (Re, Ro, Ce) into tasks.
//!
//! A *slab* is a set Ce for each track, with the sets Re and Ro that rank no higher. Each of those lists is
//! sorted into families, and a task is one family from each: up to 16 x 16 row patterns.

use std::sync::Arc;

use super::classes::{Class, EmptyBoard};
use super::colour::Colour;
use super::family::{Family, Grouping, families};
use super::sets::{self, Set};
use super::symmetry::{Ranked, up_to};
use crate::count::plan::unit_weight;
use crate::count::workers::{Weighted, scattered};

/// As a share of one thread's work.
const LEAST_STINT: f64 = 0.005;

#[derive(Clone, Copy)]
pub(crate) struct Slab<'a> {
    pub even_rows: &'a [Ranked],
    pub odd_rows: &'a [Ranked],
    pub column_sets: &'a [Ranked],
}

pub(crate) struct Task<'a> {
    pub column_sets: &'a [Ranked],
    /// All the slab's: of the dark queens' odd rows, and of the light queens' even rows.
    families: Arc<[Vec<Family>; 2]>,
    index: usize,
}

/// What a thread takes at a time: a part of a slab's tasks.
pub(super) struct Stint<'a> {
    slab: Slab<'a>,
    part: usize,
    parts: usize,
    /// The slab's, of the whole count.
    share: f64,
}

impl<'a> Slab<'a> {
    fn of(Class { even_rows, odd_rows, column_sets }: &'a Class) -> Self {
        Self { even_rows, odd_rows, column_sets }
    }

    /// Into slabs that fit the tracks. A short one has the lowest ranks, where it wastes the least.
    pub fn split(self, tracks: usize) -> impl Iterator<Item = Self> {
        let slabs = self.column_sets.rchunks(tracks).map(move |column_sets| {
            let rank = column_sets[column_sets.len() - 1].rank;
            Self { even_rows: up_to(self.even_rows, rank), odd_rows: up_to(self.odd_rows, rank), column_sets }
        });
        slabs.filter(|slab| !slab.even_rows.is_empty() && !slab.odd_rows.is_empty())
    }

    /// Roughly in proportion to its time.
    pub fn weight(&self, size: usize) -> f64 {
        let units = self.column_sets.len() * self.even_rows.len() * self.odd_rows.len();
        units as f64 * unit_weight(sets::size(self.column_sets[0].set), size.div_ceil(2)) as f64
    }

    pub fn tasks(
        self,
        board: &EmptyBoard,
        grouping: Grouping,
    ) -> impl ExactSizeIterator<Item = Task<'a>> + Send + use<'a> {
        let [dark, light] = Colour::both(board.size);
        let sides = [(dark, self.odd_rows, 0), (light, self.even_rows, sets::all(light.search_rows()))];
        let families = Arc::new(sides.map(|(colour, sets, flip)| {
            let sets: Vec<Set> = sets.iter().map(|ranked| ranked.set ^ flip).collect();
            families(&sets, colour.search_rows(), grouping, &board.numbering)
        }));
        let task_count = families[0].len() * families[1].len();
        (0..task_count).map(move |index| Task { column_sets: self.column_sets, families: Arc::clone(&families), index })
    }
}

impl Task<'_> {
    /// Dark, then light.
    pub fn families(&self) -> [&Family; 2] {
        let [dark, light] = &*self.families;
        [&dark[self.index % dark.len()], &light[self.index / dark.len()]]
    }
}

impl EmptyBoard {
    /// Those of the whole count.
    pub(super) fn slabs(&self, tracks: usize) -> Vec<Slab<'_>> {
        self.classes.iter().flat_map(|class| Slab::of(class).split(tracks)).collect()
    }

    /// Deals out the whole count. A thread that has a slab to itself sorts its families and lists its seeds just
    /// once, so slabs are cut only as the end nears, for the threads to finish together.
    pub(super) fn stints(&self, tracks: usize, threads: usize) -> impl Iterator<Item = Stint<'_>> + Send {
        let slabs = self.slabs(tracks);
        let (total, mut left) = (slabs.iter().map(|slab| slab.weight(self.size)).sum::<f64>(), 1.0);
        scattered(slabs.len()).flat_map(move |index| {
            let (slab, share) = (slabs[index], slabs[index].weight(self.size) / total);
            let most = f64::max(left / 2.0, LEAST_STINT) / threads as f64;
            let parts = if threads == 1 { 1 } else { (share / most).ceil() as usize };
            left -= share;
            (0..parts).map(move |part| Stint { slab, part, parts, share })
        })
    }
}

impl<'a> Stint<'a> {
    /// Each with its share of the whole count.
    pub fn tasks(self, board: &EmptyBoard) -> impl Iterator<Item = Weighted<Task<'a>>> + use<'a> {
        let tasks = self.slab.tasks(board, board.tuning.grouping);
        let ([start, end], share) =
            ([0, 1].map(|end| (self.part + end) * tasks.len() / self.parts), self.share / tasks.len() as f64);
        tasks.take(end).skip(start).map(move |task| (task, share))
    }
}
