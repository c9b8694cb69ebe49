//! Ranges of sizes, as `count` and `compare` take them.

use std::ops::RangeInclusive;

use super::options::whole_number;

/// At least one range, and no size twice.
#[derive(Clone)]
pub struct Sizes(pub Vec<RangeInclusive<u64>>);

impl Sizes {
    pub fn count(&self) -> f64 {
        self.0.iter().map(length).sum()
    }

    pub fn largest(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }
}

pub fn length(range: &RangeInclusive<u64>) -> f64 {
    (range.end() - range.start()) as f64 + 1.0
}

/// `advice` ends the error for a size that is given twice.
pub fn sizes(text: &str, advice: &str) -> Result<Sizes, String> {
    let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
    for part in text.split(',').map(str::trim) {
        if !ranges.is_empty() && part.starts_with('0') && part[1..].starts_with(|next: char| next.is_ascii_digit()) {
            return Err("a comma separates two sizes, so write a large one without, as in 10000".to_owned());
        }
        let next = range(part)?;
        if let Some(twice) = ranges.iter().find(|other| other.start() <= next.end() && next.start() <= other.end()) {
            return Err(format!("{} is given twice{advice}", twice.start().max(next.start())));
        }
        ranges.push(next);
    }
    Ok(Sizes(ranges))
}

pub fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let end = |text| whole_number(text).map_err(|why| format!("{why}, or two such as 4..12"));
    Some(end(first)?..=end(last)?)
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "the smaller end must come first".to_owned())
}

/// Whether an argument that could be a board is meant as sizes, well written or not. `2,4,1,3` is a board.
pub fn is_range(text: &str) -> bool {
    let is_written_so = |part: &str| part.chars().all(|mark| mark.is_ascii_digit() || ".=-".contains(mark));
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
    let is_meant =
        |part: &&str| range(part).is_ok() || parts.len() == 1 && part.contains(|mark: char| mark.is_ascii_digit());
    parts.iter().all(|part| is_written_so(part)) && parts.iter().filter(|part| part.contains("..")).any(is_meant)
}
