//! A whole solution, step by step.

use super::hint::{check_size, solution};
use super::pencil::Pencil;
use super::{Deduction, Difficulty};
use crate::board::{Board, Solution, Square, Symmetry};
use crate::control::Control;
use crate::engine::SearchError;

/// How a person could solve a board, from [`explain`].
///
/// ```
/// use queens::{Board, Control};
///
/// let explanation = queens::explain(&Board::new(3), Control::new())?;
/// assert!(explanation.solution.is_none() && explanation.steps[2].is_dead_end());
/// # Ok::<(), queens::SearchError>(())
/// ```
///
/// ```
/// let explanation = queens::explain(&"2 . . .".parse()?, queens::Control::new())?;
/// assert_eq!((explanation.steps.len(), explanation.is_unique), (3, true));
/// assert_eq!(explanation.solution, Some("2 4 1 3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// In order. They fill the board, or else end in a dead end, unless there is an obstacle.
    pub steps: Vec<Deduction>,
    /// Where they lead, if the board has a solution.
    pub solution: Option<Solution>,
    /// Whether the board has that solution and no other.
    pub is_unique: bool,
    /// The hardest step, if they fill the board with no guess.
    pub difficulty: Option<Difficulty>,
    /// Why the board has no solution, if that needs no step: its queens are in conflict, or a theorem says so.
    pub obstacle: Option<String>,
}

/// Solves a board by the easiest deduction each time. Where none applies it makes a [guess](Deduction::Guess),
/// which a search has chosen so that it need not be taken back.
///
/// ```
/// use queens::{Board, Control, Difficulty, Regions, Rules};
///
/// let regions = Regions::new(["BABB", "BBBB", "CCBB", "CDDD"].map(str::chars))?;
/// let explanation = queens::explain(&Board::new(4).with_rules(Rules::Regions(regions))?, Control::new())?;
/// let first = "Place a queen on b4 (row 1, column 2): it is the only square left in region A.";
/// assert_eq!(explanation.steps[0].describe(4), first);
/// assert_eq!((explanation.is_unique, explanation.difficulty), (true, Some(Difficulty::Easy)));
///
/// let explanation = queens::explain(&Board::new(8), Control::new())?;
/// assert_eq!((explanation.steps[0].kind(), explanation.is_unique), ("guess", false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the board's size is over 64, or if `control` stops it.
pub fn explain(board: &Board, control: Control<'_>) -> Result<Explanation, SearchError> {
    let size = check_size(board)?;
    let obstacle = board.conflicts().next().map(|it| it.describe(size)).or_else(|| board.rules().obstacle(size));
    let mut told = Explanation { steps: Vec::new(), solution: None, is_unique: false, difficulty: None, obstacle };
    if told.obstacle.is_some() {
        return Ok(told);
    }
    let (mut pencil, mut position) = (Pencil::of(board), board.clone());
    // One search serves every guess, since no deduction can go against its solution.
    let (mut goal, mut has_others) = (None, false);
    while !pencil.is_full() {
        control.check()?;
        let steps = match pencil.next_step(Difficulty::Hard) {
            Some(step) => vec![step],
            None => {
                if goal.is_none() {
                    goal = solution(board, control)?;
                    has_others = goal.as_ref().is_some_and(|goal| has_an_image(board, goal));
                }
                goal.as_ref().map_or_else(|| giving_up(&pencil), |goal| vec![guess(&pencil, goal)])
            }
        };
        for step in steps {
            if let (Deduction::Guess { square, .. }, false) = (&step, has_others) {
                let mut without = position.clone();
                without.block(*square).expect(ON_BOARD);
                has_others = solution(&without, control)?.is_some();
            }
            pencil.apply(&step);
            step.apply(&mut position).expect(ON_BOARD);
            told.steps.push(step);
        }
        if told.steps.last().is_some_and(Deduction::is_dead_end) {
            return Ok(told);
        }
    }
    let hardest = told.steps.iter().map(Deduction::difficulty).max().unwrap_or(Difficulty::Easy);
    let solution = Some(Solution::listed(size, position.queens().collect()).under(board.rules()));
    Ok(Explanation { solution, is_unique: !has_others, difficulty: goal.is_none().then_some(hardest), ..told })
}

const ON_BOARD: &str = "a step is about its own board";

fn guess(pencil: &Pencil, goal: &Solution) -> Deduction {
    let (square, group) = pencil.tightest(goal.queens().filter(|&queen| pencil.is_open(queen)));
    Deduction::Guess { square, choices: pencil.squares_of(&group).count(), group }
}

/// For a board that a search has found no solution of.
fn giving_up(pencil: &Pencil) -> Vec<Deduction> {
    let (_, group) = pencil.tightest(pencil.squares());
    let searches = pencil.squares_of(&group).map(|square| Deduction::Search { square });
    searches.chain([Deduction::dead_end(group.clone())]).collect()
}

/// Whether turning or flipping the solution gives another. On a large empty torus, no search would find one.
fn has_an_image(board: &Board, solution: &Solution) -> bool {
    let queens: Vec<Square> = solution.queens().collect();
    let moves = |symmetry: Symmetry| queens.iter().any(|&it| !queens.contains(&symmetry.image(it, board.size())));
    board.puzzle_symmetries().into_iter().any(moves)
}
