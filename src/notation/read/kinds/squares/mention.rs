//! The squares that one line names in numbers, however it spells them.

use crate::notation::read::draft::Order;
use crate::notation::read::label::{self, Axis, Meaning};
use crate::notation::read::text::figures::Figures;
use crate::notation::read::text::words::{has_prose, is_one_of, is_ordinal_ending, letters};

const LONGEST_SENTENCE: usize = 200;

#[derive(Default)]
pub struct Mention {
    pub pairs: Vec<[i128; 2]>,
    pub order: Order,
    /// Whether the pairs are x and y.
    pub has_axes: bool,
    /// The line, less its squares.
    pub label: String,
    /// Whether brackets or words show that these are squares, and not just any numbers.
    pub is_marked: bool,
    /// Whether it is all that follows a label, as a short answer would be.
    pub is_set_off: bool,
    /// The queen's own number, where the line has one beside its square.
    pub serial: Option<i128>,
    /// Whether it is a solver's variable for a square, with the value 0.
    pub is_denied: bool,
}

impl Mention {
    /// Its words, which stay the same from one queen's line to the next.
    pub fn sentence(&self) -> String {
        letters(&self.label).filter(|word| !is_ordinal_ending(word)).flat_map(|word| [word, " "]).collect()
    }

    fn of(pairs: Vec<[i128; 2]>, axes: [Option<Axis>; 2], label: &str, is_marked: bool) -> Self {
        // An x by itself may be a cross.
        let has_axes = axes.contains(&Some(Axis::X)) && axes.contains(&Some(Axis::Y));
        let axes = axes.map(|axis| axis.filter(|axis| has_axes || matches!(axis, Axis::Row | Axis::Column)));
        let is_swapped =
            matches!(axes, [Some(Axis::Column), _] | [_, Some(Axis::Row)] | [Some(Axis::Y), Some(Axis::X)]);
        let is_named = axes.iter().any(|axis| matches!(axis, Some(Axis::Row | Axis::Column)));
        let without_axis = |part| {
            let rest = str::trim_start_matches(part, char::is_alphabetic);
            let axis = label::axis(&part[..part.len() - rest.len()]);
            if axis.is_some() && axes.contains(&axis) { rest } else { part }
        };
        let label = label.split_inclusive(|mark: char| !mark.is_alphabetic()).map(without_axis).collect();
        Self {
            pairs: pairs
                .into_iter()
                .map(|[first, second]| if is_swapped { [second, first] } else { [first, second] })
                .collect(),
            order: if is_named { Order::RowFirst } else { Order::Unsaid },
            has_axes,
            label,
            is_marked,
            ..Self::default()
        }
    }
}

/// Whether two squares with this between them may be the ends of a range.
pub fn is_range(gap: &str) -> bool {
    let gap = gap.trim_matches([' ', '(', ')', '[', ']']);
    matches!(gap, "-" | ".." | "..." | ":") || is_one_of(gap, &["to", "through"])
}

/// "Row 2 and column 5 are blocked" is of two lines, and not of a square.
fn speaks_of_lines(text: &str, gap: &str) -> bool {
    letters(gap).any(|word| is_one_of(word, &["and", "or"])) && (label::bars(text) || gap.contains("or"))
}

/// Two or more squares, known by their gaps: one within each square, and another between them.
pub fn several(text: &str) -> Option<Mention> {
    // Two squares take seven bytes.
    let figures = Figures::of(Some(text).filter(|text| text.len() > 6)?);
    let is_plain = |index: usize| {
        figures.all[index].whole().is_some()
            && !(figures.word(index).len() == 2 && figures.word(index).starts_with('0'))
    };
    let count_from = |start: usize| {
        let is_next = |&first: &usize| {
            let follows =
                first <= start + 2 || figures.have_like_gaps(first, start + 2) || figures.before(first).contains("and");
            is_plain(first) && is_plain(first + 1) && figures.have_like_gaps(first + 1, start + 1) && follows
        };
        let count = (start..figures.len() - 1).step_by(2).take_while(is_next).count();
        let end = start + 2 * count;
        let is_cut_off = end < figures.len() && !has_prose(figures.before(end)) && !figures.before(end).contains('(');
        let is_mid_list = start > 1 && figures.have_like_gaps(start, start + 1);
        (count > 1 && !figures.have_like_gaps(start + 1, start + 2) && !is_cut_off && !is_mid_list)
            .then_some((count, start))
    };
    let (count, start) = (0..figures.len().saturating_sub(3).min(4)).filter_map(count_from).max()?;
    let (inner, outer) = (figures.before(start + 1), figures.before(start + 2));
    let is_of_lists = [inner, outer].iter().all(|gap| gap.contains([')', ']']))
        || inner.trim_start().starts_with([')', ']']) && !inner.contains(['=', '[', ':']);
    // `4 2 S 3 1` is a list with a slip in it.
    let is_slip = matches!(inner.trim(), "" | ",")
        && !outer.contains([')', ']', '>', '}'])
        && outer.contains(char::is_alphabetic)
        && count == 2
        && outer.trim() != "and";
    if is_slip || speaks_of_lines(text, inner) || is_of_lists && !inner.contains('[') {
        return None;
    }
    let pairs = figures.all[start..start + 2 * count]
        .chunks(2)
        .map(|pair| Some([pair[0].whole()?, pair[1].whole()?]))
        .collect::<Option<_>>()?;
    let (before, after) = figures.around(start..start + 2 * count);
    let later: String =
        (start + 3..start + 2 * count).map(|index| figures.before(index)).filter(|gap| gap.contains("and")).collect();
    let range = if count == 2 && is_range(outer) { "¬" } else { "" };
    let label = format!("{before} {inner} {outer} {later} {after}{range}");
    Some(Mention::of(pairs, [label::axis_before(outer), label::axis_before(inner)], &label, true))
}

