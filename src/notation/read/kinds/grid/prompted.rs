//! A grid whose first row has a prompt or a label before it, on the same line.

use crate::notation::grid::MAX_SIZE;
use crate::notation::read::drawing::row::{Row, mark_of};
use crate::notation::read::found::Found;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::source::Line;
use crate::notation::read::text::words::{quoted, words};

const LONGEST_PROMPT: usize = 200;

pub fn read(scan: &mut Scan<'_>) -> Taken {
    if scan.source.number(0) <= scan.memory.no_grid_until {
        return Ok(false);
    }
    let row = |text: &str| Row::parse(text, false).filter(|row| !row.has_prefix && row.marks.len() > 2);
    let second = scan.source.peek(1).filter(|line| line.is_adjacent).and_then(|line| row(&line.text));
    let Some(second) = second.filter(Row::is_mixed) else { return Ok(false) };
    let (width, length) = (second.marks.len(), scan.source.text(1).trim().len());
    let is_like = |other: &Row| other.marks.len() == width && other.spacing == second.spacing;
    let first = scan.source.peek(0).expect("there is a second").clone();
    if first.is_cut
        || first.text.trim().len() <= length
        || row(&first.text).is_some_and(|row| is_like(&row) && row.marks.iter().all(|mark| second.marks.contains(mark)))
    {
        return Ok(false);
    }
    let goes_on =
        |at: &usize| scan.source.is_adjacent(*at) && row(scan.source.text(*at)).is_some_and(|next| is_like(&next));
    if (1..=2 * MAX_SIZE as usize).take_while(goes_on).take(2 * width).count() % width != width - 1 {
        return Ok(false);
    }
    let is_first_row = |&at: &usize| {
        let (prompt, rest) = first.text.split_at(at);
        let ends_prompt = prompt.trim_end().ends_with(|mark: char| {
            mark.is_alphanumeric() && !second.marks.contains(&mark.to_ascii_uppercase())
                || ":>?=)]!".contains(mark)
                || mark == '.' && prompt.len() > 8
        });
        ends_prompt
            && row(rest).is_some_and(|row| is_like(&row) && row.marks.iter().all(|mark| second.marks.contains(mark)))
    };
    let Some(at) = first.text.char_indices().map(|(at, _)| at).take(LONGEST_PROMPT).find(is_first_row) else {
        let squares = words(&first.text).filter_map(mark_of).filter(|mark| second.marks.contains(mark)).count();
        let is_damaged_row = squares + 1 == width && words(&first.text).count() == width;
        if is_damaged_row {
            let reason = format!(
                "the grid is {width} wide, and {} on line {} is not a row of squares",
                quoted(&first.text),
                first.number
            );
            scan.source.skip(width);
            scan.push(Found::fault(first.number, reason));
        }
        return Ok(is_damaged_row);
    };
    let (prompt, rest) = first.text.split_at(at);
    // The prompt is judged as any other line, but a colon keeps its marks from making a row.
    let lines = [format!("{}:", prompt.trim_end_matches([' ', ':'])), rest.to_owned()];
    scan.source.replace(1, lines.map(|text| Line::new(first.number, text, true)).into());
    Ok(true)
}
