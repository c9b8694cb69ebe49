//! How a search for one solution ended, as a status and in words.

use queens::{Board, Outcome, SolveReport};

use super::input::GoalOptions;
use super::options::OutputOptions;
use super::{Status, say, stop};

pub fn status_of(outcome: &Outcome) -> Status {
    match outcome {
        Outcome::Solved(_) => Status::Answer,
        Outcome::NoSolution => Status::NoSolution,
        Outcome::Stopped => stop::requested().map_or(Status::GaveUp, stop::Stop::status),
        _ => Status::GaveUp,
    }
}

/// Says why a search gave no solution.
pub fn explain(report: &SolveReport, board: &Board, goal: &GoalOptions, options: &OutputOptions) {
    match (&report.outcome, stop::requested()) {
        (Outcome::Solved(_), _) => {}
        (Outcome::NoSolution, _) => options.no_solution(goal.plain_obstacle(board)),
        (Outcome::Stopped, Some(stop)) => drop(stop.report("")),
        _ => {
            let caveat = stop::output_file().caveat();
            say(format_args!("{} gave up, which does not prove that there is no solution{caveat}", report.algorithm));
        }
    }
}
