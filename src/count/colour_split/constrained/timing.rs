//! The time of a whole count, from joins that are drawn at random and really run.

use super::ConstrainedBoard;
use super::join::Worker;
use crate::control::Stopped;
use crate::count::cpu_clock;
use crate::count::kernel::{Kernel, KernelWork, Lanes};
use crate::count::sampling::{Mean, Random, Sampling};

impl ConstrainedBoard {
    /// In seconds of one thread. The kernel must be available.
    pub fn time(&self, kernel: Kernel, sampling: Sampling<'_>) -> Result<Mean, Stopped> {
        struct Run<'a>(&'a ConstrainedBoard, Sampling<'a>);

        impl KernelWork for Run<'_> {
            type Output = Result<Mean, Stopped>;

            fn run<L: Lanes>(self, lanes: L) -> Self::Output {
                let Self(split, sampling) = self;
                sampling.mean(|| {
                    let mut worker = Worker::new(lanes, split, sampling.control);
                    move |random: &mut Random| {
                        let Some((task, repeats)) = split.plan.draw(random) else { return Ok(0.0) };
                        let (mut repeats, mut start, mut seconds) = (repeats.into_iter(), cpu_clock::now(), 0.0);
                        worker.run(task, || {
                            let lap = std::mem::replace(&mut start, cpu_clock::now());
                            seconds += (start - lap) * repeats.next().expect("a task has three stages");
                        })?;
                        Ok(seconds)
                    }
                })
            }
        }

        kernel.run(Run(self, sampling)).expect("the caller checked the kernel")
    }
}
