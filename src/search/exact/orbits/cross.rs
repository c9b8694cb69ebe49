//! A puzzle's rotations and reflections, used once, on the queens of a few lines that they take to each other.
//!
//! ```text
//!         Q .
//!         . .          The lines are the middle rows and columns, whose queens attack the most.
//!   . . . . . . . Q    Of up to eight such placements that are images of one another, just
//!   Q . . . . . . .    the first is completed, and it counts for them all.
//!         . .
//!         . Q
//! ```

use super::search::{Search, Tally};
use crate::board::{Remainder, Square, Symmetry};
use crate::control::{Control, Stopped};
use crate::count::workers::{Workers, scattered};
use crate::search::exact::model::Place;
use crate::search::exact::position::Position;

pub(super) struct Cross {
    starts: Vec<Start>,
}

struct Start {
    queens: Vec<Place>,
    /// How many different ones it has, with itself.
    images: u128,
}

impl Cross {
    pub fn of(remainder: &Remainder, symmetries: &[Symmetry]) -> Self {
        let Remainder { size, rules, open, rows, .. } = remainder;
        let row = rows[rows.len() / 2 - 1];
        let on_row = open.iter().copied().filter(|square| square.row.0 == row);
        let mut lines: Vec<Vec<Square>> = symmetries.iter().map(|&it| it.sorted_image(on_row.clone(), *size)).collect();
        lines.sort_unstable();
        lines.dedup();

        let mut placements = vec![Vec::new()];
        for line in &lines {
            let extended = |queens: &Vec<Square>| -> Vec<Vec<Square>> {
                if queens.iter().any(|queen| line.contains(queen)) {
                    return vec![queens.clone()];
                }
                let safe = line.iter().filter(|&&square| !queens.iter().any(|&it| rules.clash(it, square, *size)));
                safe.map(|&square| [queens, &[square][..]].concat()).collect()
            };
            placements = placements.iter().flat_map(extended).collect();
        }

        let start = |mut queens: Vec<Square>| {
            queens.sort_unstable();
            let images = symmetries.iter().map(|symmetry| symmetry.sorted_image(queens.iter().copied(), *size));
            let mut keeping = 0;
            for image in images {
                (image >= queens).then(|| keeping += usize::from(image == queens))?;
            }
            let place = |queen| open.binary_search(queen).expect("the open squares are symmetric") as Place;
            Some(Start { queens: queens.iter().map(place).collect(), images: (symmetries.len() / keeping) as u128 })
        };
        Self { starts: placements.into_iter().filter_map(start).collect() }
    }

    /// How many times less there is to search.
    pub fn gain(&self) -> f64 {
        self.starts.iter().map(|start| start.images).max().unwrap_or(1) as f64
    }

    pub fn count(&self, root: &Position<'_>, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        let share = 1.0 / self.starts.len() as f64;
        workers.sum(scattered(self.starts.len()).map(|index| (&self.starts[index], share)), control, || {
            let mut search = Search::new(root, control);
            move |start: &Start| search.total(&start.queens, start)
        })
    }
}

impl Tally for Start {
    fn weight(&self, _: impl Iterator<Item = Place>) -> u128 {
        self.images
    }
}
