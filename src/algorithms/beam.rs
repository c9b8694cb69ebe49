//! Local beam search.
//!
//! It keeps k boards, and replaces them by the best k of all their successors. Unlike k separate climbs,
//! a board with good successors takes the places of those with poor ones, so the beam soon huddles together.

use std::collections::BTreeMap;

use super::event::{Index, Origin};
use super::prelude::*;
use super::shared::{Conflicts, random_rows, with_restarts};

const WIDTH: AlgorithmOption =
    AlgorithmOption { name: "width", help: "The boards in the beam", values: Values::WholeFrom(1), default: 8.0 };

pseudocode! {
    START: "beam = k random boards, or just the given one",
    "repeat:",
    ADOPT: "  show the board with the fewest attacking pairs" => "no child has fewer attacking pairs",
    REPORT: "  if it has none: report the solution",
    RESTART: "  if no successor of any board has fewer: restart" => "other boards may climb higher",
    KEEP: "  beam = the k best of all the boards' successors",
}

pub(super) static DEFINITION: Definition = Definition {
    summary: "Keeps k boards, and goes on from the best k of all their successors",
    pseudocode: PSEUDOCODE,
    options: &[WIDTH, RESTARTS],
    bytes: |problem| {
        let size = problem.size as f64;
        2.0 * (Conflicts::BYTES_PER_ROW * size + problem.settings.number(&WIDTH) * (4.0 * size + 200.0))
    },
    panels: &[Panel::Population, Panel::Successors, Panel::Curve],
    ..Definition::local("beam", for_both_observers!(search))
};

struct Member {
    rows: Vec<u32>,
    attacking_pairs: u64,
    origin: Origin,
}

fn search(problem: &Problem<'_>, observer: &mut impl Observer) -> Flow {
    let (size, width) = (problem.size, problem.settings.at_most(&WIDTH) as usize);
    let (mut shown, mut scratch, mut random) = (Conflicts::new(size), Conflicts::new(size), problem.random());
    let mut given = problem.start.map(|rows| (rows.to_vec(), Origin::Given {}));
    with_restarts(problem, RESTART, observer, |observer| {
        let mut beam = Vec::new();
        for _ in 0..if given.is_some() { 1 } else { width } {
            observer.worked(8 * size)?;
            let (rows, origin) = given.take().unwrap_or_else(|| (random_rows(size, &mut random), Origin::Random {}));
            scratch.set(&rows);
            beam.push(Member { rows, attacking_pairs: scratch.attacking_pairs, origin });
        }
        shown.clear();
        for number in 1.. {
            tell(&beam, if number == 1 { START } else { KEEP }, observer)?;
            let best = (0..beam.len()).min_by_key(|&index| beam[index].attacking_pairs).expect("the beam has a board");
            shown.adopt(number, (best, &beam[best].rows), [ADOPT, REPORT], observer)?;
            beam = best_successors(&beam, width, &mut scratch, random.random(), observer)?;
            if beam[0].attacking_pairs >= shown.attacking_pairs {
                break;
            }
        }
        Continue(Stuck::NoBetterBeam)
    })
}

fn tell(beam: &[Member], line: CodeLine, observer: &mut impl Observer) -> Flow {
    beam.iter().enumerate().try_for_each(|(child, &Member { ref rows, attacking_pairs, origin })| {
        observer.attempt(line, || Verdict::Member {
            child: Index(child),
            rows: Index::all(rows),
            attacking_pairs,
            origin,
        })
    })
}

/// The best first. Each is filed under a salted hash of its board, which breaks ties at random, and keeps a
/// board that two parents lead to from coming twice.
fn best_successors(
    beam: &[Member],
    width: usize,
    scratch: &mut Conflicts,
    salt: u64,
    observer: &mut impl Observer,
) -> Flow<Vec<Member>> {
    let (mut kept, mut worst_kept) = (BTreeMap::new(), u64::MAX);
    for (parent, Member { rows, .. }) in beam.iter().enumerate() {
        scratch.set(rows);
        let hash = (0..rows.len()).fold(0, |hash, column| hash ^ scratch.queen(column).hash(salt));
        for from in (0..rows.len()).map(|column| scratch.queen(column)) {
            observer.worked(4 * rows.len())?;
            for to in (0..rows.len()).filter(|&row| row != from.row).map(|row| Cell::at(row, from.column)) {
                let pairs = scratch.pairs_after(to);
                if pairs > worst_kept {
                    continue;
                }
                kept.entry((pairs, hash ^ from.hash(salt) ^ to.hash(salt))).or_insert((parent, from, to));
                if kept.len() > width {
                    worst_kept = kept.pop_last().map_or(worst_kept, |((pairs, _), _)| pairs);
                }
            }
        }
    }
    let member = |((attacking_pairs, _), (parent, from, to)): (_, (usize, Cell, Cell))| {
        let mut rows = beam[parent].rows.clone();
        rows[to.column] = to.row as u32;
        Member { rows, attacking_pairs, origin: Origin::Moved { parent: Index(parent), from, square: to } }
    };
    Continue(kept.into_iter().map(member).collect())
}
