//! The solutions at some places in the order, without a visit to those between.
//!
//! A count steps over a whole stretch. One walk goes to all the places, so they share its counts.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, PoisonError};

use super::SearchError;
use super::order::{Order, Stretch};
use crate::board::{Solution, Symmetry};
use crate::control::{Control, Stopped};

/// Roughly the part of the search of a stretch that is the count of its first half.
const SHARE_OF_COUNT: f64 = 0.4;

/// A count of two squares of a row takes about three times as long as one of a single square, which has a row less.
const MAX_ONE_BY_ONE: usize = 5;

/// With fewer, some threads would end long before the others.
const JOBS_PER_THREAD: usize = 16;

/// Each job holds a board, and a larger one might take much memory.
const MAX_SIZE_IN_JOBS: u64 = 1024;

/// When to count, and when to visit. No answer depends on it.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Visiting this many solutions for each open square takes about as long as counting down to one of them.
    pub visits_per_square: u64,
    /// A board with no more open squares than this is quick to count.
    pub few_squares: usize,
    /// On a larger one, a count is made if it takes less than these seconds, and these for each solution to pass.
    pub seconds: [f64; 2],
}

impl Tuning {
    pub const USUAL: Self = Self { visits_per_square: 12, few_squares: 256, seconds: [0.05, 1e-7] };
}

/// Some places, from 0, that lie in one stretch or after it.
#[derive(Clone)]
struct Job<'p> {
    stretch: Stretch,
    /// The number of solutions before the stretch.
    start: u128,
    /// Rising.
    places: &'p [u128],
}

pub(super) struct Walk<'a> {
    pub order: Order<'a>,
    pub tuning: Tuning,
}

