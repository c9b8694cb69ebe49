//! Random solutions, each exactly as likely as any other: random places in the list, and a walk to them.

use rand::{Rng, SeedableRng};

use super::order::Order;
use super::walk::{Tuning, Walk};
use super::{Count, SearchError, check_memory};
use crate::board::{Solution, Square};
use crate::count::sampling::{Random, fresh_seed};

/// They are all held at once.
const MAX_SAMPLES: u64 = 10_000_000;

/// A sample takes many times as long as a count, so a board is refused if that alone looks longer than this.
const MAX_COUNT_SECONDS: f64 = 3600.0;

/// Roughly the part of the work that is the count of all the solutions.
const SHARE_OF_TOTAL: f64 = 0.02;

/// Random solutions. [`Count::sample`] draws them.
///
/// ```
/// use queens::{Board, Count};
///
/// let board = Board::new(8);
/// let sample = Count::new(&board).sample(3, None)?;
/// assert_eq!((sample.solutions.len(), sample.total), (3, 92));
/// assert_eq!(Count::new(&board).sample(3, Some(sample.seed))?, sample);
/// # Ok::<(), queens::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SampleReport {
    /// In the order in which they were drawn. There are none if the board has none.
    pub solutions: Vec<Solution>,
    /// The number of solutions, or of classes, that they were drawn from.
    pub total: u128,
    /// The seed that was given, or else the one that was drawn.
    pub seed: u64,
}

impl Count<'_> {
    /// Draws so many solutions, each exactly as likely as any other, and each apart from the rest: one may come
    /// twice. With [`Self::unique`], it draws classes, and gives the first of each.
    ///
    /// A seed gives the same solutions on every machine and any number of threads, and a shorter sample is the start
    /// of a longer one.
    ///
    /// ```
    /// use queens::{Board, Count};
    ///
    /// let board = Board::new(10);
    /// let [few, more] = [5, 50].map(|samples| Count::new(&board).sample(samples, Some(1)));
    /// assert_eq!(few?.solutions, more?.solutions[..5]);
    /// assert!(Count::new(&Board::new(30)).sample(1, None).is_err());
    /// # Ok::<(), queens::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::run`]; with a GPU; and [`SearchError::TooLarge`] if a count should take over an hour on one thread,
    /// or for more than 10^7 solutions, or than the free memory holds.
    pub fn sample(&self, samples: u64, seed: Option<u64>) -> Result<SampleReport, SearchError> {
        if samples > MAX_SAMPLES {
            let reason = format!("a sample has up to {MAX_SAMPLES} solutions, and {samples} were asked for");
            return Err(SearchError::TooLarge { reason });
        }
        if self.check_for_parts("a uniform sample")? > MAX_COUNT_SECONDS {
            let reason = "a uniform sample needs the solutions counted, and this board is too large: that would take \
                          over an hour on one thread. A random solution from solve is quick, but not uniform";
            return Err(SearchError::TooLarge { reason: reason.to_owned() });
        }
        let walk = Walk { order: Order::of(self), tuning: Tuning::USUAL };
        let total = walk.order.onward(&mut walk.order.whole()?, self.control.portion(0.0, SHARE_OF_TOTAL))?;
        let (seed, samples) = (seed.unwrap_or_else(fresh_seed), if total == 0 { 0 } else { samples });
        // The walk keeps a copy of each different solution, and two lists of places.
        let queens = self.queens.unwrap_or(self.board.size()) as f64;
        let each = queens * size_of::<Square>() as f64 + (size_of::<Solution>() + 2 * size_of::<u128>()) as f64;
        check_memory("the sample", each * (samples as f64 + total.min(samples.into()) as f64))?;

        let mut random = Random::seed_from_u64(seed);
        let places: Vec<u128> = (0..samples).map(|_| below(total, &mut random)).collect();
        let control = self.control.portion(SHARE_OF_TOTAL, 1.0 - SHARE_OF_TOTAL);
        let solutions = walk.solutions_at(&places, Some(total), control)?;
        assert_eq!(solutions.len(), places.len(), "the counts of the parts disagree with the total");
        self.control.report(1.0);
        Ok(SampleReport { solutions, total, seed })
    }
}

/// By rejection, since `rand`'s own ranges allow themselves a tiny bias.
fn below(bound: u128, random: &mut Random) -> u128 {
    loop {
        let bits = u128::from(random.next_u64()) << 64 | u128::from(random.next_u64());
        let number = bits >> bound.leading_zeros();
        if number < bound {
            return number;
        }
    }
}
