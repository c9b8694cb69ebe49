//! `queens generate`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueHint;
use queens::notation::{Format, Writer};
use queens::{Board, Control, Difficulty, Generate, GenerateReport, Regions, Rules, SearchError};

use super::options::{OutputOptions, RuleOptions, RunOptions, With, at_least_one, one_of, whole_number};
use super::printer::{FormatOptions, Printer};
use super::progress::Progress;
use super::{Status, say, spare, stop};

/// Make a random instance, or a puzzle with one solution
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("kind").multiple(true).required(true))]
#[command(after_help = "\
Examples:
  queens generate 8 --one-solution                    a puzzle with no clue to spare
  queens generate 8 --difficulty easy -o puzzle.svg   one for a beginner, to print
  queens generate 9 --regions --difficulty hard       coloured regions
  queens generate 7 --regions --count 6 -o sheet.png --key key.png    a sheet, and its answers
  queens generate 60 --fixed 42 --seed 1              completion: about half have a solution
  queens generate 21 --excluded 19 -o hard.param      excluded diagonals
  queens generate 100 --blocked 8000 --solvable       blocked squares, around a hidden solution")]
pub struct Arguments {
    /// The board's size
    #[arg(value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    size: u64,

    /// Place K queens that don't attack each other
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true, group = "kind")]
    fixed: Option<u64>,

    /// Block K squares
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true, group = "kind")]
    blocked: Option<u64>,

    /// Exclude D diagonals
    #[arg(long, value_name = "D", value_parser = whole_number, allow_negative_numbers = true, group = "kind")]
    excluded: Option<u64>,

    /// Plant a solution, so that the instance has at least one
    #[arg(long)]
    solvable: bool,

    /// Make a puzzle: exactly one solution, and no clue that a person could spare
    #[arg(long, group = "kind", conflicts_with_all = ["fixed", "blocked", "excluded"])]
    one_solution: bool,

    /// Make a puzzle of coloured regions, with exactly one solution [default difficulty: medium]
    #[arg(long, group = "kind", conflicts_with_all = ["fixed", "blocked", "excluded"])]
    regions: bool,

    /// Make a puzzle whose hardest step is this
    #[arg(long, value_name = "D", value_parser = one_of(Difficulty::ALL, Difficulty::name), group = "kind")]
    #[arg(conflicts_with_all = ["fixed", "blocked", "excluded"])]
    difficulty: Option<Difficulty>,

    /// Make K boards, no two alike even when turned or flipped; a picture is then a numbered sheet
    #[arg(long, value_name = "K", default_value = "1", value_parser = at_least_one, allow_negative_numbers = true)]
    count: u64,

    /// Write the solutions to FILE, in the same order
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    key: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    /// Its own fields stay at the top, so that the report reads as a board.
    #[serde(flatten)]
    board: crate::notation::BoardJson<'a>,
    seed: u64,
    difficulty: Option<&'static str>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let options = &arguments.output.begin(&[], arguments.running.time.time_limit)?;
    let count = usize::try_from(arguments.count).unwrap_or(usize::MAX);
    let mut printer = Printer::open_with_default(&arguments.format, options, arguments.size, arguments.usual_format())?;
    let mut key =
        arguments.key.as_deref().map(|path| arguments.open_key(path, options, printer.format())).transpose()?;
    arguments.rehearse(printer.format(), count)?;

    let progress = Progress::start(!options.quiet);
    let advance = |done| progress.advance_to(done);
    let made = Generate::new(arguments.size)
        .rules(arguments.rules.rules())
        .regions(arguments.regions)
        .solvable(arguments.solvable)
        .one_solution(arguments.one_solution)
        .control(Control::new().stop_when(&stop::is_requested).on_progress(&advance))
        .with(arguments.fixed, Generate::fixed)
        .with(arguments.blocked, Generate::blocked)
        .with(arguments.excluded, Generate::excluded)
        .with(arguments.difficulty, Generate::difficulty)
        .with(arguments.running.seed, Generate::seed)
        .run_set(count);
    drop(progress);
    let set = match (made, stop::requested()) {
        (Err(SearchError::Stopped), Some(stop)) => return Ok(stop.report("")),
        (Err(SearchError::Stopped), None) => {
            say(format_args!(
                "gave up: no such puzzle was found; try another seed, difficulty or size{}",
                stop::output_file().caveat()
            ));
            return Ok(Status::GaveUp);
        }
        (made, _) => made?,
    };

    for report in &set {
        if options.json {
            let difficulty = report.difficulty.map(Difficulty::name);
            printer.output().write_json(&Report { board: (&report.board).into(), seed: report.seed, difficulty })?;
        } else {
            printer.print_whole_board(&report.board)?;
        }
        key.iter_mut().try_for_each(|key| print_answer(key, report))?;
    }
    if !options.json {
        arguments.tell_of(&set, options);
    }
    // Neither file is replaced until both have been drawn.
    let (output, key) = (printer.into_output()?, key.map(Printer::into_output).transpose()?);
    match (output.finish(Status::Answer)?, key) {
        (Status::Answer, Some(key)) => key.finish(Status::Answer),
        (status, _) => Ok(status),
    }
}

