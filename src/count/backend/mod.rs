//! What counts the blocks of a [plan](super::plan). A back end is given a block, and gives its subtotal or
//! fails; the order, the threads, progress and stopping are the same for all.

mod cpu;
mod interface;

use std::sync::OnceLock;

pub(crate) use cpu::Cpu;
pub(crate) use interface::{Backend, Fault};

use super::plan::Plan;
use super::workers::Workers;
use crate::control::{Control, Stopped};

/// Counts blocks, one to a worker, and hands each subtotal to `finished`. The first error ends them all.
pub(crate) fn count_blocks<E: From<Fault> + Send + Sync>(
    backend: &dyn Backend,
    (plan, numbers): (&Plan, &[usize]),
    workers: &Workers,
    control: Control<'_>,
    finished: impl Fn(usize, u128) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let weight = |&number: &usize| plan.blocks[number].weight as f64;
    let whole: f64 = numbers.iter().map(weight).sum();
    let failure = OnceLock::new();
    let must_stop = || failure.get().is_some() || control.check().is_err();
    let control = control.stop_when(&must_stop);
    let result = workers.sum(numbers.iter().map(|number| (*number, weight(number) / whole)), control, || {
        let (mut count_block, failure, finished) = (backend.block_counter(control), &failure, &finished);
        move |number| {
            let error = match count_block(&plan.blocks[number]).map(|subtotal| finished(number, subtotal)) {
                Ok(Ok(())) => return Ok(0),
                Err(Fault::Stopped) => return Err(Stopped),
                Ok(Err(error)) => error,
                Err(fault) => fault.into(),
            };
            failure.get_or_init(|| error);
            Err(Stopped)
        }
    });
    failure.into_inner().map_or(result.map(drop).map_err(|Stopped| Fault::Stopped.into()), Err)
}

#[test]
fn a_fault_ends_the_count_and_only_sound_blocks_are_handed_over() {
    use super::colour_split::ColourSplit;
    use super::kernel::Kernel;
    use crate::board::{Board, Remainder};

    let split = ColourSplit::new(&Remainder::of(&Board::new(14))).unwrap();
    let (plan, lacking) = (split.plan(), *Kernel::ALL.iter().find(|kernel| !kernel.is_available()).unwrap());
    let (blocks, workers) = ((&plan, &plan.heaviest_first()[..]), Workers::start(3).unwrap());
    let result = count_blocks(&Cpu::new(&split, lacking), blocks, &workers, Control::new(), |_, _| unreachable!());
    assert_eq!(result, Err(Fault::Unavailable(lacking)));
}
