//! Data as programming languages print it: numbers, words, lists and records.

use super::numbers::{Entry, Numbers};
use crate::notation::ReadError;

pub(in crate::notation) struct Node {
    pub line: u64,
    pub value: Value,
}

/// Lists of numbers and of pairs have forms of their own, to keep huge boards small.
pub(in crate::notation) enum Value {
    Entry(Entry),
    /// A string, or a bare word that is no number.
    Word(String),
    /// A list of two numbers; a tuple if it was not in square brackets.
    Pair {
        entries: Box<[Entry; 2]>,
        is_tuple: bool,
    },
    Numbers(Box<Numbers>),
    Pairs {
        pairs: Box<Numbers>,
        are_tuples: bool,
    },
    List(Vec<Node>),
    Record(Vec<(String, Node)>),
}

impl Node {
    pub fn is_scalar(&self) -> bool {
        matches!(self.value, Value::Entry(_) | Value::Word(_))
    }

    /// The items of any kind of list; anything else is its own one item.
    pub fn into_items(self) -> Vec<Node> {
        let (line, entry) = (self.line, |line, entry| Node { line, value: Value::Entry(entry) });
        match self.value {
            Value::List(items) => items,
            Value::Pair { entries, .. } => entries.map(|each| entry(line, each)).into(),
            Value::Numbers(numbers) => {
                numbers.iter().enumerate().map(|(at, each)| entry(numbers.line_of(at), each)).collect()
            }
            Value::Pairs { pairs, are_tuples } => {
                let pair = |(at, entries): (usize, [Entry; 2])| Node {
                    line: pairs.line_of(2 * at),
                    value: Value::Pair { entries: Box::new(entries), is_tuple: are_tuples },
                };
                pairs.pairs().enumerate().map(pair).collect()
            }
            value => vec![Node { line, value }],
        }
    }
}

/// Gathers a list, in the smallest form that its items allow.
#[derive(Default)]
pub(in crate::notation) struct ListBuilder {
    numbers: Numbers,
    /// Whether `numbers` holds pairs, and if so whether they are tuples.
    pairs: Option<bool>,
    items: Vec<Node>,
}

impl ListBuilder {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.items.is_empty()
    }

    /// How many nodes this would become, if an item of another kind came.
    pub fn packed_len(&self) -> usize {
        self.numbers.len()
    }

    pub fn takes_packed(&self, node: &Node) -> bool {
        self.items.is_empty()
            && match node.value {
                Value::Entry(_) => self.pairs.is_none(),
                Value::Pair { .. } => self.pairs.is_some() || self.numbers.is_empty(),
                _ => false,
            }
    }

    #[inline]
    pub fn push_pair(&mut self, entries: [Entry; 2], is_tuple: bool, line: u64) -> Result<(), ReadError> {
        if self.items.is_empty() && (self.pairs.is_some() || self.numbers.is_empty()) {
            self.pairs = Some(is_tuple);
            return self.numbers.push_pair(entries, line);
        }
        self.push(Node { line, value: Value::Pair { entries: Box::new(entries), is_tuple } })
    }

    #[inline]
    pub fn push(&mut self, node: Node) -> Result<(), ReadError> {
        match (self.takes_packed(&node), node.value) {
            (true, Value::Entry(entry)) => self.numbers.push(entry, node.line),
            (true, Value::Pair { entries, is_tuple }) => self.push_pair(*entries, is_tuple, node.line),
            (_, value) => {
                if !self.numbers.is_empty() {
                    self.items = std::mem::take(self).finish(node.line, false).into_items();
                }
                self.items.push(Node { line: node.line, value });
                Ok(())
            }
        }
    }

    pub fn finish(self, line: u64, is_tuple: bool) -> Node {
        let value = match (self.pairs, self.numbers.len()) {
            (_, 0) => Value::List(self.items),
            (Some(are_tuples), _) => Value::Pairs { pairs: Box::new(self.numbers), are_tuples },
            (None, 2) => Value::Pair { entries: Box::new(self.numbers.pairs().next().unwrap_or_default()), is_tuple },
            (None, _) => Value::Numbers(Box::new(self.numbers)),
        };
        Node { line, value }
    }
}
