//! What a search did, for `--stats` and for reports.

use std::time::Duration;

use queens::{Algorithm, Counters, SolveReport};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::options::OutputOptions;

pub struct Stats<'a> {
    pub algorithm: Option<&'a Algorithm>,
    pub seed: Option<u64>,
    pub counters: Counters,
    pub elapsed: Duration,
}

impl<'a> Stats<'a> {
    pub fn of(report: &'a SolveReport, elapsed: Duration) -> Self {
        Self { algorithm: Some(&report.algorithm), seed: report.seed, counters: report.counters, elapsed }
    }

    fn name(&self) -> &'static str {
        self.algorithm.map_or("auto", Algorithm::name)
    }

    /// On standard error: everything if it is `wanted`, and otherwise just a seed that was drawn.
    pub fn tell(&self, wanted: bool, given_seed: Option<u64>, options: &OutputOptions) {
        if wanted {
            super::say(format_args!("{:13}{}", "algorithm", self.name()));
            for (name, value) in self.seed.map(|seed| ("seed", seed)).into_iter().chain(kept(&self.counters)) {
                super::say(format_args!("{name:13}{value}"));
            }
            super::say(format_args!("{:13}{:.6}", "seconds", self.elapsed.as_secs_f64()));
        } else if let Some(seed) = self.seed.filter(|_| given_seed.is_none() && !options.json) {
            options.note_seed(seed);
        }
    }
}

/// The closing fields of a report.
impl Serialize for Stats<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("seed", &self.seed)?;
        fields.serialize_entry("stats", &Work { counters: self.counters, seconds: self.elapsed.as_secs_f64() })?;
        fields.serialize_entry("algorithm", self.name())?;
        fields.end()
    }
}

#[derive(serde::Serialize)]
pub struct Work {
    #[serde(flatten, serialize_with = "as_fields")]
    pub counters: Counters,
    pub seconds: f64,
}

fn as_fields<S: Serializer>(counters: &Counters, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kept(counters))
}

/// Those that the algorithm keeps.
fn kept(counters: &Counters) -> impl Iterator<Item = (&'static str, u64)> + use<> {
    counters.named().filter_map(|(name, value)| Some((name, value?)))
}
