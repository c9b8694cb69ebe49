//! A record that is a board. Every key in it must be understood.

use super::diagonals::{diagonals, essence_diagonals};
use super::field::{Field, Fields, Syntax, field, is_report_field};
use super::literal::BATCH;
use super::value::{Node, Spelling, Value};
use super::{Finder, Shared, rules};
use crate::board::{Diagonal, Rules};
use crate::notation::read::draft::{Draft, Extras, Queens, Role, Squares};
use crate::notation::read::found::{Alone, Found};
use crate::notation::read::list::not_pairs;
use crate::notation::read::numbers::Numbers;
use crate::notation::read::options::Base;
use crate::notation::read::setting::Label;
use crate::notation::read::text::words::{integer, is_one_of, quoted};
use crate::notation::{Format, ReadError};

impl Finder<'_> {
    pub(super) fn board(&mut self, fields: Fields, line: u64, syntax: Syntax) -> Result<(), ReadError> {
        let mut parts = Parts::default();
        for (name, node) in fields {
            match field(&name) {
                Some(kind) => parts.add(kind, name, node)?,
                None if rules::is_field(&name, &node) => parts.rules.push(rules::of_field(&name, &node)?),
                None if name == "solutions_estimate" => parts.is_report = true,
                None if self.passes_over(&name, &node) => {}
                None => parts.others.push((name, node)),
            }
        }
        let is_essence =
            syntax == Syntax::Statements || parts.seen.iter().any(|kind| matches!(kind, Field::Init | Field::Diags));
        let format = if is_essence { Format::Essence } else { Format::Json };
        parts.rules.retain(|rules| !rules.is_plain());
        parts.size = parts.size.or_else(|| Some(parts.rules.iter().find_map(Rules::regions)?.size()));
        let size = parts.size.or(self.known_size);
        let mut extras = Extras {
            diagonals: std::mem::take(&mut parts.diagonals),
            rules: std::mem::take(&mut parts.rules),
            ..Extras::default()
        };
        extras.diagonals.extend(essence_diagonals(parts.diags.take(), parts.diag_count, size)?);
        if let Some((name, node)) = parts.blocked.take() {
            let base = (syntax == Syntax::Json || name == "blocks").then_some(Base::One);
            extras.blocked.extend(Some(self.squares_in(&name, node, base)?).filter(|squares| squares.count() > 0));
        }
        if let Some((count, line)) =
            parts.queen_count.filter(|&(count, _)| Some(count) != size && self.options.is_puzzle() && !parts.is_report)
        {
            return Err(ReadError::at(
                line,
                format!("this asks for {count} queens, which a file can't; --queens {count} does"),
            ));
        }
        let has_squares = !extras.blocked.is_empty() || !extras.diagonals.is_empty();
        let has_extras = has_squares || !extras.rules.is_empty();
        let shared = Shared { size: parts.size, extras: has_extras.then(|| Box::new(extras)) };

        let (start, outer_size) = (self.found.len(), std::mem::replace(&mut self.known_size, size));
        let has_queens = parts.queens.is_some();
        if let Some((name, node)) = parts.queens {
            self.queens(&name, node, Draft::empty(format, line), syntax)?;
        }
        for (name, node) in parts.others {
            self.other(&name, node, has_queens, syntax)?;
        }
        self.known_size = outer_size;
        let has_board = self.found[start..].iter_mut().any(|found| found.draft().is_some());
        if !has_queens && !has_board && (!parts.is_report || has_squares) {
            let is_bare_size = parts.size.is_some() && !has_extras && syntax == Syntax::Statements;
            let role = if is_bare_size {
                Role::Size
            } else if parts.size.is_none() {
                Role::Part
            } else {
                Role::Board
            };
            self.found.push(Found::Board(Draft { role, is_literal: true, ..Draft::empty(format, line) }));
        }
        shared.give_to(&mut self.found[start..]);
        if self.found.len() - start >= BATCH {
            self.shared = Some(shared);
        }
        Ok(())
    }

    /// `empty` is the record's board, with no queen yet.
    fn queens(&mut self, name: &str, node: Node, empty: Draft, syntax: Syntax) -> Result<(), ReadError> {
        let is_init = field(name) == Some(Field::Init);
        let is_squares =
            matches!(&node.value, Value::Pairs { .. }) || matches!(&node.value, Value::List(items) if items.is_empty());
        if is_init || is_squares && is_one_of(name, &["queens", "fixed"]) {
            let base = if is_init { Some(Base::Zero) } else { (syntax == Syntax::Json).then_some(Base::One) };
            let queens = Queens::Squares(self.squares_in(name, node, base)?);
            self.found.push(Found::Board(Draft { queens, is_literal: true, ..empty }));
            return Ok(());
        }
        let (line, start) = (node.line, self.found.len());
        if !matches!(&node.value, Value::List(items) if items.is_empty()) {
            self.boards_in(node, Label::QUEENS)?;
            if self.found.len() == start {
                return Err(ReadError::at(
                    line,
                    format!("{} is not a list of squares, a list of columns or a grid", quoted(name)),
                ));
            }
        }
        // Under its own name, even a very short board is sure.
        for found in &mut self.found[start..] {
            if let Found::Doubt(doubt) = found
                && let Alone::Board(draft) = std::mem::replace(&mut doubt.alone, Alone::Suspect)
            {
                *found = Found::Board(draft);
            }
        }
        Ok(())
    }

    /// A misspelt "blocked" would change the answer unseen. Whole boards are answers under any name.
    fn other(&mut self, name: &str, node: Node, has_queens: bool, syntax: Syntax) -> Result<(), ReadError> {
        let (line, start) = (node.line, self.found.len());
        self.boards_in(node, Label::of(name))?;
        let is_answer = |found: &Found| match found {
            Found::Board(draft) => {
                (draft.is_full() || draft.width().is_some() || draft.size.is_some())
                    && !(has_queens && self.options.is_puzzle())
            }
            Found::Doubt(doubt) => !doubt.is_certain && !self.options.is_puzzle(),
            Found::Fault(_) => true,
        };
        if self.found[start..].iter().all(is_answer)
            || self.found[start..].iter().any(|found| matches!(found, Found::Fault(_)))
        {
            return Ok(());
        }
        let known = if syntax == Syntax::Json {
            "n, queens, blocked, diagonals, torus, superqueens and regions"
        } else {
            "n, init, blocks, diags and q"
        };
        Err(ReadError::at(
            line,
            format!("unknown field {}, which may be part of the board; a board has {known}", quoted(name)),
        ))
    }

    /// Pairs of numbers, or names as in chess.
    fn squares_in(&mut self, name: &str, node: Node, base: Option<Base>) -> Result<Squares, ReadError> {
        let (line, start) = (node.line, self.found.len());
        let is_named = |node: &Node| matches!(&node.value, Value::Word(word) if word.starts_with(char::is_alphabetic));
        match node.value {
            Value::Pairs { pairs, spelling: Spelling::Axes } if self.options.by.is_none() => {
                let swapped = Numbers::of(pairs.pairs().flat_map(|[x, y]| [y, x]), line)?;
                return Ok(Squares { pairs: swapped, base, ..Squares::default() });
            }
            Value::Pairs { pairs, spelling } => {
                let Queens::Squares(squares) = self.squares(*pairs, spelling, line).queens else {
                    unreachable!("they are squares")
                };
                return Ok(Squares { base, ..squares });
            }
            Value::Pair { entries, spelling: Spelling::List | Spelling::Tuple } if !name.ends_with('s') => {
                return Ok(Squares { pairs: Numbers::of(*entries, line)?, base, ..Squares::default() });
            }
            Value::List(ref items) if items.is_empty() => return Ok(Squares::default()),
            Value::Word(_) if is_named(&node) => self.words(&[node], line, Label::QUEENS),
            Value::List(items) if items.iter().all(is_named) => self.words(&items, line, Label::QUEENS),
            _ => {}
        }
        match &mut self.found.split_off(start)[..] {
            [only] => only.draft().and_then(|draft| {
                if let Queens::Squares(squares) = &mut draft.queens { Some(std::mem::take(squares)) } else { None }
            }),
            _ => None,
        }
        .ok_or_else(|| not_pairs(name, line))
    }
}

