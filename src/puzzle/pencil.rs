//! A board as a person marks it up, with the squares that are still possible, and what they can see in it.

use std::rc::Rc;

use super::confine::{Confinement, Side};
use super::layout::{COLUMNS, Layout, MAX_SIZE, REGIONS, ROWS, Squares, Unit, squares_in};
use super::{Deduction, Difficulty, Group};
use crate::bits;
use crate::board::{Board, Square};

#[derive(Clone)]
pub(super) struct Pencil {
    layout: Rc<Layout>,
    open: Squares,
    /// For each kind, a bit for each line that still needs a queen.
    unfilled: [u64; 4],
}

impl Pencil {
    /// The board is no larger than [`MAX_SIZE`]. Its steps mean something only if it has no conflict.
    pub fn of(board: &Board) -> Self {
        let size = board.size() as usize;
        let mut pencil = Self::new(Rc::new(Layout::of(board.rules(), size)), &vec![bits::first(size); size]);
        board.queens().for_each(|queen| pencil.place(queen));
        let forbidden: Vec<Square> = pencil.squares().filter(|&square| !board.allows(square)).collect();
        forbidden.into_iter().for_each(|square| pencil.cross_out(square));
        pencil
    }

    /// With no queen, and these columns open in each row.
    pub fn new(layout: Rc<Layout>, rows: &[u64]) -> Self {
        let mut open = [0; MAX_SIZE as usize];
        open[..rows.len()].copy_from_slice(rows);
        Self { unfilled: [bits::first(layout.size); 4], layout, open }
    }

    pub fn is_full(&self) -> bool {
        self.unfilled[ROWS] == 0
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.open[square.row.0 as usize] >> square.column.0 & 1 == 1
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        squares_in(self.open.iter().copied().enumerate().take(self.layout.size))
    }

