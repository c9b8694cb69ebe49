//! Finds fewer families than the greedy choice does, by local search.
//!
//! It keeps some cores open, and seats each set of rows with one that it contains. When all are seated, it closes
//! the smallest family. While any stands, it opens the core that the standing want most, and closes the one whose
//! members would miss it least. A set that keeps standing counts for more and more, so the search doesn't circle.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const NOWHERE: u32 = u32::MAX;

/// Sets and cores are known by their numbers.
pub(super) struct Cover<'a> {
    /// For each set in turn, the same number of cores.
    choices: &'a [u32],
    choices_each: usize,
    seats: usize,
    /// For each core: the sets that contain it, and those that it seats.
    takers: Vec<Vec<u32>>,
    members: Vec<Vec<u32>>,
    open: Vec<u32>,
    /// For each set: its core, its open cores, and what it counts for.
    seat_of: Vec<u32>,
    open_choices: Vec<Vec<u32>>,
    weights: Vec<u32>,
    standing: Vec<u32>,
    /// For each open core, the weight of the sets that have no other.
    losses: Vec<u32>,
    /// For each core, when it was last opened or closed, and last looked at for a seat.
    changed: Vec<usize>,
    seen: Vec<usize>,
    looks: usize,
    /// The work done, at a few nanoseconds each.
    steps: usize,
}

impl<'a> Cover<'a> {
    /// From each set's core. Gives each its core again, with no more cores in use.
    pub fn improve(choices: &'a [u32], cores: usize, seats: usize, start: &[u32], most_steps: usize) -> Vec<u32> {
        let (sets, choices_each) = (start.len(), choices.len() / start.len());
        let mut takers = vec![Vec::new(); cores];
        choices.iter().enumerate().for_each(|(index, &core)| takers[core as usize].push((index / choices_each) as u32));
        let mut cover = Self {
            choices,
            choices_each,
            seats,
            takers,
            members: vec![Vec::new(); cores],
            open: Vec::new(),
            seat_of: start.to_vec(),
            open_choices: vec![Vec::new(); sets],
            weights: vec![1; sets],
            standing: Vec::new(),
            losses: vec![0; cores],
            changed: vec![0; cores],
            seen: vec![0; cores],
            looks: 0,
            steps: 0,
        };
        for (set, &core) in (0..).zip(start) {
            if cover.members[core as usize].is_empty() {
                cover.open(core);
            }
            cover.members[core as usize].push(set);
        }
        let (mut best, mut random) = (start.to_vec(), Xoshiro256PlusPlus::seed_from_u64(0));
        for turn in 1.. {
            cover.steps += cover.open.len() + choices.len() / cores * choices_each;
            let mut newest = NOWHERE;
            if cover.standing.is_empty() {
                best.clone_from(&cover.seat_of);
                if (cover.open.len() - 1) * seats < sets {
                    break;
                }
            } else if cover.steps > most_steps {
                break;
            } else {
                let set = cover.standing[random.random_range(0..cover.standing.len() as u32) as usize];
                let Some(core) = cover.most_wanted(set, turn) else { break };
                cover.open(core);
                cover.seat_all();
                (cover.changed[core as usize], newest) = (turn, core);
            }
            let others = cover.open.iter().copied().filter(|&core| core != newest);
            let Some(core) = others.min_by_key(|&core| (cover.losses[core as usize], cover.changed[core as usize]))
            else {
                break;
            };
            cover.close(core);
            cover.changed[core as usize] = turn;
            cover.seat_all();
            for &set in &cover.standing {
                cover.weights[set as usize] += 1;
                if let [only] = cover.open_choices[set as usize][..] {
                    cover.losses[only as usize] += 1;
                }
            }
        }
        best
    }

    fn most_wanted(&self, set: u32, turn: usize) -> Option<u32> {
        let choices = self.choices[set as usize * self.choices_each..][..self.choices_each].iter().copied();
        let closed = choices.filter(|core| !self.open_choices[set as usize].contains(core));
        closed.max_by_key(|&core| {
            let standing = self.takers[core as usize].iter().filter(|&&set| self.seat_of[set as usize] == NOWHERE);
            let changed = self.changed[core as usize];
            (
                changed + 2 < turn || changed == 0,
                standing.map(|&set| self.weights[set as usize]).sum::<u32>(),
                turn - changed,
            )
        })
    }

    fn open(&mut self, core: u32) {
        self.open.push(core);
        for &set in &self.takers[core as usize] {
            let (choices, weight) = (&mut self.open_choices[set as usize], self.weights[set as usize]);
            match choices[..] {
                [] => self.losses[core as usize] += weight,
                [only] => self.losses[only as usize] -= weight,
                _ => {}
            }
            choices.push(core);
        }
    }

    fn close(&mut self, core: u32) {
        self.open.retain(|&other| other != core);
        self.losses[core as usize] = 0;
        for &set in &self.takers[core as usize] {
            let choices = &mut self.open_choices[set as usize];
            choices.retain(|&other| other != core);
            if let [only] = choices[..] {
                self.losses[only as usize] += self.weights[set as usize];
            }
        }
        for set in self.members[core as usize].drain(..) {
            self.seat_of[set as usize] = NOWHERE;
            self.standing.push(set);
        }
    }

    fn seat_all(&mut self) {
        self.looks += 1;
        for set in std::mem::take(&mut self.standing) {
            match self.seat(set) {
                // A look that failed would fail again, until a set has moved.
                true => self.looks += 1,
                false => self.standing.push(set),
            }
        }
    }

    /// Finds a set a seat, if need be by moving others along.
    fn seat(&mut self, set: u32) -> bool {
        let choices = &self.open_choices[set as usize];
        self.steps += 4 + choices.len();
        if let Some(&core) = choices.iter().find(|&&core| self.members[core as usize].len() < self.seats) {
            self.members[core as usize].push(set);
            self.seat_of[set as usize] = core;
            return true;
        }
        for choice in 0..choices.len() {
            let core = self.open_choices[set as usize][choice] as usize;
            if std::mem::replace(&mut self.seen[core], self.looks) != self.looks
                && let Some(place) = (0..self.seats).find(|&place| self.seat(self.members[core][place]))
            {
                (self.members[core][place], self.seat_of[set as usize]) = (set, core as u32);
                return true;
            }
        }
        false
    }
}
