//! The algorithms' own options, which become flags by way of the registry.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use queens::{Algorithm, AlgorithmError};

/// The options that were given: (name, value).
pub struct Tuning(Vec<(&'static str, String)>);

impl Tuning {
    /// Gives each option to the algorithms that have it. One that none has is an error.
    pub fn apply(&self, algorithms: &mut [Algorithm]) -> Result<()> {
        for (name, value) in &self.0 {
            let mut refusals = Vec::new();
            for algorithm in algorithms.iter_mut() {
                match algorithm.clone().with_option(name, value) {
                    Ok(tuned) => *algorithm = tuned,
                    Err(refusal @ AlgorithmError::UnknownOption { .. }) => refusals.push(refusal),
                    Err(error) => bail!("--{error}"),
                }
            }
            match &refusals[..] {
                _ if refusals.len() < algorithms.len() => {}
                [refusal, ..] => bail!("--{name}: {refusal}"),
                [] => bail!("--{name} belongs to {}; choose that with --algorithm", owners(name)),
            }
        }
        Ok(())
    }

    /// For a command with one algorithm, or with none to have it chosen.
    pub fn tuned(&self, mut algorithm: Option<Algorithm>) -> Result<Option<Algorithm>> {
        self.apply(algorithm.as_mut_slice())?;
        Ok(algorithm)
    }
}

/// Each option once, though several algorithms may share it.
fn options() -> Vec<&'static queens::AlgorithmOption> {
    let mut options: Vec<&queens::AlgorithmOption> = Vec::new();
    for option in Algorithm::all().flat_map(|algorithm| algorithm.options()) {
        if options.iter().all(|known| known.name() != option.name()) {
            options.push(option);
        }
    }
    options
}

fn owners(name: &str) -> String {
    let owners = Algorithm::all().filter(|algorithm| algorithm.options().iter().any(|option| option.name() == name));
    owners.map(|algorithm| algorithm.name()).collect::<Vec<_>>().join(", ")
}

/// Algorithms may share a name, and differ in its default.
fn help(name: &str) -> String {
    let mut owners = BTreeMap::<String, Vec<&str>>::new();
    for algorithm in Algorithm::all() {
        let own = algorithm.options().iter().filter(|option| option.name() == name);
        own.for_each(|option| owners.entry(option.help()).or_default().push(algorithm.name()));
    }
    owners.iter().map(|(help, names)| format!("{}: {help}", names.join(", "))).collect::<Vec<_>>().join(". ")
}

impl clap::Args for Tuning {
    fn augment_args(command: Command) -> Command {
        command.args(options().into_iter().map(|option| {
            Arg::new(option.name())
                .long(option.name())
                .value_name("X")
                .allow_negative_numbers(true)
                .hide_short_help(true)
                .help_heading("An algorithm's own options")
                .help(help(option.name()))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Tuning {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| Some((name, matches.get_one::<String>(name)?.clone()));
        Ok(Self(options().into_iter().filter_map(|option| given(option.name())).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|tuning| *self = tuning)
    }
}

/// Reads a name or a number, and offers the names to shell completion.
#[derive(Clone)]
pub struct AlgorithmName;

impl TypedValueParser for AlgorithmName {
    type Value = Algorithm;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<Algorithm, clap::Error> {
        str::parse::<Algorithm>.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Algorithm::all().map(|algorithm| PossibleValue::new(algorithm.name()))))
    }
}

/// As [`AlgorithmName`], with `auto` for `None`.
#[derive(Clone)]
pub struct AutoOrAlgorithmName;

impl TypedValueParser for AutoOrAlgorithmName {
    type Value = Option<Algorithm>;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<Self::Value, clap::Error> {
        (value != "auto").then(|| AlgorithmName.parse_ref(command, argument, value)).transpose()
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new([PossibleValue::new("auto")].into_iter().chain(AlgorithmName.possible_values()?)))
    }
}
