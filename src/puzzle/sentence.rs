//! Deductions in words.

use super::{Deduction, Group};
use crate::board::Square;

impl Deduction {
    /// A sentence that names the squares as they are called on a board of `size` rows, and regions by their marks.
    pub fn describe(&self, size: u64) -> String {
        let barred = format!("No queen can stand on {}", squares(self.ruled_out(), "or", size));
        let own = groups(&self.groups());
        match self {
            Self::OnlySquare { square, .. } | Self::OnlySquareIn { square, .. } => {
                format!("Place a queen on {}: it is the only square left in {own}.", square.describe(size))
            }
            Self::Covers { .. } => format!("{barred}: it would attack every square that is left in {own}."),
            Self::Empties { .. } | Self::Trial { .. } | Self::TrialIn { .. } => {
                format!("{barred}: {}.", dead_end(self.forced(), &own, size))
            }
            Self::Search { .. } => format!("{barred}: a search finds no way to go on from there."),
            Self::DeadEnd { .. } | Self::DeadEndIn { .. } => {
                format!("The board can't be completed: no square is left in {own}.")
            }
            Self::Confined { outer, .. } => {
                let noun = outer.first().map_or("", |group| group.words().0);
                let (have, those) =
                    if outer.len() == 1 { ("has", format!("that {noun}")) } else { ("have", format!("those {noun}s")) };
                let own = own[..1].to_uppercase() + &own[1..];
                format!("{own} {have} squares left only in {}, so the rest of {those} is ruled out.", groups(outer))
            }
            Self::Crowded { outer, .. } => format!(
                "The board can't be completed: {own} need a queen each, and have squares left only in {}.",
                groups(outer)
            ),
            Self::Guess { square, choices, .. } => format!(
                "No deduction applies, so guess: place a queen on {}, one of the {choices} squares left in {own}.",
                square.describe(size)
            ),
        }
    }
}

/// What comes of a queen that is tried.
pub(super) fn dead_end(forced: &[Square], group: &str, size: u64) -> String {
    match forced {
        [] => format!("it would leave no square in {group}"),
        _ => format!("it would force {}, which leaves no square in {group}", squares(forced, "and then", size)),
    }
}

/// They are of one kind: `row 3`, or `regions A, C and D`.
fn groups(groups: &[Group]) -> String {
    let (nouns, names): (Vec<&str>, Vec<String>) = groups.iter().map(Group::words).unzip();
    let plural = if names.len() > 1 { "s" } else { "" };
    format!("{}{plural} {}", nouns.first().unwrap_or(&""), listed(&names, "and"))
}

fn squares(squares: &[Square], last_word: &str, size: u64) -> String {
    listed(&squares.iter().map(|square| square.describe(size)).collect::<Vec<_>>(), last_word)
}

fn listed(names: &[String], last_word: &str) -> String {
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {last_word} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
