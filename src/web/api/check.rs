//! Whether a board can be completed, and in how many ways.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Job, Reply};
use crate::board::{Board, Conflict};
use crate::engine::{Count, List, Outcome, SearchError, Solve};
use crate::web::boards::{GivenBoard, cells};

const MAX_CONFLICTS_LISTED: usize = 20;

const SOLVING_TIME: Duration = Duration::from_secs(10);
const COUNTING_TIME: Duration = Duration::from_secs(2);
const LISTING_TIME: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckRequest {
    board: GivenBoard,
}

pub(super) fn check(CheckRequest { board: GivenBoard(board) }: CheckRequest, job: &Job) -> Answer {
    Ok(Reply::json(&verdict(&board, job)?))
}

fn verdict(board: &Board, job: &Job) -> Result<Value, SearchError> {
    let mut conflicts = board.conflicts();
    let listed: Vec<Value> = (conflicts.by_ref().take(MAX_CONFLICTS_LISTED))
        .map(|conflict| {
            let squares = match conflict {
                Conflict::Attack(first, second, _) => cells([first, second]),
                Conflict::Blocked(queen) | Conflict::Excluded(queen, _) => cells([queen]),
            };
            json!({ "squares": squares, "text": conflict.describe(board.size()) })
        })
        .collect();
    if !listed.is_empty() {
        return Ok(json!({ "verdict": "conflict", "conflicts": listed, "more": conflicts.count() }));
    }
    if board.queen_count() == board.size() {
        return Ok(json!({ "verdict": "solved" }));
    }

    let solved = job.search_for(SOLVING_TIME, |control| Solve::new(board).threads(1).control(control).run())?;
    Ok(match solved.outcome {
        Outcome::NoSolution => {
            json!({ "verdict": "impossible", "line": board.closed_line().map(|line| line.to_string()) })
        }
        Outcome::GaveUp | Outcome::Stopped => json!({ "verdict": "unknown" }),
        Outcome::Solved(_) => {
            let (count, is_exact) = completions(board, job)?;
            json!({ "verdict": "completable", "solutions": count.to_string(), "exact": is_exact })
        }
    })
}

/// For a board that is known to have one. If they can't be counted in time, as many as were seen.
fn completions(board: &Board, job: &Job) -> Result<(u128, bool), SearchError> {
    match job.search_for(COUNTING_TIME, |control| Count::new(board).threads(1).control(control).run()) {
        Ok(report) => Ok((report.solutions, true)),
        Err(SearchError::Stopped | SearchError::TooLarge { .. }) => {
            let listed = job.search_for(LISTING_TIME, |control| {
                List::new(board).control(control).run(|_| ControlFlow::Continue(()))
            })?;
            Ok((listed.visited.max(1), false))
        }
        Err(other) => Err(other),
    }
}
