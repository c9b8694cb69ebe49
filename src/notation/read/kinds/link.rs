//! A link to the visualiser, which holds its board: `#view=play&n=8&queens=b4,d5`.

use crate::board::{Board, Diagonal, Square};
use crate::notation::ReadError;
use crate::notation::json::SUM_OFFSET;
use crate::notation::read::draft::Draft;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words::quoted;

/// The page's own, where a link gives none.
const DEFAULT_SIZE: u64 = 8;

/// The fields that say how to show the board.
#[rustfmt::skip]
const OF_THE_VIEW: &[&str] = &[
    "view", "algorithm", "options", "beside", "beside-options", "seed", "all", "speed", "step", "clues", "attacked",
    "remaining", "distinct", "number", "turn",
];

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    let starts_fields = |&at: &usize| ["view=", "n="].iter().any(|key| text[at + 1..].starts_with(key));
    let Some(start) = memchr::memchr_iter(b'#', text.as_bytes()).find(starts_fields) else { return Ok(false) };
    let end = text[start..].find([' ', '\t', '"', '\'', ')', '>']).map_or(text.len(), |length| start + length);
    let fields =
        text[start + 1..end].trim_end_matches('.').replace("&amp;", "&").replace("%2C", ",").replace("%2c", ",");
    let is_address = text[..start].contains("://") || text[..start].ends_with(['/', 'l']);
    if !fields.contains('&') && !fields.starts_with("view=") && !is_address {
        return Ok(false);
    }
    let rest = format!("{} {}", text[..start].trim_end_matches(|mark: char| !mark.is_whitespace()), &text[end..]);
    scan.source.skip_line();
    scan.judge_rest(line, &rest);
    scan.push(board(&fields).map(|board| Draft::of_named_squares(line, board)).map_err(|why| ReadError::at(line, why)));
    Ok(true)
}

fn board(fields: &str) -> Result<Board, String> {
    let fields =
        fields.split('&').filter(|field| !field.is_empty()).map(|field| field.split_once('=').unwrap_or((field, "")));
    if fields.clone().any(|field| field == ("view", "compare")) {
        return Err("this link is to a race, and has no board".to_owned());
    }
    let size = match fields.clone().find(|(key, _)| *key == "n") {
        Some((_, size)) => size.parse().map_err(|_| format!("{} in this link is not a size", quoted(size)))?,
        None => DEFAULT_SIZE,
    };
    let mut board = Board::new(size);
    for (key, values) in fields.filter(|(key, _)| *key != "n" && !OF_THE_VIEW.contains(key)) {
        for value in values.split(',').filter(|value| !value.is_empty()) {
            let number = || {
                value
                    .parse::<i64>()
                    .map(i128::from)
                    .map_err(|_| format!("{} in this link is not a diagonal", quoted(value)))
            };
            match key {
                "queens" => Square::parse(value, size).and_then(|square| board.place(square)),
                "blocked" => Square::parse(value, size).and_then(|square| board.block(square)),
                "sums" => board.exclude(Diagonal::Sum(number()? - SUM_OFFSET)),
                "differences" => board.exclude(Diagonal::Difference(number()?)),
                _ => {
                    return Err(format!(
                        "this link has a field {}, which may be part of the board and is not known",
                        quoted(key)
                    ));
                }
            }
            .map_err(|error| error.to_string())?;
        }
    }
    Ok(board)
}
