//! From a BOARD argument and its options to boards.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueHint;
use queens::notation::{Base, By, Format, ReadError, ReadOptions, Readings};
use queens::{Algorithm, Board, Rules, Square};

use super::options::{OutputOptions, RuleOptions, RunOptions, With, one_of, whole_number};
use super::sizes::{Sizes, is_range, sizes};
use crate::notation::rules;

pub const BOARD_HELP: &str =
    "A size (8), a file in any notation, - for standard input, or the board itself (\"2 4 . .\")";

/// One board, and what a search should make of it.
#[derive(clap::Args)]
pub struct BoardOptions {
    #[arg(value_name = "BOARD", help = BOARD_HELP, allow_negative_numbers = true, value_hint = ValueHint::FilePath)]
    board: OsString,

    #[command(flatten)]
    pub goal: GoalOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(clap::Args)]
pub struct GoalOptions {
    /// Ask for K queens in all, the fixed ones included [default: one in each row]
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true, help_heading = "Board")]
    pub queens: Option<u64>,
}

#[derive(clap::Args)]
pub struct StartOptions {
    /// Start a local search from this board, which has a queen in each column [default algorithm: hill-climbing]
    #[arg(long, value_name = "BOARD", value_hint = ValueHint::FilePath, help_heading = "Board")]
    start: Option<OsString>,
}

#[derive(Clone, Default, PartialEq, clap::Args)]
pub struct InputOptions {
    /// Fix queens on these squares: d5,b4 as in chess, or 4:4,5:2 as row:column from the top left
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', help_heading = "Board")]
    place: Vec<String>,

    /// Forbid these squares to queens
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', help_heading = "Board")]
    block: Vec<String>,

    #[command(flatten)]
    pub rules: RuleOptions,

    /// Keep just the first D of a file's excluded diagonals [default: all]
    #[arg(long, value_name = "D", value_parser = whole_number, allow_negative_numbers = true, help_heading = "Board")]
    diagonals: Option<u64>,

    /// The input's notation: a name that --format takes [default: detected]
    #[arg(long, value_name = "F", value_parser = one_of(Format::ALL, Format::name), hide_possible_values = true)]
    #[arg(help_heading = "Reading")]
    from: Option<Format>,

    /// The board's size, where the input doesn't show it
    #[arg(long, value_name = "N", value_parser = whole_number, allow_negative_numbers = true, help_heading = "Reading")]
    pub size: Option<u64>,

    /// The number of the first row and column [default: 0 if the input has a 0, else 1]
    #[arg(long, value_name = "0|1", hide_possible_values = true, help_heading = "Reading")]
    #[arg(value_parser = one_of(&[Base::Zero, Base::One], |base| if base == Base::Zero { "0" } else { "1" }))]
    base: Option<Base>,

    /// row: a list is each row's column, and a pair is row, column. column: the other way round
    #[arg(long, value_name = "row|column", hide_possible_values = true, help_heading = "Reading")]
    #[arg(value_parser = one_of(&[By::Row, By::Column], |by| if by == By::Row { "row" } else { "column" }))]
    by: Option<By>,

    /// The character that stands for a queen in a grid [default: detected]
    #[arg(long, value_name = "C", help_heading = "Reading")]
    queen_mark: Option<char>,

    /// The character that stands for a blocked square in a grid [default: #]
    #[arg(long, value_name = "C", help_heading = "Reading")]
    blocked_mark: Option<char>,

    /// Take the lines in which this regular expression matches as prose; it may be given more than once
    #[arg(long, value_name = "REGEX", value_parser = pattern, allow_hyphen_values = true, help_heading = "Reading")]
    ignore: Vec<String>,

    #[arg(skip)]
    is_size_from_puzzle: bool,

    /// They take in those of the flags.
    #[arg(skip)]
    rules_of_puzzle: Option<Rules>,
}

fn pattern(text: &str) -> Result<String, ReadError> {
    ReadOptions::new().ignore(text).map(|_| text.to_owned())
}

