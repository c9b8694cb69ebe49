//! Knuth's Algorithm X, with dancing links.
//!
//! The puzzle is an exact cover. Each row and column is a primary item, to be covered exactly once;
//! each diagonal is a secondary item, to be covered at most once; and each square is an option that
//! covers its four lines. An item's options hang in a doubly linked list. A node that is unlinked
//! keeps its own links, so undoing the steps in reverse puts everything back.

use std::collections::BTreeMap;

use super::event::{Along, Index};
use super::prelude::*;

pseudocode! {
    ENTER: "search():",
    REPORT: "  if every row and column is covered: report a solution, and return",
    CHOOSE: "  item = the row or column with the fewest squares" => "no row or column has fewer",
    COVER: "  cover it: unlink its squares from their other lines" => "each is on the line that was chosen",
    PLACE: "  for each of its squares: place a queen" => "it is the next square in the chosen line's list",
    COVER_OTHERS: "    cover the square's other three lines" => "the new queen attacks each",
    RECURSE: "    search()",
    REMOVE: "    uncover those lines, and remove the queen",
    UNCOVER: "  uncover the item",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Knuth's Algorithm X: covers each row and column exactly once, the one with the fewest squares first",
    pseudocode: PSEUDOCODE,
    counters: &[Counter::Placements, Counter::Backtracks],
    bytes: |problem| problem.bytes_per_square(400.0),
    panels: &[Panel::CallStack, Panel::Links, Panel::Tree],
    ..Definition::complete("dancing-links", for_both_observers!(search))
};

/// Each option has a node for each of its lines, side by side in the array.
const LINES: usize = 4;

/// The head of the ring of primary items that are not covered.
const ROOT: usize = 0;

#[derive(Clone, Copy)]
struct Item {
    left: usize,
    right: usize,
    len: usize,
}

#[derive(Clone, Copy)]
struct Node {
    up: usize,
    down: usize,
    item: usize,
}

struct Search<'a, O> {
    problem: &'a Problem<'a>,
    squares: Vec<Cell>,
    /// From item 1 on, what each primary item is.
    primary: Vec<Along>,
    items: Vec<Item>,
    /// The options' nodes, and then a head for each item's list.
    nodes: Vec<Node>,
    queens: Vec<Cell>,
    /// For a trace: the squares that were unlinked or relinked since it last heard.
    changed: Vec<Cell>,
    observer: &'a mut O,
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let squares = problem.open_squares();
    let rows = problem.unfilled_rows().map(|row| Along::Row(Index(row)));
    let primary: Vec<Along> =
        rows.chain(problem.unfilled_columns().map(|column| Along::Column(Index(column)))).collect();
    let ring = primary.len() + 1;
    let items =
        (0..ring).map(|item| Item { left: (item + ring - 1) % ring, right: (item + 1) % ring, len: 0 }).collect();
    let mut search = Search {
        problem,
        squares,
        primary,
        items,
        nodes: Vec::new(),
        queens: Vec::new(),
        changed: Vec::new(),
        observer,
    };
    search.link()?;
    search.observer.call(ENTER, || Call::Plain("search"))?;
    search.search()?;
    search.observer.returned(ENTER)
}

