//! A square on each line. Logs and tables look the same, so such a run needs more to be believed.

use super::line::mention_at;
use super::mention::Mention;
use super::run::{Run, unlike_its_neighbours};
use crate::notation::read::draft::{Draft, Order};
use crate::notation::read::found::{Alone, Found, Like};
use crate::notation::read::label::{self, Meaning};
use crate::notation::read::scan::{Scan, Taken};
use crate::notation::read::setting::Layout;
use crate::notation::read::text::words::{has_prose, letters};
use crate::notation::{Format, ReadError};

/// In a sentence, a larger number is a total or a list of digits, unless the size is known.
const LARGEST_UNMARKED: u64 = 1000;

pub fn read(scan: &mut Scan<'_>, first: Mention) -> Taken {
    let (line, sentence, meaning) = (scan.source.number(0), first.sentence(), label::meaning(&first.label));
    let belongs = |next: &Mention| {
        let (its_sentence, its_meaning) = (next.sentence(), label::meaning(&next.label));
        // The first line may have a prompt before it, or a label for all.
        let is_alike = sentence == its_sentence && meaning == its_meaning
            || sentence.ends_with(&its_sentence)
                && next.is_marked == first.is_marked
                && (first.label.contains(':') || !its_sentence.is_empty())
                && (matches!(its_meaning, Meaning::Silent | Meaning::Queens) || its_meaning == meaning)
                && (its_meaning != Meaning::Queens || !label::bars(&first.label));
        let is_of_queens = |meaning| matches!(meaning, Meaning::Queens | Meaning::Silent);
        next.pairs.len() == 1
            && (next.order == Order::Chess) == (first.order == Order::Chess)
            && (is_alike
                || first.is_marked && next.is_marked && meaning == Meaning::Queens && is_of_queens(its_meaning))
    };
    let ahead: Vec<Mention> = (0..4).map_while(|at| mention_at(scan, at)?.ok().filter(|next| belongs(next))).collect();
    if !is_a_start(scan, &first, &ahead, &sentence) {
        return Ok(false);
    }
    let starts_as = scan.source.text(0).trim_start().chars().next();
    let mut empty_rows = 0;
    let (mut run, mut denied, mut rest) = (Run::default(), None, String::new());
    let is_one_board = matches!(scan.setting.label(&first.label).meaning, Meaning::Blocked | Meaning::Barred);
    while let Some(Ok(next)) = mention_at(scan, 0).filter(|next| next.as_ref().is_ok_and(&belongs)) {
        let (number, is_adjacent, pair) = (scan.source.number(0), scan.source.is_adjacent(0), next.pairs[0]);
        // After a lone queen, a blank line ends our own algebraic board.
        let is_next_alone = run.count() == 1
            && !is_adjacent
            && first.order == Order::Chess
            && !has_prose(&first.label)
            && !scan.options.is_puzzle();
        let starts_again = number > line && pair == first.pairs[0] && denied.is_some();
        if starts_again
            || !next.is_denied
                && !is_one_board
                && (is_next_alone && is_spaced_as_ours(scan)
                    || run.ends_before(pair, next.serial, is_adjacent, scan.known_size()))
        {
            break;
        }
        if next.is_denied {
            denied.get_or_insert(number);
            empty_rows += u64::from(pair[1] == -1);
        } else {
            run.add(pair, next.serial, number, is_adjacent)?;
        }
        if rest.len() < 1000 && next.order == Order::Chess {
            rest += &next.label;
        }
        scan.source.skip(1);
        while !is_one_board && !run.pairs.fills_its_board() && is_remark(scan.source.text(0)) {
            scan.source.skip_line();
        }
    }
    if let Some(fault) = damaged_neighbour(scan, &run, line, starts_as) {
        scan.push(Found::Fault(fault));
        return Ok(true);
    }
    let label =
        ahead.get(1).filter(|second| !second.sentence().is_empty()).map_or(&first.label, |second| &second.label);
    let rows = (empty_rows > 0).then_some(empty_rows + run.count() as u64);
    offer(scan, run, &first, label, line, denied.map(|line| (line, rows)));
    if label::names_a_place(&rest) || rest.contains('(') {
        scan.judge_rest(line, &rest);
    }
    Ok(true)
}

