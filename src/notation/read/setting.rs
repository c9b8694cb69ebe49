//! What the text around a board says of it: its size, its order, and what its squares are.

use super::above::RulesAbove;
use super::draft::{Draft, Extras, Order, Queens, Role, Squares};
use super::found::{Alone, Found, Like};
use super::label::{self, Meaning};
use super::options::{Base, ReadOptions};
use super::text::words::{self, has_prose, quoted};

/// Longer text is no heading.
const LONGEST_HEADING: usize = 200;

#[derive(Default)]
pub struct Setting {
    /// From a statement such as `n = 8`, for the boards after it.
    pub declared_size: Option<u64>,
    /// Whether no board has come since that statement.
    pub is_under_size: bool,
    /// From a title, with its line: the size only of a board that shows none.
    pub mentioned_size: Option<(u64, u64)>,
    /// The last line of just a number, and its line: perhaps the size of the squares below it.
    lone_number: Option<(u64, u64)>,
    /// The last line of prose, with its number.
    pub last_prose: (u64, String),
    /// Whether that line is the heading of the squares that come now.
    has_heading: bool,
    /// Whether it has had its squares, and whether a blank line has come since.
    is_heading_used: bool,
    is_heading_stale: bool,
    column_first: Option<Said>,
    stated_base: Option<Base>,
    pub rules_above: Option<RulesAbove>,
}

#[derive(Clone, Copy)]
enum Said {
    OfPairs,
    OfLists,
}

/// The words around a board, on its own lines or else above them.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub meaning: Meaning,
    pub text: &'a str,
}

impl<'a> Label<'a> {
    pub const QUEENS: Self = Self { meaning: Meaning::Queens, text: "queens" };

    pub fn of(text: &'a str) -> Self {
        Self { meaning: label::meaning(text), text }
    }
}

