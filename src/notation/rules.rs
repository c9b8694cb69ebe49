//! Rules as they come from several places at once: a file's fields, a flag, and a puzzle.

use crate::board::{Board, Rules};

/// Both together. The error says why they don't combine.
pub(crate) fn joined(one: &Rules, other: &Rules) -> Result<Rules, String> {
    match (one, other) {
        (Rules::Plain, only) | (only, Rules::Plain) => Ok(only.clone()),
        (Rules::Regions(_), Rules::Regions(_)) if one == other => Ok(one.clone()),
        (Rules::Regions(_), Rules::Regions(_)) => Err("this board is given two different grids of regions".to_owned()),
        (Rules::Regions(_), third) | (third, Rules::Regions(_)) => Err(format!("regions don't combine with {third}")),
        _ => Ok(Rules::new(one.is_torus() || other.is_torus(), one.is_superqueens() || other.is_superqueens())),
    }
}

/// The board under these rules as well as its own.
#[inline]
pub(crate) fn added(board: Board, rules: &Rules) -> Result<Board, String> {
    if rules.is_plain() {
        return Ok(board);
    }
    let both = joined(rules, board.rules())?;
    board.with_rules(both).map_err(|error| error.to_string())
}
