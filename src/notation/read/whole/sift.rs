//! Decides each doubt, by the sure boards before and after it.

use std::collections::HashSet;

use super::{MAX_WAITING, Out};
use crate::notation::read::draft::{Draft, Role};
use crate::notation::read::found::{Alone, Doubt, Found, IF_PROSE, Like, Look};
use crate::notation::read::options::ReadOptions;
use crate::notation::{Format, ReadError};

#[derive(Default)]
pub struct Sieve {
    held: Vec<Doubt>,
    last_board: Option<Look>,
    /// Of a size that no board has followed, and that may so be the board.
    last_size: Option<Look>,
    boards: u64,
    has_had_fault: bool,
    /// The first board that `--from` ruled out, with its line.
    pub passed_over: Option<(Format, u64)>,
    /// A rule that the input states and its boards lack. No board can be judged then.
    pub contradiction: Option<ReadError>,
}

impl Sieve {
    #[inline]
    pub fn take(&mut self, found: Found, options: &ReadOptions, out: &mut Out<'_, Draft>) {
        match found {
            Found::Board(draft) if draft.role == Role::Size => {
                self.last_size = Some(Look::of(&draft, options));
                if options.is_puzzle() {
                    self.meet(&draft, options, out);
                }
                out(Ok(draft));
            }
            Found::Board(draft) if !is_wanted(&draft, options) => {
                self.passed_over.get_or_insert((draft.format, draft.line));
            }
            Found::Board(draft) => {
                self.meet(&draft, options, out);
                self.boards += 1;
                out(Ok(draft));
            }
            Found::Fault(error) => {
                self.has_had_fault = true;
                out(Err(match error {
                    ReadError::Invalid { line, reason } if may_be_prose(&reason) => {
                        ReadError::at(line, format!("{reason}; {IF_PROSE}"))
                    }
                    other => other,
                }));
            }
            Found::Doubt(doubt) => self.hold(*doubt, options, out),
        }
    }

    #[inline]
    fn meet(&mut self, draft: &Draft, options: &ReadOptions, out: &mut Out<'_, Draft>) {
        let look = Look::of(draft, options);
        self.last_board = Some(look);
        if !self.held.is_empty() {
            self.contradiction = self.contradiction.take().or_else(|| contradiction(&self.held, Some(look)));
        }
        for doubt in self.held.drain(..).filter(|doubt| doubt.like.resembles(look, options.is_puzzle())) {
            out(beside(doubt, Some(look)));
        }
    }

    fn hold(&mut self, doubt: Doubt, options: &ReadOptions, out: &mut Out<'_, Draft>) {
        let is_total = matches!(doubt.like, Like::Digits { value, .. } if value == self.boards);
        if is_total && self.boards > 0 || is_ruled_out(&doubt, options) {
            return;
        }
        let like = self.last_board.filter(|&look| doubt.like.resembles(look, options.is_puzzle()));
        self.contradiction = self.contradiction.take().or_else(|| contradiction([&doubt], like));
        if doubt.is_certain || like.is_some() {
            self.has_had_fault = true;
            return out(beside(doubt, like));
        }
        self.held.push(doubt);
        if self.held.len() >= MAX_WAITING {
            self.make_room(options, out);
        }
    }

    /// So many boards in doubt, and no other, are the input's boards. Of other doubts, one of each sort stands for the rest.
    fn make_room(&mut self, options: &ReadOptions, out: &mut Out<'_, Draft>) {
        let boards = self.held.iter().filter(|doubt| matches!(doubt.alone, Alone::Board(_))).count();
        if self.last_board.is_none() && 2 * boards > self.held.len() {
            return self.finish(options, out);
        }
        let mut seen = HashSet::new();
        self.held.retain(|doubt| seen.insert(doubt.like));
        // Steps and totals count up, so those with the least numbers, which are the most like boards, come first.
        self.held.truncate(MAX_WAITING / 2);
    }

