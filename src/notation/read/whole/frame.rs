//! Settles where numbers start, and the size of boards that show none, once for the whole input.

use super::{MAX_WAITING, Out};
use crate::notation::ReadError;
use crate::notation::read::draft::{Draft, Order, Queens};
use crate::notation::read::options::{By, ReadOptions};
use crate::notation::read::settle::{Reading, Witness};

const MAX_WAITING_ENTRIES: u64 = 2_000_000;

#[derive(Default)]
pub struct Framing {
    waiting: Vec<Result<Draft, ReadError>>,
    waiting_entries: u64,
    /// For lists, and for pairs.
    witnesses: [Option<Witness>; 2],
    lacks_witness: [bool; 2],
    /// Once a board with empty rows has shown no size: the least that holds every such board so far.
    shared_size: Option<u64>,
}

fn kind(draft: &Draft) -> usize {
    usize::from(!matches!(draft.queens, Queens::List(_)))
}

fn lacks_size(draft: &Draft, options: &ReadOptions) -> bool {
    draft.width().or(draft.size).or(options.size).is_none()
}

impl Framing {
    #[inline]
    pub fn take(&mut self, found: Result<Draft, ReadError>, options: &ReadOptions, out: &mut Out<'_, Reading>) {
        if let Ok(draft) = &found {
            let kind = kind(draft);
            if self.witnesses[kind].is_none() && options.base.is_none() && draft.needs_base() {
                self.witnesses[kind] = draft.witness(options);
                self.lacks_witness[kind] = self.witnesses[kind].is_none();
            }
            if lacks_size(draft, options) && !draft.is_full() {
                self.shared_size.get_or_insert(0);
            }
        }
        let is_open = self.lacks_witness.contains(&true) || self.shared_size.is_some();
        if !is_open && self.waiting.is_empty() {
            return out(self.settle(found, options));
        }
        self.waiting_entries += found.as_ref().map_or(0, |draft| match &draft.queens {
            Queens::Drawn(board) => board.size().saturating_pow(2),
            Queens::List(list) => list.len() as u64,
            Queens::Squares(squares) => squares.pairs.len() as u64,
        });
        self.waiting.push(found);
        if !is_open || self.waiting.len() >= MAX_WAITING || self.waiting_entries >= MAX_WAITING_ENTRIES {
            self.finish(options, out);
        }
    }

    pub fn finish(&mut self, options: &ReadOptions, out: &mut Out<'_, Reading>) {
        let bases = Draft::bases(options, self.witnesses[1]);
        let sizes = self
            .waiting
            .iter()
            .flatten()
            .filter(|draft| lacks_size(draft, options))
            .map(|draft| draft.least_size(bases));
        self.shared_size = self.shared_size.map(|shared| sizes.fold(shared, u64::max));
        (self.waiting_entries, self.lacks_witness) = (0, [false; 2]);
        for found in std::mem::take(&mut self.waiting) {
            out(self.settle(found, options));
        }
    }

    #[inline]
    fn settle(&self, found: Result<Draft, ReadError>, options: &ReadOptions) -> Result<Reading, ReadError> {
        let mut draft = found?;
        let is_fixed = || match &draft.queens {
            Queens::Drawn(_) => true,
            Queens::List(_) => false,
            Queens::Squares(squares) => squares.order == Order::Chess,
        };
        if options.by == Some(By::Column) && is_fixed() {
            draft
                .notes
                .push(format!("--by is for lists and pairs of numbers, so it leaves the {} as it is", draft.format));
        }
        let witness = self.witnesses[kind(&draft)];
        draft.settle(options, witness, self.shared_size.unwrap_or(0))
    }
}
