//! Rules that are given once, above the boards that they are for: a grid of regions with its answers underneath,
//! or `torus = true` over a list.

use super::draft::{Draft, Form, Role};
use super::options::ReadOptions;
use crate::board::Rules;
use crate::notation::Format;

pub struct RulesAbove {
    rules: Vec<Rules>,
    line: u64,
    /// Whether they are one JSON record's, and so say nothing of the next record.
    are_of_record: bool,
}

impl RulesAbove {
    /// Of a board whose rules go on to those below it.
    pub fn of(draft: &Draft) -> Option<Self> {
        let is_puzzle = matches!(draft.format, Format::Essence | Format::Json) && !draft.has_queens();
        (is_puzzle || draft.form == Form::Regions).then(|| Self {
            rules: draft.all_rules().filter(|rules| !rules.is_plain()).cloned().collect(),
            line: draft.line,
            are_of_record: draft.format == Format::Json,
        })
    }

    /// To a board that has no rules of its own. Regions go only to one that may be of their size.
    pub fn give_to(&self, draft: &mut Draft, options: &ReadOptions) {
        let is_record = draft.is_literal && draft.size.is_some();
        if draft.role != Role::Board && !draft.has_queens() || self.are_of_record && is_record {
            return;
        }
        if let Some(regions) = self.rules.iter().find_map(Rules::regions) {
            match options.size.or(draft.width()).or(draft.size) {
                Some(size) if size != regions.size() => return,
                Some(_) => {}
                None => draft.size = Some(regions.size()),
            }
        }
        let extras = draft.extras.get_or_insert_default();
        extras.rules.extend(self.rules.iter().cloned());
        extras.are_rules_from_above = true;
        if draft.role == Role::Board {
            draft.notes.push(format!("the rules given on line {} hold for the boards below it", self.line));
        }
    }
}
