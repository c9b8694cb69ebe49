//! The numbered sentences of `queens solve --explain`. They name many squares, and hold no board.

use crate::notation::read::found::Found;
use crate::notation::read::games::Games;
use crate::notation::read::scan::{Scan, Taken};

/// How each kind starts, and what it goes on to say.
const SENTENCES: [(&str, &str); 6] = [
    ("No queen can stand on ", "): it would "),
    ("No queen can stand on ", "): a search finds "),
    ("Place a queen on ", "): it is the only square left in "),
    ("No deduction applies, so guess: ", " squares left in "),
    ("The board can't be completed: ", " left "),
    ("", " squares left only in "),
];

/// In a puzzle, such a sentence may be meant as a constraint.
pub fn skip(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0).trim());
    let sentence = text.trim_start_matches(|mark: char| mark.is_ascii_digit()).strip_prefix(". ");
    let is_ours = |it: &&str| SENTENCES.iter().any(|(start, middle)| it.starts_with(start) && it.contains(middle));
    let Some(sentence) = sentence.filter(|_| !scan.options.is_puzzle()).filter(is_ours) else { return Ok(false) };
    if sentence.starts_with("Region") || sentence.contains(" region") {
        scan.found.push_back(Found::stating(Games::REGIONS, text, line));
    }
    scan.source.skip_line();
    Ok(true)
}
