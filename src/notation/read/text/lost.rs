//! What to make of a character that was lost in decoding, as each one outside ASCII is in a Windows-1252 file.
//!
//! Its place often shows its job: a space, a quote or a dash. One that stays lost may be a grid's mark, and
//! anywhere else the input is refused.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Read};
use std::rc::Rc;

use super::words::{has_prose, is_comment, letters, offset};

pub const LOST: char = char::REPLACEMENT_CHARACTER;

pub const NOT_UTF_8: &str = "the input has characters that are not UTF-8, so save it as UTF-8";

/// On a board that is right only if all its lost marks were the same.
pub const MAY_HAVE_TWO_MARKS: &str = "this grid's marks can't be told apart";

/// Notes which symbols pass, as their bytes less 128, before decoding makes them all alike.
struct Tap<R>(R, Rc<Cell<u128>>);

impl<R: Read> Read for Tap<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        if !buffer[..length].is_ascii() {
            let symbols = buffer[..length]
                .iter()
                .filter(|byte| matches!(byte, 0x80..=0x9F | 0xA1..=0xBF | 0xD7 | 0xD8 | 0xF7 | 0xF8));
            self.1.set(symbols.fold(self.1.get(), |seen, byte| seen | 1 << (byte - 128)));
        }
        Ok(length)
    }
}

#[derive(Default)]
pub struct Losses {
    symbols: Rc<Cell<u128>>,
    /// The first and the last line on which one may be part of a board.
    pub lines: Option<(u64, u64)>,
    /// The kinds of run that have stood where no minus sign could.
    spaces: HashSet<(bool, usize)>,
    /// The last line of just two numbers, and whether they were taken for a size.
    last_pair: Option<(u64, bool)>,
}

/// Lost characters in a row, with the rest of their line.
struct Run<'a> {
    before: &'a str,
    length: usize,
    after: &'a str,
}

impl Losses {
    pub fn watch<'a>(&self, input: Box<dyn Read + 'a>) -> Box<dyn Read + 'a> {
        Box::new(Tap(input, Rc::clone(&self.symbols)))
    }

    pub fn may_differ(&self) -> bool {
        self.symbols.get().count_ones() > 1
    }

    /// Whether a fault on this line may come of a lost character.
    pub fn are_near(&self, line: u64) -> bool {
        self.lines.is_some_and(|(first, last)| (first - 1..=last + 1).contains(&line))
    }

    /// The line with a plain character for each lost one whose job is clear.
    pub fn mend(&mut self, line: u64, text: &str) -> String {
        // The bytes of a times sign and a no-break space happen to be this letter's.
        let whole = with_quotes(&text.replace('\u{5E0}', "× "));
        let text = whole.trim_matches(' ');
        let (runs, label_end) = (runs_in(text), text.rfind([':', '=']).map_or(0, |sign| sign + 1));
        let (drawing, has_words, is_data) = (Drawing::of(&text[label_end..]), has_prose(text), text.contains('{'));
        let is_remark = has_words && (is_comment(text) || !text.contains(char::is_numeric));
        let is_of_a_queen = letters(text).any(|word| word.eq_ignore_ascii_case("queen"));
        // An escaped grid's marks touch letters, and a diagonal may be any negative number.
        let is_opaque = text.contains("\\n") || text.contains("difference");
        let has_wide_number = text.split([' ', ',']).any(|word| number_at(word).len() > 1);
        let is_padding = |run: &Run<'_>| has_wide_number && number_at(run.after).len() == 1 || run.before.is_empty();
        let spaces = runs.iter().filter(|run| !run.is_in_word() && number_at(run.after) != "1");
        self.spaces.extend(spaces.filter(|run| run.kind() != (true, 1) || is_padding(run)).map(Run::kind));

        let (mut mended, mut done) = (String::new(), 0);
        for run in &runs {
            let is_joint = run.is_between_items() && !run.is_in_chain();
            let plain = match drawing.as_ref().filter(|_| run.before.len() >= label_end) {
                Some(drawing) if drawing.is_padded_by(run) => ' ',
                Some(_) => LOST,
                None if is_opaque || run.is_among_marks() && (runs.len() > 1 || !run.is_at_edge()) => LOST,
                None if is_joint && !has_words && runs.len() == 1 => self.in_lone_pair(line, run),
                None if is_joint && has_words && run.is_in_size() && !is_of_a_queen => '×',
                None if is_joint || run.stands_alone() && !run.is_at_edge() => '-',
                None if !is_remark && run.may_be_minus(self.spaces.contains(&run.kind()), is_padding(run)) => LOST,
                None if !is_remark && run.may_deny() => LOST,
                // A space in `Solución: 2` would leave a size, `n: 2`.
                None if run.before.ends_with('i') && run.after.starts_with('n') => 'ó',
                None => ' ',
            };
            if plain == LOST || drawing.is_some() || is_data || !is_remark && plain != '×' && !run.is_in_word() {
                self.lines = Some((self.lines.map_or(line, |(first, _)| first), line));
            }
            let start = offset(&whole, text) + run.before.len();
            mended += &whole[done..start];
            mended.extend(std::iter::repeat_n(plain, run.length));
            done = offset(&whole, run.after);
        }
        mended + &whole[done..]
    }

    /// `8×8` is a size, unless it is one of a column of squares.
    fn in_lone_pair(&mut self, line: u64, run: &Run<'_>) -> char {
        let above = self.last_pair.filter(|&(last, _)| last + 1 >= line).map(|(_, is_size)| is_size);
        let number = number_at(run.after.trim_start()).parse::<u64>();
        let is_size = run.is_in_size() && above.is_none() && number.is_ok_and(|size| size > 3);
        self.last_pair = Some((line, is_size));
        match above {
            Some(true) => LOST,
            _ if is_size => '×',
            _ if run.after.trim().parse::<u64>().is_ok() => ' ',
            _ => '-',
        }
    }
}

