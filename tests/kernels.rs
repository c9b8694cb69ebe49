//! A test for each kernel, so that one which this CPU can't run is reported as skipped. The tests in
//! `src/count/` go deeper, on the same kernels as run here.

use libtest_mimic::{Arguments, Trial};
use queens::{Board, Count, Kernel, Method, Square};

fn main() {
    let trial = |&kernel: &Kernel| {
        let test = move || {
            counts_as_the_bitmask_counter_does(kernel);
            Ok(())
        };
        Trial::test(format!("the_{kernel}_kernel"), test).with_ignored_flag(!kernel.is_available())
    };
    libtest_mimic::run(&Arguments::from_args(), Kernel::ALL.iter().map(trial).collect()).exit();
}

fn counts_as_the_bitmask_counter_does(kernel: Kernel) {
    for size in 4..=12 {
        let mut constrained = Board::new(size);
        constrained.block(Square::new(1, 2)).unwrap();
        for board in [Board::new(size), constrained] {
            let report = Count::new(&board).method(Method::ColourSplit).kernel(kernel).run().unwrap();
            let expected = Count::new(&board).method(Method::Bitmask).run().unwrap().solutions;
            assert_eq!((report.solutions, report.kernel), (expected, kernel), "{board:?}");
        }
    }
}
