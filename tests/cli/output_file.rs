use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::run::{Ran, command, finish, in_folder, names_in};

fn folder_with_old_file() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    folder
}

#[test]
fn a_file_is_replaced_only_on_success() {
    let folder = folder_with_old_file();
    let folder = folder.path();
    for (arguments, status) in [
        ("count 33", 2),
        ("solve 3", 1),
        ("list 3", 1),
        ("count 28 --time-limit 50ms", 3),
        ("list 18 --time-limit 50ms", 3),
    ] {
        let cause = if status == 2 { "error" } else { "the output file was not written" };
        in_folder(folder, &format!("{arguments} --output out.txt")).fails(status, cause);
        assert_eq!(fs::read_to_string(folder.join("out.txt")).unwrap(), "old");
        assert_eq!(names_in(folder), ["out.txt"]);
    }
    in_folder(folder, "count 8 --output out.txt").prints("");
    assert_eq!(fs::read_to_string(folder.join("out.txt")).unwrap(), "92\n");
    assert_eq!(names_in(folder), ["out.txt"]);
}

/// Counting 30 would take years, so these end only if the file is tried first.
#[test]
fn a_file_that_cannot_be_written_is_found_before_the_work() {
    let folder = folder_with_old_file();
    for path in ["missing/out.txt", ".", "new/", "out.txt/inside", &"long".repeat(100)] {
        in_folder(folder.path(), &format!("count 30 --output {path}")).fails(2, &format!("can't write {path}"));
    }
    assert_eq!(names_in(folder.path()), ["out.txt"]);
}

#[test]
fn the_extension_picks_the_format_unless_one_is_given() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, start) in [
        ("solve 4", "a.json", "{\"n\":4,\"queens\""),
        ("list 4", "a.JSONL", "{\"n\":4,\"queens\""),
        ("count 4", "b.json", "{\"n\":4,\"solutions\":\"2\""),
        ("count 4", "b.csv", "n,solutions\n4,2\n"),
        ("solve 4", "a.board", ". Q . .\n"),
        ("solve 4 --format columns", "a.csv", "2 4 1 3\n"),
    ] {
        in_folder(folder.path(), &format!("{arguments} --output {name}")).prints("");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    in_folder(folder.path(), "solve 4 --output a.md").fails(2, "markdown format");
    in_folder(folder.path(), "count 4 --output a.md").fails(2, "markdown format");
    in_folder(folder.path(), "solve 4 --json --output a.png").fails(2, "png format");
    in_folder(folder.path(), "count 4 --output -").prints("2\n");
}

#[test]
fn a_name_that_would_misdescribe_the_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| in_folder(folder.path(), arguments);
    for name in ["a.pdf", "a.GIF", "a.Jpg", "a.ltx", "a.dot", "a.html", "a.xlsx", "a.pgn", "a.txt.gz"] {
        run(&format!("solve 4 --output {name}")).fails(2, ".svg, .png");
    }
    for command in
        ["count 4", "list 4", "solve 4 5", "trace 4", "convert 4", "check 1", "generate 4 --fixed 1", "compare"]
    {
        run(&format!("{command} --output a.pdf")).fails(2, ".pdf is not a format that queens writes");
    }
    run("count 4 --output a.pdf").fails(2, "use .json, .jsonl, .ndjson, .csv, or .txt");
    run("compare --plot a.pdf").fails(2, "use .svg, or");
    run("solve 4 --format grid --output a.pdf").fails(2, ".pdf is not a format");
    run("solve 4 --json --output a.pdf").fails(2, ".pdf is not a format");
    run("solve 4 --format svg --output a.png").fails(2, "asks for the png format");
    run("trace 4 --format text --output a.svg").fails(2, "asks for the svg format");
    assert_eq!(names_in(folder.path()), [""; 0]);

    for name in ["a.txt", "a.out", "a.LOG", "a.dat", "a.sol", "pdf", "a.pdf.txt"] {
        run(&format!("solve 1 --output {name}")).prints("");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "Q\n");
    }
    run("solve 4 --format svg --output a.svg").prints("");
}

const PUZZLE: &str = "2 . . .";

/// Each of these would succeed with another name for its output.
fn assert_input_is_spared(folder: &Path, input: &str, output: &str) {
    for command in [
        "count",
        "count --estimate",
        "solve",
        "solve 4",
        "list",
        "trace",
        "convert",
        "check",
        "check '2 4 1 3' --against",
    ] {
        in_folder(folder, &format!("{command} {input} --output {output}")).fails(2, "it is also an input");
    }
    assert_eq!(fs::read_to_string(folder.join(input)).unwrap(), PUZZLE);
}

