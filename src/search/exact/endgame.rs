//! The search of a small position, where nearly all the time goes.
//!
//! Each line that needs a queen is a 16-bit lane, and a queen is a mask for every lane. So a move is one
//! pass of vector code, which also finds the next forced move or dead end, and nothing is undone.
//!
//! ```text
//!   bit 15     14 .. 0
//!       1      a bit for each open square      unfilled
//!       1      one bit                         forced
//!       1      none                            a dead end
//!       0      none                            filled
//! ```

use std::ops::ControlFlow::{self, Break, Continue};

use super::model::Place;
use super::position::Position;

const UNFILLED: i16 = i16::MIN;
const SQUARES_PER_LANE: u32 = 15;

/// A lane's tag is its number, under a rank that puts heavy lanes first, under this for a dead end.
const NUMBER_BITS: u32 = 9;
const DEAD: i16 = 1 << 14;
const MAX_LANES: usize = 1 << NUMBER_BITS;

/// The lanes' costs follow their weights after this many dead ends.
const REWEIGH_INTERVAL: u64 = 128;

const GROUP: usize = 16;
type Group = [i16; GROUP];

/// Hears the queens that complete a solution.
type Found<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Place>) -> ControlFlow<()>;

/// Why a search did not reach its end.
pub(super) enum Cut {
    Enough,
    OutOfMoves,
}

#[derive(Clone, Default)]
pub(super) struct Endgame {
    groups: usize,
    /// For each lane, its line; and for each line that needs a queen, its lane.
    lines: Vec<u32>,
    lane_of: Vec<u16>,
    /// The open squares, and for each lane and bit the index of one.
    places: Vec<Place>,
    squares: Vec<[u16; GROUP]>,
    /// For each open square, what a queen there leaves of each lane.
    masks: Vec<Group>,
    root: Vec<Group>,
    played: Vec<u16>,
    weights: Vec<f32>,
    tags: Vec<Group>,
    /// For a square of the lane: less for a lane that has often been a dead end.
    costs: Vec<Group>,
    /// Scratch: each square's lanes and bits, and the last square seen on each line.
    bits: Vec<[(u16, i16); 4]>,
    last_on: Vec<u16>,
    pub moves: u64,
    pub dead_ends: u64,
    move_limit: u64,
}

impl Endgame {
    pub fn fits(position: &Position<'_>) -> bool {
        position.model.filled_kinds * position.rows_left() <= MAX_LANES
            && position.unfilled().all(|line| position.count(line) <= SQUARES_PER_LANE)
    }

    /// Gives `found` the queens that complete each solution. `weights` is for each line that needs a queen.
    pub fn search(
        &mut self,
        position: &Position<'_>,
        weights: &mut [f32],
        most_moves: u64,
        found: Found<'_>,
    ) -> ControlFlow<Cut> {
        self.load(position);
        self.weights.clear();
        self.weights.extend(self.lines.iter().map(|&line| weights[line as usize]));
        self.reweigh();
        self.move_limit = self.moves.saturating_add(most_moves);
        let flow = match self.groups {
            2 => self.start::<2>(found),
            3 => self.start::<3>(found),
            4 => self.start::<4>(found),
            5 => self.start::<5>(found),
            6 => self.start::<6>(found),
            7 => self.start::<7>(found),
            8 => self.start::<8>(found),
            16 => self.start::<16>(found),
            _ => self.start::<32>(found),
        };
        self.lines.iter().zip(&self.weights).for_each(|(&line, &weight)| weights[line as usize] = weight);
        flow
    }

