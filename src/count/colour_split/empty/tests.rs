//! One suite over every kernel that this CPU has.

use std::sync::atomic::{AtomicUsize, Ordering};

use rand::SeedableRng;

use super::family::Grouping;
use super::sets::Set;
use super::tuning::Tuning;
use super::*;
use crate::board::Remainder;
use crate::count::colour_split::plain;
use crate::count::sampling::Random;
use crate::fixtures::known_counts;
use crate::{Board, Count, bits};

/// Each shape of search, as it is and with every buffer shrunk until its rare path is the usual one.
fn tunings() -> Vec<Tuning> {
    let shapes = [(true, 3), (true, 2), (false, 3), (false, 2)];
    let usual = shapes.map(|(has_tracks, tail_rows)| Tuning {
        has_tracks,
        grouping: Grouping { tail_rows, effort: 1000 * usize::from(!has_tracks) },
        ..Tuning::for_size(0)
    });
    let shrunk = |usual: Tuning| {
        [
            Tuning { level_octets: 0, last_level_octets: 3, kept_seed_octets: 0, ..usual },
            Tuning { level_octets: 20, kept_seed_octets: 12, empty_byte: 126, counter_bits: 1, ..usual },
            usual,
        ]
    };
    usual.into_iter().flat_map(shrunk).collect()
}

fn assert_counts(board: &EmptyBoard, expected: u128, threads: usize) {
    let workers = Workers::start(threads).unwrap();
    for kernel in Kernel::available() {
        let counted = board.count(kernel, &workers, Control::new());
        assert_eq!(counted, Ok(expected), "n = {}, {kernel}, {threads} threads, {:?}", board.size, board.tuning);
    }
}

#[test]
fn every_size_matches_the_known_count() {
    for known in known_counts().take_while(|known| known.size <= 17) {
        let thread_counts: &[usize] = if known.size <= 15 { &[1, 2, 5] } else { &[3] };
        for &threads in thread_counts {
            assert_counts(&EmptyBoard::new(known.size as usize), known.all, threads);
        }
    }
}

#[test]
fn distinct_solutions_match_the_known_counts() {
    for known in known_counts().take_while(|known| known.size <= 15) {
        let board = Board::new(known.size);
        for (kernel, threads) in Kernel::available().flat_map(|kernel| [(kernel, 1), (kernel, 3)]) {
            let report = Count::new(&board).unique(true).kernel(kernel).threads(threads).run().unwrap();
            assert_eq!((report.solutions, report.kernel), (known.distinct, kernel), "n = {}", known.size);
        }
    }
}

#[test]
fn no_tuning_changes_a_count() {
    for known in known_counts().take_while(|known| known.size <= 14) {
        for tuning in tunings() {
            assert_counts(&EmptyBoard::tuned(known.size as usize, tuning), known.all, 1 + known.size as usize % 3);
        }
    }
}

/// At n = 32 a node uses its highest bits.
#[test]
fn one_row_pattern_of_a_large_board_matches_the_plain_split() {
    for size in [24, 27, 28, 31, 32] {
        let board = EmptyBoard::new(size);
        let mut slabs = board.slabs(1);
        slabs.retain(|slab| sets::size(slab.column_sets[0].set) == size / 4);
        let (slab, fold) = (slabs[slabs.len() / 4], board.fold);
        let ranked = [slab.even_rows, slab.odd_rows, slab.column_sets].map(|sets| sets[sets.len() / 2]);
        let [even_rows, odd_rows, even_columns] = ranked.map(|ranked| ranked.set);
        let lines = |set: Set, parity: usize| bits::ones(set).map(|line| 1 << (2 * line + parity)).sum::<u64>();
        let rows = lines(even_rows, 0) | lines(odd_rows, 1);
        let terms = plain::terms(&Remainder::of(&Board::new(size as u64)), rows, lines(even_columns, 0));
        let weighted = |(odd_columns, solutions): (u64, u128)| {
            let from_right = bits::ones(odd_columns).map(|column| 1 << (size / 2 - 1 - column / 2)).sum();
            let weight =
                fold.weight_of_rows(ranked[0], ranked[1], ranked[2]) * fold.weight_of_columns(ranked[2], from_right);
            u128::from(weight) * solutions
        };
        let expected: u128 = terms.into_iter().map(weighted).sum();
        assert!(expected > 0, "n = {size}");

        let [even_rows, odd_rows, column_sets] = &ranked.map(|set| [set]);
        let task = Slab { even_rows, odd_rows, column_sets }.tasks(&board, board.tuning.grouping).next().unwrap();
        for kernel in Kernel::available() {
            assert_eq!(board.worker(kernel, Control::new()).run(&task), Ok(expected), "n = {size}, {kernel}");
        }
    }
}

