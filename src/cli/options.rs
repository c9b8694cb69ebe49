//! The options that every search takes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::Rules;
use queens::notation::format_of_extension;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    /// Use at most T threads [default: one for each core]
    #[arg(long, value_name = "T", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    #[command(flatten)]
    pub time: TimeOptions,

    /// Makes a search that draws random numbers repeatable; any other ignores it
    #[arg(long, value_name = "S", value_parser = whole_number, allow_negative_numbers = true)]
    pub seed: Option<u64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct TimeOptions {
    /// Give up after this long: 20s, 5m, 1h30m, or a number of seconds
    #[arg(long, value_name = "TIME", value_parser = time_limit, allow_hyphen_values = true)]
    pub time_limit: Option<Duration>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
pub struct RuleOptions {
    /// Diagonals wrap round the edges of the board
    #[arg(long, help_heading = "Board")]
    torus: bool,

    /// A queen also moves as a knight
    #[arg(long, help_heading = "Board")]
    superqueens: bool,
}

impl RuleOptions {
    pub fn rules(self) -> Rules {
        Rules::new(self.torus, self.superqueens)
    }
}

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Write to FILE, which is replaced only on success
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,

    /// Ask for the name of the file to write to
    #[arg(long, conflicts_with = "output")]
    pub ask_output: bool,

    /// Print the whole report, as JSON
    #[arg(long)]
    pub json: bool,

    /// Show no progress and no notes
    #[arg(short, long)]
    pub quiet: bool,
}

impl OutputOptions {
    /// What a command on these boards does first: asks for the output's name, refuses one that is also an
    /// input, and starts the clock.
    pub fn begin(&self, boards: &[std::ffi::OsString], time_limit: Option<Duration>) -> anyhow::Result<Self> {
        if self.ask_output {
            super::spare::leave_standard_input_to(boards, "--ask-output")?;
        }
        let answered = self.with_answer()?;
        super::spare::boards(answered.output.as_deref(), boards)?;
        super::stop::watch(time_limit)?;
        Ok(answered)
    }

    /// These options, with the user's answer to `--ask-output` as the file.
    pub fn with_answer(&self) -> anyhow::Result<Self> {
        if !self.ask_output {
            return Ok(self.clone());
        }
        let _ = write!(io::stderr(), "Save to which file? (Enter alone for the screen) ");
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer).context("--ask-output can't read the answer")? == 0 {
            super::say("");
            anyhow::bail!("--ask-output got no answer: the input has ended");
        }
        // No shell is here to expand the tilde, or to take the quotes off a dragged-in name.
        let name = answer.trim().trim_matches(['"', '\'']);
        let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        Ok(Self { output: in_home.or_else(|| (!name.is_empty()).then(|| name.into())), ..self.clone() })
    }

    pub fn note_seed(&self, seed: u64) {
        self.note(format_args!("the seed is {seed}; --seed {seed} repeats this"));
    }

    /// The format to write: the one `given`, or else the one that `--json` or the file's extension
    /// asks for, if any. `by_name` knows the command's formats; `refusal` ends the error for others.
    pub fn format<F: Copy + PartialEq>(
        &self,
        given: Option<F>,
        by_name: impl Fn(&str) -> Option<F>,
        refusal: &str,
    ) -> anyhow::Result<Option<F>> {
        let refuse = |name, why| anyhow::anyhow!("the output file's extension asks for the {name} format, {why}");
        let path = self.output.as_deref().unwrap_or(Path::new(""));
        match format_of_extension(path, &by_name, given)? {
            Some(name) if self.json && name != "json" => Err(refuse(name, "and --json for JSON")),
            _ if given.is_some() => Ok(given),
            Some(name) => by_name(name).map(Some).ok_or_else(|| refuse(name, refusal)),
            None => Ok(by_name("json").filter(|_| self.json)),
        }
    }

    /// Says that there is no solution, and why if that is known.
    pub fn no_solution(&self, obstacle: Option<String>) {
        if !self.quiet {
            let caveat = super::stop::output_file().caveat();
            super::say(format_args!(
                "no solution{}{caveat}",
                obstacle.map(|obstacle| format!(": {obstacle}")).unwrap_or_default()
            ));
        }
    }

    pub fn note(&self, note: impl Display) {
        if !self.quiet {
            super::say(format_args!("note: {note}"));
        }
    }
}

/// Passes an option to one of the library's builders, if the user gave it.
pub trait With: Sized {
    fn with<T>(self, option: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match option {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<Builder> With for Builder {}

/// A parser for one of a library type's values, by its name.
pub fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name))
        .map(move |chosen| all.iter().copied().find(|&value| name(value) == chosen).expect("clap checked the name"))
}

/// As [`one_of`], with `auto` for `None`.
pub fn auto_or_one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = Auto<T>>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(["auto"].into_iter().chain(all.iter().copied().map(name)))
        .map(move |chosen| all.iter().copied().find(|&value| name(value) == chosen))
}

/// An alias, so that clap does not take the `Option` to mean an optional argument.
pub type Auto<T> = Option<T>;

pub fn whole_number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => format!("it is over the limit of {}", u64::MAX),
        _ if text.starts_with('-') => "it can't be negative".to_owned(),
        _ => "it must be a whole number".to_owned(),
    })
}

pub fn at_least_one(text: &str) -> Result<u64, String> {
    Some(whole_number(text)?).filter(|&number| number > 0).ok_or_else(|| "it must be at least 1".to_owned())
}

/// A place in a list of solutions, which may outgrow 64 bits.
pub fn rank(text: &str) -> Result<u128, String> {
    match text.parse::<u128>() {
        Ok(rank @ 1..) => Ok(rank),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Err("no board has so many solutions that can be counted".to_owned())
        }
        _ => at_least_one(text).map(Into::into),
    }
}

fn threads(text: &str) -> Result<usize, String> {
    match whole_number(text)? {
        0 => Err("at least 1 thread is needed".to_owned()),
        threads => Ok(usize::try_from(threads).unwrap_or(usize::MAX)),
    }
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    limit
        .filter(|limit| !limit.is_zero())
        .ok_or_else(|| "it must be a time above zero, such as 20s, 5m or 1h30m".to_owned())
}