/// A board's fields, sorted by what they are.
#[derive(Default)]
struct Parts {
    size: Option<u64>,
    queens: Option<(String, Node)>,
    /// A number in place of the queens, with its line.
    queen_count: Option<(u64, u64)>,
    blocked: Option<(String, Node)>,
    diagonals: Vec<(Diagonal, u64)>,
    rules: Vec<Rules>,
    diags: Option<Node>,
    diag_count: Option<(u64, u64)>,
    others: Fields,
    seen: Vec<Field>,
    /// Whether it tells of a search, and so is no board unless it has one in it.
    is_report: bool,
}

impl Parts {
    fn add(&mut self, kind: Field, name: String, node: Node) -> Result<(), ReadError> {
        let line = node.line;
        match kind {
            Field::Queens if is_one_of(&name, &["queens", "fixed", "queen", "q"]) && node.number().is_some() => {
                self.queen_count = Some((whole_number(&name, &node)?, line))
            }
            Field::Queens if is_report_field(&name, &node) => self.is_report |= !is_one_of(&name, &["queens", "fixed"]),
            _ if self.seen.contains(&kind) => {
                return Err(ReadError::at(line, format!("{} is given twice, or beside its like", quoted(&name))));
            }
            Field::Size => self.size = Some(whole_number(&name, &node)?),
            _ if matches!(node.value, Value::Entry(None)) => {}
            Field::Queens | Field::Init if self.queens.is_some() => self.others.push((name, node)),
            Field::Queens | Field::Init => self.queens = Some((name, node)),
            Field::Blocked => self.blocked = Some((name, node)),
            Field::Diagonals => self.diagonals = diagonals(node)?,
            Field::Diags => self.diags = Some(node),
            Field::DiagCount => self.diag_count = Some((whole_number(&name, &node)?, line)),
        }
        self.seen.extend(Some(kind).filter(|&kind| kind != Field::Queens));
        Ok(())
    }
}

fn whole_number(name: &str, node: &Node) -> Result<u64, ReadError> {
    let reason = || format!("{} is not a size: expected a whole number, up to the limit of {}", quoted(name), u64::MAX);
    let number = match &node.value {
        Value::Entry(entry) => *entry,
        Value::Word(word) => integer(word.trim()),
        _ => None,
    };
    number.and_then(|number| u64::try_from(number).ok()).ok_or_else(|| ReadError::at(node.line, reason()))
}