    fn load(&mut self, position: &Position<'_>) {
        let model = position.model;
        self.lines.clear();
        self.lines.extend(position.unfilled().map(|line| line as u32));
        self.lane_of.resize(model.needy().len(), 0);
        (0..).zip(&self.lines).for_each(|(lane, &line)| self.lane_of[line as usize] = lane);
        let lanes = self.lines.len();
        let groups = match lanes.div_ceil(GROUP) {
            few @ ..=8 => few.max(2),
            many => many.next_power_of_two(),
        };
        self.groups = groups;
        self.places.clear();
        self.places.extend(position.open());
        self.squares.resize(lanes, [0; GROUP]);
        self.played.resize(position.rows_left(), 0);
        self.root.resize(groups, [0; GROUP]);

        let root = self.root.as_flattened_mut();
        root.fill(0);
        self.bits.clear();
        for (index, &place) in (0..).zip(&self.places) {
            let mut bits = [(0, 0); 4];
            for (slot, &line) in bits.iter_mut().zip(model.needy_lines_of(place)) {
                let lane = self.lane_of[line as usize];
                let bit = root[usize::from(lane)] + 1;
                root[usize::from(lane)] |= bit;
                self.squares[usize::from(lane)][bit.trailing_zeros() as usize] = index;
                *slot = (lane, bit);
            }
            self.bits.push(bits);
        }
        root[..lanes].iter_mut().for_each(|lane| *lane |= UNFILLED);

        // First what each line's squares take from the lanes, and then each square's four lines together.
        const UNSEEN: u16 = u16::MAX;
        self.last_on.resize(model.line_count(), UNSEEN);
        self.masks.clear();
        self.masks.resize(self.places.len() * groups, [-1; GROUP]);
        let mut seen = self.places.len();
        for (&place, bits) in self.places.iter().zip(&self.bits) {
            for (kind, line) in model.lines_of[place as usize].into_iter().enumerate() {
                let slot = &mut self.last_on[line as usize];
                if *slot == UNSEEN {
                    (*slot, seen) = (seen as u16, seen + 1);
                    self.masks.resize(seen * groups, [-1; GROUP]);
                }
                let mask = self.masks[usize::from(*slot) * groups..].as_flattened_mut();
                for (own, &(lane, bit)) in bits[..model.filled_kinds].iter().enumerate() {
                    mask[usize::from(lane)] &= if own == kind { 0 } else { !bit };
                }
            }
        }
        let (of_squares, of_lines) = self.masks.split_at_mut(self.places.len() * groups);
        for (masks, &place) in of_squares.chunks_exact_mut(groups).zip(&self.places) {
            for line in model.lines_of[place as usize] {
                let of_line = &of_lines[(usize::from(self.last_on[line as usize]) - self.places.len()) * groups..];
                masks
                    .iter_mut()
                    .zip(of_line)
                    .for_each(|(mask, more)| *mask = std::array::from_fn(|at| mask[at] & more[at]));
            }
            for near in model.leaps(place).filter(|&near| position.is_open(near)) {
                let bits = &self.bits[self.places.binary_search(&near).expect("every open square is there")];
                for &(lane, bit) in &bits[..model.filled_kinds] {
                    masks.as_flattened_mut()[usize::from(lane)] &= !bit;
                }
            }
        }
        self.places
            .iter()
            .flat_map(|&place| model.lines_of[place as usize])
            .for_each(|line| self.last_on[line as usize] = UNSEEN);
    }

    fn reweigh(&mut self) {
        const LARGEST_COST: f32 = (i16::MAX as u32 / SQUARES_PER_LANE - 1) as f32;
        let most = self.weights.iter().fold(0.0, |most, &weight| if weight > most { weight } else { most });
        let cheapest = LARGEST_COST / 64.0 * most;
        self.tags.resize(self.groups, [0; GROUP]);
        self.costs.resize(self.groups, [0; GROUP]);
        let lanes = self.tags.as_flattened_mut().iter_mut().zip(self.costs.as_flattened_mut());
        for ((tag, cost), (lane, weight)) in lanes.zip((0..).zip(&self.weights)) {
            *tag = ((1.0 + 30.0 * weight / most) as i16) << NUMBER_BITS | lane;
            *cost = (cheapest / weight).min(LARGEST_COST) as i16;
        }
    }

