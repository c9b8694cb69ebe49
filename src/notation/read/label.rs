//! What the words around some squares say of them.
//!
//! Words never decide whether a whole board is read: its shape does. They matter for a few squares,
//! which may be queens or holes. There a word that is not listed here makes the line suspect.

use super::text::figures::{Figures, dimensions};
use super::text::words::{is_negated, is_one_of, is_ordinal_ending, letters, offset};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Meaning {
    #[default]
    Silent,
    Queens,
    Blocked,
    /// "No queen on b4": blocked in a puzzle, and a step in a log.
    Barred,
    /// "Trying (2, 3)".
    Step,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
    X,
    Y,
}

#[rustfmt::skip]
const QUEENS: &[&str] = &[
    "queen", "queens", "q", "qs", "fixed", "given", "givens", "clue", "clues", "place", "placed", "placement",
    "preplaced", "put", "initial", "start", "starting", "solution", "solutions", "answer", "result",
];
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "block", "blocks", "blocked", "forbid", "forbidden", "banned", "hole", "holes", "obstacle", "obstacles", "wall",
    "walls", "avoid", "closed", "prohibited", "disallowed", "unavailable",
];
const NEGATIONS: &[&str] = &["no", "not", "never", "cannot", "t", "without"];
#[rustfmt::skip]
const STEPS: &[&str] = &[
    "plac", "remov", "try", "tri", "backtrack", "mov", "reject", "check", "attack", "conflict", "undo", "swap", "safe",
    "unsafe", "test", "explor", "visit", "putt",
];
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "a", "an", "the", "is", "are", "be", "at", "on", "in", "of", "to", "and", "there", "has", "have", "with", "my",
    "our", "your", "this", "these", "following", "square", "squares", "cell", "cells", "field", "fields", "position",
    "positions", "pos", "point", "location", "locations", "coordinates", "list", "must", "can", "may", "already",
    "also", "one", "another", "for", "n", "size", "goes", "stands", "board", "puzzle", "pre", "row", "col", "column",
    "set", "allowed",
];

/// Keys that describe a puzzle, and can't narrow it.
const DESCRIPTIVE: &[&str] =
    &["name", "title", "id", "comment", "description", "source", "seed", "author", "difficulty"];

pub fn meaning(label: &str) -> Meaning {
    if label.bytes().all(|byte| b" \t,;.()[]".contains(&byte)) {
        return Meaning::Silent;
    }
    let (mut queens, mut blocks, mut negations, mut is_step, mut is_unknown) = (0, 0, 0, false, false);
    let spaced = with_words_apart(label);
    for word in letters(&spaced) {
        let after = spaced[offset(&spaced, word) + word.len()..].trim_start();
        let is_number_sign =
            word.eq_ignore_ascii_case("no") && after.starts_with(|mark: char| ".:".contains(mark) || mark.is_numeric());
        let is_times = word == "x"
            && after.starts_with(char::is_numeric)
            && spaced[..offset(&spaced, word)].trim_end().ends_with(char::is_numeric);
        if is_number_sign || is_times || is_one_of(word, FILLERS) || is_ordinal_ending(word) {
        } else if is_one_of(word, QUEENS) {
            queens += 1;
        } else if is_one_of(word, BLOCKS) {
            blocks += 1;
        } else if is_one_of(word, NEGATIONS) {
            negations += 1;
        } else {
            is_step |= STEPS.iter().any(|stem| starts_with(word, stem));
            is_unknown = true;
        }
    }
    let marks = label.replace("->", "").replace("=>", "").replace("<>", "≠").replace("!=", "≠").replace("\\=", "≠");
    negations += marks.matches('≠').count();
    is_unknown |= marks.contains(":-") && marks.contains('(') || letters(label).any(|word| is_negated(label, word));
    is_unknown |= marks.contains(['¬', '~', '!', '≤', '≥', '✗', '❌', '?'])
        || marks
            .trim_start_matches(['#', ' '])
            .split('#')
            .skip(1)
            .any(|after| !after.trim_start().starts_with(char::is_numeric))
        || marks.contains('<') != marks.trim_start_matches('>').contains('>');
    let has_allowed = letters(label).any(|word| is_one_of(word, &["allowed", "can", "may"]));
    match (queens, blocks, negations) {
        _ if is_step => Meaning::Step,
        _ if is_unknown || has_allowed && negations == 0 => Meaning::Unknown,
        (0, 0, 0) => Meaning::Silent,
        (_, 0, 0) => Meaning::Queens,
        (0, _, 0) => Meaning::Blocked,
        (1.., 0, 1) => Meaning::Barred,
        (0, 0, 1) if has_allowed || marks.contains('≠') => Meaning::Barred,
        _ => Meaning::Unknown,
    }
}

pub fn starts_with(word: &str, stem: &str) -> bool {
    word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
}