/// `3 5`, `(3, 5)`, `Queen 1: row 3, column 5`, `q[3] = 5`, `x_3_5 = 1` and the like.
pub fn one(text: &str) -> Option<Mention> {
    let number = |word: &str| word.parse::<u32>().ok().map(i128::from);
    if let Some(pair) =
        text.split_once([' ', ',', '\t']).and_then(|(first, second)| Some([number(first)?, number(second)?]))
    {
        return Some(Mention { pairs: vec![pair], ..Mention::default() });
    }
    (text.len() < LONGEST_SENTENCE).then_some(())?;
    let spelled = text.replace("True", "1").replace("true", "1").replace("False", "0").replace("false", "0");
    let figures = Figures::of(&spelled);
    let numbers: Vec<i128> = figures.all.iter().map(|figure| figure.whole()).collect::<Option<_>>()?;
    let is_time = |index: usize| {
        figures.before(index) == ":" && figures.word(index).len() == 2 && figures.word(index).starts_with('0')
    };
    let axis = |index: usize| {
        let mut after = letters(figures.before(index + 1));
        let is_ordinal = after.next().is_some_and(is_ordinal_ending);
        if is_ordinal { after.next().and_then(label::axis) } else { label::axis_before(figures.before(index)) }
    };
    let is_enclosed = |first: usize| {
        let (opens, closes) = (figures.before(first).trim_end(), figures.before(first + 2).trim_start());
        opens.ends_with(['(', '[', '{', '<'])
            && closes.starts_with([')', ']', '}', '>'])
            && !figures.before(first + 1).contains('/')
    };
    let is_tight = |first: usize| matches!(figures.before(first + 1).trim(), "" | "," | ":" | ";" | "-");
    let is_named = |first: usize| axis(first).is_some() && axis(first + 1).is_some() && axis(first) != axis(first + 1);
    let has_value = numbers.len() == 3
        && matches!(numbers[2], 0 | 1)
        && !is_named(1)
        && !is_enclosed(1)
        && (figures.before(2).contains(['=', ']', ')']) || figures.before(2).contains(':') && figures.before(1) == "_")
        && figures.before(0).contains(char::is_alphabetic);
    let has_serial =
        || figures.before(0).contains(char::is_alphabetic) || figures.before(1).starts_with([':', ')', '.']);
    let first = match numbers.len() {
        2 => 0,
        3 if has_value => 0,
        3 if is_named(1)
            || is_enclosed(1)
            || is_tight(1) && !is_tight(0) && has_serial()
            || figures.before(1).starts_with(':') && axis(2).is_some() =>
        {
            1
        }
        _ => return None,
    };
    let (axes, gap) = ([axis(first), axis(first + 1)], figures.before(first + 1));
    if is_time(first + 1) || axes[0].is_some() && axes[0] == axes[1] || speaks_of_lines(text, gap) || gap.trim() == "/"
    {
        return None;
    }
    let (before, after) = figures.around(first..numbers.len());
    if numbers[first] == numbers[first + 1] && label::speaks_of_size(before) {
        return None;
    }
    let is_subscript = figures.before(first).ends_with(['[', '(', 'q', 'Q']) && gap.contains(['=', '≠']) || has_value;
    // A variable may have any name.
    let name = letters(before)
        .next_back()
        .filter(|name| is_subscript && name.len() <= 2 && !label::bars(name))
        .unwrap_or("\0");
    let label = format!("{} {gap} {after}", before.replace(name, "q"));
    let speaks_of_squares = matches!(label::meaning(&label), Meaning::Queens | Meaning::Blocked | Meaning::Barred);
    let is_labelled = speaks_of_squares
        && (is_tight(first)
            && !before.contains(char::is_numeric)
            && !has_prose(gap)
            && !label.to_lowercase().contains("solution")
            || axes.iter().any(Option::is_some));
    let is_marked = is_named(first) || is_enclosed(first) || is_subscript || is_labelled;
    let mention = Mention::of(vec![[numbers[first], numbers[first + 1]]], axes, &label, is_marked);
    // A row with no queen has column -1.
    let is_denied = has_value && numbers[2] == 0 || numbers[first + 1] == -1;
    let is_set_off = before.trim_end_matches([' ', '(', '[', '{']).ends_with([':', '=', '>']) && !has_prose(after);
    Some(Mention { serial: (first == 1).then(|| numbers[0]), is_denied, is_set_off, ..mention })
}