    /// Those that are open.
    pub fn squares_of(&self, group: &Group) -> impl Iterator<Item = Square> + use<'_> {
        self.left_in(self.layout.unit(group))
    }

    fn left_in(&self, unit: Unit) -> impl Iterator<Item = Square> + '_ {
        squares_in(self.layout.meeting(unit, &self.open))
    }

    fn count_in(&self, unit: Unit) -> u32 {
        self.layout.meeting(unit, &self.open).map(|(_, columns)| columns.count_ones()).sum()
    }

    /// Of these squares, which are not none, the one in the group that has the fewest open; and that group.
    pub fn tightest(&self, squares: impl Iterator<Item = Square>) -> (Square, Group) {
        let units = squares.flat_map(|square| self.layout.units_at(square).map(move |unit| (square, unit)));
        let (square, unit) = units.min_by_key(|&(_, unit)| self.count_in(unit)).expect("there is a square");
        (square, self.layout.group(unit))
    }

    pub fn apply(&mut self, step: &Deduction) {
        step.queen().into_iter().for_each(|queen| self.place(queen));
        step.ruled_out().iter().for_each(|&square| self.cross_out(square));
    }

    /// Whether a step that rules out squares can be seen here. A search is taken on trust.
    pub fn shows(&self, step: &Deduction) -> bool {
        if let Deduction::Confined { inner, outer, .. } = step {
            let outer: Vec<Unit> = outer.iter().map(|group| self.layout.unit(group)).collect();
            let is_inside = |square| self.layout.units_at(square).any(|unit| outer.contains(&unit));
            return inner.iter().flat_map(|group| self.squares_of(group)).all(is_inside);
        }
        let empties = |group: &Group, &square: &Square| {
            let mut trial = self.clone();
            trial.place(square);
            let is_forced = |&queen: &Square| {
                let is_alone = self.layout.units_at(queen).any(|unit| trial.left_in(unit).eq([queen]));
                trial.place(queen);
                is_alone
            };
            step.forced().iter().all(is_forced) && trial.squares_of(group).next().is_none()
        };
        step.groups().iter().all(|group| step.ruled_out().iter().all(|square| empties(group, square)))
    }

    fn place(&mut self, queen: Square) {
        self.layout.bar(queen, &mut self.open[..self.layout.size]);
        self.layout.units_at(queen).for_each(|unit| self.unfilled[unit.kind] &= !(1 << unit.index));
    }

    pub fn cross_out(&mut self, square: Square) {
        self.open[square.row.0 as usize] &= !(1 << square.column.0);
    }

    /// The easiest step that needs no more than `most`.
    pub fn next_step(&self, most: Difficulty) -> Option<Deduction> {
        self.by_counting()
            .or_else(|| self.by_ruling_out(most))
            .or_else(|| (most >= Difficulty::Hard).then(|| self.by_trying())?)
    }

    /// The hardest step on the way to a full board; or, if steps up to `most` don't lead there, the
    /// number of squares that they leave open.
    pub fn progress(mut self, most: Difficulty) -> Result<Difficulty, usize> {
        let mut hardest = Difficulty::Easy;
        while !self.is_full() {
            let step = self.next_step(most).filter(|step| !step.is_dead_end()).ok_or_else(|| self.squares().count())?;
            hardest = hardest.max(step.difficulty());
            self.apply(&step);
        }
        Ok(hardest)
    }

    pub fn by_counting(&self) -> Option<Deduction> {
        let (unit, square) = self.scarcest()?;
        let group = self.layout.group(unit);
        Some(match square {
            Some(square) => Deduction::only_square(square, group),
            None => Deduction::dead_end(group),
        })
    }

    /// The first unfilled group with no square left, or else the first with just one.
    fn scarcest(&self) -> Option<(Unit, Option<Square>)> {
        let mut single = None;
        for &kind in self.layout.kinds() {
            let ([some, several], unfilled) = (self.occupied(kind), self.unfilled[kind]);
            let first = |lines: u64| bits::ones(lines).next().map(|index| Unit { kind, index });
            if let Some(empty) = first(unfilled & !some) {
                return Some((empty, None));
            }
            single = single.or(first(unfilled & !several));
        }
        single.map(|unit| (unit, self.left_in(unit).next()))
    }

    /// The lines of a kind that have an open square, and those that have more than one.
    fn occupied(&self, kind: usize) -> [u64; 2] {
        let add = |[some, several]: [u64; 2], more: u64| [some | more, several | some & more];
        if kind == COLUMNS {
            return self.open[..self.layout.size].iter().copied().fold([0; 2], add);
        }
        bits::ones(self.unfilled[kind]).fold([0; 2], |[some, several], index| {
            let (mut any, mut more) = (false, false);
            for (_, columns) in self.layout.meeting(Unit { kind, index }, &self.open) {
                more |= (any & (columns != 0)) | (columns & columns.wrapping_sub(1) != 0);
                any |= columns != 0;
            }
            [some | u64::from(any) << index, several | u64::from(more) << index]
        })
    }

    /// The easiest step that rules out squares without trying a queen.
    pub fn by_ruling_out(&self, most: Difficulty) -> Option<Deduction> {
        let views = self.layout.rules.regions().map(|_| [ROWS, COLUMNS].map(|kind| self.regions_against(kind)));
        let confined = |find: fn(&Confinement) -> Option<[Side; 2]>| {
            let found = views.iter().flatten().filter_map(find);
            found.min_by_key(|[(kind, inner), _]| (inner.count_ones(), *kind != REGIONS)).map(|it| self.confined(it))
        };
        let step = confined(Confinement::of_one);
        if step.is_some() || most == Difficulty::Easy {
            return step;
        }
        self.by_covering().or_else(|| confined(Confinement::smallest).filter(|step| step.difficulty() <= most))
    }

    fn regions_against(&self, kind: usize) -> Confinement {
        let lines_met = |index| {
            let rows = self.layout.meeting(Unit { kind: REGIONS, index }, &self.open);
            rows.fold(0, |lines, (row, open)| lines | if kind == ROWS { u64::from(open != 0) << row } else { open })
        };
        Confinement::new([REGIONS, kind].map(|kind| (kind, self.unfilled[kind])), lines_met)
    }

    /// From the kind and the set of some groups, and of those that hold all their open squares.
    fn confined(&self, sides: [Side; 2]) -> Deduction {
        let units = |(kind, set): Side| bits::ones(set).map(move |index| Unit { kind, index });
        let is_outside = |&square: &Square| sides[0].1 >> self.layout.unit_at(sides[0].0, square).index & 1 == 0;
        let mut squares: Vec<Square> = units(sides[1]).flat_map(|unit| self.left_in(unit)).filter(is_outside).collect();
        squares.sort_unstable();
        let [inner, outer] = sides.map(|side| units(side).map(|unit| self.layout.group(unit)).collect::<Vec<_>>());
        if inner.len() > outer.len() {
            Deduction::Crowded { inner, outer }
        } else {
            Deduction::Confined { squares, inner, outer }
        }
    }

    /// The group with the fewest squares is the easiest to see through.
    fn by_covering(&self) -> Option<Deduction> {
        // A plain queen attacks no more than three squares of a line that she is not on.
        let most = if self.layout.rules.is_plain() { 3 } else { u32::MAX };
        let unfilled = |&kind: &usize| bits::ones(self.unfilled[kind]).map(move |index| Unit { kind, index });
        let units = self.layout.kinds().iter().flat_map(unfilled).map(|unit| (unit, self.count_in(unit)));
        let mut units: Vec<(Unit, u32)> = units.filter(|&(_, count)| count <= most).collect();
        units.sort_by_key(|&(_, count)| count);
        units.into_iter().find_map(|(unit, _)| {
            let squares = self.covering(unit)?;
            Some(Deduction::covers(squares, self.layout.group(unit), &self.layout.rules))
        })
    }

    /// The open squares outside a group that bar all that is left of it, if there are any.
    fn covering(&self, unit: Unit) -> Option<Vec<Square>> {
        let (size, mut both) = (self.layout.size, [self.open; 2]);
        let [attackers, spared] = both.each_mut().map(|squares| &mut squares[..size]);
        attackers.iter_mut().zip(self.layout.mask(unit)).for_each(|(columns, own)| *columns &= !own);
        for target in self.left_in(unit) {
            spared.copy_from_slice(attackers);
            self.layout.bar(target, spared);
            attackers.iter_mut().zip(&*spared).for_each(|(columns, spared)| *columns &= !spared);
            attackers.iter().find(|&&columns| columns != 0)?;
        }
        Some(squares_in(attackers.iter().copied().enumerate()).collect())
    }

    /// The trial that fails after the fewest forced moves.
    fn by_trying(&self) -> Option<Deduction> {
        let mut best: Option<(Square, Vec<Square>, Group)> = None;
        for square in self.squares() {
            let shortest = best.as_ref().map_or(usize::MAX, |(_, forced, _)| forced.len());
            best = self.refutation_under(shortest, square).map(|(forced, group)| (square, forced, group)).or(best);
        }
        best.map(|(square, forced, group)| Deduction::trial(square, forced, group))
    }

    /// The easiest step that would rule out squares, if there were a queen on this one.
    pub fn ruling_beside(&self, queen: Square) -> Option<Deduction> {
        let mut trial = self.clone();
        trial.place(queen);
        trial.by_ruling_out(Difficulty::Hard).filter(|step| !step.is_dead_end()).or_else(|| trial.by_trying())
    }

    /// The queens, fewer than `length`, that one on this square would force, and the group that would then have no
    /// square.
    pub fn refutation_under(&self, length: usize, square: Square) -> Option<(Vec<Square>, Group)> {
        let (mut trial, mut forced) = (self.clone(), Vec::new());
        trial.place(square);
        while forced.len() < length {
            match trial.scarcest()? {
                (_, Some(square)) => {
                    trial.place(square);
                    forced.push(square);
                }
                (unit, None) => return Some((forced, self.layout.group(unit))),
            }
        }
        None
    }
}
