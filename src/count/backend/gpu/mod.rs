//! The colour split of an empty board on GPUs, through wgpu. docs/gpu.md has the method.
//!
//! One thread for each subtree would leave most of a GPU waiting on the deepest. So this is the CPU's own way, a
//! level at a time for hundreds of sheets: the host keeps the plan and the families, a [feeder] cuts a block into
//! [batches](batch), and the [device] runs three shaders on each.

pub(crate) mod adapters;
mod batch;
mod device;
mod dispatch;
mod feeder;
#[cfg(test)]
mod sabotage;
#[cfg(test)]
mod tests;

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::blocks::count_blocks;
use super::interface::{Backend, BlockCounter, Fault};
use crate::control::{Control, Stopped};
use crate::count::colour_split::empty::EmptyBoard;
use crate::count::kernel::Kernel;
use crate::count::sampling::{Mean, Random, Sampling};
use crate::count::workers::Workers;
use device::Device;
use feeder::{Feeder, Tuning, tasks_of};

/// While one thread waits for its batch, the others sort families, recount, and queue theirs.
const FEEDERS_PER_DEVICE: usize = 4;

/// Only for telling a long count from a short one.
const CORES_PER_DEVICE: f64 = 20.0;

/// A sample of the time runs up to this many batches, to let their size settle.
const TRIAL_BATCHES: usize = 6;

/// Opening a device takes far longer than a block, and a scheduler asks for one block at a time.
static OPENED: Mutex<BTreeMap<usize, Arc<Device>>> = Mutex::new(BTreeMap::new());

pub(crate) struct Gpu {
    board: Arc<EmptyBoard>,
    devices: Vec<Arc<Device>>,
    feeders: AtomicUsize,
}

impl Gpu {
    pub fn new(board: Arc<EmptyBoard>, adapters: &[usize], control: Control<'_>) -> Result<Self, Fault> {
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        opened.retain(|_, device| !device.has_failed());
        for &number in adapters {
            if let Entry::Vacant(entry) = opened.entry(number) {
                entry.insert(Arc::new(tried(Device::open(&adapters::ADAPTERS[number])?, control)?));
            }
        }
        let devices = adapters.iter().map(|number| Arc::clone(&opened[number])).collect();
        Ok(Self { board, devices, feeders: AtomicUsize::new(0) })
    }
}

/// Has it count a small board, and then one row pattern of a large one with each shape of tails, whole and in parts.
/// The CPU counts every task again.
fn tried(device: Device, control: Control<'_>) -> Result<Device, Fault> {
    let checked = Tuning { tasks_per_recount: 1, ..Tuning::default() };
    let (small, large) = (EmptyBoard::new(10), EmptyBoard::new(26));
    let mut feeder = Feeder::new(&device, &small, checked, control);
    small.units().plan().blocks.iter().try_for_each(|block| feeder.count_block(block).map(drop))?;
    drop(feeder);

    let block = large.units().plan().blocks.into_iter().find(|block| block.class == 6).expect("it has that class");
    let sets = large.sets_of(&block).map(|sets| vec![sets[sets.len() / 2]]);
    for (usual_bucket_size, room) in [(8.0, u32::MAX), (100.0, 40_000)] {
        let tuning = Tuning { usual_bucket_size, room, ..checked };
        Feeder::new(&device, &large, tuning, control).count_tasks(&tasks_of(&large, &sets))?;
    }
    Ok(device)
}

impl Backend for Gpu {
    fn kernel(&self) -> Kernel {
        Kernel::Gpu
    }

    fn devices(&self) -> Option<usize> {
        Some(self.devices.len())
    }

    fn workers(&self, threads: usize) -> usize {
        threads.clamp(self.devices.len(), FEEDERS_PER_DEVICE * self.devices.len())
    }

    fn bytes_per_worker(&self) -> f64 {
        self.board.bytes_per_thread()
    }

    fn estimated_seconds(&self) -> f64 {
        self.board.estimated_seconds() / CORES_PER_DEVICE
    }

    fn block_counter<'a>(&'a self, control: Control<'a>) -> BlockCounter<'a> {
        let device = &self.devices[self.feeders.fetch_add(1, Ordering::Relaxed) % self.devices.len()];
        let mut feeder = Feeder::new(device, &self.board, Tuning::default(), control);
        Box::new(move |block| feeder.count_block(block))
    }

    fn count(&self, workers: &Workers, control: Control<'_>) -> Result<u128, Fault> {
        let feeders =
            Workers::start(self.workers(workers.threads())).map_err(|error| Fault::Device(error.to_string()))?;
        let (plan, total) = (self.board.units().plan(), Mutex::new(0));
        count_blocks(self, (&plan, &plan.heaviest_first()), &feeders, control, |_, subtotal| {
            *total.lock().unwrap_or_else(PoisonError::into_inner) += subtotal;
            Ok::<_, Fault>(())
        })?;
        Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// On the first device. A sample is a block, drawn by its weight, of whose tasks a full batch is run.
    fn time(&self, sampling: Sampling<'_>) -> Result<Mean, Fault> {
        let (blocks, fault) = (&self.board.units().plan().blocks, &OnceLock::new());
        let whole: u64 = blocks.iter().map(|block| block.weight).sum();
        let sample = |feeder: &mut Feeder<'_>, random: &mut Random| {
            let mut point = random.random_range(0..whole.max(1));
            let Some(block) =
                blocks.iter().find(|block| point.checked_sub(block.weight).map(|rest| point = rest).is_none())
            else {
                return Ok(0.0);
            };
            let sets = self.board.sets_of(block);
            let mut tasks = tasks_of(&self.board, &sets);
            tasks.shuffle(random);
            let (mut counted, mut seconds) = (0, 0.0);
            for _ in 0..TRIAL_BATCHES {
                let (subtotals, time) = feeder.count_first(&tasks)?;
                let has_grown = subtotals.len() > 2 * counted;
                (counted, seconds) = (subtotals.len(), time.as_secs_f64());
                if !has_grown || time > feeder::IDEAL_TIME / 2 {
                    break;
                }
            }
            Ok::<_, Fault>(seconds * tasks.len() as f64 / counted as f64 * whole as f64 / block.weight as f64)
        };
        let mean = Sampling { workers: &Workers::ALONE, ..sampling }.mean(|| {
            let mut feeder = Feeder::new(&self.devices[0], &self.board, Tuning::default(), sampling.control);
            move |random: &mut Random| sample(&mut feeder, random).map_err(|error| (fault.set(error), Stopped).1)
        });
        mean.map_err(|Stopped| fault.get().cloned().unwrap_or(Fault::Stopped))
    }
}