impl Setting {
    pub fn hear_prose(&mut self, line: u64, text: &str) {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(LONGEST_HEADING)];
        self.hear_label(line, text);
        // A rule under a heading leaves it in force.
        self.has_heading &= !has_prose(text);
        if has_prose(text) || !self.has_heading {
            (self.has_heading, self.is_heading_used, self.is_heading_stale) = (has_prose(text), false, false);
            self.last_prose.0 = line;
            text.clone_into(&mut self.last_prose.1);
        }
    }

    /// Takes in any size or order that the words state.
    pub fn hear_label(&mut self, line: u64, text: &str) {
        if text.trim_ascii().is_empty() {
            return;
        }
        if text.contains(['=', ':', 'x', 'X', '×', '*', 'z', 'y', 'q', 'Q'])
            && let Some(size) = label::size_in(text)
        {
            self.mentioned_size = Some((size, line));
            self.declared_size = self.declared_size.filter(|&declared| declared == size);
        }
        let said = || text.to_lowercase().replace('-', " ");
        if text.len() > 6
            && ["0 based", "zero based", "0 index", "zero index", "count from 0"]
                .iter()
                .any(|phrase| text.contains(['0', 'z', 'Z']) && said().contains(phrase))
        {
            self.stated_base = Some(Base::Zero);
        }
        // A transposed solution is still a solution, so nothing later could show the slip.
        if text.contains("col") || text.contains("Col") || text.contains("COL") {
            let text = text.to_ascii_lowercase().replace(' ', "").replace("column", "col");
            if text.contains("col,row") && !text.contains("row,col") {
                self.column_first = Some(Said::OfPairs);
            } else if ["eachcol", "percol", "bycol", "index=col", "indexiscol"]
                .iter()
                .any(|phrase| text.contains(phrase))
            {
                self.column_first = Some(Said::OfLists);
            }
        }
    }

    /// Of a size with the number of queens under it, the size is the larger.
    pub fn hear_number(&mut self, line: u64, number: u64) {
        let above = self.lone_number.filter(|&(_, its_line)| its_line + 1 == line).map_or(0, |(above, _)| above);
        self.lone_number = Some((number.max(above), line));
        self.has_heading &= !self.is_heading_used;
    }

    pub fn is_under_number(&self, line: u64) -> bool {
        self.lone_number.is_some_and(|(_, its_line)| its_line + 2 >= line)
    }

    /// The prose just above this line.
    pub fn prose_above(&self, line: u64) -> Option<&str> {
        (self.last_prose.0 > 0 && self.last_prose.0 + 1 == line).then_some(&self.last_prose.1)
    }

    /// A board's own words, or else its heading. A title says nothing, unless it speaks of barring squares.
    pub fn label<'a>(&'a self, own: &'a str) -> Label<'a> {
        let (own, heading) = (Label::of(own), &*self.last_prose.1);
        let is_heading = own.meaning == Meaning::Silent
            && self.has_heading
            && (heading.ends_with([':', '=']) || label::bars(heading));
        match Label::of(if is_heading { heading } else { own.text }) {
            // After a gap, squares may be more of the blocked ones, or the queens.
            Label { meaning: Meaning::Blocked | Meaning::Barred, text } if is_heading && self.is_heading_stale => {
                Label { meaning: Meaning::Unknown, text }
            }
            label => label,
        }
    }

    /// Under `n = 8`, squares are the board's own, unless they tell of a search.
    pub fn are_under_size(&self, label: &str) -> bool {
        self.is_under_size
            && matches!(self.label(label).meaning, Meaning::Queens | Meaning::Silent)
            && !label.to_lowercase().contains("plac")
    }

    /// A label goes on to the lines below, as a heading does.
    pub fn continue_label(&mut self, line: u64, own: &str) {
        self.is_heading_used = true;
        if label::meaning(own) != Meaning::Silent {
            (self.has_heading, self.is_heading_stale) = (true, false);
            self.last_prose = (line, format!("{}:", own.trim_end_matches([' ', ':'])));
        }
    }

    #[inline]
    pub fn hear_gap(&mut self) {
        self.is_heading_stale = self.is_heading_used;
    }

    /// Whether a heading such as `blocked:` has had nothing under it yet.
    pub fn awaits_squares(&self) -> bool {
        let Label { meaning, text } = self.label("");
        !self.is_heading_used
            && (meaning == Meaning::Blocked
                || meaning == Meaning::Queens && words::letters(text).count() == 1 && !text.contains(char::is_numeric))
    }

    pub fn end_heading(&mut self) {
        self.has_heading = false;
    }

    pub fn known_size(&self, options: &ReadOptions) -> Option<u64> {
        options.size.or(self.declared_size)
    }

    /// A size that is known, or else mentioned.
    pub fn likely_size(&self, options: &ReadOptions) -> Option<u64> {
        self.known_size(options).or(self.mentioned_size.map(|(size, _)| size))
    }

    /// Gives a board the size, the rules and the order that were stated above it.
    #[inline]
    pub fn apply(&mut self, draft: &mut Draft, options: &ReadOptions) {
        (draft.size, draft.stated_base) = (draft.size.or(self.declared_size), self.stated_base);
        if draft.has_rules() {
            self.rules_above = RulesAbove::of(draft);
        } else if let Some(above) = &self.rules_above {
            above.give_to(draft, options);
        }
        if let Some((size, line)) =
            self.mentioned_size.take_if(|&mut (size, _)| draft.width().is_some_and(|width| width != size))
        {
            draft.notes.push(format!("line {line} speaks of size {size}, and the board after it is of another; --size N holds every board to one"));
        }
        if let (Some((size, line)), None) = (
            self.lone_number.filter(|_| self.is_under_number(draft.line)).or(self.mentioned_size),
            draft.size.or(draft.width()).or(options.size),
        ) && draft.all_squares().all(|squares| squares.pairs.span() <= size)
            && !draft.is_full()
        {
            draft.notes.push(format!("the {size} on line {line} is read as the size; --size overrides that"));
            draft.size = Some(size);
        }
        let note = match (self.column_first.filter(|_| options.by.is_none()), &draft.queens) {
            (Some(Said::OfPairs), Queens::Squares(_)) => {
                draft.is_column_first = true;
                "the input says (column, row), so pairs are read that way; --by overrides that"
            }
            (Some(Said::OfLists), Queens::List(_)) => {
                "a list is read as each row's column; if the input means each column's row, give --by column"
            }
            _ => return,
        };
        draft.notes.push(note.to_owned());
    }
}