impl BoardOptions {
    /// What every search does first: asks for the output's name, starts the clock, and reads the board.
    pub fn begin(&self, running: &RunOptions, output: &OutputOptions) -> Result<(Board, OutputOptions)> {
        let output = output.begin(std::slice::from_ref(&self.board), running.time.time_limit)?;
        Ok((self.input.open_puzzles(&self.board, &output)?.only()?, output))
    }

    /// The sizes, if a range stands for the board, no file has that name, and no option says how to read a board.
    pub fn sizes(&self) -> Result<Option<Sizes>> {
        let is_board = self.input.from.is_some() || self.input.size.is_some() || Path::new(&self.board).exists();
        let range = self.board.to_str().filter(|text| !is_board && is_range(text));
        range.map(|text| sizes(text, "").map_err(|why| anyhow!("{text} is not a range of sizes: {why}"))).transpose()
    }

    /// The board that one of those sizes would give in the range's place.
    pub fn of_size(&self, size: u64, output: &OutputOptions) -> Result<Board> {
        self.input.open_puzzles(size.to_string().as_ref(), output)?.only()
    }

    /// As [`Self::begin`], and then reads the board to start from.
    pub fn begin_from(
        &self,
        start: &StartOptions,
        running: &RunOptions,
        output: &OutputOptions,
    ) -> Result<(Board, Option<Board>, OutputOptions)> {
        let output = output.begin(&start.after(std::slice::from_ref(&self.board)), running.time.time_limit)?;
        let board = self.input.open_puzzles(&self.board, &output)?.only()?;
        let start = start.read(&self.input, board.size(), &output)?;
        Ok((board, start, output))
    }

    pub fn leave_standard_input_to(&self, flag: &str) -> Result<()> {
        super::spare::leave_standard_input_to(std::slice::from_ref(&self.board), flag)
    }
}

impl StartOptions {
    /// `size` is that of the board to solve.
    pub fn read(&self, input: &InputOptions, size: u64, output: &OutputOptions) -> Result<Option<Board>> {
        let Some(argument) = &self.start else { return Ok(None) };
        let options = input.for_answers_of_size(size);
        options.open_answers(argument, output).and_then(Boards::only).map(Some).context("--start")
    }

    pub fn is_given(&self) -> bool {
        self.start.is_some()
    }

    /// The one that was chosen, or the one that a start implies, so that it can be given its options.
    pub fn algorithm(&self, chosen: Option<Algorithm>) -> Option<Algorithm> {
        chosen.or_else(|| self.start.as_ref().map(|_| Algorithm::for_a_start()))
    }

    /// The inputs that an output must not replace: these, and the board to start from.
    pub fn after(&self, others: &[OsString]) -> Vec<OsString> {
        others.iter().chain(&self.start).cloned().collect()
    }
}

impl GoalOptions {
    /// Why the board has no solution, where that can be seen without a search.
    pub fn plain_obstacle(&self, board: &Board) -> Option<String> {
        let size = board.size();
        let mut conflicts = board.conflicts();
        match (conflicts.next(), self.queens) {
            (Some(first), _) => {
                let others = if conflicts.next().is_some() { ", and that is not the only conflict" } else { "" };
                Some(board.describe(first) + others)
            }
            (None, Some(queens)) if queens > size => {
                Some(format!("{queens} queens need {queens} rows, and the board has {size}"))
            }
            (None, Some(queens)) if queens < size => None,
            (None, _) => board
                .rules()
                .obstacle(size)
                .or_else(|| board.closed_line().map(|line| format!("{line} has no square left for a queen"))),
        }
    }
}

impl InputOptions {
    /// A puzzle, with the options for the answers to it. Those on the board are the puzzle's, and those on
    /// the notation are the answers', but for the ones that only settle what would be refused. `--from regions` is
    /// the puzzle's, if that has regions.
    pub fn read_puzzle(&self, argument: &OsStr, output: &OutputOptions) -> Result<(Board, Self)> {
        let for_puzzle = Self { from: None, base: None, by: None, queen_mark: None, ..self.clone() };
        let read = |options: &Self| options.open_puzzles(argument, output)?.only();
        let regions = self.from.filter(|&from| from == Format::Regions);
        let puzzle = read(&Self { from: regions, ..for_puzzle.clone() }).or_else(|error| match self.queen_mark {
            _ if argument == "-" => Err(error),
            Some(_) => read(&Self { queen_mark: self.queen_mark, ..for_puzzle.clone() }),
            None if regions.is_some() => read(&for_puzzle).map_err(|_| error),
            None => Err(error),
        })?;
        let from = self.from.filter(|_| regions.is_none() || puzzle.rules().regions().is_none());
        let for_answers =
            Self { from, rules_of_puzzle: Some(puzzle.rules().clone()), ..self.for_answers_of_size(puzzle.size()) };
        Ok((puzzle, for_answers))
    }

