//! Small judgements about words and lines, which the kinds of input share.

/// A whole number, also as a spreadsheet or NumPy writes one: `3.`, `3.0`, `3.000e+00`. One that
/// is too long saturates, to be refused as off the board.
#[inline]
pub fn integer(word: &str) -> Option<i128> {
    if matches!(word.len(), 1..=18) && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(word.bytes().fold(0, |number, digit| 10 * number + i64::from(digit - b'0')).into());
    }
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !digits.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(word.parse().unwrap_or(if word.starts_with('-') { i128::MIN } else { i128::MAX }));
    }
    let exact_up_to = 2f64.powi(f64::MANTISSA_DIGITS as i32);
    word.parse::<f64>()
        .ok()
        .filter(|number| number.fract() == 0.0 && number.abs() < exact_up_to)
        .map(|number| number as i128)
}

pub fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The `nd` of `2nd`.
pub fn is_ordinal_ending(word: &str) -> bool {
    is_one_of(word, &["st", "nd", "rd", "th"])
}

/// Whether this stands for "nothing here" in a list.
pub fn is_blank_mark(word: &str) -> bool {
    let is_unbound = word.strip_prefix('_').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    is_unbound || is_one_of(word, &[".", "?", "<>", "none", "null", "nil", "nan"])
}

/// Whether this is a word of prose, and not a slip of one letter.
pub fn is_prose(word: &str) -> bool {
    word.chars().filter(|letter| letter.is_alphabetic()).nth(1).is_some()
}

/// The words of a line, without the separators, brackets and quotes around them.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let is_separator =
        |mark| matches!(mark, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}');
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The runs of letters in a line.
pub fn letters(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty())
}

pub fn has_prose(text: &str) -> bool {
    letters(text).any(is_prose)
}

/// Where a part of `text` starts in it.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether this word of the text has a minus sign before it, and not a hyphen or a rule.
pub fn is_negated(text: &str, word: &str) -> bool {
    let before = text[..offset(text, word)].strip_suffix('-');
    before.is_some_and(|before| !before.ends_with(|mark: char| mark.is_alphanumeric() || mark == '-'))
}

/// Whether the text is a board's serial number and no more: `12:`.
pub fn is_serial(text: &str) -> bool {
    text.strip_suffix(':').is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Whether the line is a comment, or what someone typed at a prompt.
pub fn is_comment(text: &str) -> bool {
    match text.trim_start().as_bytes() {
        // "#1" numbers a solution.
        [b'#', b'0'..=b'9', ..] => false,
        [b'#' | b'%' | b'$', ..] | [b'/', b'/' | b'*', ..] | [b'?', b'-', ..] | [b'|', b' ', b'?', b'-', ..] => true,
        _ => false,
    }
}

/// The line, less a Markdown quote mark before it and a remark after it.
pub fn without_remark(text: &str) -> &str {
    let text = text.strip_prefix("> ").unwrap_or(text);
    if !text.bytes().fold(false, |has_marker, byte| has_marker | matches!(byte, b'#' | b'%' | b'/' | b'<')) {
        return text;
    }
    let opens_remark = |&at: &usize| {
        let after = ["#", "%", "//", "<-"].iter().find_map(|marker| text[at..].strip_prefix(marker));
        let first_word = after.and_then(|after| after.trim_start_matches('-').split_whitespace().next());
        text[..at].ends_with([' ', '\t']) && first_word.is_some_and(is_prose)
    };
    let markers = text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'#' | b'%' | b'/' | b'<'));
    // A bound keeps a long row of blocked squares from being searched over and over.
    markers
        .map(|(at, _)| at)
        .rev()
        .take(8)
        .filter(opens_remark)
        .last()
        .map_or(text, |at| text[..at].trim_end_matches(' '))
}

/// A piece of the input, made short and safe to show in a message.
pub fn quoted(piece: &str) -> String {
    const SHOWN: usize = 40;
    let piece = piece.trim();
    match piece.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{:?}...", &piece[..cut]),
        None => format!("{piece:?}"),
    }
}