/// Whether the lone squares ahead are too many for one board, or come in a size that was given.
fn is_spaced_as_ours(scan: &mut Scan<'_>) -> bool {
    let squares: Vec<[i128; 2]> = (0..3).map_while(|at| Some(mention_at(scan, at)?.ok()?.pairs[0])).collect();
    scan.options.size.is_some()
        || scan.memory.sentence.is_some()
        || squares.windows(2).any(|pair| pair[0][0] == pair[1][0])
}

fn is_remark(text: &str) -> bool {
    text.trim_start().starts_with(['#', '%'])
        && has_prose(text)
        && !text.contains(char::is_numeric)
        && !label::bars(text)
}

/// Two numbers are a square only if something shows it: marks on their own line, or lines like it.
fn is_a_start(scan: &mut Scan<'_>, first: &Mention, ahead: &[Mention], sentence: &str) -> bool {
    let size = scan.known_size();
    let is_headed = matches!(scan.setting.label("").meaning, Meaning::Blocked)
        || scan.setting.is_under_size
        || scan.setting.is_under_number(scan.source.number(0));
    let is_list_of_two = sentence.is_empty() && !first.label.contains(['(', '-', '{']) && first.order != Order::Chess;
    if scan.is_from(Format::Pairs) || scan.memory.sentence.as_deref() == Some(sentence) && !is_list_of_two {
        return true;
    }
    if is_list_of_two {
        let may_be_board =
            size.is_none_or(|size| size == 2) && ahead.iter().flat_map(|next| next.pairs[0]).all(|number| number <= 2);
        let is_dimensions = ahead.len() == 1 && !is_headed && first.pairs[0][0] == first.pairs[0][1];
        return !is_dimensions && (is_headed && size != Some(2) || ahead.len() > 1 && !may_be_board);
    }
    let is_near = ahead
        .iter()
        .flat_map(|next| next.pairs[0])
        .all(|number| number < size.unwrap_or(0).max(LARGEST_UNMARKED).into());
    first.is_marked || ahead.len() > 1 && is_near || sentence.is_empty() && is_headed
}

/// Only a full board shows that no line was missed, so any other needs clean lines around it.
fn damaged_neighbour(scan: &mut Scan<'_>, run: &Run, line: u64, starts_as: Option<char>) -> Option<ReadError> {
    let is_like_a_square = |text: &str| {
        let starts_alike = text.trim_start().starts_with(|first: char| {
            starts_as.is_some_and(|start| start == first || start.is_numeric() && first.is_numeric())
        });
        starts_alike
            && text.contains(char::is_numeric)
            && !letters(text).any(|word| word.len() > 1)
            && text.split_whitespace().count() <= 3
            && text.trim().parse::<u64>().is_err()
            && !text.trim_end().ends_with(':')
    };
    if run.count() < 2 || run.pairs.fills_its_board() {
        return None;
    }
    if let Some(above) = scan.setting.prose_above(line).filter(|text| is_like_a_square(text)) {
        return Some(unlike_its_neighbours(above, line - 1));
    }
    let number = scan.source.number(0);
    let is_damaged =
        scan.source.is_adjacent(0) && is_like_a_square(scan.source.text(0)) && mention_at(scan, 0).is_none();
    let error = is_damaged.then(|| unlike_its_neighbours(scan.source.text(0), number))?;
    scan.source.skip_line();
    Some(error)
}

