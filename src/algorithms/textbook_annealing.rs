//! Simulated annealing as Russell and Norvig give it: it cools after every move, and returns the board that
//! it has when the temperature is 0. It has no goal test, so while it is hot it can pass through a solution.

use super::code::NO_GOAL_TEST;
use super::prelude::*;
use super::shared::{Conflicts, random_move};

const TEMPERATURE: AlgorithmOption = AlgorithmOption {
    name: "temperature",
    help: "The temperature at t = 0",
    values: Values::Between(1e-6, 1e6),
    default: 20.0,
};

const DECAY: AlgorithmOption = AlgorithmOption {
    name: "decay",
    help: "The temperature is multiplied by e^(-decay) at each t",
    values: Values::Between(0.0, 1.0),
    default: 0.005,
};

const MOVES: AlgorithmOption = AlgorithmOption {
    name: "moves",
    help: "The moves tried before the temperature drops to 0",
    values: Values::WholeFrom(1),
    default: 2000.0,
};

pseudocode! {
    START: "current = a random board, or the given one" => "each column's first square is random",
    COOL: "for t = 1, 2, ...: T = schedule(t)",
    RETURN: "  if T = 0: return current",
    PICK: "  next = a random successor; d = h(next) - h(current)",
    ACCEPT: "  if d < 0: current = next" => "that leaves fewer attacking pairs",
    DRAW: "  else: draw a number from 0 to 1",
    RISK: "    if it is under e^(-d/T): current = next" => "that is no better, but the draw was under the chance",
    DECLINE: "    else: decline next",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Russell and Norvig's annealing: one schedule, and the board that it ends on",
    pseudocode: PSEUDOCODE,
    options: &[TEMPERATURE, DECAY, MOVES],
    panels: &[Panel::Successors, Panel::Chance, Panel::Curve],
    ..Definition::local("textbook-annealing", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (mut current, mut random) = (Conflicts::of(problem), problem.random());
    current.start(START, observer, |_| random.random_range(0..problem.size))?;
    current.report(START.because(NO_GOAL_TEST), observer)?;
    for t in 1.. {
        let temperature = schedule(problem, t);
        observer.note(COOL, || Event::Cool { temperature })?;
        if temperature == 0.0 {
            break;
        }
        let next = random_move(&current, PICK, &mut random, observer)?;
        let is_better = current.pairs_after(next) < current.attacking_pairs;
        if !is_better {
            let draw = random.random();
            observer.note(DRAW, || current.drawing(next, temperature, draw))?;
            if draw >= current.chance(next, temperature) {
                current.decline(next, DECLINE, observer)?;
                continue;
            }
        }
        let line = if is_better { ACCEPT } else { RISK };
        current.move_to(next, line, observer)?;
        current.report(line.because(NO_GOAL_TEST), observer)?;
    }
    current.end_if_solved(RETURN, observer)?;
    observer.local_optimum(RETURN, Stuck::Frozen)?;
    Break(End::GaveUp)
}

/// A board of one square has no successor, so its schedule is over at once.
fn schedule(&Problem { settings, size, .. }: &Problem<'_>, t: u64) -> f64 {
    if t > settings.at_most(&MOVES) || size == 1 {
        return 0.0;
    }
    settings.number(&TEMPERATURE) * libm::exp(-settings.number(&DECAY) * t as f64)
}
