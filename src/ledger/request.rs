//! From a count to a ledger, and back.

use super::LedgerError;
use crate::board::Board;
use crate::engine::{Count, CountReport, Method, SearchError};

/// Whether a ledger of `board` can serve this count.
pub(super) fn check_request(count: &Count<'_>, board: &Board) -> Result<(), LedgerError> {
    SearchError::unless_plain(count.board.rules(), "a ledger")?;
    count.backend_and_threads()?;
    let reason = if count.board != board {
        "the count is of another board than the ledger's".to_owned()
    } else if let Some(queens) = count.queens.filter(|&queens| queens != board.size()) {
        format!("a ledger counts boards with a queen in every row: {} queens, and not {queens}", board.size())
    } else if let Some(method) = count.method.filter(|&method| method != Method::ColourSplit) {
        format!("a ledger records the work of the {} method, and not of {method}", Method::ColourSplit)
    } else {
        return Ok(());
    };
    Err(SearchError::Unsupported { reason }.into())
}

pub(super) fn report(count: &Count<'_>, total: u128) -> Result<CountReport, LedgerError> {
    let (choice, threads) = count.backend_and_threads()?;
    let solutions = count.answer_from(total)?.ok_or_else(|| LedgerError::Disagreement {
        reason: format!("the recorded total of {total} is wrong: it does not fit the numbers of symmetric solutions"),
    })?;
    Ok(CountReport { solutions, method: Some(Method::ColourSplit), kernel: choice.kernel, threads: threads.allowed })
}