/// Lines of two numbers each are as often a table of counts, or a log of scores. `denied` is the first line
/// that has no queen, with the number of rows where each has a line.
fn offer(scan: &mut Scan<'_>, run: Run, first: &Mention, label: &str, line: u64, denied: Option<(u64, Option<u64>)>) {
    let (count, largest, meaning) = (run.count() as u64, run.pairs.largest(), label::meaning(label));
    let is_permutation = count > 3 && run.pairs.starts_of_permutations().is_some();
    let is_bare = !label.contains(char::is_alphabetic) && !first.is_marked;
    let like = Like::Squares { count, largest, are_bare: is_bare };
    let last_row = run.pairs.pairs().last().and_then(|pair| pair[0]).unwrap_or(0);
    let is_sized = scan.known_size().is_some_and(|size| largest <= size)
        || scan.setting.is_under_number(line)
        || scan.is_from(Format::Pairs);
    let has_header = run.pairs.pairs().next() == Some([Some(largest.into()), Some(i128::from(count) - 1)])
        && !run.pairs.fills_its_board();
    let is_table = run.is_ordered(0) && i128::from(largest) > last_row + 1 && !is_sized;
    let is_crowded = !first.is_marked
        && !matches!(scan.setting.label(label).meaning, Meaning::Blocked)
        && run.is_crowded()
        && !scan.is_from(Format::Pairs);
    let mut draft = Draft::of_squares(line, run.pairs, first.order).with_axes(first.has_axes, &scan.options);
    draft.size = denied.and_then(|(_, rows)| rows).filter(|_| scan.known_size().is_none());
    draft.guess = denied.map(|(line, _)| {
        format!("the variable on line {line} is 0, which may block its square or only leave it empty").into()
    });
    let is_like_the_last = scan.memory.sentence == Some(first.sentence());
    let found = match meaning {
        _ if count == 0 && scan.options.is_puzzle() => Found::fault(line, draft.guess.unwrap_or_default()),
        _ if count == 0 => Found::doubt(line, "these lines place no queen", Like::Stub, Alone::Prose),
        _ if is_bare && is_table => {
            let complaint = format!(
                "this may be a table of other numbers, or {count} queens on a {largest} x {largest} board (--size {largest})"
            );
            Found::doubt(line, complaint, like, Alone::Suspect)
        }
        _ if is_crowded && !is_like_the_last && !is_sized => {
            let complaint = "this may be a log of other numbers, or queens that share rows and columns (--from pairs)";
            Found::doubt(line, complaint, like, if is_bare { Alone::Suspect } else { Alone::Prose })
        }
        _ if is_bare && has_header && !is_sized => Found::fault(
            line,
            format!(
                "this may be the size and the number of queens (write n = {largest}), or a square (--size {largest})"
            ),
        ),
        Meaning::Step | Meaning::Barred if count == 1 && first.is_set_off && !scan.options.is_puzzle() => Found::doubt(
            line,
            "this is too short for a board",
            Like::Squares { count, largest, are_bare: true },
            Alone::Prose,
        ),
        Meaning::Step if !is_like_the_last => {
            let is_answer = is_permutation && label.to_lowercase().contains("plac");
            Found::doubt(
                line,
                "these are the steps of a search, and no puzzle",
                Like::Steps { largest },
                if is_answer { Alone::Board(draft) } else { Alone::Prose },
            )
        }
        _ if !first.is_marked
            && !is_bare
            && !is_permutation
            && !is_like_the_last
            && (meaning == Meaning::Unknown || is_table) =>
        {
            Found::doubt(line, "these lines are like a board's, and are no board", like, Alone::Prose)
        }
        _ => {
            if draft.is_full() || first.order == Order::Chess && count == 1 && !has_prose(label) {
                scan.memory.sentence = Some(first.sentence());
            }
            let layout = if scan.setting.are_under_size(label) || is_like_the_last {
                Layout::Gathered
            } else {
                Layout::Scattered
            };
            return scan.push_labelled(draft, label, layout);
        }
    };
    scan.push(found);
}