    /// Those that every board is put under.
    pub fn rules(&self) -> Rules {
        self.rules_of_puzzle.clone().unwrap_or_else(|| self.rules.rules())
    }

    fn for_answers_of_size(&self, size: u64) -> Self {
        let (place, block) = (Vec::new(), Vec::new());
        Self { place, block, diagonals: None, size: Some(size), is_size_from_puzzle: true, ..self.clone() }
    }

    /// Boards that are to be completed, of which no constraint may be lost.
    pub fn open_puzzles<'a>(&'a self, argument: &OsStr, output: &'a OutputOptions) -> Result<Boards<'a>> {
        self.open(argument, true, output)
    }

    pub fn open_answers<'a>(&'a self, argument: &OsStr, output: &'a OutputOptions) -> Result<Boards<'a>> {
        self.open(argument, false, output)
    }

    /// Answers in a file or on standard input, whatever its name looks like.
    pub fn open_file<'a>(&'a self, name: &OsStr, output: &'a OutputOptions) -> Result<Boards<'a>> {
        if name == "-" {
            return self.open_answers(name, output);
        }
        let readings = self.read_options(false)?.read_all(File::open(name)?);
        Ok(Boards { readings: Some(readings), is_named_in_notes: true, ..self.no_boards(name, output) })
    }

    fn no_boards<'a>(&'a self, name: &OsStr, output: &'a OutputOptions) -> Boards<'a> {
        let name = name.to_string_lossy().into_owned();
        Boards { name, is_inline: false, is_named_in_notes: false, empty: None, readings: None, options: self, output }
    }

    fn read_options(&self, is_puzzle: bool) -> Result<ReadOptions, ReadError> {
        let options = ReadOptions::new()
            .puzzle(is_puzzle)
            .rules(self.rules())
            .with(self.from, ReadOptions::format)
            .with(self.size, ReadOptions::size)
            .with(self.base, ReadOptions::base)
            .with(self.by, ReadOptions::by)
            .with(self.diagonals, ReadOptions::diagonals)
            .with(self.queen_mark, ReadOptions::queen_mark)
            .with(self.blocked_mark, ReadOptions::blocked_mark);
        self.ignore.iter().try_fold(options, |options, pattern| options.ignore(pattern))
    }

    fn open<'a>(&'a self, argument: &OsStr, is_puzzle: bool, output: &'a OutputOptions) -> Result<Boards<'a>> {
        let (text, mut boards) = (argument.to_string_lossy(), self.no_boards(argument, output));
        let digits = text.trim().strip_prefix(['-', '+']).unwrap_or(text.trim());
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let size = whole_number(text.trim()).map_err(|why| anyhow!("{text} is not a board's size: {why}"))?;
            if let Some(other) = self.size.filter(|&other| other != size) {
                bail!("a lone number is a size, so this board's is {size}, and --size says {other}");
            }
            if let Some(diagonals @ 1..) = self.diagonals {
                bail!("--diagonals asks for {diagonals}, and an empty board excludes none");
            }
            let is_like_columns =
                digits.len() > 3 && (b'1'..b'0' + digits.len() as u8).all(|digit| digits.as_bytes().contains(&digit));
            if is_like_columns {
                output.note(format_args!(
                    "a lone number is a size; if {digits} is a board, quote it with spaces between its columns"
                ));
            }
            let empty = rules::added(Board::new(size), &self.rules()).map_err(anyhow::Error::msg)?;
            return Ok(Boards { empty: Some(empty), ..boards });
        }
        let input: Box<dyn Read> = if text == "-" {
            if io::stdin().is_terminal() {
                output.note("type or paste the board, then end the input (Ctrl-D; on Windows, Ctrl-Z)");
            }
            "standard input".clone_into(&mut boards.name);
            Box::new(io::stdin().lock())
        } else if let Some(file) = open_file(Path::new(argument))? {
            Box::new(file)
        } else {
            // A single word is far more likely a slip than a board of one queen.
            let is_word = !text.contains(|mark: char| mark.is_whitespace() || ",;{[(/&".contains(mark));
            ensure!(!is_word || self.from.is_some() || self.size.is_some(), no_such_file(&text));
            boards.is_inline = true;
            Box::new(io::Cursor::new(text.into_owned()))
        };
        Ok(Boards { readings: Some(self.read_options(is_puzzle)?.read_all(input)), ..boards })
    }

    pub fn add_to(&self, board: &mut Board) -> Result<()> {
        for name in &self.place {
            board.place(Square::parse(name, board.size()).context("--place")?)?;
        }
        for name in &self.block {
            board.block(Square::parse(name, board.size()).context("--block")?)?;
        }
        Ok(())
    }
}

