//! Cuts the sum over (Re, Ro, Ce) into tasks.
//!
//! A *slab* is a set Ce for each track, with the sets Re and Ro that rank no higher. Each of those lists is
//! sorted into families, and a task is one family from each: up to 16 x 16 row patterns.

use std::ops::Range;
use std::sync::Arc;

use super::EmptyBoard;
use super::colour::Colour;
use super::family::{Family, families};
use super::sets::{self, Numbering, Set};
use super::symmetry::{Fold, Ranked, up_to};
use crate::count::colour_split::unit_weight;
use crate::count::kernel::Kernel;
use crate::count::plan::{Block, Units};
use crate::count::workers::{Weighted, scattered};

/// The terms that have one number of dark queens in even columns. Each list is sorted by rank.
pub(super) struct Class {
    even_rows: Vec<Ranked>,
    odd_rows: Vec<Ranked>,
    column_sets: Vec<Ranked>,
}

#[derive(Clone, Copy)]
pub(super) struct Slab<'a> {
    pub even_rows: &'a [Ranked],
    pub odd_rows: &'a [Ranked],
    pub column_sets: &'a [Ranked],
}

pub(super) struct Task<'a> {
    pub column_sets: &'a [Ranked],
    /// All the slab's: of the dark queens' odd rows, and of the light queens' even rows.
    families: Arc<[Vec<Family>; 2]>,
    index: usize,
}

impl Class {
    pub fn all(size: usize, fold: Fold, numbering: &Numbering) -> Vec<Self> {
        let (even, odd) = (size.div_ceil(2), size / 2);
        let ranked = |lines, count, rank: fn(Fold, Set) -> Ranked| {
            let all = numbering.sets(lines, count).iter().map(|&set| rank(fold, set));
            let mut sets: Vec<Ranked> = all.filter(|ranked| ranked.weight > 0).collect();
            sets.sort_by_key(|ranked| ranked.rank);
            sets
        };
        let class = |seeds: usize| Self {
            even_rows: ranked(even, seeds, Fold::even_rows),
            // Light queens take the other even columns, each in an odd row. The rest are dark.
            odd_rows: ranked(odd, seeds + odd - even, Fold::odd_rows),
            column_sets: ranked(even, seeds, Fold::even_columns),
        };
        (even - odd..=even).map(class).filter(|class| !class.column_sets.is_empty()).collect()
    }

    fn dark_seeds(&self) -> usize {
        sets::size(self.column_sets[0].set)
    }

    fn whole(&self) -> Slab<'_> {
        Slab { even_rows: &self.even_rows, odd_rows: &self.odd_rows, column_sets: &self.column_sets }
    }
}

impl<'a> Slab<'a> {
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

    pub fn tasks(self, board: &EmptyBoard) -> impl ExactSizeIterator<Item = Task<'a>> + Send + use<'a> {
        let [dark, light] = Colour::both(board.size);
        let sides = [(dark, self.odd_rows, 0), (light, self.even_rows, sets::all(light.search_rows()))];
        let families = Arc::new(sides.map(|(colour, sets, flip)| {
            let sets: Vec<Set> = sets.iter().map(|ranked| ranked.set ^ flip).collect();
            let tail_rows = Some(board.tuning.tail_rows.min(sets::size(sets[0]))).filter(|&rows| rows > 1);
            families(&sets, colour.search_rows(), tail_rows.unwrap_or(0), &board.numbering)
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
    pub fn units(&self) -> Units {
        let reaches = |class: &Class| {
            let reach =
                |columns: &Ranked| [&class.even_rows, &class.odd_rows].map(|rows| up_to(rows, columns.rank).len());
            (class.dark_seeds(), class.column_sets.iter().map(reach).collect())
        };
        let classes = self.classes.iter().map(reaches).collect();
        Units { unfilled_rows: self.size, even_columns: self.size.div_ceil(2), classes }
    }

    /// A block's sets Re, Ro and Ce, each sorted by rank.
    pub(super) fn sets_of(&self, block: &Block) -> [Vec<Ranked>; 3] {
        let class = self.classes.iter().find(|class| class.dark_seeds() == block.class).expect("it is this board's");
        let column_sets = &class.column_sets[block.column_sets.clone()];
        let piece = |rows: &[Ranked], places: &Range<usize>| {
            let mut reach = up_to(rows, column_sets[column_sets.len() - 1].rank).to_vec();
            reach.sort_by_key(|ranked| ranked.set);
            reach[places.clone()].sort_by_key(|ranked| ranked.rank);
            reach[places.clone()].to_vec()
        };
        [piece(&class.even_rows, &block.even_rows), piece(&class.odd_rows, &block.odd_rows), column_sets.to_vec()]
    }

    /// Those of the whole count.
    pub(super) fn slabs(&self, kernel: Kernel) -> Vec<Slab<'_>> {
        let tracks = self.tracks(kernel);
        self.classes.iter().flat_map(|class| class.whole().split(tracks)).collect()
    }

    pub(super) fn tasks<'a>(&'a self, slabs: Vec<Slab<'a>>) -> impl Iterator<Item = Weighted<Task<'a>>> + Send {
        let total: f64 = slabs.iter().map(|slab| slab.weight(self.size)).sum();
        scattered(slabs.len()).flat_map(move |index| {
            let tasks = slabs[index].tasks(self);
            let share = slabs[index].weight(self.size) / total / tasks.len() as f64;
            tasks.map(move |task| (task, share))
        })
    }
}
