//! Random choices, which a seed makes the same on every machine.

use std::collections::BTreeSet;

use rand::RngExt;

use crate::board::{Board, Rules, Solution};
use crate::control::{Control, Poller, Stopped};
use crate::engine::{Outcome, SearchError, Solve};

pub(super) type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// `empty` has the size and the rules.
pub(super) fn random_solution(
    empty: &Board,
    random: &mut Random,
    control: Control<'_>,
) -> Result<Solution, SearchError> {
    match Solve::new(empty).seed(random.random()).control(control).run()?.outcome {
        Outcome::Solved(solution) => Ok(solution),
        Outcome::NoSolution => Err(SearchError::Unsupported { reason: no_solution(empty) }),
        _ => Err(SearchError::Stopped),
    }
}

pub(super) fn no_solution(empty: &Board) -> String {
    let why = empty.rules().obstacle(empty.size()).map(|why| format!(": {why}")).unwrap_or_default();
    format!("{} has no solution{why}", in_words(empty.size(), empty.rules()))
}

/// `the 8 x 8 board`, and its rules unless they are plain.
pub(super) fn in_words(size: u64, rules: &Rules) -> String {
    let noun = if rules.is_torus() { "torus" } else { "board" };
    let with = match rules {
        Rules::Regions(_) => " with these regions",
        _ if rules.is_superqueens() => " with superqueens",
        _ => "",
    };
    format!("the {size} x {size} {noun}{with}")
}

/// Takes `wanted` of the `available` items, each set with equal chance.
pub(super) fn select<T>(
    items: impl Iterator<Item = T>,
    available: u64,
    mut wanted: u64,
    random: &mut Random,
    poller: &mut Poller<'_>,
    mut take: impl FnMut(T),
) -> Result<(), Stopped> {
    for (item, left) in items.zip((1..=available).rev()) {
        poller.tick(8)?;
        if random.random_range(0..left) < wanted {
            wanted -= 1;
            take(item);
        }
    }
    Ok(())
}

/// `wanted` of the `allowed` numbers below `total` that pass the test.
pub(super) fn sample(
    total: u64,
    is_allowed: impl Fn(u64) -> bool,
    allowed: u64,
    wanted: u64,
    random: &mut Random,
    poller: &mut Poller<'_>,
) -> Result<BTreeSet<u64>, Stopped> {
    let mut chosen = BTreeSet::new();
    // Drawing at random would mostly repeat itself.
    if wanted > allowed / 4 {
        select((0..total).filter(|&number| is_allowed(number)), allowed, wanted, random, poller, |number| {
            chosen.extend([number])
        })?;
    }
    while (chosen.len() as u64) < wanted {
        poller.tick(64)?;
        chosen.extend(Some(random.random_range(0..total)).filter(|&number| is_allowed(number)));
    }
    Ok(chosen)
}
