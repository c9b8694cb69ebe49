//! Refuses to use a file or a stream for one thing when the command needs it for another.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};
use same_file::Handle;

use super::output::follow_links;

/// For BOARD arguments.
pub fn boards(output: Option<&Path>, boards: &[OsString]) -> Result<()> {
    let Some((output, target)) = file_to_replace(output) else { return Ok(()) };
    for board in boards {
        let (name, source) = match board.to_string_lossy() {
            name if name == "-" => ("standard input".into(), Handle::stdin().ok()),
            name if name.trim().parse::<u64>().is_ok() => continue,
            name => (name, plain_file(Path::new(board))),
        };
        ensure!(source.as_ref() != Some(&target), is_input(output, &name));
    }
    Ok(())
}

pub fn leave_standard_input_to(boards: &[OsString], flag: &str) -> Result<()> {
    ensure!(
        boards.iter().all(|board| board != "-"),
        "{flag} reads its answers from standard input, so the board can't come from there"
    );
    Ok(())
}

/// For arguments that always name files.
pub fn files(output: Option<&Path>, files: &[impl AsRef<Path>]) -> Result<()> {
    let Some((output, target)) = file_to_replace(output) else { return Ok(()) };
    for file in files.iter().map(AsRef::as_ref) {
        ensure!(plain_file(file).as_ref() != Some(&target), is_input(output, &file.to_string_lossy()));
    }
    Ok(())
}

/// Whether two paths name one file, which may be yet to be made.
pub fn are_one_file(first: &Path, second: &Path) -> bool {
    let place = |path| {
        let target = follow_links(path).ok()??;
        Some(target.parent()?.canonicalize().ok()?.join(target.file_name()?))
    };
    first == second
        || place(first).is_some_and(|first| Some(first) == place(second))
        || plain_file(first).is_some_and(|first| Some(first) == plain_file(second))
}

fn file_to_replace(output: Option<&Path>) -> Option<(&Path, Handle)> {
    output.filter(|&output| output != "-").and_then(|output| Some((output, plain_file(output)?)))
}

/// A pipe or a terminal has nothing to lose, and opening one may block.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn is_input(output: &Path, input: &str) -> String {
    format!("can't write {}: it is also an input ({input}), which would be lost; name another file", output.display())
}