#[test]
fn no_command_replaces_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("board"), PUZZLE).unwrap();
    fs::hard_link(path("board"), path("twin")).unwrap();
    for output in ["board", "./board", "twin"] {
        assert_input_is_spared(folder.path(), "board", output);
    }

    let run = |arguments| {
        let mut command = command(arguments);
        command.current_dir(folder.path());
        command
    };
    assert_eq!(finish(run("solve board --ask-output"), "twin\n").status, 2);
    let redirected =
        |arguments| Ran::from(run(arguments).stdin(fs::File::open(path("board")).unwrap()).output().unwrap());
    for arguments in ["solve - -o board", "convert -o board", "check -o twin"] {
        redirected(arguments).fails(2, "it is also an input (standard input)");
    }
    assert_eq!(fs::read_to_string(path("board")).unwrap(), PUZZLE);

    // Neither a size nor a standard input that is not read is that file.
    fs::write(path("8"), PUZZLE).unwrap();
    in_folder(folder.path(), "count 8 --output 8").prints("");
    redirected("count 8 --output board").prints("");
    assert_eq!(["8", "board"].map(|name| fs::read_to_string(path(name)).unwrap()), ["92\n"; 2]);
}

#[test]
fn a_ledger_with_a_byte_order_mark_is_spared() {
    let folder = tempfile::tempdir().unwrap();
    let ledger = folder.path().join("ledger");
    in_folder(folder.path(), "count 8 --ledger ledger").prints("92\n");
    fs::write(&ledger, format!("\u{feff}{}", fs::read_to_string(&ledger).unwrap())).unwrap();
    for command in ["merge ledger", "count 4"] {
        in_folder(folder.path(), &format!("{command} --output ./ledger")).fails(2, "it is a ledger");
    }
    in_folder(folder.path(), "merge ledger").prints("92\n");
}

#[test]
fn a_plot_and_a_table_never_share_a_file() {
    let folder = folder_with_old_file();
    fs::hard_link(folder.path().join("out.txt"), folder.path().join("twin")).unwrap();
    for names in ["--plot new --output ./new", "--plot twin --output out.txt"] {
        in_folder(folder.path(), &format!("compare wirth --sizes 4 {names}")).fails(2, "name the same file");
    }
    assert_eq!(names_in(folder.path()), ["out.txt", "twin"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn an_input_is_found_through_links() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("board"), PUZZLE).unwrap();
        symlink("board", folder.path().join("link")).unwrap();
        symlink(".", folder.path().join("here")).unwrap();
        for (input, output) in [("board", "link"), ("link", "board"), ("board", "here/board")] {
            assert_input_is_spared(folder.path(), input, output);
        }
    }

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = folder_with_old_file();
        let path = |name| folder.path().join(name);
        fs::set_permissions(path("out.txt"), fs::Permissions::from_mode(0o640)).unwrap();
        for (link, target) in [("link", "out.txt"), ("dangling", "new.txt")] {
            symlink(target, path(link)).unwrap();
            in_folder(folder.path(), &format!("count 8 --output {link}")).prints("");
            assert!(path(link).is_symlink());
            assert_eq!(fs::read_to_string(path(target)).unwrap(), "92\n");
        }
        let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
        fs::write(path("plain"), "").unwrap();
        assert_eq!((mode("out.txt"), mode("new.txt")), (0o640, mode("plain")));
    }

    #[test]
    fn a_pipe_is_written_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        nix::unistd::mkfifo(&pipe, nix::sys::stat::Mode::S_IRWXU).unwrap();
        let mut child = command("count 8 --output pipe").current_dir(folder.path()).spawn().unwrap();
        assert_eq!(fs::read_to_string(&pipe).unwrap(), "92\n");
        assert!(child.wait().unwrap().success());
        assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    }

    #[test]
    fn a_log_behind_dev_stdout_is_added_to() {
        let folder = folder_with_old_file();
        let log = fs::OpenOptions::new().append(true).open(folder.path().join("out.txt")).unwrap();
        assert!(command("count 8 --output /dev/stdout").stdout(log).status().unwrap().success());
        assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "old92\n");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_an_error_that_keeps_the_count() {
        crate::run::queens("count 8 --output /dev/full").fails(2, "the count is 92: can't write /dev/full");
        crate::run::queens("list 12 --output /dev/full").fails(2, "can't write /dev/full");
    }
}
