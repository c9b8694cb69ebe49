//! The empty torus, which has 8 n² φ(n) symmetries: shifts, the square's own, multiplying both coordinates by a unit,
//! and (row + column, row - column). Superqueens keep only the first two kinds.
//!
//! Fixing one queen would gain a factor of n. Here the sets of three squares fall into classes under the whole group,
//! and a solution belongs to the first class that it has a triple of. Every triple of a class is in as many solutions
//! as any other. So the solutions of a class are found from one of its triples, with the earlier classes ruled out, and
//! each counts for
//!
//! ```text
//!   the triples in the class / the solution's own triples in the class.
//! ```
//!
//! Nearly every solution has a triple of the first class or two, and the other searches die early.

use super::search::{Search, Tally};
use crate::board::{Rules, Square};
use crate::control::{Control, Stopped};
use crate::count::workers::{Weighted, Workers};
use crate::search::exact::model::Place;
use crate::search::exact::position::Position;

/// For three squares of which two clash, or are the same.
const NO_CLASS: u16 = u16::MAX;

/// Weights are fractions, kept in units of 2^-64 and rounded up. Under 2^64 of them are added, so the whole
/// part of their sum is exact.
const FRACTION_BITS: u32 = 64;

/// A task has its class's three queens, and up to this many more.
const MAX_TASK_DEPTH: usize = 2;

/// A square is `row * size + column`, which is also its [`Place`], and stands for the shift to it from square 0.
pub(super) struct Triples {
    size: usize,
    /// For two squares, the second less the first.
    shifts: Vec<u16>,
    /// For two squares, the number of the class that they form with square 0.
    numbers: Vec<u16>,
    /// The largest first, since ruling that out prunes the most.
    classes: Vec<Class>,
}

struct Class {
    first: [Place; 3],
    triples: u128,
}

/// The solutions that belong to one class.
#[derive(Clone, Copy)]
struct OfClass<'a> {
    all: &'a Triples,
    number: u16,
}

/// Those of a class that have these queens.
type Task<'a> = (OfClass<'a>, Vec<Place>);

impl Triples {
    /// The size is coprime to 6, and at most 32.
    pub fn of(rules: &Rules, size: usize) -> Self {
        let squares = size * size;
        let wrapped = |row: usize, column: usize| (row % size * size + column % size) as u16;
        let shift = |from: usize, to: usize| wrapped(size + to / size - from / size, size + to % size - from % size);
        let shifts: Vec<u16> = (0..squares).flat_map(|from| (0..squares).map(move |to| shift(from, to))).collect();
        let image = |[a, b, c, d]: [usize; 4]| -> Vec<u16> {
            (0..size).flat_map(|row| (0..size).map(move |it| wrapped(a * row + b * it, c * row + d * it))).collect()
        };
        let maps: Vec<Vec<u16>> = linear_maps(rules, size).map(image).collect();
        let clashes = |square| rules.clash(Square::new(0, 0), square, size as u64) || square == Square::new(0, 0);
        let is_safe: Vec<bool> = Square::all(size as u64).map(|square| !clashes(square)).collect();

        let (mut is_seen, mut orbits) = (vec![false; squares * squares], Vec::new());
        let less = |from: usize, to: usize| usize::from(shifts[from * squares + to]);
        for (first, second) in (0..squares).flat_map(|first| (0..squares).map(move |second| (first, second))) {
            let is_triple = is_safe[first] && is_safe[second] && is_safe[less(first, second)];
            if !is_triple || std::mem::replace(&mut is_seen[first * squares + second], true) {
                continue;
            }
            let (mut orbit, mut next) = (vec![(first, second)], 0);
            while let Some(&(a, b)) = orbit.get(next) {
                let reordered = [(b, a), (less(a, 0), less(a, b))];
                let images = maps.iter().map(|map| (map[a].into(), map[b].into())).chain(reordered);
                orbit.extend(images.filter(|(a, b)| !std::mem::replace(&mut is_seen[a * squares + b], true)));
                next += 1;
            }
            orbits.push(orbit);
        }
        orbits.sort_by_key(|orbit| std::cmp::Reverse(orbit.len()));

        let mut numbers = vec![NO_CLASS; squares * squares];
        for (number, orbit) in (0..).zip(&orbits) {
            orbit.iter().for_each(|(a, b)| numbers[a * squares + b] = number);
        }
        // A triple has six orders, and its first square may be anywhere.
        let class = |orbit: &Vec<(usize, usize)>| Class {
            first: [0, orbit[0].0 as Place, orbit[0].1 as Place],
            triples: (orbit.len() * squares / 6) as u128,
        };
        Self { size, shifts, numbers, classes: orbits.iter().map(class).collect() }
    }

