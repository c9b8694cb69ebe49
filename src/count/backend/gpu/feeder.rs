//! One host thread's share of a device: it cuts tasks into batches that fit, and checks what comes back.
//!
//! Nobody can tell beforehand how many nodes a task has, or how quick a device is. So each class starts with a
//! batch of one task, and each batch says how large the next may be.

use std::collections::HashMap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::batch::{Batch, Flaw, Outcome, Shape, table_words};
use super::device::Device;
use super::dispatch::{MAX_PARTS, MAX_TASKS};
use crate::control::Control;
use crate::count::backend::interface::Fault;
use crate::count::colour_split::empty::{EmptyBoard, Grouping, Join, Ranked, Slab, Task, sets};
use crate::count::kernel::Kernel;
use crate::count::plan::Block;
use crate::count::sampling::{Random, fresh_seed};

/// For a batch. Windows resets a driver whose dispatch takes 2 s, so a single task is parted well before that.
pub(super) const IDEAL_TIME: Duration = Duration::from_millis(50);
const LONGEST_PART: Duration = Duration::from_millis(750);

/// The share of the room that the next batch aims to fill.
const IDEAL_FILL: f64 = 0.7;
const MOST_GROWTH: f64 = 4.0;

/// Choices that change the time and never the count. Tests vary them, to force the rare paths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The most entries for a level, if the device holds that many.
    pub room: u32,
    /// For a class's first batch.
    pub usual_bucket_size: f32,
    /// The CPU counts the last task of a thread's first block again, and then one in this many.
    pub tasks_per_recount: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { room: u32::MAX, usual_bucket_size: 16.0, tasks_per_recount: 1024 }
    }
}

/// What has been learned of a class.
struct Pace {
    /// At least 1. Its fraction lets a small batch grow slowly.
    tasks: f64,
    shape: Shape,
}

pub(super) struct Feeder<'a> {
    device: &'a Device,
    board: &'a EmptyBoard,
    tuning: Tuning,
    control: Control<'a>,
    mailbox: wgpu::Buffer,
    paces: HashMap<usize, Pace>,
    cpu: Box<dyn Join + 'a>,
    has_recounted: bool,
    random: Random,
}

pub(super) fn tasks_of<'a>(
    board: &EmptyBoard,
    [even_rows, odd_rows, column_sets]: &'a [Vec<Ranked>; 3],
) -> Vec<Task<'a>> {
    // The shaders count tails of two rows. Only a large block lasts long enough to hide a search for fewer families.
    let grouping = Grouping { tail_rows: 2, effort: if board.size >= 27 { 3000 } else { 0 } };
    Slab { even_rows, odd_rows, column_sets }.split(1).flat_map(|slab| slab.tasks(board, grouping)).collect()
}

impl<'a> Feeder<'a> {
    pub fn new(device: &'a Device, board: &'a EmptyBoard, tuning: Tuning, control: Control<'a>) -> Self {
        Self {
            device,
            board,
            tuning,
            control,
            mailbox: device.new_mailbox(),
            paces: HashMap::new(),
            cpu: board.worker(Kernel::best(), control),
            has_recounted: false,
            random: Random::seed_from_u64(fresh_seed()),
        }
    }

    pub fn count_block(&mut self, block: &Block) -> Result<u128, Fault> {
        let sets = self.board.sets_of(block);
        Ok(self.count_tasks(&tasks_of(self.board, &sets))?.iter().sum())
    }

