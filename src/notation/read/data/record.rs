//! Named values, from JSON or from statements. A record with a size or a constraint is a board, and any
//! other is searched for boards.

use super::field::{Field, Fields, Syntax, field, is_report_field};
use super::value::{Node, Value};
use super::{Finder, rules, variables};
use crate::notation::ReadError;
use crate::notation::read::found::{Alone, Found, Like};
use crate::notation::read::games::Games;
use crate::notation::read::label::{self, Axis, Meaning};
use crate::notation::read::setting::Label;
use crate::notation::read::text::words::{integer, is_one_of, quoted};

/// The keys of our own reports that say nothing of a board.
const OF_REPORTS: &[&str] =
    &["status", "stats", "algorithm", "seconds", "listed", "error", "kernel", "threads", "method", "unique"];

impl Finder<'_> {
    pub fn record(&mut self, fields: Fields, line: u64, syntax: Syntax, label: Label<'_>) -> Result<(), ReadError> {
        let numbers = fields.iter().map_while(|(name, node)| Some((name.as_str(), node.number()?)));
        let as_variables =
            (numbers.clone().count() == fields.len()).then(|| variables::squares(numbers, line)).flatten();
        if let Some((draft, stem)) =
            as_variables.or_else(|| Some((variables::lists_in_record(&fields)?, String::new())))
        {
            let label = if label::meaning(&stem) == Meaning::Unknown || label.meaning == Meaning::Silent {
                Label::of(&stem)
            } else {
                label
            };
            self.add_or_refuse(draft, label);
            return Ok(());
        }
        let has_axis =
            |axis| fields.iter().any(|(name, node)| label::axis(name) == Some(axis) && node.number().is_some());
        if fields.len() > 2 && (has_axis(Axis::Row) && has_axis(Axis::Column) || has_axis(Axis::X) && has_axis(Axis::Y))
        {
            let reason = "this square has other fields, which may say what is on it; list it under queens or blocked";
            self.found.push(Found::fault(line, reason));
            return Ok(());
        }
        let describes_board = |(name, node): &(String, Node)| match field(name) {
            None if rules::is_field(name, node) => node.number() != Some(0),
            Some(Field::Size) => node.is_scalar(),
            Some(Field::Queens) | None => false,
            Some(_) => self.options.is_puzzle() || node.number().is_none() && !matches!(node.value, Value::Entry(None)),
        };
        if !fields.iter().any(describes_board) {
            return self.search(fields, label);
        }
        let start = self.found.len();
        match self.board(fields, line, syntax) {
            Err(error @ ReadError::Invalid { .. }) => {
                self.found.truncate(start);
                self.found.push(Found::Fault(error));
                Ok(())
            }
            other => other,
        }
    }

    fn search(&mut self, fields: Fields, outer: Label<'_>) -> Result<(), ReadError> {
        // MiniZinc gives its output under several names at once.
        let mut has_output = false;
        for (name, node) in fields {
            let is_again = is_one_of(&name, &["dzn", "default", "raw"]) && std::mem::replace(&mut has_output, true);
            if self.options.is_puzzle() && is_one_of(&name, &["queens", "fixed"]) && node.number().is_some() {
                self.found.push(Found::doubt(
                    node.line,
                    "a file can't ask for a number of queens; --queens does",
                    Like::Key,
                    Alone::Prose,
                ));
            }
            if !is_again && !is_report_field(&name, &node) && !self.passes_over(&name, &node) {
                let is_inherited = name.is_empty() || matches!(outer.meaning, Meaning::Blocked | Meaning::Barred);
                let own = if field(&name) == Some(Field::Queens) { Label::QUEENS } else { Label::of(&name) };
                self.boards_in(node, if is_inherited { outer } else { own })?;
            }
        }
        Ok(())
    }

    /// Whether a field can hold no board. If it may still constrain one, that becomes a doubt.
    pub(super) fn passes_over(&mut self, name: &str, node: &Node) -> bool {
        let is_puzzle = self.options.is_puzzle();
        if label::is_descriptive(name) && (is_puzzle || node.is_scalar())
            || is_one_of(name, OF_REPORTS) && (node.is_scalar() || name == "stats")
        {
            return true;
        }
        let is_text = matches!(&node.value, Value::Word(text) if text.contains([' ', '\n', '/', ',']) || text.len() > 3 && integer(text).is_some());
        let is_off = matches!(&*node.text(), "false" | "False" | ".");
        let said = format!("{name}: {}", words_in(node));
        let stated = Games::stated_in(&said).filter(|_| !is_off);
        let like = match (Games::named_in(&format!("{name} {}", node.text())).or(stated), node.is_scalar()) {
            (Some(named), _) if !is_off => Like::Rule { named, stated },
            _ if is_puzzle
                && field(name).is_none()
                && (node.is_scalar() || !holds_squares(node))
                && !matches!(node.value, Value::Record(_)) =>
            {
                Like::Key
            }
            (_, is_scalar) => return is_scalar && !is_text && field(name).is_none(),
        };
        let complaint = match stated.map(Games::advice) {
            Some(advice) => format!("unknown field {}, which asks for other rules{advice}", quoted(name)),
            None => format!("unknown field {}, which may constrain the board", quoted(name)),
        };
        self.found.push(Found::doubt(node.line, complaint, like, Alone::Prose));
        // Answers may be listed under such a name as "toroidal_solutions".
        !is_text && (node.is_scalar() || is_puzzle || !name.contains("solution"))
    }
}

/// Those of a value that may name rules: `"torus"`, or `["torus", "superqueens"]`.
fn words_in(node: &Node) -> String {
    match &node.value {
        Value::List(items) if items.len() <= 3 => items.iter().map(Node::text).collect::<Vec<_>>().join(" "),
        // A grid of regions may be run together.
        Value::Word(word) if word.len() >= 16 && word.bytes().all(|byte| byte.is_ascii_alphanumeric()) => String::new(),
        _ if node.is_scalar() => node.text().to_string(),
        _ => String::new(),
    }
}

fn holds_squares(node: &Node) -> bool {
    match &node.value {
        Value::Entry(_) => false,
        Value::Word(word) => word.contains(char::is_numeric) || word.contains("Q.") || word.contains(".Q"),
        Value::Record(fields) => fields.iter().any(|(_, node)| holds_squares(node)),
        Value::List(items) => items.iter().any(holds_squares),
        Value::Pair { .. } | Value::Numbers(_) | Value::Pairs { .. } | Value::Solution(_) => true,
    }
}
