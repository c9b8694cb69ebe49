//! A link to the visualiser, which holds its board: `#view=play&n=8&rules=torus&queens=b4,d5`.

use crate::board::{Board, Diagonal, Regions, Rules, Square};
use crate::notation::ReadError;
use crate::notation::json::SUM_OFFSET;
use crate::notation::read::draft::Draft;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words::quoted;

/// The page's own, where a link gives none.
const DEFAULT_SIZE: u64 = 8;

/// Any of these shows that a link is ours, wherever it stands.
const TELLING: &[&str] = &["view", "n", "rules", "regions", "queens", "blocked", "sums", "differences"];

/// The fields that say how to show the board.
#[rustfmt::skip]
const OF_THE_VIEW: &[&str] = &[
    "view", "algorithm", "options", "beside", "beside-options", "seed", "all", "speed", "step", "clues", "attacked",
    "remaining", "distinct", "number", "turn", "calls", "tool", "square", "ask", "embed", "auto", "letters",
];

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    let starts_fields = |&at: &usize| {
        let fields = text[at + 1..].split([' ', '\t', '#']).next().unwrap_or_default().split('&');
        fields
            .filter_map(|field| field.trim_start_matches("amp;").split_once('='))
            .any(|(key, _)| TELLING.contains(&key))
    };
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
    let listed = |wanted: &str| -> Vec<&str> {
        let values = fields.clone().filter(|(key, _)| *key == wanted).flat_map(|(_, values)| values.split(','));
        values.filter(|value| !value.is_empty()).collect()
    };
    if !listed("painting").is_empty() {
        return Err("this link is to regions that are still being painted".to_owned());
    }
    let rules = rules(&listed("rules"), &listed("regions"))?;
    let size = match fields.clone().find(|(key, _)| *key == "n") {
        Some((_, size)) => size.parse().map_err(|_| format!("{} in this link is not a size", quoted(size)))?,
        None => rules.regions().map_or(DEFAULT_SIZE, Regions::size),
    };
    let mut board = Board::new(size).with_rules(rules).map_err(|error| error.to_string())?;
    for (key, values) in
        fields.filter(|(key, _)| !["n", "rules", "regions"].contains(key) && !OF_THE_VIEW.contains(key))
    {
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

/// A row of regions has a character for each square, or else marks with full stops between.
fn rules(names: &[&str], rows: &[&str]) -> Result<Rules, String> {
    if let Some(name) = names.iter().find(|name| !["torus", "superqueens", "regions"].contains(name)) {
        return Err(format!("this link has the rule {}, which is not known", quoted(name)));
    }
    let rules = Rules::new(names.contains(&"torus"), names.contains(&"superqueens"));
    if rows.is_empty() && !names.contains(&"regions") {
        return Ok(rules);
    }
    if !rules.is_plain() {
        return Err(format!("this link has both regions and {rules}, which don't combine"));
    }
    let marks = |row: &&str| -> Vec<String> {
        if row.contains('.') {
            row.split('.').map(String::from).collect()
        } else {
            row.chars().map(String::from).collect()
        }
    };
    Regions::new(rows.iter().map(marks)).map(Rules::Regions).map_err(|error| error.to_string())
}
