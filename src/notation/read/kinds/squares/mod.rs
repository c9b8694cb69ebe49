//! Squares outside any list's brackets: several on a line, or one on each, in numbers, words or as in chess.

mod chess;
mod downwards;
mod line;
mod mention;
pub mod run;

use line::mention_at;
use mention::Mention;

use crate::notation::read::draft::Draft;
use crate::notation::read::found::{Alone, Found, Like};
use crate::notation::read::label::{self, Meaning};
use crate::notation::read::numbers::Numbers;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Layout;
use crate::notation::{Format, ReadError};

/// A line of just `b4 d3 a2 c1`. No other kind could take it, so none need be asked.
pub fn read_ours(scan: &mut Scan<'_>) -> Taken {
    let mut files = scan.source.text(0).split(' ').map(|word| match word.as_bytes() {
        [file @ b'a'..=b'p', b'1'..=b'9'] | [file @ b'a'..=b'p', b'1'..=b'9', b'0'..=b'9'] => Some(*file),
        _ => None,
    });
    let first = files.next().flatten();
    let is_ours = first.is_some() && files.clone().count() > 2 && files.all(|file| file.is_some() && file != first);
    if is_ours { read(scan) } else { Ok(false) }
}

pub fn read(scan: &mut Scan<'_>) -> Taken {
    if let Some(format) = empty_board(scan) {
        let (line, is_wanted) = (scan.source.number(0), scan.is_from(format) || format == Format::Pairs);
        let like = Like::Squares { count: 0, largest: 0, are_bare: false };
        let is_after_like = format == Format::Prolog && scan.found.is_empty() && scan.source.is_adjacent(0) && line > 1;
        let draft = Draft::empty(format, line);
        scan.source.skip(1);
        scan.push(if is_wanted {
            Found::Board(draft)
        } else {
            Found::doubt(line, "", if is_after_like { Like::Nothing } else { like }, Alone::Board(draft))
        });
        return Ok(true);
    }
    match mention_at(scan, 0) {
        None => Ok(false),
        Some(Ok(mention)) if mention.pairs.len() == 1 => downwards::read(scan, mention),
        Some(first) => read_across(scan, first),
    }
}

/// How our formats with no size write a board with no queen.
fn empty_board(scan: &mut Scan<'_>) -> Option<Format> {
    scan.options.size?;
    match scan.source.text(0).trim() {
        "()" => Some(Format::Pairs),
        "-" => Some(Format::Algebraic),
        "true" => Some(Format::Prolog),
        _ => None,
    }
}

fn read_across(scan: &mut Scan<'_>, first: Result<Mention, ReadError>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0).trim());
    let is_enclosed = text.ends_with([']', '}']) && text.matches(['[', '{', '(']).count() == 1;
    let (mut pairs, mut whole, mut next) = (Numbers::default(), None::<Mention>, first);
    loop {
        let (number, is_cut) = (scan.source.number(0), scan.source.is_cut(0));
        let has_comma = scan.source.text(0).trim_end().ends_with(',');
        let mut mention = match next {
            Ok(mention) => mention,
            Err(error) => return scan.refuse_line(error),
        };
        std::mem::take(&mut mention.pairs).into_iter().try_for_each(|pair| pairs.push_pair(pair.map(Some), number))?;
        let order = whole.get_or_insert(mention).order;
        scan.source.skip(1);
        let goes_on = is_cut || has_comma && scan.source.is_adjacent(0) && !pairs.fills_its_board();
        let is_more = |more: &Result<Mention, ReadError>| {
            is_cut
                || more.as_ref().is_ok_and(|more| more.order == order && label::meaning(&more.label) == Meaning::Silent)
        };
        match goes_on.then(|| mention_at(scan, 0)).flatten().filter(is_more) {
            Some(more) => next = more,
            None => break,
        }
    }
    let mention = whole.expect("there was a first line");
    // `8: d5 b4` starts with the size.
    if let Some(size) = mention
        .label
        .split([' ', ':', ','])
        .next()
        .and_then(|word| word.parse().ok())
        .filter(|_| scan.options.is_puzzle())
    {
        scan.setting.hear_number(line, size);
    }
    let is_gathered = is_enclosed || scan.setting.are_under_size(&mention.label);
    let draft = Draft::of_squares(line, pairs, mention.order).with_axes(mention.has_axes, &scan.options);
    scan.push_labelled(draft, &mention.label, if is_gathered { Layout::Gathered } else { Layout::Inline });
    scan.judge_rest(line, &mention.label);
    Ok(true)
}
