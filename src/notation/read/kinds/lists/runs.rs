//! Tells a line's lists from the numbers in its label and its remark, by the gaps between them.

use std::ops::Range;

use crate::notation::read::numbers::Numbers;
use crate::notation::read::text::figures::{Figures, Value};
use crate::notation::read::text::words::{has_prose, words};

const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '|'];

/// A gap, less its spaces and quotes.
fn gap(figures: &Figures<'_>, index: usize) -> String {
    figures.before(index).replace([' ', '"', '\'', '`'], "")
}

/// The figures of each list. The error is a word that spoils one.
pub fn find<'a>(figures: &Figures<'a>) -> Result<Vec<Range<usize>>, &'a str> {
    let gaps: Vec<String> = (0..figures.len()).map(|index| gap(figures, index)).collect();
    // The 1 of #1 or Q1 is a name.
    let is_free = |index: usize| !figures.before(index).ends_with(|mark: char| mark.is_alphabetic() || mark == '#');
    let bare = |index: usize| figures.before(index).trim_matches(SEPARATORS).trim_matches(['"', '\'', '`', ',', ' ']);
    let is_slip =
        |index: usize| bare(index).len() == 1 && bare(index).starts_with(|mark: char| mark.is_ascii_alphabetic());
    let is_listed = |index: usize| matches!(bare(index), "" | "and") || is_slip(index);
    let is_joint = |index: usize| {
        let alike = |other: usize| (1..gaps.len()).contains(&other) && gaps[other] == gaps[index];
        let has_two_more = (0..3).any(|back| (0..3).all(|step| alike((index + step).wrapping_sub(back))));
        has_two_more && !gaps[index].contains(char::is_alphabetic)
    };
    let indices: Vec<usize> = (0..figures.len()).collect();
    let stretches =
        indices.chunk_by(|&last, &next| is_free(last) && is_free(next) && (is_listed(next) || is_joint(next)));
    let mut runs = Vec::new();
    for stretch in stretches.filter(|stretch| stretch.len() > 1) {
        let mut run = stretch[0]..stretch[0] + stretch.len();
        let unit = figures.before(run.end).split(SEPARATORS).next().unwrap_or_default();
        let is_measure = figures.all[run.end - 1].value == Value::Fraction && has_prose(figures.before(run.end));
        if run.len() > 3 && (is_measure || unit.starts_with(char::is_alphabetic) && (unit.len() > 1 || unit == "s")) {
            run.end -= 1;
        }
        let fits = |index: &usize| figures.all[*index].whole().is_some_and(|number| number <= run.len() as i128 + 1);
        let is_likely = 2 * run.clone().filter(fits).count() > run.len();
        match odd_word(figures, &run, |index| is_slip(index).then(|| bare(index))) {
            Some(odd)
                if is_likely && (run.len() > 2 || !figures.text.contains([':', '=']) && !has_prose(figures.text)) =>
            {
                return Err(odd);
            }
            Some(_) => {}
            None if figures.all[run.clone()].iter().all(|figure| figure.value == Value::Blank)
                && (run.len() < figures.len()
                    || figures.word(run.start) == "_"
                    // With a mark of its own beside them, the blanks are a grid's row.
                    || words(figures.text).any(|word| word.chars().count() == 1 && !word.contains(|mark: char| mark.is_alphanumeric() || ".-_?,;:=|[](){}".contains(mark)))
                    || has_prose(figures.text) && !figures.before(0).trim_end().ends_with(':')) => {}
            None => runs.extend(groups(figures, run, &gaps)),
        }
    }
    if let Some(dash) = dash_for_empty_row(figures.text).filter(|_| runs.iter().all(|run| run.len() < figures.len())) {
        return Err(dash);
    }
    let longest = runs.iter().map(Range::len).max().unwrap_or(0);
    runs.retain(|run| run.len() > 2 || longest == 2);
    runs.drain(..if longest == 2 { runs.len() - 1 } else { 0 });
    Ok(runs)
}

/// A fraction, a letter, or nothing at all, where an entry should be.
fn odd_word<'a>(figures: &Figures<'a>, run: &Range<usize>, slip: impl Fn(usize) -> Option<&'a str>) -> Option<&'a str> {
    let last = figures.all[run.end - 1];
    let has_tail = figures.before(run.end).starts_with(|mark: char| mark.is_ascii_alphabetic());
    let tail = has_tail.then(|| words(&figures.text[last.start..]).next()).flatten();
    let inside = run.clone().find_map(|index| match figures.all[index].value {
        Value::Fraction => Some(figures.word(index)),
        _ if index == run.start => None,
        _ if [",,", ";;"].iter().any(|twice| gap(figures, index).contains(twice)) => Some(""),
        _ => slip(index),
    });
    inside.or(tail)
}

/// `1 - 5 - -`, where no gap is like the next.
fn dash_for_empty_row(text: &str) -> Option<&str> {
    let cells: Vec<&str> = words(text.rsplit([':', '=']).next()?).collect();
    let is_number = |cell: &&str| cell.parse::<usize>().is_ok_and(|number| number <= cells.len());
    let is_list =
        cells.len() > 3 && cells.iter().any(is_number) && cells.iter().all(|cell| *cell == "-" || is_number(cell));
    // One near the start may follow a serial number.
    cells.iter().skip(2).find(|cell| is_list && **cell == "-").copied()
}

/// A stretch with two kinds of separator has a serial number, a score, several lists, or a careless typist.
fn groups(figures: &Figures<'_>, run: Range<usize>, gaps: &[String]) -> Vec<Range<usize>> {
    let are_even = |run: &Range<usize>| {
        let mut inner = gaps[run.start + 1..run.end].iter().filter(|gap| !gap.ends_with("and"));
        inner.next().is_none_or(|first| inner.all(|gap| gap == first))
    };
    let entries = |run: &Range<usize>| {
        Numbers::of(figures.all[run.clone()].iter().map(|figure| figure.whole()), 0).unwrap_or_default()
    };
    if are_even(&run) {
        return vec![run];
    }
    let fits = |part: &Range<usize>| are_even(part) && entries(part).largest() <= part.len() as u64;
    let (without_first, without_last) = (run.start + 1..run.end, run.start..run.end - 1);
    if run.len() > 3 && fits(&without_first) {
        return vec![without_first];
    }
    if entries(&run).is_permutation_from(0) {
        return vec![run];
    }
    if let Some(part) = [without_last, without_first].into_iter().find(|part| part.len() > 2 && are_even(part)) {
        return vec![part];
    }
    let inner = &gaps[run.start + 1];
    let starts: Vec<usize> =
        run.clone().filter(|&index| index == run.start || gaps[index] != *inner).chain([run.end]).collect();
    let parts: Vec<Range<usize>> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
    if parts.iter().all(|part| part.len() > 2) { parts } else { Vec::new() }
}