fn open_file(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename) => Ok(None),
        other => other.map(Some).with_context(|| format!("can't read {}", path.display())),
    }
}

fn no_such_file(text: &str) -> String {
    format!("{text:?} is not a size (a whole number, in digits) or a board, and no file has that name")
}

pub struct Entry {
    pub board: Board,
    pub line: u64,
}

/// The boards of one argument. Notes on them are said as they come.
pub struct Boards<'a> {
    pub name: String,
    is_inline: bool,
    /// Whether it is one of many, so that a note must name it.
    is_named_in_notes: bool,
    empty: Option<Board>,
    readings: Option<Readings<'static>>,
    options: &'a InputOptions,
    output: &'a OutputOptions,
}

impl Boards<'_> {
    pub fn only(mut self) -> Result<Board> {
        let Entry { board, .. } = self.next().unwrap_or_else(|| Err(self.no_board()))?;
        match self.next().transpose()? {
            Some(Entry { line, .. }) => {
                Err(self.blame(anyhow!("line {line}: a second board starts here, and just one is wanted")))
            }
            None => Ok(board),
        }
    }

    /// The file's name, if this is one.
    pub fn file_name(&self) -> Option<&str> {
        let path = Path::new(&self.name);
        path.file_name()?.to_str().filter(|_| self.readings.is_some() && !self.is_inline && path.is_file())
    }

    pub fn no_board(&self) -> anyhow::Error {
        if self.is_inline { anyhow!(no_such_file(&self.name)) } else { self.blame(ReadError::NoBoard.into()) }
    }

    fn note(&self, note: &str) {
        // A class's files have the same few notes, and each is said for the first file that has it.
        static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        if !self.is_named_in_notes {
            self.output.note(note);
        } else if SAID.lock().is_ok_and(|mut said| said.insert(note.to_owned())) {
            self.output.note(format_args!("{}: {note}", self.name));
        }
    }

    /// Whether the last error left the rest of the input unread.
    pub fn has_given_up(&self) -> bool {
        self.readings.as_ref().is_some_and(Readings::has_given_up)
    }

    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        match self.is_inline {
            true => error.context(format!("no file is named {:?}, so it is read as a board", self.name)),
            false => error.context(super::printable(&self.name)),
        }
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut entry = match self.readings.as_mut().map(Iterator::next) {
            None => Entry { board: self.empty.take()?, line: 1 },
            Some(next) => match next? {
                Ok(reading) => {
                    reading.notes.iter().for_each(|note| self.note(note));
                    Entry { board: reading.board, line: reading.line }
                }
                Err(error) if self.options.is_size_from_puzzle => {
                    return Some(Err(self.blame(anyhow!(error.to_string().replace("--size says", "the puzzle's is")))));
                }
                Err(error) => return Some(Err(self.blame(error.into()))),
            },
        };
        Some(self.options.add_to(&mut entry.board).map(|()| entry))
    }
}
