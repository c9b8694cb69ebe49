//! The library's iterator over solutions, against `List::run`.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Result, ensure};
use queens::{Board, List, Rules};

use crate::measure::{median, report};

pub fn against_run(runs: usize) -> Result<()> {
    let torus = Board::new(17).with_rules(Rules::Torus)?;
    for (name, board) in [("14", Board::new(14)), ("15", Board::new(15)), ("the torus of 17", torus)] {
        let expected = queens::count(&board)?;
        let timed = |list: &dyn Fn() -> Result<u128>| {
            let start = Instant::now();
            ensure!(list()? == expected, "a list of {name} is not as long as its count");
            Ok(start.elapsed().as_secs_f64())
        };
        let visit = |solution: &_| {
            black_box(solution);
            ControlFlow::Continue(())
        };
        let by_run = || Ok(List::new(&board).run(visit)?.visited);
        let by_iterator = || Ok(queens::solutions(&board)?.map(black_box).count() as u128);
        // In turn, so that a change in the machine's load falls on both.
        let pairs = (0..runs).map(|_| Ok([timed(&by_run)?, timed(&by_iterator)?])).collect::<Result<Vec<_>>>()?;
        let [run, iterator] = [0, 1].map(|side| median(pairs.iter().map(|pair| pair[side])));
        let measured = format!("{iterator:.2} s against {run:.2} s: {:.2} times", iterator / run);
        report(&format!("the iterator for {name}"), &measured, "within 1.2 times List::run", iterator < 1.2 * run);
    }
    Ok(())
}
