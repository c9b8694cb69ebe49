//! Half the search, on a board that looks the same in a mirror.
//!
//! Swapping left and right reverses the lexicographic order. So the solutions whose top queen is right of the
//! middle are the images of those whose top queen is left of it, from the last to the first.

use crate::board::{Board, Remainder, Solution, Symmetry};

/// A column fits these bits, and a solution one word.
const BITS: u64 = 4;

/// Half the solutions of the empty board then take 9 MB.
const MAX_SIZE: u64 = 15;

pub(super) struct Mirror {
    size: u64,
    /// The images that are still to come, the next one last. `None` if none is wanted.
    images: Option<Vec<u64>>,
}

impl Mirror {
    /// Closes the right half of the top row, if the mirror can stand in for it. Every row is to have a queen.
    pub fn halving(board: &Board, remainder: &mut Remainder, is_unique: bool) -> Option<Self> {
        let size = board.size();
        let applies =
            size <= MAX_SIZE && board.queen_count() == 0 && board.symmetries().contains(&Symmetry::FlipLeftRight);
        applies.then(|| {
            remainder.open.retain(|square| square.row.0 > 0 || 2 * square.column.0 < size);
            // An image comes after its original, so it is never the first of its class.
            Self { size, images: (!is_unique).then(Vec::new) }
        })
    }

    pub fn keep_image_of(&mut self, solution: &Solution) {
        let last = self.size - 1;
        if let Some(images) = &mut self.images
            && solution.queens().next().is_some_and(|top| 2 * top.column.0 < last)
        {
            images.push(solution.queens().map(|queen| (last - queen.column.0) << (BITS * queen.row.0)).sum());
        }
    }

    pub fn next_image(&mut self) -> Option<Solution> {
        let image = self.images.as_mut()?.pop()?;
        Some(Solution::from_columns((0..self.size).map(|row| ((image >> (BITS * row)) % (1 << BITS)) as u32).collect()))
    }
}