fn runs_in(text: &str) -> Vec<Run<'_>> {
    let starts = text.match_indices(LOST).filter(|&(at, _)| !text[..at].ends_with(LOST));
    let run = |(at, _)| {
        let (before, rest) = text.split_at(at);
        let after = rest.trim_start_matches(LOST);
        Run { before, length: (rest.len() - after.len()) / LOST.len_utf8(), after }
    };
    starts.map(run).collect()
}

/// Two around an item or a key of data are curly quotes.
fn with_quotes(text: &str) -> String {
    let (parts, is_data): (Vec<&str>, _) = (text.split(LOST).collect(), text.contains([',', ':']));
    let (mut quoted, mut is_open) = (parts[0].to_owned(), false);
    for (index, part) in parts.iter().enumerate().skip(1) {
        let opens = is_data
            && !is_open
            && parts[index - 1].trim_end().chars().next_back().map_or(index == 1, |last| "[({,:".contains(last))
            && (*part == " " || !part.is_empty() && part.trim() == *part && !part.contains([',', ':']))
            && parts.get(index + 1).is_some_and(|next| next.starts_with([',', ':', ']', ')', '}']));
        quoted.push(if opens || is_open { '"' } else { LOST });
        quoted += part;
        is_open = opens;
    }
    quoted
}

fn number_at(text: &str) -> &str {
    &text[..text.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(text.len())]
}

