//! Some queens on a model, with the squares that they leave open, and a trail to take them back.
//!
//! After a step that succeeds, every line that still needs a queen has two or more open squares.

use super::model::{Model, Place};

#[derive(Clone)]
pub(super) struct Position<'a> {
    pub model: &'a Model,
    is_open: Vec<bool>,
    /// Of open squares, for each line.
    counts: Vec<u32>,
    /// For each line that needs a queen.
    is_filled: Vec<bool>,
    pub queens: Vec<Place>,
    closed: Vec<Place>,
    /// Such lines that may be down to one square, or none.
    urgent: Vec<u32>,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    queens: usize,
    closed: usize,
}

/// A line that needs a queen, and has no open square.
pub(super) struct DeadLine(pub usize);

impl<'a> Position<'a> {
    /// With every queen placed that the model forces.
    pub fn start(model: &'a Model) -> Result<Self, DeadLine> {
        let mut position = Self {
            model,
            is_open: vec![true; model.lines_of.len()],
            counts: (0..model.line_count()).map(|line| model.squares_on(line).len() as u32).collect(),
            is_filled: vec![false; model.needy().len()],
            queens: Vec::new(),
            closed: Vec::new(),
            urgent: model.needy().map(|line| line as u32).collect(),
        };
        position.propagate().map(|()| position)
    }

    pub fn rows_left(&self) -> usize {
        self.model.rows - self.queens.len()
    }

    pub fn open_count(&self) -> usize {
        self.is_open.len() - self.closed.len()
    }

    #[inline]
    pub fn count(&self, line: usize) -> u32 {
        self.counts[line]
    }

    pub fn unfilled(&self) -> impl Iterator<Item = usize> + '_ {
        self.model.needy().filter(|&line| !self.is_filled[line])
    }

    #[inline]
    pub fn open_on(&self, line: usize) -> impl Iterator<Item = Place> + '_ {
        self.model.squares_on(line).iter().copied().filter(|&place| self.is_open[place as usize])
    }

    pub fn is_open(&self, place: Place) -> bool {
        self.is_open[place as usize]
    }

    /// The line that needs a queen and has the fewest squares for one.
    pub fn tightest(&self) -> Option<usize> {
        self.unfilled().min_by_key(|&line| self.count(line))
    }

    /// In reading order.
    pub fn open(&self) -> impl Iterator<Item = Place> + '_ {
        (0..self.model.rows).filter(|&row| !self.is_filled[row]).flat_map(|row| self.open_on(row))
    }

    pub fn mark(&self) -> Mark {
        Mark { queens: self.queens.len(), closed: self.closed.len() }
    }

    pub fn undo_to(&mut self, mark: Mark) {
        self.urgent.clear();
        for place in self.closed.drain(mark.closed..) {
            self.is_open[place as usize] = true;
            self.model.lines_of[place as usize].iter().for_each(|&line| self.counts[line as usize] += 1);
        }
        for place in self.queens.drain(mark.queens..) {
            self.model.needy_lines_of(place).iter().for_each(|&line| self.is_filled[line as usize] = false);
        }
    }

    /// Puts a queen on an open square, and then every queen that this forces.
    pub fn play(&mut self, place: Place) -> Result<(), DeadLine> {
        self.put(place);
        self.propagate()
    }

    /// Closes open squares, and places every queen that this forces.
    pub fn rule_out(&mut self, places: &[Place]) -> Result<(), DeadLine> {
        places.iter().for_each(|&place| self.close(place));
        self.propagate()
    }

    fn put(&mut self, queen: Place) {
        let lines = self.model.lines_of[queen as usize];
        self.model.needy_lines_of(queen).iter().for_each(|&line| self.is_filled[line as usize] = true);
        self.queens.push(queen);
        for line in lines {
            for &place in self.model.squares_on(line as usize) {
                if self.is_open[place as usize] {
                    self.close(place);
                }
            }
        }
        for place in self.model.leaps(queen) {
            if self.is_open[place as usize] {
                self.close(place);
            }
        }
    }

    #[inline]
    fn close(&mut self, place: Place) {
        self.is_open[place as usize] = false;
        self.closed.push(place);
        let lines = self.model.lines_of[place as usize];
        lines.iter().for_each(|&line| self.counts[line as usize] -= 1);
        self.urgent.extend(self.model.needy_lines_of(place).iter().filter(|&&line| self.counts[line as usize] < 2));
    }

    fn propagate(&mut self) -> Result<(), DeadLine> {
        while let Some(line) = self.urgent.pop().map(|line| line as usize) {
            if !self.is_filled[line] && self.counts[line] < 2 {
                let only = self.open_on(line).next().ok_or(DeadLine(line))?;
                self.put(only);
            }
        }
        Ok(())
    }
}