    /// About how many times less there is to search.
    pub fn gain(&self) -> f64 {
        let searches = 1.0 + self.classes.len() as f64 / (self.size * self.size) as f64;
        (self.size * (self.size - 2) * (self.size - 4)) as f64 / searches
    }

    pub fn count(&self, root: &Position<'_>, workers: &Workers, control: Control<'_>) -> Result<u128, Stopped> {
        let total = workers.sum(self.tasks(root, control)?.into_iter(), control, || {
            let mut search = Search::new(root, control);
            move |(class, queens): Task<'_>| search.total(&queens, &class)
        })?;
        let rounding = total as u64;
        assert!(rounding < 1 << 48, "the solutions' weights don't add up to a whole number");
        Ok(total >> FRACTION_BITS)
    }

    fn tasks(&self, root: &Position<'_>, control: Control<'_>) -> Result<Vec<Weighted<Task<'_>>>, Stopped> {
        let (mut search, mut tasks) = (Search::new(root, control), Vec::new());
        let longest = 3 + MAX_TASK_DEPTH.min(self.size.saturating_sub(18));
        for (number, class) in (0..).zip(&self.classes) {
            control.check()?;
            let (class, mut unsplit) = (OfClass { all: self, number }, vec![class.first.to_vec()]);
            while let Some(queens) = unsplit.pop() {
                search.with(&queens, &class, |search| {
                    if queens.len() < longest && search.position.rows_left() > 0 {
                        unsplit.extend(search.branches().into_iter().map(|place| [&queens[..], &[place]].concat()));
                    } else {
                        // A square that is closed here stands for more that the class will close further down.
                        let density = search.position.open_count() as f64 / (self.size * self.size) as f64;
                        tasks.push(((class, queens.clone()), density.powi(self.size as i32) + f64::MIN_POSITIVE));
                    }
                });
            }
        }
        let whole: f64 = tasks.iter().map(|(_, weight)| weight).sum();
        Ok(tasks.into_iter().map(|(task, weight)| (task, weight / whole)).collect())
    }

    /// For each third square, the class that it forms with these two.
    fn classes_with(&self, first: Place, second: Place) -> impl Fn(Place) -> u16 + '_ {
        let squares = self.size * self.size;
        let from_first = &self.shifts[first as usize * squares..][..squares];
        let numbers = &self.numbers[usize::from(from_first[second as usize]) * squares..][..squares];
        move |third| numbers[usize::from(from_first[third as usize])]
    }
}

/// Some that give all the symmetries which keep square 0. `[a, b, c, d]` takes a row and a column to
/// (a row + b column, c row + d column).
fn linear_maps(rules: &Rules, size: usize) -> impl Iterator<Item = [usize; 4]> {
    let units = (2..size).filter(move |unit| (1..size).any(|inverse| unit * inverse % size == 1));
    let only_for_queens = units.map(|unit| [unit, 0, 0, unit]).chain([[1, 1, 1, size - 1]]);
    let count = if rules.is_superqueens() { 0 } else { size };
    [[0, 1, 1, 0], [1, 0, 0, size - 1]].into_iter().chain(only_for_queens.take(count))
}

impl Tally for OfClass<'_> {
    fn prune(&self, position: &mut Position<'_>, mut first_new: usize) -> bool {
        while self.number > 0 && first_new < position.queens.len() {
            let (mut open, mut barred): (Vec<Place>, _) = (position.open().collect(), Vec::new());
            for (index, &queen) in position.queens.iter().enumerate().skip(first_new) {
                for class_with in position.queens[..index].iter().map(|&other| self.all.classes_with(other, queen)) {
                    barred.extend(open.extract_if(.., |&mut square| class_with(square) < self.number));
                }
            }
            first_new = position.queens.len();
            if position.rule_out(&barred).is_err() {
                return false;
            }
        }
        true
    }

    fn weight(&self, solution: impl Iterator<Item = Place>) -> u128 {
        let (queens, mut own): (Vec<Place>, _) = (solution.collect(), 0);
        for (first, second) in (0..queens.len()).flat_map(|first| (0..first).map(move |second| (first, second))) {
            for number in queens[..second].iter().copied().map(self.all.classes_with(queens[first], queens[second])) {
                if number < self.number {
                    return 0;
                }
                own += u128::from(number == self.number);
            }
        }
        (self.all.classes[usize::from(self.number)].triples << FRACTION_BITS).div_ceil(own)
    }
}
