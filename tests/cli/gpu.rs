//! Those that need an adapter are ignored unless asked for, and then fail if there is none.

use crate::ledger::lines_of;
use crate::run::{command, finish, in_folder, names_in, queens};

/// As on a machine that has no driver.
fn without_adapters(arguments: &str) -> crate::run::Ran {
    let mut command = command(arguments);
    command.env("WGPU_BACKEND", "none");
    finish(command, "")
}

#[test]
fn with_no_adapter_it_says_how_to_get_one_and_never_uses_the_cpu() {
    for arguments in ["count 8 --kernel gpu", "count 1 --device 0", "count 20 --kernel gpu --estimate"] {
        without_adapters(arguments).fails(2, "no GPU was found; install your GPU's driver");
    }
    without_adapters("devices").fails(0, "no GPU was found");
}

#[test]
fn what_the_gpu_cannot_count_is_refused_and_leaves_no_ledger() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--kernel gpu --place a1", "the gpu kernel counts only an empty board"),
        ("--kernel gpu --queens 5", "with a queen in every row"),
        ("--kernel gpu --method bitmask", "only the colour-split method"),
        ("--kernel portable --device 0", "takes no device"),
    ] {
        for ledger in ["", "--ledger a"] {
            in_folder(folder.path(), &format!("count 8 {arguments} {ledger}")).fails(2, cause);
        }
    }
    assert_eq!(names_in(folder.path()), [""; 0]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_software_adapter_is_used_only_if_named() {
    let run = |arguments: &str| {
        let mut command = command(arguments);
        command.env_remove("QUEENS_DEVICE");
        finish(command, "")
    };
    let listed = run("devices --json").stdout;
    let devices: Vec<serde_json::Value> = listed.lines().map(|line| line.parse().unwrap()).collect();
    assert!(devices.iter().all(|device| device["software"] == false || device["default"] == false));
    if devices.iter().all(|device| device["software"] == true) {
        run("count 8 --kernel gpu").fails(2, "used only if named");
    }
    let report = run("count 8 --unique --device 0 --json").json();
    assert_eq!((&report["solutions"], &report["kernel"]), (&"12".into(), &"gpu".into()));
    run("count 8 --device abacus").fails(2, devices[0]["name"].as_str().unwrap());
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_gpu_and_a_cpu_share_a_count_and_check_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| in_folder(folder.path(), arguments);
    assert_eq!(run("count 13 --ledger a --shard 1/2 --kernel gpu").status, 0);
    assert!(lines_of(&folder.path().join("a"))[4..].iter().all(|line| line.contains(" gpu ")));
    run("count 13 --ledger b --shard 2/2").prints("");
    for (kernel, by_same_kernel) in [("auto", false), ("gpu", true)] {
        let report = in_folder(folder.path(), &format!("merge a b --recheck 100% --kernel {kernel} --json")).json();
        assert_eq!((&report["solutions"], report["recheck"]["by_same_kernel"] != 0), (&"73712".into(), by_same_kernel));
    }
    assert_eq!(run("count 13 --ledger b --kernel gpu").stdout, "73712\n");
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn an_estimate_is_timed_on_the_device_and_a_count_stops_at_its_limit() {
    let report = queens("count 14 --kernel gpu --estimate --samples 4 --json").json();
    assert!(report["gpu_seconds_estimate"].as_f64().unwrap() > 0.0 && report["cpu_seconds_estimate"].is_null());
    queens("count 26 --kernel gpu --time-limit 3").fails(3, "gave up at the time limit");
}
