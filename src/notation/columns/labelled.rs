//! Tells a line's list of numbers from the words around it, and from text.

use super::{draft, entries, list_in, not_a_column};
use crate::notation::read::numbers::entry;
use crate::notation::read::words::{self, is_prose};
use crate::notation::{ReadError, ReadOptions};

/// A line's numbers, without the words before and after them.
pub(super) struct Labelled<'a> {
    pub numbers: &'a str,
    pub label: &'a str,
    pub remark: &'a str,
}

impl<'a> Labelled<'a> {
    pub fn of(text: &'a str) -> Self {
        let text = words::without_remark(text).trim();
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let mut start = 0;
        // A label is words with at most two numbers together, up to the mark that ends it.
        let mut run = 0;
        for word in entries(text) {
            let (end, is_entry) = (offset(word) + word.len(), entry(word).is_some());
            let is_serial = start == 0
                && run == 0
                && word.ends_with('.')
                && word.len() > 1
                && text[end..].starts_with(' ')
                && !text[end..].contains(". ");
            let is_mark = word.ends_with([':', '=', ')', ']', '>'])
                || word.starts_with('#')
                || word == "-" && start > 0 && run == 1;
            if is_serial
                || !is_entry
                    && (is_mark || is_prose(word) && (run == 0 || start > 0) || run == 0 && start > 0)
                    && !word.trim_end_matches([':', '=', '>']).contains([':', '='])
            {
                (start, run) = (end, 0);
            } else if let Some(sign) = word.rfind([':', '=']) {
                (start, run) = (offset(word) + sign + 1, usize::from(sign + 1 < word.len()));
            } else if is_entry && run < 2 {
                run += 1;
            } else {
                break;
            }
        }
        let rest = &text[start..];
        let remark_start = entries(rest)
            .skip(3)
            .find(|word| entry(word).is_none())
            .filter(|word| is_prose(word) || word.starts_with(['(', '✓', '✔']));
        let (numbers, remark) = rest.split_at(remark_start.map_or(rest.len(), |word| offset(word) - start));
        Self { numbers: numbers.trim_matches([' ', '\t', '|']), label: &text[..start], remark }
    }

    /// `None` for text, and an error for what is nearly a list.
    pub fn checked(text: &'a str, line: u64) -> Result<Option<Self>, ReadError> {
        let found = Self::of(text);
        let all = entries(found.numbers);
        let Some(odd) = all.clone().find(|word| entry(word).is_none()) else {
            let is_sure = found.remark.is_empty()
                || found.remark.starts_with('(')
                || list_in(found.numbers, line).is_some_and(|list| list.is_permutation_from(0));
            return match entries(found.remark).next().filter(|_| !is_sure) {
                Some(word)
                    if list_in(found.numbers, line)
                        .is_some_and(|list| !draft(list, &ReadOptions::new()).is_doubtful) =>
                {
                    Err(not_a_column(word, line))
                }
                Some(_) => Ok(None),
                None => Ok(Some(found)),
            };
        };
        let count = all.clone().count();
        let is_joined = count == 1
            && odd.split(['-', '/']).all(|part| words::integer(part).is_some())
            && odd.split(['-', '/']).count() > 3;
        let columns = all
            .clone()
            .filter(|word| entry(word).is_some_and(|entry| entry.is_none_or(|number| number <= count as i128 + 1)))
            .count();
        let is_dimensions = count == 3
            && matches!(odd, "x" | "X" | "×" | "*" | "/" | "of" | "by")
            && (odd == "of" || all.clone().next() == all.clone().last() || odd == "/");
        let is_nearly_list = 2 * columns > count
            && columns > 1
            && !is_dimensions
            && all.clone().any(|word| words::integer(word).is_some());
        match is_joined {
            true => Ok(Some(found)),
            false
                if is_nearly_list
                    || count > 3 && all.clone().all(|word| word == "-" || entry(word).is_some()) && columns > 0 =>
            {
                Err(not_a_column(odd, line))
            }
            false => Ok(None),
        }
    }
}

/// Numbers in groups, such as `1,2 2,4 3,1` or `2 4 1 3 | 3 1 4 2`, or joined as in `2-4-1-3`, as
/// the bracketed data that they stand for.
pub(super) fn grouped(text: &str) -> Option<String> {
    if entries(text).count() == 1 && text.contains(['-', '/']) {
        return Some(format!("[{}]", text.replace(['-', '/'], ",")));
    }
    ['|', ';', ',', '\t', ' '].into_iter().find_map(|outer| {
        let groups: Vec<Vec<&str>> = text
            .contains(outer)
            .then(|| text.split(outer))?
            .map(|group| entries(group).collect::<Vec<_>>())
            .filter(|group| !group.is_empty())
            .collect();
        let (first, rest) = groups.split_first()?;
        let bracketed = |group: &Vec<&str>| {
            if group.len() == 2 { format!("({})", group.join(",")) } else { format!("[{}]", group.join(",")) }
        };
        match rest {
            [list] if first.len() == 1 && list.len() > 2 => Some(bracketed(list)),
            [_, ..] if first.len() > 1 && rest.iter().all(|group| group.len() == first.len()) => {
                Some(format!("[{}]", groups.iter().map(bracketed).collect::<Vec<_>>().join(",")))
            }
            _ => None,
        }
    })
}
