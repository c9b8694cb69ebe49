//! The address of a board in the page.

use super::boards::check_size;
use crate::board::{Board, Diagonal, Square};
use crate::engine::SearchError;

/// What to add to the server's address, for the page to open this board in Play.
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
    let lists = [
        ("queens", board.queens().filter_map(name).collect()),
        ("blocked", board.blocked().filter_map(name).collect()),
        ("sums", sums),
        ("differences", differences),
    ];
    let fields = lists.iter().filter(|(_, items)| !items.is_empty());
    Ok(fields.fold(format!("#view=play&n={size}"), |link, (key, items)| format!("{link}&{key}={}", items.join(","))))
}
