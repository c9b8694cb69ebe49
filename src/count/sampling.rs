//! The mean of random samples, taken on many threads.

use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::workers::Workers;
use crate::control::{Control, Stopped};

pub(crate) type Random = Xoshiro256PlusPlus;

/// A seed that nobody chose. It has 32 bits, to be easy to type and exact in JSON.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

/// A standard error needs two. Each is kept until the end, so that their sum has one order.
pub(crate) const SAMPLES: std::ops::RangeInclusive<u64> = 2..=1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Samples(u64),
    Time(Duration),
}

#[derive(Clone, Copy)]
pub(crate) struct Sampling<'a> {
    pub effort: Effort,
    pub seed: u64,
    pub workers: &'a Workers,
    pub control: Control<'a>,
}

pub(crate) struct Mean {
    pub value: f64,
    pub standard_error: f64,
    pub samples: u64,
}

impl Mean {
    /// With fewer, the standard error is itself too uncertain to build on.
    pub const LEAST_FOR_BOUNDS: u64 = 20;

    /// Past this share of error, a few samples make up most of the mean. Larger ones are then likely to
    /// have been missed, and the error says nothing of them.
    const MAX_SHARE: f64 = 0.25;

    pub fn is_lopsided(&self) -> bool {
        self.samples >= Self::LEAST_FOR_BOUNDS && self.standard_error > Self::MAX_SHARE * self.value
    }

    /// Bounds that hold the true mean of samples that are never negative, over 95 times in 100.
    pub fn bounds(&self) -> (f64, Option<f64>) {
        if self.value > 0.0 && self.standard_error == 0.0 {
            (self.value, Some(self.value))
        } else if self.value == 0.0 || self.samples < Self::LEAST_FOR_BOUNDS || self.is_lopsided() {
            // By Markov's inequality, whatever the samples' distribution.
            (self.value / 20.0, None)
        } else {
            // Two standard errors would do for normal samples, but these are skewed upwards.
            let factor = libm::exp(3.0 * self.standard_error / self.value);
            (self.value / factor, Some(self.value * factor).filter(|most| most.is_finite()))
        }
    }
}

impl Sampling<'_> {
    /// Each thread makes one sampler. A sample's draws depend on the seed and its number alone.
    pub fn mean<S>(&self, new_sampler: impl Fn() -> S + Sync) -> Result<Mean, Stopped>
    where
        S: FnMut(&mut Random) -> Result<f64, Stopped>,
    {
        let (effort, seed, control, start) = (self.effort, self.seed, self.control, Instant::now());
        let numbers = (0..*SAMPLES.end()).take_while(|&number| {
            let done = match effort {
                Effort::Samples(samples) => number as f64 / samples as f64,
                Effort::Time(time) => start.elapsed().div_duration_f64(time),
            };
            control.report(done);
            done < 1.0 || number < *SAMPLES.start()
        });
        let taken = &Mutex::new(Vec::new());
        self.workers.sum(numbers.map(|number| (number, 0.0)), Control::new(), || {
            let mut sampler = new_sampler();
            move |number: u64| {
                control.check()?;
                let value = sampler(&mut Random::seed_from_u64(seed.rotate_left(32) ^ number))?;
                taken.lock().expect("no sampler panicked").push((number, value));
                Ok(0)
            }
        })?;

        let mut taken = taken.lock().expect("no sampler panicked");
        taken.sort_unstable_by_key(|&(number, _)| number);
        let (values, count) = (taken.iter().map(|&(_, value)| value), taken.len() as f64);
        // From the first, so that equal samples give just their value; and by `hypot`, since a square
        // could overflow.
        let value = taken[0].1 + values.clone().map(|value| (value - taken[0].1) / count).sum::<f64>();
        let spread = values.fold(0.0, |spread, sample| libm::hypot(spread, sample - value));
        Ok(Mean { value, standard_error: spread / (count * (count - 1.0)).sqrt(), samples: taken.len() as u64 })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_bounds_hold_however_skewed_the_samples() {
        // A product of fair factors has a mean of 1, and more skew the more factors it has.
        for factors in [1, 4, 16, 64, 256] {
            let holds = |&seed: &u64| {
                let sampling =
                    Sampling { effort: Effort::Samples(50), seed, workers: &Workers::ALONE, control: Control::new() };
                let product = |random: &mut Random| Ok((0..factors).map(|_| random.random_range(0.3..1.7)).product());
                let (least, most) = sampling.mean(|| product).unwrap().bounds();
                assert!(factors > 1 || most.is_some());
                least <= 1.0 && most.is_none_or(|most| most >= 1.0)
            };
            assert!((0..400).filter(holds).count() >= 380, "{factors} factors");
        }
    }
}
