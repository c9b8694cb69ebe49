//! Faults for the tests, done to the batches of the thread that asks for them.

use std::cell::Cell;
use std::time::Duration;

use super::batch::Batch;
use super::device::Device;
use super::dispatch::Work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sabotage {
    /// A dispatch runs one workgroup fewer than the host believes.
    CutShort,
    /// Nothing runs, and the report is the last batch's.
    OldReport,
    LoseDevice,
    FlipSet,
    FlipNode,
    FlipCounter,
    FlipSum,
    /// The device is given the wrong rows, which no check but the CPU's can see.
    FlipRow,
}

thread_local! {
    /// What to do, after how many sound batches, and to how many.
    static PLOT: Cell<Option<(Sabotage, usize, usize)>> = const { Cell::new(None) };
}

pub(super) fn plan(sabotage: Sabotage, after: usize, times: usize) {
    PLOT.set(Some((sabotage, after, times)));
}

/// Also calls off the rest.
pub(super) fn has_struck() -> bool {
    PLOT.take().is_some_and(|(_, after, _)| after == 0)
}

/// Runs a batch as [`Device::run`] does, with any fault that is due.
pub(super) fn run<E>(
    device: &Device,
    batch: &Batch<'_>,
    run: impl Fn(&Work) -> Result<(Vec<u32>, Duration), E>,
) -> Result<(Vec<u32>, Duration), E> {
    let sabotage = match PLOT.get() {
        Some((sabotage, 0, times @ 1..)) => (plan(sabotage, 0, times - 1), sabotage).1,
        Some((sabotage, after @ 1.., times)) => return (plan(sabotage, after - 1, times), run(&batch.work)).1,
        _ => return run(&batch.work),
    };
    let mut work = batch.work.clone();
    match sabotage {
        Sabotage::CutShort => work.runs[0].last_mut().unwrap().groups[0] -= 1,
        Sabotage::OldReport => work.runs.clear(),
        // The empty set is number 0, and every count reads that.
        Sabotage::FlipSet => device.queue.write_buffer(&device.memory.sets, 0, &[0, 0, 1, 0]),
        Sabotage::LoseDevice => device.device.destroy(),
        Sabotage::FlipNode => {
            // In the first node that one colour stores, a bit that no small board uses.
            let step = work.runs.iter().find(|run| run.len() > 1).unwrap()[0].step;
            let sheet = work.sheets[step.first_sheet as usize];
            let (rows, columns) =
                if step.is_core == 0 { (sheet.seed_rows, sheet.seed_columns) } else { (sheet.core_rows, 0) };
            work.squares[step.quarter as usize + (16 * (rows & 15) + (columns & 15)) as usize] ^= 1 << 31;
        }
        Sabotage::FlipCounter => {
            device.queue.write_buffer(&device.memory.tables, 0, &vec![0; 4 * work.table_words]);
            device.queue.write_buffer(&device.memory.tables, 0, &[0, 1, 0, 0]);
            work.table_words = 0;
        }
        Sabotage::FlipRow => work.sheets.iter_mut().for_each(|sheet| sheet.upper_rows ^= 1),
        Sabotage::FlipSum => {}
    }
    let (mut report, time) = run(&work)?;
    *report.last_mut().unwrap() ^= u32::from(sabotage == Sabotage::FlipSum) << 7;
    Ok((report, time))
}
