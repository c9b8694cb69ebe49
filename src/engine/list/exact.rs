//! A list by the exact solver: in order while its patience lasts, and then as found.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use super::paused::Paused;
use crate::algorithms::End;
use crate::board::{Remainder, Square, Symmetry};
use crate::control::{Control, Stopped};
use crate::search::exact::{Exact, Work};

pub(super) enum News {
    /// A solution's added queens.
    Found(Vec<Square>),
    LeftOrder,
    Stopped,
}

pub(super) fn list(
    remainder: Remainder,
    symmetries: Vec<Symmetry>,
    patience: fn(u64) -> u64,
    control: Control<'_>,
) -> Paused<'_, News> {
    Paused::new(|outlet| async move {
        let (exact, mut last) = (Exact::new(&remainder), Vec::new());
        let mut in_order = exact.in_order(patience);
        loop {
            match in_order.next(control, &mut Work::default()) {
                Continue(Some(added)) => {
                    last.clone_from(&added);
                    outlet.give(News::Found(added)).await;
                }
                Continue(None) => return,
                Break(End::GaveUp) => break,
                Break(_) => return outlet.give(News::Stopped).await,
            }
        }
        outlet.give(News::LeftOrder).await;
        let (mut as_found, mut classes) = (exact.as_found(), BTreeSet::new());
        loop {
            let added = match as_found.next(control) {
                Ok(Some(added)) => added,
                Ok(None) => return,
                Err(Stopped) => return outlet.give(News::Stopped).await,
            };
            // The search might take very long to come to the first solution of a class, so any other stands in for it.
            let image = |&symmetry: &Symmetry| symmetry.sorted_image(added.iter().copied(), remainder.size);
            let first = symmetries.iter().map(image).min().unwrap_or(added);
            if first > last && (symmetries.len() < 2 || classes.insert(first.clone())) {
                outlet.give(News::Found(first)).await;
            }
        }
    })
}

#[test]
fn a_list_that_gives_up_its_order_still_has_each_solution_once() {
    use crate::board::{Board, Solution};

    let (board, mut left_after) = (Board::new(11), BTreeSet::new());
    let patiences: [fn(u64) -> u64; 4] = [|_| u64::MAX, |_| 0, |_| 4000, |_| 12_000];
    for symmetries in [Vec::new(), board.puzzle_symmetries()] {
        let [whole, others @ ..] = patiences.map(|patience| {
            let found = list(Remainder::of(&board), symmetries.clone(), patience, Control::new());
            let found = found.filter_map(|news| match news {
                News::Found(added) => Some(added),
                News::LeftOrder => None,
                News::Stopped => panic!("nothing stops it"),
            });
            let is_first = |added: &Vec<Square>| {
                super::classes::is_first_of_class(&Solution::listed(board.size(), added.clone()), &symmetries)
            };
            found.filter(is_first).collect::<Vec<_>>()
        });
        assert_eq!(whole.len(), if symmetries.is_empty() { 2680 } else { 341 });
        for mut found in others {
            left_after.extend(found.iter().zip(&whole).position(|(a, b)| a != b));
            found.sort();
            assert_eq!(found, whole);
        }
    }
    assert!(left_after.first() == Some(&0) && left_after.last() > Some(&1), "{left_after:?}");
}
