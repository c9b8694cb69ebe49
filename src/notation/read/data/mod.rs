//! Finds the boards in data, as programming languages print it.

mod board;
mod body;
mod diagonals;
pub mod field;
pub mod literal;
mod plain;
mod record;
mod rows;
pub mod rules;
pub mod value;
pub mod variables;

use value::{Node, Spelling, Value};

use super::draft::{Draft, Extras, Form, Order, Queens, Squares};
use super::found::{Alone, Found, Like};
use super::list::{self, Setoff};
use super::numbers::{self, Numbers};
use super::options::{Base, ReadOptions};
use super::setting::{self, Label, Layout};
use super::text::words;
use crate::board::Board;
use crate::notation::{Format, ReadError};

/// What a record says of every board in it.
#[derive(Clone, Default)]
pub struct Shared {
    size: Option<u64>,
    extras: Option<Box<Extras>>,
}

impl Shared {
    fn give_to(&self, found: &mut [Found]) {
        for draft in found.iter_mut().filter_map(Found::draft) {
            draft.size = draft.size.or(self.size);
            if self.extras.is_some() {
                draft.absorb(Draft { extras: self.extras.clone(), ..Draft::empty(draft.format, draft.line) });
            }
        }
    }
}

/// Reads a string on some line as an input of its own, since one may hold boards in any notation.
pub type InText = fn(&str, u64, &ReadOptions) -> Vec<Found>;

pub struct Finder<'a> {
    in_text: InText,
    options: &'a ReadOptions,
    pub known_size: Option<u64>,
    queen_mark: &'a mut Option<char>,
    pub found: Vec<Found>,
    /// From a record whose boards come in batches.
    pub shared: Option<Shared>,
}

impl<'a> Finder<'a> {
    pub fn new(
        options: &'a ReadOptions,
        known_size: Option<u64>,
        queen_mark: &'a mut Option<char>,
        in_text: InText,
    ) -> Self {
        Self { in_text, options, known_size, queen_mark, found: Vec::new(), shared: None }
    }

    fn add(&mut self, draft: Draft, label: Label<'_>) {
        let draft = Draft { is_literal: true, ..draft };
        self.found.push(setting::labelled(draft, label, Layout::Gathered, self.options.is_puzzle()));
    }

    fn add_or_refuse(&mut self, draft: Result<Draft, ReadError>, label: Label<'_>) {
        match draft {
            Ok(draft) => self.add(draft, label),
            Err(error) => self.found.push(Found::Fault(error)),
        }
    }

    fn add_list(&mut self, list: Numbers, label: Label<'_>) {
        match list::found(list, Setoff::Brackets, self.known_size, self.options) {
            Found::Board(draft) => self.add(draft, label),
            other => self.found.push(other),
        }
    }

    fn squares(&self, pairs: Numbers, spelling: Spelling, line: u64) -> Draft {
        let mut draft = Draft::of_squares(
            line,
            pairs,
            if spelling == Spelling::RowAndColumn { Order::RowFirst } else { Order::Unsaid },
        );
        if spelling == Spelling::Axes && self.options.by.is_none() {
            draft.is_column_first = true;
            draft.notes.push("x is read as the column and y as the row; --by row swaps them".to_owned());
        }
        draft
    }

    fn solution(&self, columns: Vec<u32>, line: u64) -> Result<Draft, ReadError> {
        let size = Some(columns.len() as u64);
        let queens = if self.options.by.is_none() && self.options.base.is_none() {
            Queens::Drawn(Board::from_columns(columns))
        } else {
            let pairs = Numbers::of(
                (1..).zip(columns).flat_map(|(row, column)| [Some(row), Some(i128::from(column) + 1)]),
                line,
            )?;
            Queens::Squares(Squares { pairs, base: Some(Base::One), ..Squares::default() })
        };
        Ok(Draft { size, form: Form::Squares, is_literal: true, ..Draft::new(Format::Json, line, queens) })
    }