/// `blockedCells` as two words.
fn with_words_apart(label: &str) -> String {
    let mut spaced = String::with_capacity(label.len());
    for mark in label.chars() {
        spaced.extend((mark.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(mark);
    }
    spaced
}

/// Whether any word speaks of keeping queens off.
pub fn bars(label: &str) -> bool {
    let is_bar = |word: &str| {
        is_one_of(word, BLOCKS) || starts_with(word, "exclu") || is_one_of(word, &["not", "never", "cannot", "without"])
    };
    letters(&with_words_apart(label)).any(is_bar) || meaning(label) == Meaning::Barred
}

pub fn axis(word: &str) -> Option<Axis> {
    const NAMES: [(Axis, &[&str]); 4] = [
        (Axis::Row, &["row", "r", "line", "fila", "zeile", "reihe", "ligne", "riga", "linha", "rij"]),
        (Axis::Column, &["column", "col", "c", "columna", "spalte", "colonne", "colonna", "coluna", "kolom"]),
        (Axis::X, &["x"]),
        (Axis::Y, &["y"]),
    ];
    NAMES.iter().find(|(_, names)| is_one_of(word, names)).map(|&(axis, _)| axis)
}

/// As [`axis`], also in the plural.
pub fn axis_of_many(word: &str) -> Option<Axis> {
    axis(word).or_else(|| axis(word.strip_suffix(['s', 'S'])?))
}

/// The axis that this text names for the number after it.
pub fn axis_before(text: &str) -> Option<Axis> {
    let word = letters(text).rev().find(|word| !is_one_of(word, &["no", "number", "index"]))?;
    axis(word).filter(|_| !text[offset(text, word)..].contains([',', '(', '[']))
}

pub fn speaks_of_size(label: &str) -> bool {
    letters(label).any(|word| is_one_of(word, &["size", "dimensions", "shape"]))
}

pub fn is_descriptive(key: &str) -> bool {
    is_one_of(key, DESCRIPTIVE)
}

/// Whether a line with this key tells of the file or of a run: a date, a time or a total.
pub fn is_routine(key: &str) -> bool {
    let routine = ["date", "due", "time", "elapsed", "seconds", "total", "solutions", "puzzle", "problem", "exercise"];
    is_descriptive(key) || letters(key).any(|word| is_one_of(word, &routine))
}

/// The two sides of `key: value`, where the key is a few words.
pub fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once([':', '='])?;
    let key = key.trim_matches([' ', '\t', '-', '*', '"', '\'']);
    (key.starts_with(char::is_alphabetic) && key.split_whitespace().count() <= 3).then_some((key, value))
}

/// "Row 3", "the first column", "a corner": but not "each row", as the rules have it.
pub fn names_a_place(text: &str) -> bool {
    const ANYWHERE: &[&str] = &["corner", "corners", "edge", "edges", "border", "centre", "center", "middle"];
    const LINES: &[&str] =
        &["row", "rows", "column", "columns", "col", "cols", "diagonal", "diagonals", "rank", "file", "squares"];
    const WHICH: &[&str] = &[
        "first", "second", "third", "fourth", "fifth", "last", "top", "bottom", "left", "right", "main", "long",
        "anti", "odd", "even", "dark", "light", "black", "white",
    ];
    let mut last = "";
    letters(text).any(|word| {
        let after = text[offset(text, word) + word.len()..].trim_start_matches([' ', ':', '=', '#', '[', '(']);
        let is_lettered = letters(after).next().is_some_and(|next| next.len() == 1 && after.starts_with(next));
        let before = std::mem::replace(&mut last, word);
        let is_one_line =
            is_one_of(before, WHICH) || is_ordinal_ending(before) || after.starts_with(char::is_numeric) || is_lettered;
        is_one_of(word, ANYWHERE) || is_one_of(word, LINES) && is_one_line
    })
}

/// The size in "n = 8", "board size: 8" or "8 x 8", wherever that stands.
pub fn size_in(text: &str) -> Option<u64> {
    let number_at =
        |rest: &str| rest[..rest.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(rest.len())].parse().ok();
    let by_dimensions = text.match_indices(|mark: char| mark.is_ascii_digit()).find_map(|(at, _)| {
        let starts_number = !text[..at].ends_with(|mark: char| mark.is_ascii_digit());
        starts_number.then(|| dimensions(&text[at..])).flatten().and_then(|_| number_at(&text[at..]))
    });
    // "8-Queens" and "8 queens" name the problem, where they start a line.
    let by_name = || {
        let title = text.trim_start_matches([' ', '#', '%', '/']);
        let rest = title.trim_start_matches(char::is_numeric).strip_prefix([' ', '-'])?.to_lowercase();
        number_at(title).filter(|_| rest == "queens" || rest.starts_with("queens p"))
    };
    by_dimensions.or_else(by_name).or_else(|| {
        let figures = Figures::of(text);
        let is_named = |&index: &usize| {
            let mut words = letters(figures.before(index)).rev();
            let (last, earlier) = (words.next().unwrap_or_default(), words.next().unwrap_or("board"));
            is_one_of(last, &["n", "boardsize"]) && figures.before(index).contains(['=', ':'])
                || is_one_of(last, &["size"]) && is_one_of(earlier, &["board", "grid", "of", "chessboard"])
        };
        u64::try_from(figures.all[(0..figures.len()).find(is_named)?].whole()?).ok()
    })
}
