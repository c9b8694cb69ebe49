//! Whether text that nothing could read is shaped like a board or a constraint.
//!
//! This is the net under every kind of input. It knows none of them, and it reads nothing: so a notation
//! that nobody foresaw, or a slip in one that is known, is refused and not skipped.

use super::draft::LEAST_SURE_SIZE;
use super::found::{Alone, Found, Like};
use super::games::Games;
use super::label::{self, Meaning};
use super::text::figures::{Figures, Value};
use super::text::words::{self, has_prose, is_one_of, quoted};

/// `None` for prose.
pub fn of(text: &str, line: u64, is_puzzle: bool) -> Option<Found> {
    // A serial number by itself, as above each of millions of grids.
    if words::is_serial(text.trim()) {
        return None;
    }
    let shapes = [
        row_of_marks(text, line),
        numbers(text, line),
        squares(text, line, is_puzzle),
        constraint(text, line, is_puzzle),
    ];
    let mut shapes: Vec<Found> = shapes.into_iter().flatten().collect();
    match shapes.iter().position(Found::is_suspect) {
        Some(certain) => Some(shapes.swap_remove(certain)),
        None => shapes.pop(),
    }
}

fn shaped_like(text: &str, what: &str) -> String {
    format!("{} is shaped like {what}, and can't be read as one", quoted(text))
}

/// Marks close together, most of them the same: `. Q . .`, or `--X-`.
fn row_of_marks(text: &str, line: u64) -> Option<Found> {
    let is_queen = |mark: char| matches!(mark, 'Q' | 'q' | '♛' | '♕' | '👑');
    let is_ground = |mark: char| "._-*+0xXoO#·•□■⬜⬛░▒▓█☐".contains(mark);
    let is_between = |mark: char| " \t,;|'\"[](){}".contains(mark);
    let is_marks = |word: &&str| {
        let others = word.chars().filter(|&mark| !is_queen(mark) && !is_ground(mark)).count();
        word.chars().count() == 1
            || others <= 1
                && word.chars().any(|mark| !mark.is_alphanumeric())
                && !has_prose(&word.replace(is_ground, ""))
            || others == 0 && word.len() >= LEAST_SURE_SIZE
    };
    let words: Vec<&str> = text.split(is_between).filter(|word| !word.is_empty()).collect();
    // Where empty squares are blank, a row is just its label and its queen.
    if words.len() <= 2
        && let Some(mark) = words.iter().copied().find(|word| {
            word.chars().count() == 1
                && !word.starts_with(char::is_numeric)
                && word.starts_with(|mark| is_queen(mark) || "#*X@".contains(mark))
        })
        && !has_prose(&text.replacen(mark, "", 1))
        && text.contains("  ")
    {
        return Some(Found::doubt(
            line,
            shaped_like(text, "a grid's row"),
            Like::Row { ground: ' ', width: 0, is_mixed: true },
            Alone::Prose,
        ));
    }
    let judge = |run: &[&str]| {
        let marks: Vec<char> = run.iter().flat_map(|word| word.chars()).collect();
        let count = |mark: char| marks.iter().filter(|&&other| other == mark).count();
        let ground = marks.iter().copied().take(8).filter(|&mark| is_ground(mark)).max_by_key(|&mark| count(mark))?;
        let grounds = marks.iter().filter(|&&mark| is_ground(mark)).count();
        // `--- Q ---` is a heading, and `0.000` a number.
        let is_even = run.iter().all(|word| word.chars().count() == run[0].chars().count());
        let is_number = run.iter().any(|word| {
            word.len() > 1 && word.parse::<f64>().is_ok() && word.contains('.')
                || word.strip_prefix('#').is_some_and(|number| number.parse::<u64>().is_ok())
        });
        let has_queen = marks.iter().any(|&mark| is_queen(mark));
        let is_whole_line = run.len() == words.len();
        let is_row = is_even || is_whole_line && has_queen && ground == '.';
        if marks.len() < 3 || 2 * grounds <= marks.len() || is_number || !is_row {
            return None;
        }
        let is_mixed = count(ground) < marks.len();
        let (like, complaint) = (
            Like::Row { ground: ground.to_ascii_uppercase(), width: marks.len() as u64, is_mixed },
            shaped_like(text, "a grid's row"),
        );
        match has_queen && marks.len() >= LEAST_SURE_SIZE {
            true => Some(Found::suspect(line, complaint, like)),
            false => (is_whole_line
                || is_mixed
                    && marks.len() >= LEAST_SURE_SIZE
                    && !marks.iter().any(|mark| matches!(mark, '2'..='9') || *mark == '1' && ground != '0'))
            .then(|| Found::doubt(line, complaint, like, Alone::Prose)),
        }
    };
    let has_queen = |word: &&&str| word.contains(is_queen);
    let by_run = words.split(|word| !is_marks(word)).filter_map(judge);
    by_run.chain(words.iter().filter(has_queen).filter(|word| is_marks(word)).filter_map(|word| judge(&[word]))).next()
}

