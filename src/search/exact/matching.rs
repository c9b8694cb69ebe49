//! What regions have in place of the relaxation: a solution pairs off rows with columns, and regions with each.
//!
//! So a square is ruled out if no pairing uses its two lines together. That is every argument of the form "these k
//! regions lie within k rows", which a search would otherwise learn in k! steps.

use super::model::Place;
use super::position::Position;
use crate::bits;

/// A board with regions has no more rows.
const LINES: usize = 64;

const UNPAIRED: usize = LINES;

/// The open squares that no solution can have. `None` if there is no solution.
pub(super) fn ruled_out(position: &Position<'_>) -> Option<Vec<Place>> {
    let (model, mut open, mut barred) = (position.model, position.open().collect::<Vec<_>>(), Vec::new());
    for kinds in [[2, 0], [2, 1], [0, 1]] {
        let lines = |place: Place| kinds.map(|it| model.lines_of[place as usize][it] as usize - model.kinds[it].start);
        let mut meets = [0u64; LINES];
        open.iter().map(|&place| lines(place)).for_each(|[own, other]| meets[own] |= 1 << other);
        let usable = usable(&meets[..model.rows], position.rows_left())?;
        barred.extend(open.extract_if(.., |&mut place| {
            let [own, other] = lines(place);
            usable[own] >> other & 1 == 0
        }));
    }
    Some(barred)
}

/// For each line, those that it meets and can be paired with, when this many pairs are made.
fn usable(meets: &[u64], pairs: usize) -> Option<[u64; LINES]> {
    let mut partners = [UNPAIRED; LINES];
    if (0..meets.len()).filter(|&line| pair(line, meets, &mut partners, &mut 0)).count() < pairs {
        return None;
    }
    // A line can take another's partner just if a chain of such trades leads back to its own.
    let paired = bits::set_of(partners.iter().map(|&line| line != UNPAIRED));
    let mut reaches = [0; LINES];
    bits::ones(paired).for_each(|other| reaches[other] = meets[partners[other]]);
    for (through, from) in bits::ones(paired).flat_map(|through| bits::ones(paired).map(move |from| (through, from))) {
        reaches[from] |= reaches[through] * (reaches[from] >> through & 1);
    }
    let mut usable = [0; LINES];
    for own in bits::ones(paired) {
        let leading_back = bits::ones(meets[partners[own]]).filter(|&other| reaches[other] >> own & 1 == 1);
        usable[partners[own]] = leading_back.fold(0, |set, other| set | 1 << other);
    }
    Some(usable)
}

/// Finds the line a partner, if need be by moving others along.
fn pair(line: usize, meets: &[u64], partners: &mut [usize; LINES], tried: &mut u64) -> bool {
    let untried = meets[line] & !*tried;
    *tried |= untried;
    let free = bits::ones(untried).find(|&other| partners[other] == UNPAIRED);
    let found = free.or_else(|| bits::ones(untried).find(|&other| pair(partners[other], meets, partners, tried)));
    found.map(|other| partners[other] = line).is_some()
}
