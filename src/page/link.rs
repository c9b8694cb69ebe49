//! The address of a board in the page.

use super::boards::check_size;
use crate::board::{Board, Diagonal, Regions, Square};
use crate::engine::SearchError;

/// What to add to the server's address, for the page to open this board in Play, or in Regions if it has any.
///
/// ```
/// let link = queens::web::play_link(&"2 . . 3".parse()?)?;
/// assert_eq!(link, "#view=play&n=4&queens=b4,c1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Unless the size is from 1 to 64.
pub fn play_link(board: &Board) -> Result<String, SearchError> {
    let size = board.size();
    check_size(size)?;
    let (mut sums, mut differences) = (Vec::new(), Vec::new());
    for diagonal in board.excluded() {
        match diagonal {
            Diagonal::Sum(sum) => sums.push((sum + 2).to_string()),
            Diagonal::Difference(difference) => differences.push(difference.to_string()),
        }
    }
    let name = |square: Square| square.algebraic(size);
    let rules = board.rules();
    let named = [("torus", rules.is_torus()), ("superqueens", rules.is_superqueens())];
    let lists = [
        ("rules", named.iter().filter(|(_, holds)| *holds).map(|&(name, _)| name.to_owned()).collect()),
        ("regions", rules.regions().map(rows_of).unwrap_or_default()),
        ("queens", board.queens().filter_map(name).collect()),
        ("blocked", board.blocked().filter_map(name).collect()),
        ("sums", sums),
        ("differences", differences),
    ];
    let fields = lists.iter().filter(|(_, items)| !items.is_empty());
    let start = format!("#view={}&n={size}", if rules.regions().is_some() { "regions" } else { "play" });
    Ok(fields.fold(start, |link, (key, items)| format!("{link}&{key}={}", items.join(","))))
}

/// With the page's own marks: letters, or where those would run out, numbers with full stops between.
fn rows_of(regions: &Regions) -> Vec<String> {
    let size = regions.size();
    let lettered = Regions::of_labels(size as usize, Square::all(size).map(|square| regions.at(square) as u8));
    let marks: Vec<&str> = Square::all(size).map(|square| lettered.marks()[lettered.at(square)].as_str()).collect();
    marks.chunks(size as usize).map(|row| row.join(if size <= 26 { "" } else { "." })).collect()
}