impl Arguments {
    /// One that loses nothing of what was asked for.
    fn usual_format(&self) -> Format {
        let (size, has) = (self.size, |count: Option<u64>| count > Some(0));
        let is_crammed = (self.fixed.zip(self.blocked))
            .is_some_and(|(queens, blocked)| u128::from(queens) + u128::from(blocked) == u128::from(size).pow(2));
        match Format::default_for(size) {
            _ if self.regions => Format::Regions,
            _ if has(self.excluded) || is_crammed || !self.rules.rules().is_plain() => Format::Json,
            usual if has(self.blocked) && usual != Format::Grid => Format::Json,
            usual => usual,
        }
    }

    fn open_key(&self, path: &Path, options: &OutputOptions, usual: Format) -> Result<Printer> {
        ensure!(
            self.regions || self.one_solution || self.difficulty.is_some() || self.solvable,
            "--key needs boards with a known solution: add --solvable, or make puzzles"
        );
        ensure!(
            !spare::are_one_file(path, options.output.as_deref().unwrap_or(Path::new("-"))),
            "--key names the place where the puzzles go; name another file"
        );
        let options = OutputOptions { output: Some(path.to_owned()), json: false, ..options.clone() };
        Printer::open_with_default(&self.format, &options, self.size, usual)
    }

    /// Finds out before the work whether the format holds the rules, and this many boards.
    fn rehearse(&self, format: Format, count: usize) -> Result<()> {
        // Other sizes are refused later, or would take long to write.
        let Some(size) = Some(self.size).filter(|size| (1..=Regions::MAX_SIZE).contains(size)) else { return Ok(()) };
        let stripes = || Regions::new((0..size).map(|row| (0..size).map(move |_| row)));
        let rules = if self.regions { Rules::Regions(stripes()?) } else { self.rules.rules() };
        let (board, mut writer) = (Board::new(size).with_rules(rules)?, Writer::new(io::sink(), format));
        let most = if is_picture(format) { Generate::MAX_COUNT } else { 2 };
        Ok((0..count.min(most)).try_for_each(|_| writer.write_board(&board))?)
    }

    /// What was left to chance.
    fn tell_of(&self, set: &[GenerateReport], options: &OutputOptions) {
        let levels: Vec<&str> = set.iter().filter_map(|report| report.difficulty.map(Difficulty::name)).collect();
        match levels[..] {
            _ if self.difficulty.is_some() => {}
            [] => {}
            [level] => options.note(format_args!("this puzzle is {level}")),
            [level, ..] if levels.iter().all(|&other| other == level) => {
                options.note(format_args!("these puzzles are {level}"))
            }
            _ => options.note("these puzzles differ in difficulty; --difficulty chooses one, and --json gives each"),
        }
        if let (None, Some(first)) = (self.running.seed, set.first()) {
            options.note_seed(first.seed);
        }
    }
}

fn is_picture(format: Format) -> bool {
    matches!(format, Format::Svg | Format::Png | Format::Tikz)
}

/// On its puzzle, in a format that shows one.
fn print_answer(key: &mut Printer, report: &GenerateReport) -> Result<()> {
    let Some(solution) = &report.solution else { return Ok(()) };
    if !is_picture(key.format()) && !matches!(key.format(), Format::Json | Format::Regions) {
        return key.print(solution);
    }
    let mut board = report.board.clone();
    solution.queens().try_for_each(|queen| board.place(queen))?;
    key.print_board(&board).map(drop)
}
