//! Comments and descriptions. In a puzzle, what they mention is not meant. Among answers they may be no
//! more than a label, so there a whole board in one still counts.

use crate::notation::read::found::{Found, Like};
use crate::notation::read::label::Meaning;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words;
use crate::notation::read::{label, shape};

const LONGEST_BLOCK: usize = 10_000;

fn board_in(text: &str, line: u64) -> Option<Found> {
    shape::of(text, line, false).filter(Found::is_suspect)
}

/// `title: Nauck's b4 and d5`, and the indented lines that go on from it.
pub fn skip_description(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0);
    let is_description = text.len() < 1000
        && label::key_and_value(text).is_some_and(|(key, value)| {
            label::is_descriptive(key)
                && (scan.options.is_puzzle()
                    || words::has_prose(value) && !value.contains(['[', '{']) && board_in(text, 0).is_none())
        });
    if !is_description {
        return Ok(false);
    }
    let indent = |text: &str| text.len() - text.trim_start().len();
    let (own, goes_on) = (indent(text), text.trim_end().ends_with(['|', '>']));
    scan.source.skip_line();
    while goes_on && indent(scan.source.text(0)) > own {
        scan.source.skip_line();
    }
    Ok(true)
}

pub fn skip(scan: &mut Scan<'_>) -> Taken {
    let text = scan.source.text(0).trim_start();
    // `# Solution 3: [0, 2, 3, 1]` is an answer under a heading's mark.
    let is_label = !scan.options.is_puzzle()
        && text.starts_with('#')
        && (text.contains([':', '[', '(', '{']) || board_in(text, 0).is_some());
    if !words::is_comment(text) || is_label {
        return Ok(false);
    }
    let closer = [("/*", "*/"), ("%*", "*%")].iter().find(|(opener, _)| text.starts_with(opener)).map(|marks| marks.1);
    let last = closer.and_then(|closer| (0..LONGEST_BLOCK).find(|&at| scan.source.text(at).contains(closer)));
    if let (Some(closer), Some(last)) = (closer, last) {
        let inside = (0..=last).filter(|_| !scan.options.is_puzzle()).find_map(|at| {
            let line = scan.source.number(at);
            board_in(scan.source.text(at).split(closer).next()?, line)
        });
        scan.found.extend(inside);
        scan.source.skip(last);
        let mut after = scan.source.peek(0).expect("the closer is on it").clone();
        after.text = after.text.split_once(closer).unwrap_or_default().1.to_owned();
        let is_blank = after.text.trim().is_empty() && !after.is_cut;
        scan.source.replace(1, if is_blank { Vec::new() } else { vec![after] });
        return Ok(true);
    }
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    let is_typed = text.trim_start().starts_with(['$', '?', '|']) && !text.contains(':');
    scan.found.extend(board_in(text, line).filter(|_| !scan.options.is_puzzle() && !is_typed));
    // It may be a heading, which says what the squares below it are. One that names squares is those, left out.
    let is_heading = label::bars(text) || label::meaning(text) == Meaning::Queens && !text.contains(char::is_numeric);
    if is_heading
        && !matches!(shape::of(text, line, false), Some(Found::Doubt(doubt)) if matches!(doubt.like, Like::Squares { .. }))
        && !text.contains(['[', '('])
    {
        scan.setting.hear_prose(line, text);
    } else if scan.setting.declared_size.is_none() || label::size_in(text).is_none() {
        scan.setting.hear_label(line, text);
    }
    scan.source.skip_line();
    Ok(true)
}
