//! An algorithm as users name and tune it.

use std::fmt;
use std::str::FromStr;

use super::solvers::{EXACT, LINEAR, LOCAL};
use crate::algorithms::{AlgorithmOption, Definition, Kind, REGISTRY, Settings, hill_climbing};

/// One of the classic algorithms, with any of its own options.
///
/// ```
/// use queens::{Algorithm, Board, Solve};
///
/// let algorithm: Algorithm = "hill-climbing".parse()?;
/// let patient = algorithm.with_option("sideways", "100")?;
/// assert!(Solve::new(&Board::new(8)).algorithm(patient).seed(1).run()?.outcome.solution().is_some());
///
/// assert_eq!("7".parse::<Algorithm>()?.name(), "explicit");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Algorithm {
    pub(crate) definition: &'static Definition,
    pub(crate) settings: Settings,
}

/// A name or an option that no algorithm, or not this one, has.
///
/// ```
/// use queens::{Algorithm, AlgorithmError};
///
/// let Err(AlgorithmError::Unknown { nearest, .. }) = "worth".parse::<Algorithm>() else { panic!() };
/// assert_eq!(nearest[0], "wirth");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlgorithmError {
    /// No algorithm has this name or number.
    #[error("no algorithm is called {name:?}; {}", hint(name, nearest))]
    #[non_exhaustive]
    Unknown {
        /// The name asked for.
        name: String,
        /// The names most like it, the closest first.
        nearest: Vec<&'static str>,
    },
    /// The algorithm has no such option.
    #[error("{algorithm} has no option {option:?}{}", owners(option))]
    #[non_exhaustive]
    UnknownOption {
        /// The algorithm's name.
        algorithm: &'static str,
        /// The option asked for.
        option: String,
    },
    /// The option can't take this value.
    #[error("{option} must be {expected}, and not {value:?}")]
    #[non_exhaustive]
    BadValue {
        /// The option's name.
        option: &'static str,
        /// The value given.
        value: String,
        /// The values that it takes.
        expected: String,
    },
}

impl Algorithm {
    /// Every classic algorithm, with its default options. Three more can be had by name, and can't be traced:
    /// `exact`, `local-search` and `linear`, the solvers for constrained boards, for huge ones and for the torus.
    ///
    /// ```
    /// let wirth = queens::Algorithm::all().find(|algorithm| algorithm.name() == "wirth").expect("it is a classic");
    /// assert!(wirth.is_complete() && wirth.can_prove_none() && !wirth.is_random());
    /// assert!(wirth.counters().any(|name| name == "backtracks") && wirth.options().is_empty());
    /// println!("{:?}: {}\n{}", wirth.number(), wirth.summary(), wirth.pseudocode().join("\n"));
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        REGISTRY.iter().map(|&definition| Self::of(definition))
    }

    pub(super) fn of(definition: &'static Definition) -> Self {
        Self { definition, settings: Settings::default() }
    }

    /// What starts from a given board, unless another is chosen.
    pub(crate) fn for_a_start() -> Self {
        Self::of(&hill_climbing::DEFINITION)
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.definition.name
    }

    /// Its number from 0 to 7, if it is one of the eight-way comparison.
    pub fn number(&self) -> Option<u8> {
        self.definition.number
    }

    /// Its idea, in one line.
    pub fn summary(&self) -> &'static str {
        self.definition.summary
    }

    /// The lines that a [`Step`](crate::Step) refers to.
    pub fn pseudocode(&self) -> &'static [&'static str] {
        self.definition.pseudocode
    }

    /// Whether it finds every solution. Just these, `local-search` and `linear` take fixed queens, blocked
    /// squares and excluded diagonals.
    pub fn is_complete(&self) -> bool {
        match self.definition.kind {
            Kind::Complete => true,
            Kind::CompleteByDefault(option) => self.settings.number(option) == 0.0,
            Kind::Incomplete | Kind::Formula => false,
        }
    }

    /// Whether it can prove that a board has no solution.
    pub fn can_prove_none(&self) -> bool {
        self.is_complete() || matches!(self.definition.kind, Kind::Formula)
    }

    /// Whether a seed changes what it does.
    pub fn is_random(&self) -> bool {
        self.definition.is_random
    }

    /// The names of the [`Counters`](crate::Counters) that it keeps.
    pub fn counters(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.definition.counters.iter().map(|counter| counter.name())
    }

    /// Its own options.
    pub fn options(&self) -> &'static [AlgorithmOption] {
        self.definition.options
    }

    /// Sets one of its own options, to a value written as on the command line.
    ///
    /// # Errors
    ///
    /// If it has no such option, or the option can't take the value.
    pub fn with_option(mut self, name: &str, value: &str) -> Result<Self, AlgorithmError> {
        let unknown = || AlgorithmError::UnknownOption { algorithm: self.name(), option: name.to_owned() };
        let option = self.options().iter().find(|option| option.name() == name).ok_or_else(unknown)?;
        let bad_value =
            |expected| AlgorithmError::BadValue { option: option.name(), value: value.to_owned(), expected };
        self.settings.set(option, option.parse(value).map_err(bad_value)?);
        Ok(self)
    }
}

impl FromStr for Algorithm {
    type Err = AlgorithmError;

    /// From a name or a number.
    fn from_str(text: &str) -> Result<Self, AlgorithmError> {
        let name = text.trim().to_lowercase().replace(['_', ' '], "-");
        let number = name.parse::<u8>().ok();
        let all = || Self::all().chain([&EXACT, &LOCAL, &LINEAR].map(Self::of));
        all().find(|known| known.name() == name || (number.is_some() && known.number() == number)).ok_or_else(|| {
            let likeness = |known: &str| {
                strsim::jaro_winkler(&name, known) + f64::from(name.contains(known) || known.contains(&name))
            };
            let mut nearest: Vec<_> = all().map(|known| known.name()).collect();
            nearest.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
            let closest = likeness(nearest[0]);
            nearest.truncate(3);
            nearest.retain(|known| likeness(known) > closest - 0.2);
            AlgorithmError::Unknown { name: text.to_owned(), nearest }
        })
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.settings == other.settings
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Algorithm").field(&self.name()).field(&self.settings).finish()
    }
}

fn hint(name: &str, nearest: &[&str]) -> String {
    match name.trim().parse::<i64>() {
        Ok(_) => {
            format!("the numbers are 0 to {}", Algorithm::all().filter_map(|known| known.number()).max().unwrap_or(0))
        }
        Err(_) => format!("did you mean {}?", nearest.join(" or ")),
    }
}

fn owners(option: &str) -> String {
    let has_it = |algorithm: &Algorithm| algorithm.options().iter().any(|own| own.name() == option);
    let names: Vec<_> = Algorithm::all().filter(has_it).map(|algorithm| algorithm.name()).collect();
    if names.is_empty() { String::new() } else { format!("; it belongs to {}", names.join(", ")) }
}