#[test]
fn the_shares_of_the_tasks_add_up_to_one() {
    for board in [15, 18].map(EmptyBoard::new) {
        for threads in [1, 3, 200] {
            let total: f64 =
                board.stints(4, threads).flat_map(|stint| stint.tasks(&board)).map(|(_, share)| share).sum();
            assert!((total - 1.0).abs() < 1e-9, "{total}");
        }
    }
}

#[test]
fn a_stop_at_any_moment_gives_no_count() {
    let (board, workers) = (EmptyBoard::new(24), Workers::start(4).unwrap());
    for polls in 0..24 {
        let asked = AtomicUsize::new(0);
        let stop = || asked.fetch_add(1, Ordering::Relaxed) >= polls;
        assert_eq!(board.count(Kernel::best(), &workers, Control::new().stop_when(&stop)), Err(Stopped));
    }
}

#[test]
fn drawn_tasks_stand_for_the_whole_count() {
    const DRAWS: usize = 1500;
    for known in known_counts().filter(|known| [13, 14].contains(&known.size)) {
        let (board, mut random) = (EmptyBoard::new(known.size as usize), Random::seed_from_u64(0));
        let (urn, mut worker) =
            (timing::Urn::new(&board, Kernel::best()), board.worker(Kernel::best(), Control::new()));
        let draws = (0..DRAWS).map(|_| urn.draw(&mut random).unwrap());
        let mean: f64 = draws.map(|(task, repeats)| repeats * worker.run(&task).unwrap() as f64 / DRAWS as f64).sum();
        assert!((mean / known.all as f64 - 1.0).abs() < 0.1, "n = {}: {mean}", known.size);
    }
}

/// Only boards this large have their sets of rows cut, and no test can count one.
#[test]
fn the_blocks_of_a_set_of_columns_cut_its_rows_in_numeric_order() {
    for board in [28, 29].map(EmptyBoard::new) {
        let blocks = board.units().plan().blocks;
        let by_columns = blocks.chunk_by(|a, b| (a.class, &a.column_sets) == (b.class, &b.column_sets));
        let slabs = board.slabs(1);
        assert_eq!(by_columns.clone().count(), slabs.len());
        for (blocks, slab) in by_columns.zip(slabs).step_by(97) {
            let sorted = |sets: &[symmetry::Ranked]| {
                let mut sets: Vec<Set> = sets.iter().map(|ranked| ranked.set).collect();
                sets.sort_unstable();
                sets
            };
            let (even_rows, odd_rows) = (sorted(slab.even_rows), sorted(slab.odd_rows));
            let units: usize = blocks.iter().map(|block| block.even_rows.len() * block.odd_rows.len()).sum();
            assert_eq!(units, even_rows.len() * odd_rows.len());
            for block in blocks {
                let expected = [
                    &even_rows[block.even_rows.clone()],
                    &odd_rows[block.odd_rows.clone()],
                    &[slab.column_sets[0].set],
                ];
                assert_eq!(board.sets_of(block).map(|sets| sorted(&sets)), expected);
            }
        }
    }
}
