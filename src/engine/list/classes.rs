//! Which member of a class of rotations and reflections comes first.

use std::cmp::Ordering;

use crate::board::{Solution, Symmetry};

pub(crate) fn has_earlier_image(solution: &Solution, symmetry: Symmetry) -> bool {
    let image = solution.queens().map(|queen| symmetry.image(queen, solution.size()));
    // The first queens nearly always decide, which saves the sort.
    let by_first = image.min().cmp(&solution.queens().next());
    let order = by_first
        .then_with(|| symmetry.sorted_image(solution.queens(), solution.size()).into_iter().cmp(solution.queens()));
    order == Ordering::Less
}

/// `symmetries` are none, or start with the identity.
pub(super) fn is_first_of_class(solution: &Solution, symmetries: &[Symmetry]) -> bool {
    !symmetries.iter().skip(1).any(|&symmetry| has_earlier_image(solution, symmetry))
}
