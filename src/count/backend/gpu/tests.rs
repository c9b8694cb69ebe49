//! Those that need an adapter are ignored unless asked for, and then fail if there is none. They take the one that
//! a count would: set `QUEENS_DEVICE=llvmpipe` for Mesa's lavapipe.

use std::sync::MutexGuard;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use wgpu::{AdapterInfo, DeviceType};

use super::sabotage::{self, Sabotage};
use super::*;
use crate::count::colour_split::empty::{Task, sets};
use crate::fixtures::known_counts;
use crate::ledger::{Ledger, Merge};
use crate::{Board, Count};

/// A test that breaks the device must have it to itself.
fn device() -> (MutexGuard<'static, ()>, Arc<Device>) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let gpu = Gpu::new(Arc::new(EmptyBoard::new(1)), &adapters::choose(None).unwrap(), Control::new()).unwrap();
    (turn, Arc::clone(&gpu.devices[0]))
}

fn count_with(device: &Device, size: usize, tuning: Tuning) -> Result<u128, Fault> {
    let board = EmptyBoard::new(size);
    let mut feeder = Feeder::new(device, &board, tuning, Control::new());
    board.units().plan().blocks.iter().map(|block| feeder.count_block(block)).sum()
}

/// Gives their sum.
fn assert_as_on_the_cpu(device: &Device, board: &EmptyBoard, tasks: &[Task<'_>], tuning: Tuning) -> u128 {
    let mut cpu = board.worker(Kernel::best(), Control::new());
    let expected: Vec<u128> = tasks.iter().map(|task| cpu.run(task).unwrap()).collect();
    let counted = Feeder::new(device, board, tuning, Control::new()).count_tasks(tasks);
    assert_eq!(counted.as_ref(), Ok(&expected), "n = {}, {tuning:?}", board.size);
    expected.iter().sum()
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn every_size_matches_the_known_count() {
    let _turn = device();
    for known in known_counts().take_while(|known| known.size <= 17) {
        let report = Count::new(&Board::new(known.size)).kernel(Kernel::Gpu).run().unwrap();
        assert_eq!(report.solutions, known.all, "n = {}", known.size);
        assert!(report.kernel == Kernel::Gpu || known.size == 0);
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn pieces_of_large_blocks_match_the_cpu() {
    let ((_turn, device), mut random) = (device(), Random::seed_from_u64(15));
    // Whole families where a software adapter can afford them, and otherwise a few members of each.
    for (size, blocks, row_sets) in [(20, 6, 40), (24, 3, 12), (28, 2, 3), (29, 2, 2), (32, 1, 1)] {
        let (board, mut total) = (EmptyBoard::new(size), 0);
        let mut plan = board.units().plan().blocks;
        plan.retain(|block| {
            block.class.abs_diff(size / 4) <= 1 && block.even_rows.len().min(block.odd_rows.len()) >= row_sets
        });
        for block in plan.sample(&mut random, blocks) {
            let [mut even_rows, mut odd_rows, columns] = board.sets_of(block);
            even_rows.truncate(row_sets);
            odd_rows.truncate(row_sets);
            let sets = [even_rows, odd_rows, columns[columns.len() - 1..].to_vec()];
            total += assert_as_on_the_cpu(&device, &board, &tasks_of(&board, &sets), Tuning::default());
        }
        assert!(total > 0, "n = {size}");
    }
}

/// Here one colour has nearly all the queens, in a few long buckets.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn the_most_uneven_classes_match_the_cpu() {
    let (_turn, device) = device();
    for board in [21, 22].map(EmptyBoard::new) {
        let blocks = board.units().plan().blocks;
        for class in blocks.chunk_by(|a, b| a.class == b.class).filter(|class| !(3..9).contains(&class[0].class)) {
            let sets = board.sets_of(&class[0]);
            let tasks = tasks_of(&board, &sets);
            assert_eq!(sets::size(tasks[0].column_sets[0].set), class[0].class);
            assert_as_on_the_cpu(&device, &board, &tasks[..1], Tuning { usual_bucket_size: 1.0, ..Tuning::default() });
        }
    }
}

/// With one thread for each bucket, this passes the turns that lavapipe allows, and it says nothing.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn loops_that_a_driver_ends_early_change_no_count() {
    let ((_turn, device), board) = (device(), EmptyBoard::new(30));
    let sets = board.sets_of(board.units().plan().blocks.iter().find(|block| block.class == 5).unwrap());
    let sets = sets.map(|sets| sets[sets.len() / 2..][..1].to_vec());
    let tuning = Tuning { usual_bucket_size: 1.0, ..Tuning::default() };
    assert!(assert_as_on_the_cpu(&device, &board, &tasks_of(&board, &sets), tuning) > 0);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn too_little_room_means_smaller_pieces_or_an_error() {
    let (_turn, device) = device();
    for (room, usual_bucket_size) in [(3000, 1.0), (700, 200.0)] {
        assert_eq!(count_with(&device, 13, Tuning { room, usual_bucket_size, ..Tuning::default() }), Ok(73_712));
    }
    // One task of this has several times that many nodes, so it is made in parts.
    let board = EmptyBoard::new(24);
    let [even_rows, odd_rows, columns] =
        board.sets_of(board.units().plan().blocks.iter().rfind(|it| it.even_rows.len() > 400).unwrap());
    let sets = [even_rows[200..201].to_vec(), odd_rows[200..201].to_vec(), columns[columns.len() - 1..].to_vec()];
    assert!(
        assert_as_on_the_cpu(&device, &board, &tasks_of(&board, &sets), Tuning { room: 600, ..Tuning::default() }) > 0
    );

    let error = count_with(&device, 13, Tuning { room: 4, ..Tuning::default() }).unwrap_err();
    assert!(matches!(&error, Fault::Device(reason) if reason.contains("too large for its memory")), "{error:?}");
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_dispatch_that_is_cut_short_or_dropped_is_run_again() {
    let (_turn, device) = device();
    for sabotage in [Sabotage::CutShort, Sabotage::OldReport] {
        sabotage::plan(sabotage, 6, 3);
        assert_eq!(count_with(&device, 12, Tuning::default()), Ok(14_200), "{sabotage:?}");
        assert!(sabotage::has_struck());
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_fault_is_an_error_and_the_ledger_stays_right() {
    for (sabotage, times, cause) in [
        (Sabotage::CutShort, usize::MAX, "unfinished"),
        (Sabotage::LoseDevice, 1, "failed"),
        (Sabotage::FlipSet, 1, "a bit changed"),
        (Sabotage::FlipNode, 1, "a bit changed"),
        (Sabotage::FlipCounter, 1, "a bit changed"),
        (Sabotage::FlipSum, 1, "a bit changed"),
    ] {
        let (_turn, board, folder) = (device(), Board::new(12), tempfile::tempdir().unwrap());
        let (on_gpu, path) = (Count::new(&board).kernel(Kernel::Gpu).threads(1), folder.path().join("ledger"));
        let ledger = Ledger::open(&path, &on_gpu).unwrap();
        // Only this thread's batches are struck, so one device must have them all.
        let first = adapters::choose(None).unwrap()[0].to_string();
        sabotage::plan(sabotage, 5, times);
        let error = ledger.run(&on_gpu.clone().device(&first)).unwrap_err().to_string();
        assert!(sabotage::has_struck() && error.contains(cause), "{sabotage:?}: {error}");
        assert!((1..ledger.block_count()).contains(&ledger.blocks_left().len()), "{sabotage:?}");

        // The device is opened afresh, and then the CPU counts every block again.
        assert_eq!(ledger.run(&on_gpu).unwrap().unwrap().solutions, 14_200);
        let rechecked = Merge::read([&path]).unwrap().recheck(1.0, None, &Count::new(&board)).unwrap();
        assert_eq!((rechecked.kernels, rechecked.by_same_kernel), (vec![Kernel::best()], 0));
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_device_that_miscounts_is_caught_by_the_cpu() {
    let (_turn, device) = device();
    let is_caught = |fault| matches!(fault, Fault::Device(reason) if reason.contains("that the CPU counts as"));
    sabotage::plan(Sabotage::FlipRow, 4, usize::MAX);
    let during = count_with(&device, 13, Tuning { tasks_per_recount: 2, ..Tuning::default() });
    let before = Gpu::new(Arc::new(EmptyBoard::new(13)), &adapters::choose(None).unwrap(), Control::new());
    assert!(sabotage::has_struck() && during.is_err_and(is_caught) && before.is_err_and(is_caught));
}

#[test]
fn adapters_are_chosen_by_name_by_number_or_by_the_scheduler() {
    let adapter = |name: &str, vendor, kind| AdapterInfo {
        name: name.to_owned(),
        vendor,
        ..AdapterInfo::new(kind, wgpu::Backend::Vulkan)
    };
    let all = [
        adapter("Intel Iris Xe", 0x8086, DeviceType::IntegratedGpu),
        adapter("NVIDIA RTX 4090", 0x10DE, DeviceType::DiscreteGpu),
        adapter("NVIDIA H100", 0x10DE, DeviceType::DiscreteGpu),
        adapter("llvmpipe", 0x1_0005, DeviceType::Cpu),
    ];
    let choose = |all: &[AdapterInfo], wanted, (name, value): (&str, &str)| {
        adapters::choose_among(all, wanted, |asked| (asked == name).then(|| value.to_owned()))
    };
    let (unset, cuda) = (("", ""), "CUDA_VISIBLE_DEVICES");
    for (wanted, variable, chosen) in [
        (None, unset, &[0, 1, 2][..]),
        (Some("nvidia"), unset, &[1, 2]),
        (Some("2, 0,2"), unset, &[0, 2]),
        (Some("4090"), (cuda, "1"), &[1]),
        (Some("LLVM"), ("QUEENS_DEVICE", "0"), &[3]),
        (None, ("QUEENS_DEVICE", "3"), &[3]),
        (None, (cuda, "1"), &[2]),
        (None, ("ROCR_VISIBLE_DEVICES", "0"), &[0, 1, 2]),
    ] {
        assert_eq!(choose(&all, wanted, variable).as_deref(), Ok(chosen), "{wanted:?}, {variable:?}");
    }
    for (all, wanted, variable, cause) in [
        (&all[..0], None, unset, "install your GPU's driver"),
        (&all[3..], None, unset, "used only if named"),
        (&all, Some("4"), unset, "2: NVIDIA H100"),
        (&all, Some(""), unset, "no device is called"),
        (&all, None, (cuda, ""), cuda),
        (&all, None, (cuda, "2"), cuda),
        (&all, None, (cuda, "GPU-8932f937"), cuda),
    ] {
        assert!(choose(all, wanted, variable).unwrap_err().contains(cause), "{wanted:?}, {variable:?}");
    }
}