    /// The subtotal of each. They are all of one class.
    pub fn count_tasks(&mut self, tasks: &[Task<'_>]) -> Result<Vec<u128>, Fault> {
        let mut subtotals = Vec::new();
        while subtotals.len() < tasks.len() {
            subtotals.extend(self.count_first(&tasks[subtotals.len()..])?.0);
        }
        for (task, &subtotal) in tasks.iter().zip(&subtotals).rev() {
            if !std::mem::replace(&mut self.has_recounted, true)
                || self.random.random_ratio(1, self.tuning.tasks_per_recount)
            {
                let expected = self.cpu.run(task)?;
                if subtotal != expected {
                    return Err(self
                        .device
                        .fail(format!("it gave {subtotal} for a piece that the CPU counts as {expected}, so recheck any blocks that it has counted")));
                }
            }
        }
        // Another thread may have caught it out meanwhile.
        if self.device.has_failed() { Err(self.device.fail("")) } else { Ok(subtotals) }
    }

    /// Counts as many of the first tasks as make a batch. Also gives the time that it took.
    pub fn count_first(&mut self, tasks: &[Task<'_>]) -> Result<(Vec<u128>, Duration), Fault> {
        let Tuning { room, usual_bucket_size, .. } = self.tuning;
        let shape =
            Shape { parts: 1, room: room.min(self.device.room()), bucket_sizes: Default::default(), usual_bucket_size };
        let pace = self.paces.entry(sets::size(tasks[0].column_sets[0].set)).or_insert(Pace { tasks: 1.0, shape });
        let most = tasks.len().min(MAX_TASKS).min(self.device.table_words() / table_words(self.board, &tasks[0]));
        loop {
            self.control.check()?;
            let count = (pace.tasks as usize).min(most);
            let outcome = match Batch::new(self.board, &tasks[..count], &pace.shape, self.random.random()) {
                Ok(batch) => {
                    let run = |work: &_| self.device.run(work, &self.mailbox, self.control);
                    #[cfg(test)]
                    let run = |_| super::sabotage::run(self.device, &batch, run);
                    let (report, time) = run(&batch.work)?;
                    batch.read(&report).map(|outcome| (outcome, time))
                }
                Err(flaw) => Err(flaw),
            };
            match outcome {
                Ok((outcome, time)) => return Ok((pace.follow(outcome, time), time)),
                // A device that flips one bit will flip others, where no check can see.
                Err(Flaw::Corrupt) => return Err(self.device.fail("a bit changed in its memory")),
                Err(_) if count > 1 => pace.tasks = (count / 2) as f64,
                Err(_) if pace.shape.parts < MAX_PARTS => (pace.tasks, pace.shape.parts) = (1.0, 2 * pace.shape.parts),
                Err(Flaw::TooLarge) => return Err(self.device.fail("the smallest piece is too large for its memory")),
                Err(Flaw::CutShort) => {
                    return Err(self.device.fail("its driver ends even the smallest piece unfinished"));
                }
            }
        }
    }
}

impl Pace {
    /// Sizes the next batch, and gives this one's subtotals.
    fn follow(&mut self, Outcome { subtotals, fill, bucket_sizes }: Outcome, time: Duration) -> Vec<u128> {
        let (count, time, parts) = (subtotals.len() as f64, time / self.shape.parts, &mut self.shape.parts);
        let [by_fill, by_time] = [IDEAL_FILL / fill, IDEAL_TIME.div_duration_f64(time)];
        if count == 1.0 && time > LONGEST_PART {
            (self.tasks, *parts) = (1.0, MAX_PARTS.min(2 * *parts));
        } else if *parts > 1 {
            *parts /= if by_fill > 2.0 && 4 * time < LONGEST_PART { 2 } else { 1 };
        } else if count < self.tasks.floor() {
            // The last of a block may be short, and its time says little of a full one's.
            self.tasks = self.tasks.min(count * by_fill).max(1.0);
        } else {
            self.tasks = (self.tasks * by_fill.min(by_time).min(MOST_GROWTH)).max(1.0);
        }
        self.shape.bucket_sizes = bucket_sizes;
        subtotals
    }
}

#[test]
fn batches_settle_at_the_ideal_time_and_a_slow_task_is_parted() {
    let settle = |seconds_each: f64| {
        let shape = Shape { parts: 1, room: 0, bucket_sizes: Default::default(), usual_bucket_size: 0.0 };
        let mut pace = Pace { tasks: 1.0, shape };
        for batch in 0..20 {
            let count = if batch % 5 == 4 { 1 } else { pace.tasks as usize };
            let outcome =
                Outcome { subtotals: vec![0; count], fill: 1e-4 * count as f64, bucket_sizes: Default::default() };
            pace.follow(outcome, Duration::from_secs_f64(0.002 + seconds_each * count as f64));
        }
        (pace.tasks as usize, pace.shape.parts)
    };
    assert!(matches!(settle(1e-4), (470..=490, 1)) && matches!(settle(0.02), (2 | 3, 1)));
    assert_eq!(settle(4.0), (1, 8));
}