    /// A fixed number of groups lets the compiler unroll each pass.
    fn start<const GROUPS: usize>(&mut self, found: Found<'_>) -> ControlFlow<Cut> {
        let (root, masks) = (self.root.as_chunks::<GROUPS>().0[0], std::mem::take(&mut self.masks));
        let flow = self.branch(&root, masks.as_chunks().0, 0, found);
        self.masks = masks;
        flow
    }

    /// Tries each square of the lane that has the fewest for its weight.
    fn branch<const GROUPS: usize>(
        &mut self,
        before: &[Group; GROUPS],
        masks: &[[Group; GROUPS]],
        depth: usize,
        found: Found<'_>,
    ) -> ControlFlow<Cut> {
        if self.moves > self.move_limit {
            return Break(Cut::OutOfMoves);
        }
        let chosen = cheapest(before, &self.costs[..GROUPS]);
        let mut untried = before.as_flattened()[chosen] & !UNFILLED;
        while untried != 0 {
            let (mut lanes, mut lane, mut bits, mut reached) = (*before, chosen, untried, depth);
            untried &= untried - 1;
            let (squares, played, tags) =
                (&self.squares[..], &mut self.played[..], &self.tags.as_chunks::<GROUPS>().0[0]);
            let tag = loop {
                let square = squares[lane][bits.trailing_zeros() as usize % GROUP];
                played[reached] = square;
                let tag = play(&mut lanes, &masks[usize::from(square)], tags);
                (reached, lane) = (reached + 1, tag as usize % MAX_LANES);
                if !(1..DEAD).contains(&tag) {
                    break tag;
                }
                bits = lanes.as_flattened()[lane];
            };
            self.moves += (reached - depth) as u64;
            if tag >= DEAD {
                self.weights[lane] += 1.0;
                self.dead_ends += 1;
                if self.dead_ends.is_multiple_of(REWEIGH_INTERVAL) {
                    self.reweigh();
                }
            } else if reached < self.played.len() {
                self.branch(&lanes, masks, reached, found)?;
            } else {
                found(&mut self.played.iter().map(|&square| self.places[usize::from(square)]))
                    .map_break(|()| Cut::Enough)?;
            }
        }
        Continue(())
    }
}

/// Gives the highest tag of a lane that is dead or forced, or else 0.
#[inline(always)]
fn play<const GROUPS: usize>(lanes: &mut [Group; GROUPS], mask: &[Group; GROUPS], tags: &[Group; GROUPS]) -> i16 {
    let mut highest = 0;
    for ((lane, mask), tag) in lanes.as_flattened_mut().iter_mut().zip(mask.as_flattened()).zip(tags.as_flattened()) {
        *lane &= mask;
        let is_dead = -i16::from(*lane == UNFILLED);
        let is_forced = -i16::from(*lane & lane.wrapping_sub(1) == UNFILLED);
        highest = highest.max((is_dead | is_forced) & tag | is_dead & DEAD);
    }
    highest
}

#[inline(always)]
fn cheapest(lanes: &[Group], costs: &[Group]) -> usize {
    let (mut least, mut numbers) = ([i16::MAX; GROUP], [0i16; GROUP]);
    for (group, (lanes, costs)) in (0..).zip(lanes.iter().zip(costs)) {
        for at in 0..GROUP {
            let squares = (lanes[at] & !UNFILLED).count_ones() as i16;
            let cost = squares.wrapping_mul(costs[at]) | -i16::from(squares == 0) & i16::MAX;
            numbers[at] = if cost < least[at] { group } else { numbers[at] };
            least[at] = least[at].min(cost);
        }
    }
    let lowest = least.into_iter().fold(i16::MAX, i16::min);
    let number = |at: usize| if least[at] == lowest { numbers[at] * GROUP as i16 + at as i16 } else { i16::MAX };
    std::array::from_fn::<_, GROUP, _>(number).into_iter().fold(i16::MAX, i16::min) as usize
}
