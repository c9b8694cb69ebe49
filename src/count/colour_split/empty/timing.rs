//! The time of a whole count, from tasks that are drawn at random and really run.

use rand::{Rng, RngExt};

use super::classes::EmptyBoard;
use super::family::Grouping;
use super::join::Join;
use super::tasks::{Slab, Task};
use crate::control::Stopped;
use crate::count::cpu_clock;
use crate::count::kernel::Kernel;
use crate::count::sampling::{Mean, Random, Sampling};

/// From this size a task takes so long that one sheet of each colour stands for them all.
const LEAST_SIZE_FOR_ONE_SHEET: usize = 27;

/// Draws tasks at random, the more often the dearer that they look.
pub(super) struct Urn<'a> {
    board: &'a EmptyBoard,
    /// Each with its weight and that of all those before.
    slabs: Vec<(Slab<'a>, f64)>,
}

impl<'a> Urn<'a> {
    pub fn new(board: &'a EmptyBoard, kernel: Kernel) -> Self {
        let mut total = 0.0;
        let with_total = |slab: Slab<'a>| {
            total += slab.weight(board.size);
            (slab, total)
        };
        Self { board, slabs: board.slabs(board.tracks(kernel)).into_iter().map(with_total).collect() }
    }

    /// The search for fewer families would take far longer than a sample.
    fn quick_grouping(&self) -> Grouping {
        Grouping { effort: 0, ..self.board.tuning.grouping }
    }

    /// What that search leaves of the time, going by the heaviest slab. A colour's time goes by its own families,
    /// and the tasks by both colours'.
    fn share_after_search(&self) -> f64 {
        let (size, grouping) = (self.board.size, self.board.tuning.grouping);
        let heaviest = self.slabs.iter().map(|entry| entry.0).max_by(|a, b| a.weight(size).total_cmp(&b.weight(size)));
        let tasks = |slab: Slab<'_>, grouping| slab.tasks(self.board, grouping).len() as f64;
        heaviest.map_or(1.0, |slab| (tasks(slab, grouping) / tasks(slab, self.quick_grouping())).sqrt())
    }

    /// A task, and how many such the whole count amounts to.
    pub fn draw(&self, random: &mut impl Rng) -> Option<(Task<'a>, f64)> {
        let total = self.slabs.last()?.1;
        let point = total * random.random::<f64>();
        let (slab, _) = self.slabs[self.slabs.partition_point(|entry| entry.1 < point)];
        let mut tasks = slab.tasks(self.board, self.quick_grouping());
        let repeats = tasks.len() as f64 * total / slab.weight(self.board.size);
        Some((tasks.nth(random.random_range(0..tasks.len() as u32) as usize)?, repeats))
    }
}

impl EmptyBoard {
    /// In seconds of one thread.
    pub fn time(&self, kernel: Kernel, sampling: Sampling<'_>) -> Result<Mean, Stopped> {
        let urn = &Urn::new(self, kernel);
        let share = urn.share_after_search();
        sampling.mean(|| {
            let mut worker = self.worker(kernel, sampling.control);
            move |random: &mut Random| match urn.draw(random) {
                Some((task, repeats)) => Ok(share * repeats * self.time_task(&mut *worker, &task, random)?),
                None => Ok(0.0),
            }
        })
    }

    fn time_task(&self, worker: &mut dyn Join, task: &Task<'_>, random: &mut Random) -> Result<f64, Stopped> {
        let (start, mut skipped_seconds) = (cpu_clock::now(), 0.0);
        if self.size < LEAST_SIZE_FOR_ONE_SHEET {
            std::hint::black_box(worker.run(task)?);
        } else {
            for side in 0..2 {
                let (sheets, start) = (worker.start(task, side), cpu_clock::now());
                worker.fill(task, side, random.random_range(0..sheets as u32) as usize)?;
                skipped_seconds += (cpu_clock::now() - start) * (sheets - 1) as f64;
            }
            std::hint::black_box(worker.multiply(task));
        }
        Ok(cpu_clock::now() - start + skipped_seconds)
    }
}