impl Walk<'_> {
    /// The solution at each of these places, from 0, that is not past the end. Places may repeat, in any order.
    /// If the number of all the solutions is given, they must be below it, and they are shared among threads.
    pub fn solutions_at(
        &self,
        places: &[u128],
        mut total: Option<u128>,
        mut control: Control<'_>,
    ) -> Result<Vec<Solution>, SearchError> {
        let Some(&last) = places.iter().max() else { return Ok(Vec::new()) };
        let (mut stretch, are_all_there) = (self.order.whole()?, total.is_some());
        stretch.onward = total;
        let is_mirrored = self.order.is_mirrored(&stretch);
        if is_mirrored && total.is_none() && !self.is_near(&stretch, last, 1) && !self.is_slow(&stretch, last) {
            total = Some(self.order.onward(&mut stretch, control.portion(0.0, 0.1))?);
            control = control.portion(0.1, 0.9);
        }
        let folded_at = total.filter(|_| is_mirrored);
        if folded_at.is_some() {
            let half = stretch.squares.len().div_ceil(2);
            [stretch, _] = self.order.cut(stretch, half)?;
        }
        let fold = |place: u128| {
            folded_at.map_or(Some(place), |total| Some(place.min(total.checked_sub(place)?.checked_sub(1)?)))
        };

        let mut sought: Vec<u128> = places.iter().copied().filter_map(fold).collect();
        sought.sort_unstable();
        sought.dedup();
        let (job, mut found) = (Job { stretch, start: 0, places: &sought }, Vec::new());
        if are_all_there {
            found = self.share_out(job, control)?;
        } else {
            self.find(job, &mut found, control)?;
        }
        control.report(1.0);
        let at = |&place: &u128| {
            let folded = fold(place)?;
            let solution = found.get(sought.binary_search(&folded).ok()?)?;
            Some(if folded == place { solution.clone() } else { mirrored(solution) })
        };
        Ok(places.iter().filter_map(at).collect())
    }

    /// Adds the stretch's solutions at the places. If some places are left over, it gives the one after the stretch.
    fn find(&self, mut job: Job<'_>, found: &mut Vec<Solution>, mut control: Control<'_>) -> Result<u128, SearchError> {
        while let Some(&last) = job.places.last() {
            job.stretch = self.order.entered(job.stretch)?;
            if job.stretch.squares.is_empty() || self.is_near(&job.stretch, last - job.start, job.places.len()) {
                return self.visit(job, found, control);
            }
            let (Job { stretch, start, places }, before) = (job, found.len());
            // On so large a board the places are among the first squares, and halving would only take more estimates.
            let is_early = stretch.fills_rows && stretch.is_counted_in_parts() && self.is_slow(&stretch, last - start);
            let (mut halves, share) =
                if is_early { (self.order.cut(stretch, 1)?, 0.1) } else { self.cut(stretch, start, places)? };
            let (end, done) = if self.is_slow(&halves[0], last - start) {
                // The places are likely to be early in it, and its size then never matters.
                (self.find(Job { stretch: halves[0].clone(), start, places }, found, control.portion(0.0, 0.9))?, 0.9)
            } else {
                let end = start + self.order.length(&mut halves, control.portion(0.0, share))?;
                let inside = &places[..places.partition_point(|&place| place < end)];
                let rest = (1.0 - share) * inside.len() as f64 / places.len() as f64;
                let head = Job { stretch: halves[0].clone(), start, places: inside };
                self.find(head, found, control.portion(share, rest))?;
                (end, share + rest)
            };
            let [_, tail] = halves;
            job = Job { stretch: tail, start: end, places: &places[found.len() - before..] };
            control = control.portion(done, 1.0 - done);
        }
        Ok(job.start)
    }

    /// Gives the two parts, and the share of the work that counting the first is likely to be.
    fn cut(&self, stretch: Stretch, start: u128, places: &[u128]) -> Result<([Stretch; 2], f64), SearchError> {
        let (squares, first, last) = (stretch.squares.len(), places[0], places[places.len() - 1]);
        // Where most squares will have a place, halving would count each solution many times.
        let are_everywhere = 4 * places.len() >= squares && last - first > first - start;
        let are_few = stretch.fills_rows && squares <= MAX_ONE_BY_ONE;
        Ok(if (are_everywhere || are_few) && stretch.is_counted_in_parts() {
            (self.order.cut(stretch, 1)?, SHARE_OF_COUNT / squares as f64)
        } else {
            (self.order.cut(stretch, squares / 2)?, SHARE_OF_COUNT)
        })
    }

    fn visit(&self, job: Job<'_>, found: &mut Vec<Solution>, control: Control<'_>) -> Result<u128, SearchError> {
        let Job { stretch, start: mut next, mut places } = job;
        self.order.visit(&stretch, control, |solution| {
            if places[0] == next {
                found.push(solution.clone());
                places = &places[1..];
            }
            next += 1;
            if places.is_empty() { Break(()) } else { Continue(()) }
        })?;
        Ok(next)
    }

    /// Whether so many places, of which the last is this far on, are quicker to reach by a visit to every solution.
    fn is_near(&self, stretch: &Stretch, distance: u128, places: usize) -> bool {
        // A visit copies every queen, which tells on a huge board.
        let queens = self.order.count.queens.unwrap_or(stretch.board.size());
        let visits = self.tuning.visits_per_square * stretch.open as u64 / (queens / 32 + 1);
        distance < u128::from(visits.max(1)) * places as u128
    }

    /// Whether a count of the stretch would take too long, for a walk that has no further to go than this.
    fn is_slow(&self, stretch: &Stretch, distance: u128) -> bool {
        let Tuning { few_squares, seconds: [least, each], .. } = self.tuning;
        let is_over = |seconds| seconds >= least + each * distance as f64;
        stretch.open > few_squares && self.order.count.seconds_for(&stretch.board).map_or(true, is_over)
    }

    /// As [`Self::find`], for places that are all in the stretch. The threads share the first counts, and then
    /// each takes whole jobs.
    fn share_out(&self, whole: Job<'_>, control: Control<'_>) -> Result<Vec<Solution>, SearchError> {
        let (_, threads) = self.order.count.backend_and_threads()?;
        let (all, mut found) = (whole.places.len(), Vec::new());
        if threads.to_start == 1 || all < threads.to_start || whole.stretch.board.size() > MAX_SIZE_IN_JOBS {
            self.find(whole, &mut found, control)?;
            return Ok(found);
        }
        let jobs = self.jobs(whole, all.div_ceil(JOBS_PER_THREAD * threads.to_start), control.portion(0.0, 0.2))?;

        let order = Order { count: self.order.count.clone().threads(1), ..self.order.clone() };
        let (alone, must_stop) = (Walk { order, ..*self }, || control.check().is_err());
        let (mut results, failure) = (vec![Vec::new(); jobs.len()], Mutex::new(None));
        let workers = threads.start(threads.to_start.min(jobs.len()), 0.0)?;
        let tasks = jobs.into_iter().zip(&mut results).map(|(job, found)| {
            let share = job.places.len() as f64 / all as f64;
            ((job, found), share)
        });
        let ended = workers.sum(tasks, control.portion(0.2, 0.8), || {
            |(job, found): (Job<'_>, &mut Vec<Solution>)| {
                alone.find(job, found, Control::new().stop_when(&must_stop)).map(|_| 0).map_err(|error| {
                    failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
                    Stopped
                })
            }
        });
        match ended {
            Ok(_) => Ok(results.into_iter().flatten().collect()),
            Err(stopped) => Err(failure.into_inner().unwrap_or_else(PoisonError::into_inner).unwrap_or(stopped.into())),
        }
    }

    /// In order, and with up to so many places each, but for those that are over at once.
    fn jobs<'p>(&self, whole: Job<'p>, most: usize, control: Control<'_>) -> Result<Vec<Job<'p>>, SearchError> {
        let (all, mut jobs, mut uncut, mut dealt) = (whole.places.len(), Vec::new(), vec![whole], 0);
        while let Some(Job { stretch, start, places }) = uncut.pop() {
            let Some(&last) = places.last() else { continue };
            let stretch = self.order.entered(stretch)?;
            if places.len() <= most || self.is_near(&stretch, last - start, 1) {
                dealt += places.len();
                jobs.push(Job { stretch, start, places });
                continue;
            }
            let (mut halves, _) = self.cut(stretch, start, places)?;
            let end = start + self.order.length(&mut halves, control.portion(dealt as f64 / all as f64, 0.0))?;
            let ([head, tail], (inside, after)) =
                (halves, places.split_at(places.partition_point(|&place| place < end)));
            uncut.push(Job { stretch: tail, start: end, places: after });
            uncut.push(Job { stretch: head, start, places: inside });
        }
        Ok(jobs)
    }
}