    /// Adds each board in a value, and whatever in it is nearly one.
    pub fn boards_in(&mut self, node: Node, label: Label<'_>) -> Result<(), ReadError> {
        let (line, wants_lists) = (node.line, self.options.format == Some(Format::Columns));
        if let Some(regions) = self.regions_in(&node) {
            self.found.push(regions.map(|draft| Draft { is_literal: true, ..draft }).into());
            return Ok(());
        }
        if !wants_lists && let Some(grid) = rows::grid_in(&node, self.options, self.queen_mark) {
            self.add_or_refuse(grid, label);
            return Ok(());
        }
        match node.value {
            Value::Entry(_) => {}
            Value::Word(text) => self.found.extend((self.in_text)(&text, line, self.options)),
            Value::Pair { entries, spelling: Spelling::List | Spelling::Tuple } => {
                self.add_list(Numbers::of(*entries, line)?, label)
            }
            Value::Pair { entries, spelling } => {
                self.add(self.squares(Numbers::of(*entries, line)?, spelling, line), label)
            }
            Value::Solution(columns) => self.found.push(Found::Board(self.solution(columns.into(), line)?)),
            Value::Numbers(list) => self.add_list(*list, label),
            Value::Pairs { pairs, spelling } if !wants_lists => self.add(self.squares(*pairs, spelling, line), label),
            Value::Record(fields) => self.record(fields, line, field::Syntax::Json, label)?,
            Value::List(items) if items.is_empty() => {
                self.found.push(Found::doubt(line, "this list is empty", Like::Stub, Alone::Prose))
            }
            // R heads each item of a list with its index: [[1]].
            Value::List(mut items) if matches!(&items[..], [Node { value: Value::Numbers(one), .. }] if one.len() == 1) =>
            {
                let Value::Numbers(one) = items.remove(0).value else { unreachable!("it was just matched") };
                let is_board = one.largest() <= 1;
                let draft = Draft { is_literal: true, ..Draft::new(Format::Columns, line, Queens::List(*one)) };
                self.found.extend(is_board.then(|| Found::doubt(line, "", Like::Nothing, Alone::Board(draft))));
            }
            Value::List(items) if !wants_lists && variables::is_from_where(&items) => {
                self.add_or_refuse(variables::zip_lists(&items[0], &items[1]), label);
            }
            Value::List(items) if items.iter().all(Node::is_scalar) => self.words(&items, line, label),
            value => self.items(Node { line, value }.into_items(), label)?,
        }
        Ok(())
    }

    /// A list of rows that is a grid of regions, though no name says so.
    fn regions_in(&self, node: &Node) -> Option<Result<Draft, ReadError>> {
        let Value::List(rows) = &node.value else { return None };
        // There may be millions of matrices.
        rows.iter().find(|row| !matches!(&row.value, Value::Numbers(row) if row.largest() <= 1))?;
        let map = rules::map_in(node)?;
        match self.options.format {
            Some(Format::Regions) => Some(map.draft(node.line)),
            _ => map.judge(node.line, self.options),
        }
    }

    fn items(&mut self, items: Vec<Node>, label: Label<'_>) -> Result<(), ReadError> {
        let is_pair = |item: &&Node| matches!(item.value, Value::Pair { .. });
        // A square with more to it is a record, which says itself what is wrong.
        let odd_one = items.iter().find(|item| !is_pair(item) && !matches!(item.value, Value::Record(_)));
        if let Some(odd) = odd_one.filter(|_| 2 * items.iter().filter(is_pair).count() >= items.len()) {
            self.found.push(Found::fault(odd.line, "a list of squares has an item that is not two whole numbers"));
            return Ok(());
        }
        let (numbers, others): (Vec<Node>, Vec<Node>) =
            items.into_iter().partition(|item| matches!(item.value, Value::Entry(_)));
        // One or two beside a board are its number or its score.
        if let [first, _, _, ..] = &numbers[..] {
            self.found.push(Found::suspect(first.line, "this list has both numbers and lists in it", Like::Stub));
        }
        others.into_iter().try_for_each(|item| self.boards_in(item, label))
    }

    /// The next items of a list that is read in batches, or the next fields of the record around it.
    pub fn batch(&mut self, node: Node, shared: Option<&Shared>) -> Result<(), ReadError> {
        match node.value {
            Value::List(items) => items.into_iter().try_for_each(|item| self.boards_in(item, Label::QUEENS))?,
            _ => self.boards_in(node, Label::QUEENS)?,
        }
        shared.into_iter().for_each(|shared| shared.give_to(&mut self.found));
        Ok(())
    }

    /// Strings may hold squares, facts, marks or whole boards. Words among numbers are a fault.
    fn words(&mut self, items: &[Node], line: u64, label: Label<'_>) {
        let texts: Vec<String> = items.iter().map(Node::text).collect();
        let is_entry = |item: &&Node| matches!(item.value, Value::Entry(entry) if entry.is_none_or(|number| number <= items.len() as i128));
        let is_mark = |text: &String| text.chars().count() == 1 || text.parse::<bool>().is_ok();
        if let Some(odd) = items.iter().find(|item| matches!(item.value, Value::Word(_)))
            && 2 * items.iter().filter(is_entry).count() > items.len()
            && items.iter().any(|item| matches!(item.value, Value::Entry(Some(2..))))
        {
            return self.found.push(Found::Fault(list::not_a_column(&odd.text(), odd.line)));
        }
        let is_whole = |text: &String| {
            text.contains(['\n', ' ', '/', ',']) && text.len() > 5
                || text.len() > 3 && text.bytes().all(|byte| byte.is_ascii_digit())
        };
        let are_boards = !texts.iter().all(is_mark)
            && texts.iter().any(is_whole)
            && texts.iter().all(|text| text.len() > 2 || numbers::entry(text).is_none());
        let text = if are_boards { texts.join("\n\n") } else { texts.join(" ") };
        let is_labelled =
            !are_boards && texts.iter().all(|text| text.starts_with(char::is_alphabetic) && !text.contains('('));
        let text = if is_labelled {
            format!("{}: {text}", words::letters(label.text).collect::<Vec<_>>().join(" "))
        } else {
            text
        };
        let mut found = (self.in_text)(&text, line, self.options);
        for each in &mut found {
            each.draft().into_iter().for_each(|draft| draft.is_literal = true);
        }
        self.found.append(&mut found);
    }
}