/// How plainly some squares are a board, or part of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// In one pair of brackets, or under a size.
    Gathered,
    /// On one line.
    Inline,
    /// On a line each, as a log has them too.
    Scattered,
}

/// What a board is under this label. A whole board is one under any.
pub fn labelled(mut draft: Draft, label: Label<'_>, layout: Layout, is_puzzle: bool) -> Found {
    // A heading such as "Try 3:" is no step of a log.
    let is_heading = label.meaning == Meaning::Step && label.text.trim_end().ends_with(':');
    let label = if is_heading { Label { meaning: Meaning::Unknown, ..label } } else { label };
    let is_numbered = !is_puzzle
        && label.meaning == Meaning::Unknown
        && label.text.contains(char::is_numeric)
        && layout != Layout::Scattered;
    let is_known = matches!(label.meaning, Meaning::Silent | Meaning::Queens);
    let unknown = || {
        format!(
            "the words and marks around these squares ({}) don't say plainly whether they are queens or blocked; list them under queens: or blocked:",
            quoted(&words::letters(label.text).collect::<Vec<_>>().join(" "))
        )
    };
    let Queens::Squares(squares) = &mut draft.queens else {
        let is_plain = match &draft.queens {
            Queens::List(list) => list.has_blank() && !label::bars(label.text),
            _ => draft.format != crate::notation::Format::Matrix || !label::bars(label.text),
        };
        if is_puzzle && !is_known && !is_plain {
            draft.guess = Some(unknown().into());
        }
        return Found::Board(draft);
    };
    let (count, largest) = (squares.count(), squares.pairs.largest());
    if label.meaning == Meaning::Blocked || label.meaning == Meaning::Barred && is_puzzle {
        draft.extras =
            Some(Box::new(Extras { blocked: vec![std::mem::take::<Squares>(squares)], ..Extras::default() }));
        return Found::Board(Draft { role: Role::Part, ..draft });
    }
    if squares.are_whole() {
        draft.guess = (is_puzzle && !is_known).then(|| unknown().into());
        return Found::Board(draft);
    }
    let (line, is_plain_list) = (draft.line, layout == Layout::Gathered || layout == Layout::Inline && count > 2);
    // A title's A1 is no short list.
    let are_bare = squares.order != Order::Chess && (count == 1 || is_known);
    let like = Like::Squares { count: count as u64, largest, are_bare };
    draft.role = if label.meaning == Meaning::Queens && !label.text.contains(char::is_numeric) {
        Role::Part
    } else {
        Role::Board
    };
    match label.meaning {
        _ if is_known && is_puzzle || (is_known || is_numbered) && is_plain_list => Found::Board(draft),
        _ if is_known || is_numbered => {
            Found::doubt(line, "these squares are too few for a board", like, Alone::Board(draft))
        }
        _ if is_plain_list => Found::suspect(line, unknown(), like),
        Meaning::Step | Meaning::Barred if count == 1 || layout == Layout::Scattered => {
            Found::doubt(line, unknown(), Like::Steps { largest }, Alone::Prose)
        }
        _ => Found::doubt(
            line,
            unknown(),
            like,
            if count > 1 && layout == Layout::Inline && label.meaning == Meaning::Unknown {
                Alone::Suspect
            } else {
                Alone::Prose
            },
        ),
    }
}