/// Whole numbers with no word between them, and only a few kinds of gap.
fn numbers(text: &str, line: u64) -> Option<Found> {
    let figures = Figures::of(text);
    let indices: Vec<usize> = (0..figures.len()).collect();
    let is_joined = |_: &usize, &next: &usize| !has_prose(figures.before(next)) || figures.before(next).trim() == "and";
    let run = indices.chunk_by(is_joined).max_by_key(|run| run.len()).filter(|run| run.len() > 2)?;
    let gap = |&index: &usize| figures.before(index).replace(char::is_alphabetic, "a").replace(' ', "");
    let mut gaps: Vec<String> = run[1..].iter().map(gap).collect();
    gaps.sort_unstable();
    gaps.dedup();
    let mut wholes: Vec<u64> =
        run.iter().filter_map(|&index| figures.all[index].whole()).map(|number| number.max(0) as u64).collect();
    if 2 * gaps.len() > run.len() + 1 || 2 * wholes.len() <= run.len() {
        return None;
    }
    wholes.sort_unstable();
    let (length, median) = (run.len() as u64, wholes[wholes.len() / 2]);
    let (like, complaint) = (Like::List { length, median }, shaped_like(text, "a list of columns or squares"));
    let has_fractions = run.iter().filter(|&&index| figures.all[index].value == Value::Fraction).count() > 1;
    Some(
        match run.len() >= LEAST_SURE_SIZE
            && 2 * gaps.len() <= run.len()
            && wholes[3 * wholes.len() / 4] <= length + 1
            && !has_fractions
        {
            true => Found::suspect(line, complaint, like),
            false => Found::doubt(line, complaint, like, Alone::Prose),
        },
    )
}

/// Squares anywhere in a sentence: `b4`, `(2, 5)`, `2:5`, `R2C5`, or `row 2, column 5`.
fn squares(text: &str, line: u64, is_puzzle: bool) -> Option<Found> {
    let by_name = text.split(|mark: char| !mark.is_alphanumeric()).filter_map(|word| {
        let is_prefix = |mark: char| matches!(mark, 'Q' | 'q') || is_puzzle && mark.is_ascii_alphabetic();
        let word = word.strip_prefix(is_prefix).filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(word);
        let file = word.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a' + 1;
        Some(word[1..].parse::<u64>().ok().filter(|&rank| rank > 0)?.max(file.into()))
    });
    let figures = Figures::of(text);
    let is_dimensions = figures.len() == 2 && text.split_whitespace().eq([figures.word(0); 2]);
    let by_number = (1..figures.len()).filter_map(|second| {
        let (before, gap, after) = (figures.before(second - 1), figures.before(second), figures.before(second + 1));
        let is_enclosed =
            before.trim_end().ends_with(['(', '[', '{', '<']) && after.trim_start().starts_with([')', ']', '}', '>']);
        let is_time = gap == ":" && figures.word(second).len() == 2;
        let is_pair = is_enclosed && !has_prose(gap) && !gap.contains('/')
            || matches!(gap, "," | ":") && !is_time
            || is_puzzle && matches!(gap.trim(), "" | "," | "-" | "/") && !is_dimensions
            || label::axis_before(before).is_some() && label::axis_before(gap).is_some();
        let largest = figures.all[second - 1].whole()?.max(figures.all[second].whole()?);
        is_pair.then_some(largest.max(0) as u64)
    });
    let (by_name, by_number): (Vec<u64>, Vec<u64>) = (by_name.collect(), by_number.collect());
    let count = by_name.len().max(by_number.len());
    let largest = by_name.iter().chain(&by_number).copied().min()?;
    let complaint =
        format!("{} names a square, and doesn't say plainly that it has a queen or is blocked", quoted(text));
    let like = Like::Squares { count: count as u64, largest, are_bare: false };
    Some(match label::meaning(text) {
        _ if count >= LEAST_SURE_SIZE && largest <= count as u64 => {
            Found::suspect(line, shaped_like(text, "a list of squares"), like)
        }
        Meaning::Step => Found::doubt(line, complaint, Like::Steps { largest }, Alone::Prose),
        _ => Found::doubt(line, complaint, like, Alone::Prose),
    })
}