/// A number, `(1, 2)` or `b4`.
fn starts_with_item(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9' | b'(', ..] | [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..])
}

fn ends_an_item(mark: char) -> bool {
    mark.is_ascii_digit() || mark == ')'
}

impl Run<'_> {
    /// Whether it is where a word starts, and its length.
    fn kind(&self) -> (bool, usize) {
        (self.before.chars().next_back().is_none_or(|last| " \t[({".contains(last)), self.length)
    }

    fn is_in_word(&self) -> bool {
        self.before.ends_with(char::is_alphabetic)
            || self.after.starts_with(char::is_alphabetic) && !starts_with_item(self.after)
    }

    fn stands_alone(&self) -> bool {
        (self.before.is_empty() || self.before.ends_with(' ')) && (self.after.is_empty() || self.after.starts_with(' '))
    }

    fn is_at_edge(&self) -> bool {
        self.before.is_empty() || self.after.is_empty()
    }

    /// As in `1–2` and `a1 – a8`. A dash keeps a pair a pair, and a range is refused.
    fn is_between_items(&self) -> bool {
        let [before, after] = if self.stands_alone() {
            [self.before.trim_end(), self.after.trim_start()]
        } else {
            [self.before, self.after]
        };
        self.length == 1 && before.ends_with(ends_an_item) && starts_with_item(after)
    }

    /// Three items in a row are no pair and no range.
    fn is_in_chain(&self) -> bool {
        let is_item =
            |item: &str| item.starts_with('(') && item.ends_with(')') || !item.contains([' ', '\t', ',', ';']);
        let goes_back = self.before.rsplit_once(LOST).is_some_and(|(earlier, item)| {
            is_item(item) && earlier.trim_end_matches(LOST).ends_with(|last| ends_an_item(last) || last == '.')
        });
        let later = self.after.split_once(LOST).filter(|(item, _)| is_item(item));
        let later = later.map(|(_, later)| later.trim_start_matches(LOST));
        goes_back || later.is_some_and(|later| starts_with_item(later) || later.starts_with('.'))
    }

    fn is_in_size(&self) -> bool {
        let (before, size) = (self.before.trim_end(), number_at(self.after.trim_start()));
        let rest = self.after.trim_start()[size.len()..].trim_start_matches([' ', ',']);
        before.strip_suffix(size).is_some_and(|label| !size.is_empty() && !label.ends_with(ends_an_item))
            && !rest.starts_with(ends_an_item)
    }

    /// A -1 is an empty row, so it takes like runs before other numbers to show a space there.
    fn may_be_minus(&self, is_like_spaces: bool, may_pad: bool) -> bool {
        let is_joint = self.before.ends_with(|last: char| last.is_alphanumeric() || ".:)".contains(last));
        match number_at(self.after) {
            "" => self.before.ends_with(':') && self.after.starts_with(' '),
            _ if self.length == 1 && is_joint || self.length > 1 && self.before.is_empty() => false,
            "1" => !is_like_spaces && !self.after.starts_with("1:"),
            _ => self.kind() == (true, 1) && !may_pad,
        }
    }

    /// As in `..×.`, `·Q·`, `. × .` and `<td>×</td>`, on a line that also has words or numbers.
    fn is_among_marks(&self) -> bool {
        let is_mark = |word: Option<&str>| {
            word.is_some_and(|word| word == "Q" || word.trim_matches([LOST, '.', '&', '#', '|']).is_empty())
        };
        let (before, after) = (self.before, self.after);
        before.ends_with("..")
            || after.starts_with("..")
            || before.ends_with('>') && after.starts_with('<')
            || after.strip_prefix('Q').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
            || before.strip_suffix('Q').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
            || self.stands_alone()
                && (is_mark(before.split_whitespace().next_back()) || is_mark(after.split_whitespace().next()))
    }

    /// As in `¬b4` and `–queen(1,2)`.
    fn may_deny(&self) -> bool {
        let is_square = starts_with_item(self.after) && number_at(self.after).is_empty();
        self.kind() == (true, 1) && (is_square || self.after.starts_with("queen(") || self.after.starts_with("q("))
    }
}

/// A line of marks, with at most a label at each end. A mark that is taken for a space, or the reverse, leaves a
/// grid that is not square, and that is refused.
struct Drawing {
    /// Whether its other marks stand one by one, so that a lost character which touches one is no square.
    is_spaced: bool,
    /// Whether it shows both a queen and an empty square without them.
    is_whole: bool,
}

impl Drawing {
    fn of(text: &str) -> Option<Self> {
        let is_digit = |mark| matches!(mark, '1'..='9');
        let marks = text.trim_matches([' ', '|']).trim_matches(char::is_numeric);
        let is_drawing = text.chars().filter(|&mark| mark != ' ' && !mark.is_numeric()).count()
            > 1 + usize::from(text.contains(is_digit))
            && !marks.contains(is_digit)
            && !has_prose(&marks.replace(['Q', 'q', 'X', 'x', 'O', 'o'], " "));
        let parts = || text.split([LOST, ' ', '\t', '|', ',', ';', '[', ']']).filter(|part| !part.is_empty());
        let is_single = |part: &str| part.len() == 1 || part == number_at(part);
        let is_tight = !text.contains([' ', '|', ',']) && text.matches(LOST).count() > parts().count() + 1;
        let is_spaced =
            !is_tight && parts().all(is_single) && (parts().count() > 2 || text.matches(['|', ',']).count() > 2);
        let is_whole = marks.contains('Q') && marks.contains(['.', '-', '_', '0']);
        is_drawing.then_some(Self { is_spaced, is_whole })
    }

    fn is_padded_by(&self, run: &Run<'_>) -> bool {
        let is_mark = |mark: char| !" \t|,;".contains(mark);
        let touches_mark = run.before.ends_with(is_mark) || run.after.starts_with(is_mark);
        let is_no_square =
            |mark: char| "[](){}\"'".contains(mark) || mark.is_alphanumeric() && !"QqXxOo01".contains(mark);
        let is_outside = run.before.ends_with(is_no_square)
            || run.after.starts_with(is_no_square)
            || run.length > 1 && ["|", "+-", "--"].iter().any(|frame| run.after.trim_start().starts_with(frame))
            || run.before.starts_with('|') && run.before.ends_with('|');
        touches_mark && self.is_spaced
            || run.is_at_edge() && (is_outside || self.is_whole || self.is_spaced && run.length > 1)
    }
}
