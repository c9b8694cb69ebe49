//! Adds up independent tasks on many threads.
//!
//! Tasks are handed out in order from one iterator, so a plan of any length takes no memory, and
//! tasks that share data run at about the same time.

use std::sync::Mutex;

use crate::control::{Control, Stopped};

/// A task, and its share of the whole work.
pub(crate) type Weighted<T> = (T, f64);

/// The threads that a count runs on.
pub(crate) struct Workers {
    /// `None` works on the calling thread.
    pool: Option<rayon::ThreadPool>,
}

struct Sum<I> {
    tasks: I,
    done: f64,
    total: Result<u128, Stopped>,
}

impl Workers {
    pub const ALONE: Self = Self { pool: None };

    pub fn start(threads: usize) -> Result<Self, rayon::ThreadPoolBuildError> {
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        Ok(Self { pool: pool.transpose()? })
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Gives `work` each item with its index. They start in order.
    pub fn try_for_each<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(usize, &mut T) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let tasks = items.iter_mut().enumerate().map(|task| (task, 0.0));
        self.sum(tasks, Control::new(), || |(index, item)| work(index, item).map(|()| 0)).map(drop)
    }

    /// Each thread makes one worker, which keeps its buffers from task to task.
    pub fn sum<T, W>(
        &self,
        tasks: impl Iterator<Item = Weighted<T>> + Send,
        control: Control<'_>,
        new_worker: impl Fn() -> W + Sync,
    ) -> Result<u128, Stopped>
    where
        W: FnMut(T) -> Result<u128, Stopped>,
    {
        const POISONED: &str = "another worker panicked";
        let shared = Mutex::new(Sum { tasks: tasks.fuse(), done: 0.0, total: Ok(0) });
        let work = || {
            let mut worker = None;
            loop {
                let next = {
                    let mut sum = shared.lock().expect(POISONED);
                    sum.total.ok().and_then(|_| sum.tasks.next())
                };
                let Some((task, share)) = next else { break };
                let subtotal = control.check().and_then(|()| worker.get_or_insert_with(&new_worker)(task));

                let mut sum = shared.lock().expect(POISONED);
                sum.total = sum.total.and_then(|total| Ok(total + subtotal?));
                if sum.total.is_ok() {
                    sum.done += share;
                    // Under the lock, so that the caller never sees progress go back.
                    control.report(sum.done);
                }
            }
        };
        match &self.pool {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => work(),
        }
        shared.into_inner().expect(POISONED).total
    }
}

/// The numbers below `count`, in an order whose every beginning is spread evenly over them. Like tasks
/// stand together, so in plain order the early pace would be a poor forecast.
pub(crate) fn scattered(count: usize) -> impl Iterator<Item = usize> + Send {
    let span = count.next_power_of_two() as u64;
    // Any odd step visits them all; one near the golden ratio spreads them best.
    let step = (span as f64 * 0.618) as u64 | 1;
    (1..=span).map(move |turn| (turn.wrapping_mul(step) % span) as usize).filter(move |&index| index < count)
}