fn mirrored(solution: &Solution) -> Solution {
    let image = solution.queens().map(|queen| Symmetry::FlipLeftRight.image(queen, solution.size()));
    Solution::listed(solution.size(), image.collect()).under(solution.rules())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Count, List};
    use crate::fixtures::{listed, varied_goals};

    /// So that small boards take the ways of large ones.
    const ALWAYS_COUNTING: Tuning = Tuning { visits_per_square: 0, ..Tuning::USUAL };
    const NEVER_COUNTING: Tuning = Tuning { visits_per_square: 0, few_squares: 0, seconds: [0.0; 2] };

    #[test]
    fn every_way_through_the_list_finds_its_places() {
        for ((board, queens), unique) in varied_goals().iter().flat_map(|goal| [(goal, false), (goal, true)]) {
            let all = listed(&List::new(board).queens(*queens).unique(unique));
            let total = all.len() as u128;
            let check = |tuning, threads, places: &[u128], total| {
                let order = Order::of(&Count::new(board).queens(*queens).unique(unique).threads(threads));
                let expected = places.iter().filter_map(|&place| all.get(place as usize).cloned()).collect();
                let found = Walk { order, tuning }.solutions_at(places, total, Control::new());
                assert_eq!(found, Ok(expected), "{board:?}, {queens} queens, unique: {unique}, at {places:?}");
            };
            for first in [total / 3, total.saturating_sub(2)] {
                check(ALWAYS_COUNTING, 1, &[first, first + 1, first + 2], None);
            }
            // This way estimates a count at every node that it passes.
            if total <= 40 && board.size() <= 7 {
                check(NEVER_COUNTING, 1, &[total / 3, total], None);
            }
            let spread: Vec<u128> = (0..total).rev().step_by(all.len() / 7 + 1).chain(0..total.min(1)).collect();
            check(ALWAYS_COUNTING, 1, &spread, Some(total));
            check(ALWAYS_COUNTING, 2, &spread, Some(total));
        }
    }
}
