use crate::run::{queens, with_input};

#[test]
fn bad_input_gets_status_2_and_its_cause() {
    for (arguments, cause) in [
        ("eight", "\"eight\" is not a size"),
        ("8.5", "\"8.5\" is not a size"),
        ("''", "is not a size"),
        ("missing.txt", "no file has that name"),
        ("tests", "tests"),
        ("-5", "can't be negative"),
        ("99999999999999999999999", "over the limit"),
        ("'1 9 2'", "column 9 is off a board of 3"),
        ("8 --place i1", "--place: i1 is off the 8 x 8 board"),
        ("8 --block 9:1", "--block: 9:1 is off the 8 x 8 board"),
        ("8 --place here", "\"here\" is not a square"),
        ("8 --threads 0", "at least 1 thread"),
        ("8 --threads -1", "can't be negative"),
        ("8 --queens many", "whole number"),
        ("8 --time-limit soon", "such as 20s"),
        ("8 --time-limit 0", "above zero"),
        ("8 --time-limit -1s", "above zero"),
        ("8 --time-limit nan", "above zero"),
    ] {
        for command in ["count", "list", "solve"] {
            queens(&format!("{command} {arguments}")).fails(2, cause);
        }
    }
    with_input("count -", "Q .\n.").fails(2, "standard input: line 2");
    queens("count Cargo.toml").fails(2, "Cargo.toml: line 1");
    queens("count 8 --place a1,b3 --queens 1").fails(2, "fixed queens (2)");
    queens("list 8 --limit 0").fails(2, "at least 1");
    queens("list 8 --json --format grid").fails(2, "cannot be used with");
}

#[test]
fn a_size_past_a_limit_is_refused_with_the_limit() {
    queens("count 33").fails(2, "32 unfilled rows");
    queens("count 1000000000000").fails(2, "32 unfilled rows");
    queens("list 1000000").fails(2, "1024 unfilled rows");
    queens("solve 1000000000001").fails(2, "10^12");
    queens("solve 1000000 --format grid").fails(2, "over 5000");
    queens("count 8 --threads 1000000").fails(2, "4096");
}

#[test]
fn a_kernel_that_the_cpu_lacks_is_refused() {
    for kernel in queens::Kernel::ALL.iter().filter(|kernel| !kernel.is_available()) {
        queens(&format!("count 8 --kernel {kernel}")).fails(2, &format!("can't run the {kernel} kernel"));
    }
    queens("count 8 --kernel sse").fails(2, "portable");
}

#[test]
fn what_the_program_cannot_do_is_refused_and_not_answered_another_way() {
    queens("solve 8 --place a1").fails(2, "only an empty board");
    queens("solve 8 --seed 1").fails(2, "random solution");
    queens("solve 8 --queens 5").fails(2, "a queen in every row");
    queens("solve 8 --algorithm annealing").fails(2, "annealing");
    queens("solve 8 --format fen").fails(2, "fen");
}
