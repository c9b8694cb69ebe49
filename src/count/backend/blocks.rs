//! Hands out blocks to a back end's workers.

use std::sync::OnceLock;

use super::interface::{Backend, Fault};
use crate::control::{Control, Stopped};
use crate::count::plan::Plan;
use crate::count::workers::Workers;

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