/// Words that may narrow a puzzle: another game, a place on the board, or a key with a value.
fn constraint(text: &str, line: u64, is_puzzle: bool) -> Option<Found> {
    let stated = Games::stated_in(text);
    if let Some(named) = Games::named_in(text).or(stated) {
        return Some(Found::naming(named, stated, text, line));
    }
    if !is_puzzle {
        return None;
    }
    let complaint = format!("{} may constrain the board, and is not a constraint that can be read", quoted(text));
    // "8 queens" is a title above a board of 8, and "5 queens" another problem.
    let figures = Figures::of(text);
    let asks_for = |&index: &usize| {
        let mut before = words::letters(figures.before(index));
        let is_order = before.clone().any(|word| is_one_of(word, &["only", "exactly", "just", "use", "place"]))
            || before.next().is_none() && words::letters(text).count() == 1;
        is_order && figures.before(index + 1).trim_start().to_lowercase().starts_with("queens")
    };
    if let Some(count) =
        (0..figures.len()).find(asks_for).and_then(|index| u64::try_from(figures.all[index].whole()?).ok())
    {
        let complaint = format!("{} may ask for fewer queens than rows, which --queens does", quoted(text));
        return Some(Found::doubt(line, complaint, Like::Steps { largest: count.saturating_add(1) }, Alone::Prose));
    }
    let is_key = label::key_and_value(text).is_some_and(|(key, value)| {
        let value = value.trim_matches([' ', '\t', ',', ';', '.', '"', '\'']);
        let is_legend = !has_prose(key) && is_one_of(value, &["queen", "blocked", "empty", "free"]);
        let is_datum = Figures::of(value).all.iter().any(|figure| figure.whole().is_some())
            || !value.contains(' ') && has_prose(value);
        let is_limit = matches!(label::meaning(key), Meaning::Blocked | Meaning::Barred)
            || label::bars(key)
            || is_one_of(key, &["rule", "rules", "constraint", "constraints"]);
        !value.is_empty()
            && !is_legend
            && !is_one_of(value, &["none", "-"])
            && (is_limit
                || is_datum
                    && !key.contains(char::is_numeric)
                    && !label::is_routine(key)
                    && label::size_in(text).is_none())
    });
    let is_rule =
        text.trim_start().starts_with(":-") || text.starts_with("constraint ") || text.starts_with("such that");
    let has = |names: &[&str]| words::letters(text).any(|word| is_one_of(word, names));
    let is_of_lines = has(&["diagonal", "diagonals", "file", "rank"])
        && (label::bars(text) || has(&["empty", "free"]) || has(&["file"]) && has(&["rank"]));
    let is_of_fewer = has(&["only", "exactly", "just"]) && has(&["queens"]) && figures.len() == 0;
    let first_cell =
        text.split_once([',', ';', '\t']).map(|(cell, _)| cell).filter(|cell| !cell.contains(' ') && figures.len() > 0);
    let is_typed_row =
        first_cell.is_some_and(|cell| matches!(label::meaning(cell), Meaning::Queens | Meaning::Blocked));
    let is_sentence = is_rule
        || is_typed_row
        || (is_of_lines || is_of_fewer) && !has(&["two", "same", "each", "attack"])
        || label::names_a_place(text)
        || label::bars(text) && words::letters(text).count() < 4 && figures.len() > 1;
    (is_key || is_sentence)
        .then(|| Found::doubt(line, complaint, if is_sentence { Like::Stub } else { Like::Key }, Alone::Prose))
}
