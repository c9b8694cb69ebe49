//! Simulated annealing.
//!
//! It tries one random move at a time, and takes a worse one with a chance that shrinks as the
//! temperature falls. Hot, it wanders freely; cold, it only descends. It cools in stages, and stops
//! at the first solution, which `textbook_annealing.rs` does not.

use super::prelude::*;
use super::shared::{Conflicts, random_move, with_restarts};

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

pseudocode! {
    START: "put a queen on a random square of each column, or as given" => "each column's first square is random",
    COOL: "for each temperature T, from hot to cold, many times:",
    PICK: "  pick a move within a column at random; it adds d attacking pairs",
    ACCEPT: "  if d <= 0: make it" => "that is no worse",
    DRAW: "  else: draw a number from 0 to 1",
    RISK: "    if it is under e^(-d/T): make the move" => "that is worse, but the draw was under the chance",
    DECLINE: "    else: decline it",
    JUDGE: "  if no pair attacks: report the solution",
    RESTART: "when it is cold: restart" => "it is too cold to get out of this board",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Tries moves at random, and takes worse ones less and less often as it cools",
    pseudocode: PSEUDOCODE,
    options: &[TEMPERATURE, FINAL_TEMPERATURE, COOLING, STAGE, RESTARTS],
    panels: &[Panel::Successors, Panel::Chance, Panel::Curve],
    ..Definition::local("annealing", for_both_observers!(search))
};

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, settings) = (problem.size, problem.settings);
    let stage = settings.whole(&STAGE).unwrap_or((size as u64).pow(2));
    let (mut board, mut random) = (Conflicts::of(problem), problem.random());
    with_restarts(problem, RESTART, observer, |observer| {
        board.start(START, observer, |_| random.random_range(0..size))?;
        board.judge([START, JUDGE], observer)?;
        let mut temperature = settings.number(&TEMPERATURE);
        loop {
            observer.note(COOL, || Event::Cool { temperature })?;
            // A portable exponential, so that a seed gives the same run on every machine.
            let chance_per_pair = libm::exp(-1.0 / temperature);
            for _ in 0..stage {
                let to = random_move(&board, PICK, &mut random, observer)?;
                let added = board.pairs_after(to).saturating_sub(board.attacking_pairs);
                if added > 0 {
                    let (is_taken, draw) = draw(added, chance_per_pair, &mut random);
                    observer.note(DRAW, || board.drawing(to, temperature, draw()))?;
                    if !is_taken {
                        board.decline(to, DECLINE, observer)?;
                        continue;
                    }
                }
                board.move_to(to, if added > 0 { RISK } else { ACCEPT }, observer)?;
                board.judge([JUDGE; 2], observer)?;
            }
            temperature *= settings.number(&COOLING);
            if temperature < settings.number(&FINAL_TEMPERATURE) {
                return Continue(Stuck::Frozen);
            }
        }
    })
}

/// Whether a number from 0 to 1 falls under e^(-d/T), and a way to work out that number.
///
/// That is the chance of winning d tosses in a row, so deciding takes no exponential. The tosses say on which
/// side of the chance the number lies, and the last of them says how far along that side.
#[inline]
fn draw(added: u64, chance_per_pair: f64, random: &mut Random) -> (bool, impl FnOnce() -> f64 + use<>) {
    let mut toss = 0.0;
    let is_under = (0..added).all(|_| {
        toss = random.random::<f64>();
        toss < chance_per_pair
    });
    let number = move || {
        let chance = libm::pow(chance_per_pair, added as f64);
        match is_under {
            true => chance * toss / chance_per_pair,
            false => chance + (1.0 - chance) * (toss - chance_per_pair) / (1.0 - chance_per_pair),
        }
    };
    (is_under, number)
}