impl<O: Observer> Search<'_, O> {
    fn search(&mut self) -> Flow {
        let uncovered = std::iter::successors(Some(self.items[ROOT].right), |&item| Some(self.items[item].right));
        let Some(item) = uncovered.take_while(|&item| item != ROOT).min_by_key(|&item| self.items[item].len) else {
            return self.observer.solution(REPORT, self.problem.solution(self.queens.iter().copied()));
        };
        self.observer.worked(16 * self.primary.len())?;
        let head = self.head(item);
        let options = std::iter::successors(Some(self.nodes[head].down), |&node| Some(self.nodes[node].down));
        let squares = options.take_while(|&node| node != head).map(|node| self.squares[node / LINES]);
        self.observer.note(CHOOSE, || Event::Choose { along: self.primary[item - 1], squares: squares.collect() })?;

        self.cover(item);
        self.report_changes(COVER, Event::prune)?;
        let mut node = self.nodes[head].down;
        while node != head {
            let square = self.squares[node / LINES];
            self.queens.push(square);
            self.observer.place(PLACE, square)?;
            siblings(node).for_each(|other| self.cover(self.nodes[other].item));
            self.report_changes(COVER_OTHERS, Event::prune)?;

            self.observer.call(RECURSE, || Call::Plain("search"))?;
            self.search()?;
            self.observer.returned(RECURSE)?;

            siblings(node).rev().for_each(|other| self.uncover(self.nodes[other].item));
            self.report_changes(REMOVE, |squares| Event::Restore { squares })?;
            self.queens.pop();
            self.observer.remove(REMOVE, square)?;
            node = self.nodes[node].down;
        }
        self.uncover(item);
        self.report_changes(UNCOVER, |squares| Event::Restore { squares })
    }

    fn cover(&mut self, item: usize) {
        let Item { left, right, .. } = self.items[item];
        (self.items[left].right, self.items[right].left) = (right, left);
        let mut node = self.nodes[self.head(item)].down;
        while node != self.head(item) {
            for other in siblings(node) {
                let Node { up, down, item } = self.nodes[other];
                (self.nodes[up].down, self.nodes[down].up) = (down, up);
                self.items[item].len -= 1;
            }
            self.changed.extend(O::IS_TRACED.then(|| self.squares[node / LINES]));
            node = self.nodes[node].down;
        }
    }

    fn uncover(&mut self, item: usize) {
        let mut node = self.nodes[self.head(item)].up;
        while node != self.head(item) {
            for other in siblings(node).rev() {
                let Node { up, down, item } = self.nodes[other];
                (self.nodes[up].down, self.nodes[down].up) = (other, other);
                self.items[item].len += 1;
            }
            self.changed.extend(O::IS_TRACED.then(|| self.squares[node / LINES]));
            node = self.nodes[node].up;
        }
        let Item { left, right, .. } = self.items[item];
        (self.items[left].right, self.items[right].left) = (item, item);
    }

    fn head(&self, item: usize) -> usize {
        LINES * self.squares.len() + item
    }

    fn report_changes(&mut self, line: CodeLine, event: fn(Vec<Cell>) -> Event) -> Flow {
        if self.changed.is_empty() {
            return Continue(());
        }
        self.changed.sort_unstable();
        self.observer.note(line, || event(std::mem::take(&mut self.changed)))
    }

    /// Hangs each square's four nodes at the foot of their items' lists.
    fn link(&mut self) -> Flow {
        // A line is named by its direction and its number.
        let name = |along: &Along| match along {
            Along::Row(Index(row)) => (0, *row),
            Along::Column(Index(column)) => (1, *column),
        };
        let mut item_of: BTreeMap<(usize, usize), usize> = self.primary.iter().map(name).zip(1..).collect();
        for square in &self.squares {
            self.observer.worked(100)?;
            for line in
                [square.row, square.column, square.rising(), square.falling(self.problem.size)].into_iter().enumerate()
            {
                // A secondary item is linked to itself, so the search never has to cover it.
                let item = *item_of.entry(line).or_insert_with(|| {
                    self.items.push(Item { left: self.items.len(), right: self.items.len(), len: 0 });
                    self.items.len() - 1
                });
                self.nodes.push(Node { up: 0, down: 0, item });
            }
        }
        let heads = self.head(0);
        self.nodes.extend((0..self.items.len()).map(|item| Node { up: heads + item, down: heads + item, item }));
        for node in 0..heads {
            let item = self.nodes[node].item;
            let (head, last) = (heads + item, self.nodes[heads + item].up);
            self.nodes[node] = Node { up: last, down: head, item };
            (self.nodes[last].down, self.nodes[head].up) = (node, node);
            self.items[item].len += 1;
        }
        Continue(())
    }
}

/// The other nodes of the same option.
fn siblings(node: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..LINES).map(move |offset| node - node % LINES + (node + offset) % LINES)
}
