//! Simulated annealing.
//!
//! It tries one random move at a time, and takes a worse one with a chance that shrinks as the
//! temperature falls. Hot, it wanders freely; cold, it only descends.

use super::prelude::*;
use super::shared::{Conflicts, with_restarts};

const TEMPERATURE: AlgorithmOption = AlgorithmOption {
    name: "temperature",
    help: "The first temperature",
    values: Values::Between(1e-6, 1e6),
    default: 0.5,
};

const FINAL_TEMPERATURE: AlgorithmOption = AlgorithmOption {
    name: "final-temperature",
    help: "Restart on cooling below this",
    values: Values::Between(1e-6, 1e6),
    default: 0.02,
};

const COOLING: AlgorithmOption = AlgorithmOption {
    name: "cooling",
    help: "What the temperature is multiplied by after each stage",
    values: Values::Between(0.0, 1.0),
    default: 0.95,
};

const STAGE: AlgorithmOption = AlgorithmOption {
    name: "stage",
    help: "The moves tried at each temperature [default: n^2]",
    values: Values::WholeFrom(1),
    default: f64::INFINITY,
};

pub(super) static DEFINITION: Definition = Definition {
    summary: "Random moves, taking worse ones less often as it cools",
    pseudocode: &[
        "put a queen on a random square of each column",
        "for each temperature T, from hot to cold:",
        "  many times: pick a queen and another square of its column, at random",
        "    if that adds d > 0 attacking pairs, decline it, but for a chance of e^(-d/T)",
        "    else make the move; with no attacking pair, report the solution",
        "restart",
    ],
    options: &[TEMPERATURE, FINAL_TEMPERATURE, COOLING, STAGE, RESTARTS],
    ..Definition::incomplete("annealing", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, settings) = (problem.size, problem.settings);
    let stage = settings.whole(&STAGE).unwrap_or((size as u64).pow(2));
    let (mut board, mut random) = (Conflicts::new(size), problem.random());
    with_restarts(problem, 6, observer, |observer| {
        board.fill(1, observer, |_| random.random_range(0..size))?;
        board.judge(1, observer)?;
        let mut temperature = settings.number(&TEMPERATURE);
        loop {
            observer.note(2, || Event::Cool { temperature })?;
            // A portable exponential, so that a seed gives the same run on every machine.
            let chance_per_pair = libm::exp(-1.0 / temperature);
            for _ in 0..stage {
                let from = board.queen(random.random_range(0..size));
                let other_row = random.random_range(0..size - 1);
                let to = Cell::at(other_row + usize::from(other_row >= from.row), from.column);
                let attacking_pairs = board.pairs_after(to);
                // e^(-d/T) is the chance of winning d draws in a row.
                if (board.attacking_pairs..attacking_pairs).all(|_| random.random::<f64>() < chance_per_pair) {
                    board.move_to(to, 5, observer)?;
                    board.judge(5, observer)?;
                } else {
                    observer.attempt(4, || Verdict::Declined { declined: [from, to], attacking_pairs })?;
                }
            }
            temperature *= settings.number(&COOLING);
            if temperature < settings.number(&FINAL_TEMPERATURE) {
                return Continue(Stuck::Frozen);
            }
        }
    })
}
