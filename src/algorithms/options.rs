//! An algorithm's own options. They are data, so that the help and the checks follow from them.

/// One of an [`Algorithm`](crate::Algorithm)'s own options.
///
/// ```
/// let algorithm: queens::Algorithm = "hill-climbing".parse()?;
/// let sideways = algorithm.options().iter().find(|option| option.name() == "sideways").expect("it has one");
/// assert!(sideways.help().contains("[default: "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AlgorithmOption {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) values: Values,
    /// Infinite where the help explains what happens without the option.
    pub(super) default: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Values {
    /// From this up to [`MAX_WHOLE`].
    WholeFrom(u32),
    /// Both ends included.
    Between(f64, f64),
    /// Stored as an index.
    OneOf(&'static [&'static str]),
}

/// Every whole number up to here is exact as a double.
const MAX_WHOLE: u64 = 1 << 53;

pub(super) const RESTARTS: AlgorithmOption = AlgorithmOption {
    name: "restarts",
    help: "Give up after this many restarts [default: never]",
    values: Values::WholeFrom(0),
    default: f64::INFINITY,
};

impl AlgorithmOption {
    /// The option's name on the command line, without the dashes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the option does, and its default.
    pub fn help(&self) -> String {
        match self.values {
            Values::OneOf(names) => format!("{} [default: {}]", self.help, names[self.default as usize]),
            _ if self.default.is_finite() => format!("{} [default: {}]", self.help, self.default),
            _ => self.help.to_owned(),
        }
    }

    /// The error says what the value must be.
    pub(crate) fn parse(&self, text: &str) -> Result<f64, String> {
        match self.values {
            Values::WholeFrom(least) => (text.parse::<u64>().ok())
                .filter(|value| (least.into()..=MAX_WHOLE).contains(value))
                .map(|value| value as f64)
                .ok_or_else(|| format!("a whole number from {least} to 2^53")),
            Values::Between(least, most) => (text.parse().ok())
                .filter(|value| (least..=most).contains(value))
                .ok_or_else(|| format!("a number from {least} to {most}")),
            Values::OneOf(names) => {
                names.iter().position(|&name| name == text).map(|index| index as f64).ok_or_else(|| names.join(" or "))
            }
        }
    }
}

/// The options that were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings(Vec<(&'static str, f64)>);

impl Settings {
    pub fn set(&mut self, option: &AlgorithmOption, value: f64) {
        self.0.retain(|&(name, _)| name != option.name);
        self.0.push((option.name, value));
        // The order in which they were given makes no other algorithm.
        self.0.sort_by_key(|&(name, _)| name);
    }

    /// As on the command line, if it was given.
    #[cfg(feature = "serde")]
    pub fn text(&self, option: &AlgorithmOption) -> Option<String> {
        let &(_, value) = self.0.iter().find(|&&(name, _)| name == option.name)?;
        Some(if let Values::OneOf(names) = option.values { names[value as usize].into() } else { value.to_string() })
    }

    pub fn number(&self, option: &AlgorithmOption) -> f64 {
        self.0.iter().find(|&&(name, _)| name == option.name).map_or(option.default, |&(_, value)| value)
    }

    /// `None` if the option has no value.
    pub fn whole(&self, option: &AlgorithmOption) -> Option<u64> {
        Some(self.number(option)).filter(|value| value.is_finite()).map(|value| value as u64)
    }

    /// With no value, more than any search can reach.
    pub fn at_most(&self, option: &AlgorithmOption) -> u64 {
        self.whole(option).unwrap_or(u64::MAX)
    }
}