    /// With no sure board, the boards in doubt are taken, and the other doubts are judged beside them.
    pub fn finish(&mut self, options: &ReadOptions, out: &mut Out<'_, Draft>) {
        let held = std::mem::take(&mut self.held);
        // A rule with no board after it is of the one before.
        self.contradiction = self.contradiction.take().or_else(|| contradiction(&held, self.last_board));
        if self.boards > 0 && self.last_board.is_some() {
            return;
        }
        let takes_boards = !self.has_had_fault && self.last_board.is_none();
        let look_of = |doubt: &Doubt| match &doubt.alone {
            Alone::Board(draft) if takes_boards => Some(Look::of(draft, options)),
            _ => None,
        };
        let largest = held.iter().filter_map(look_of).max_by_key(|look| look.size);
        self.contradiction = self.contradiction.take().or_else(|| contradiction(&held, largest));
        let look = largest.or(self.last_size);
        for doubt in held {
            let is_alike = |look: &Look| {
                doubt.like.resembles(*look, options.is_puzzle()) && (largest.is_some() || doubt.like != Like::Stub)
            };
            let like = look.filter(is_alike);
            match doubt.alone {
                // A lone digit beside other boards is their total.
                Alone::Board(_)
                    if matches!(doubt.like, Like::Digits { .. } | Like::Nothing)
                        && largest.is_some_and(|look| look.size > 1 && like.is_none()) => {}
                Alone::Board(draft) if takes_boards => out(Ok(draft)),
                Alone::Suspect if look.is_none() => out(beside(doubt, None)),
                _ if like.is_some() => out(beside(doubt, like)),
                _ => {}
            }
        }
    }
}

fn contradiction<'a>(doubts: impl IntoIterator<Item = &'a Doubt>, look: Option<Look>) -> Option<ReadError> {
    let look = look?;
    let doubt = doubts.into_iter().find(|doubt| doubt.like.contradicts(look))?;
    Some(ReadError::at(doubt.line, format!("{}; {IF_PROSE}", doubt.complaint)))
}

/// A fault that names a flag has its advice, and one that speaks of regions is in a grid that was recognised.
fn may_be_prose(reason: &str) -> bool {
    !reason.contains("--") && !reason.contains(" region")
}

fn is_wanted(draft: &Draft, options: &ReadOptions) -> bool {
    draft.role == Role::Part || options.format.is_none_or(|wanted| draft.is_in(wanted))
}

/// Whether `--from` names a notation that this could not be a damaged board of. A puzzle is still read whole.
fn is_ruled_out(doubt: &Doubt, options: &ReadOptions) -> bool {
    let Some(wanted) = options.format else { return false };
    match (&doubt.alone, doubt.like) {
        (Alone::Board(draft), _) => !is_wanted(draft, options),
        _ if options.is_puzzle() => false,
        (_, Like::List { .. } | Like::Digits { .. } | Like::Squares { .. }) => {
            wanted.is_grid() && wanted != Format::Csv && wanted != Format::Matrix
        }
        (_, Like::Row { .. }) => matches!(wanted, Format::Columns | Format::Pairs | Format::Algebraic | Format::Fen),
        _ => false,
    }
}

/// A doubt that is suspect: a board after all if it is the size of its neighbour, and else an error.
fn beside(doubt: Doubt, neighbour: Option<Look>) -> Result<Draft, ReadError> {
    let Doubt { line, complaint, like, alone, .. } = doubt;
    match (alone, neighbour) {
        (Alone::Board(draft), Some(look)) if draft.width().is_none_or(|width| width == look.size) => Ok(draft),
        (_, Some(Look { line: other, size, .. }))
            if matches!(like, Like::List { .. } | Like::Bracketed | Like::Stub) && complaint.starts_with("this") =>
        {
            Err(ReadError::at(line, format!("{complaint}, and the board on line {other} has {size} rows; {IF_PROSE}")))
        }
        _ => Err(ReadError::at(line, format!("{complaint}; {IF_PROSE}"))),
    }
}
