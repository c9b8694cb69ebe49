//! The tables of our own `compare`, and the JSON lines of `trace` and `check`. They are full of numbers, and
//! a trace's solutions are the only boards in them.

use serde::Deserialize;

use crate::notation::read::draft::{Draft, Queens, Squares};
use crate::notation::read::list::not_pairs;
use crate::notation::read::numbers::Numbers;
use crate::notation::read::options::Base;
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::text::words::words;
use crate::notation::{Format, ReadError};

pub fn read(scan: &mut Scan<'_>) -> Taken {
    let (line, text) = (scan.source.number(0), scan.source.text(0));
    if text.starts_with(['a', '|']) && text.contains("seconds") && words(text).take(2).eq(["algorithm", "n"]) {
        let is_run = |text: &str| text.starts_with(|first: char| first.is_ascii_lowercase() || first == '|');
        let rows = scan.source.block(usize::MAX, is_run).len();
        scan.source.skip(rows);
        return Ok(rows > 0);
    }
    let is_step = text.starts_with("{\"step\":");
    if !is_step && !text.starts_with("{\"verdict\":") && !text.starts_with("{\"file\":") {
        return Ok(false);
    }
    let Ok(report) = serde_json::from_str::<serde_json::Value>(text) else { return Ok(false) };
    let has = |keys: &[&str]| keys.iter().all(|key| report.get(key).is_some());
    match (report["event"].as_str().filter(|_| is_step), scan.memory.traced_size) {
        (Some("start"), _) if has(&["n", "pseudocode"]) => scan.memory.traced_size = report["n"].as_u64(),
        (Some("solution"), Some(size)) => scan.push(solution(&report["queens"], size, line)),
        (Some(_), Some(_)) => {}
        (None, _) if has(&["verdict", "attacking_pairs", "conflicts"]) || has(&["verdict", "missing", "repeated"]) => {}
        _ => return Ok(false),
    }
    scan.source.skip(1);
    Ok(true)
}

fn solution(queens: &serde_json::Value, size: u64, line: u64) -> Result<Draft, ReadError> {
    let pairs = Vec::<[i128; 2]>::deserialize(queens).map_err(|_| not_pairs("queens", line))?;
    let pairs = Numbers::of(pairs.into_iter().flatten().map(Some), line)?;
    let queens = Queens::Squares(Squares { pairs, base: Some(Base::One), ..Squares::default() });
    Ok(Draft { size: Some(size), is_literal: true, ..Draft::new(Format::Json, line, queens) })
}
