//! Boards from and to text and pictures.

use serde::Deserialize;
use serde_json::json;

use super::boards::{GivenBoard, check_size};
use super::exchange::{Answer, Refusal, one_of, unmet};
use crate::notation::{Base, By, Format, ReadOptions, Writer, json_value};

const LONGEST_PATTERN: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadRequest {
    text: String,
    from: Option<String>,
    size: Option<u64>,
    base: Option<u64>,
    by: Option<String>,
    queen_mark: Option<char>,
    blocked_mark: Option<char>,
    ignore: Option<String>,
}

pub(super) fn read(request: ReadRequest) -> Result<Answer, Refusal> {
    let mut options = ReadOptions::new().puzzle(true);
    if let Some(name) = request.from {
        options = options.format(format_called(&name)?);
    }
    if let Some(size) = request.size {
        check_size(size)?;
        options = options.size(size);
    }
    if let Some(base) = request.base {
        let name = |base| if base == Base::Zero { "0" } else { "1" };
        options = options.base(one_of("base", &[Base::Zero, Base::One], name, &base.to_string())?);
    }
    if let Some(by) = request.by {
        let name = |by| if by == By::Row { "row" } else { "column" };
        options = options.by(one_of("order", &[By::Row, By::Column], name, &by)?);
    }
    options = request.queen_mark.into_iter().fold(options, ReadOptions::queen_mark);
    options = request.blocked_mark.into_iter().fold(options, ReadOptions::blocked_mark);
    if let Some(pattern) = request.ignore {
        if pattern.len() > LONGEST_PATTERN {
            return Err(unmet(format!("a pattern has up to {LONGEST_PATTERN} bytes")));
        }
        options = options.ignore(&pattern).map_err(unmet)?;
    }

    let mut readings = options.read_all(request.text.as_bytes());
    let mut reading = readings.next().ok_or_else(|| unmet("no board found"))?.map_err(unmet)?;
    check_size(reading.board.size())?;
    // A fault further on may mean that the first was only a piece of a board.
    if readings.try_fold(false, |_, next| next.map(|_| true)).map_err(unmet)? {
        reading.notes.push("the text has more than one board, and this is the first".to_owned());
    }
    let (board, format) = (json_value(&reading.board), reading.format.name());
    Ok(Answer::json(json!({ "board": board, "format": format, "notes": reading.notes })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WriteRequest {
    board: GivenBoard,
    format: String,
    #[serde(default)]
    attacks: bool,
}

pub(super) fn write(WriteRequest { board, format, attacks }: WriteRequest) -> Result<Answer, Refusal> {
    let format = format_called(&format)?;
    let mut writer = Writer::new(Vec::new(), format).with_attacks(attacks);
    let left_out = writer.write_what_fits(&board.0).map_err(unmet)?.join("; ");
    let media_type = match format {
        Format::Png => "image/png",
        Format::Svg => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Ok(Answer { media_type, body: writer.finish().map_err(unmet)?, left_out: Some(left_out) })
}

fn format_called(name: &str) -> Result<Format, Refusal> {
    one_of("format", Format::ALL, Format::name, name)
}
