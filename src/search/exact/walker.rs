//! A local search beside the tree search. It proves nothing, but on a large sparse board it finds
//! solutions that no tree search would reach.
//!
//! Its queens never attack each other. A step puts one in an unfilled row or column, and takes off those
//! that it attacks, if the lines filled are worth as much as those emptied. If not, the line becomes
//! worth more.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::model::{Model, Place};

const NOBODY: Place = Place::MAX;

/// For each row and column.
const RAISES_PER_HALVING: u64 = 5;

pub(super) struct Walker<'a> {
    model: &'a Model,
    /// For each line, its queen.
    queens: Vec<Place>,
    /// The rows and columns that have none, and where each is in that list.
    unfilled: Vec<u32>,
    index_of: Vec<u32>,
    worth: Vec<i32>,
    raises: u64,
    /// For each row and column, the queen that was last taken off it.
    last_taken: Vec<Place>,
    random: Xoshiro256PlusPlus,
    pub placements: u64,
}

impl<'a> Walker<'a> {
    pub fn new(model: &'a Model, seed: u64) -> Self {
        let straight: Vec<u32> = (0..2 * model.rows as u32).collect();
        Self {
            model,
            queens: vec![NOBODY; model.line_count()],
            worth: vec![1; straight.len()],
            raises: 0,
            last_taken: vec![NOBODY; straight.len()],
            unfilled: straight.clone(),
            index_of: straight,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            placements: 0,
        }
    }

    /// Looks at about this many squares. Gives a solution if it has come to one.
    pub fn advance(&mut self, mut squares: u64) -> Option<Vec<Place>> {
        while squares > 0 && !self.unfilled.is_empty() {
            let line = self.unfilled[self.random.random_range(0..self.unfilled.len() as u32) as usize] as usize;
            squares = squares.saturating_sub(self.model.squares_on(line).len() as u64 + 1);
            match self.best_on(line) {
                Some((gain, place)) if gain >= 0 => self.put(place),
                _ => self.raise(line),
            }
        }
        self.unfilled.is_empty().then(|| self.queens[..self.model.rows].to_vec())
    }

    fn worth_of(&self, place: Place) -> i32 {
        self.model.lines_of[place as usize][..2].iter().map(|&line| self.worth[line as usize]).sum()
    }

    /// A queen that shares two lines with a square, as none does on the plain board, is counted twice.
    fn best_on(&mut self, line: usize) -> Option<(i32, Place)> {
        let salt: u32 = self.random.random();
        let others = self.model.squares_on(line).iter().filter(|&&place| place != self.last_taken[line]);
        let gains = others.map(|&place| {
            let attackers = self.model.lines_of[place as usize].map(|line| self.queens[line as usize]);
            let attackers = attackers.into_iter().filter(|&queen| queen != NOBODY);
            let near = self.model.leaps(place).filter(|&near| self.has_queen(near));
            let loss: i32 = attackers.chain(near).map(|queen| self.worth_of(queen)).sum();
            (self.worth_of(place) - loss, (place ^ salt).wrapping_mul(0x9E37_79B9), place)
        });
        gains.max().map(|(gain, _, place)| (gain, place))
    }

    fn has_queen(&self, place: Place) -> bool {
        self.queens[self.model.lines_of[place as usize][0] as usize] == place
    }

    fn take_off(&mut self, queen: Place) {
        let lines = self.model.lines_of[queen as usize];
        lines.iter().for_each(|&line| self.queens[line as usize] = NOBODY);
        for &line in &lines[..2] {
            (self.index_of[line as usize], self.last_taken[line as usize]) = (self.unfilled.len() as u32, queen);
            self.unfilled.push(line);
        }
    }

    fn raise(&mut self, line: usize) {
        self.last_taken[line] = NOBODY;
        self.worth[line] += 1;
        self.raises += 1;
        // Otherwise old troubles would outweigh every new one.
        if self.raises.is_multiple_of(RAISES_PER_HALVING * self.worth.len() as u64) {
            self.worth.iter_mut().for_each(|worth| *worth = 1 + (*worth - 1) / 2);
        }
    }

    fn put(&mut self, place: Place) {
        let lines = self.model.lines_of[place as usize];
        for line in lines {
            let queen = self.queens[line as usize];
            if queen != NOBODY {
                self.take_off(queen);
            }
        }
        for near in self.model.leaps(place) {
            if self.has_queen(near) {
                self.take_off(near);
            }
        }
        lines.iter().for_each(|&line| self.queens[line as usize] = place);
        for &line in &lines[..2] {
            let index = self.index_of[line as usize];
            self.unfilled.swap_remove(index as usize);
            if let Some(&moved) = self.unfilled.get(index as usize) {
                self.index_of[moved as usize] = index;
            }
        }
        self.placements += 1;
    }
}
