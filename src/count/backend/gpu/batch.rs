//! Turns some tasks of one class into dispatches, and the device's report into their subtotals.
//!
//! The report is believed only if every workgroup signed off, every level had room, and the sums that the stages
//! passed to each other agree.

use super::dispatch::{
    CELL, Dispatch, FIRST_SET, QUARTER, QUARTERS, SLOT_WORDS, STRIPE, SUM_WORDS, Shader, Sheet, Step, Work,
};
use crate::bits;
use crate::count::colour_split::empty::{Colour, EmptyBoard, MAX_LINES, Task, middle_first, sets};

// As in the shaders.
const EXTEND_THREADS: u32 = 256;
const TAILS_TEAMS: u32 = 4;
const CELLS_IN_RUN: u32 = 64;
const MODULUS: u128 = 65_535;
const CUT_SHORT: u32 = 1;

/// The most workgroups along one side of a dispatch.
const MAX_GROUPS: u32 = 65_535;

/// A sheet is parted by its nodes after this step: late enough to have many, and early enough to save the work.
const PARTING_STEP: usize = 3;

/// With parents' buckets of this size, a last bucket fills more than one word of a plane.
const LEAST_WIDE_BUCKET: f32 = 16.0;

/// How a batch is run. No choice here changes a count.
#[derive(Clone)]
pub(super) struct Shape {
    /// A power of two.
    pub parts: u32,
    /// The entries that a level may have.
    pub room: u32,
    /// For each colour and step, the mean size of the buckets that it reads.
    pub bucket_sizes: [Vec<f32>; 2],
    /// Where that is not yet known.
    pub usual_bucket_size: f32,
}

/// Why a report has no subtotals.
#[derive(Debug, PartialEq)]
pub(super) enum Flaw {
    /// A level wanted more room, or its counters more bits.
    TooLarge,
    CutShort,
    Corrupt,
}

pub(super) struct Outcome {
    /// For each task.
    pub subtotals: Vec<u128>,
    /// The share of the room that the fullest level took.
    pub fill: f64,
    pub bucket_sizes: [Vec<f32>; 2],
}

pub(super) struct Batch<'a> {
    board: &'a EmptyBoard,
    tasks: &'a [Task<'a>],
    parts: usize,
    pub work: Work,
}

/// What one dispatch reports.
struct Slot {
    faults: u32,
    nodes: u32,
    residue: u32,
    signatures: u32,
    checksum: u32,
}

impl Slot {
    fn of(words: &[u32]) -> Self {
        let sum = |word: usize| {
            words[STRIPE..SLOT_WORDS].chunks(STRIPE).fold(0u32, |sum, stripe: &[u32]| sum.wrapping_add(stripe[word]))
        };
        Self { faults: words[0], nodes: words[1], residue: words[2], signatures: sum(0), checksum: sum(1) }
    }
}

/// The words of the tables for each task of this one's class.
pub(super) fn table_words(board: &EmptyBoard, task: &Task<'_>) -> usize {
    2 * CELL * board.cells(task, 0).len()
}

impl<'a> Batch<'a> {
    pub fn new(board: &'a EmptyBoard, tasks: &'a [Task<'a>], shape: &Shape, ticket: u32) -> Result<Self, Flaw> {
        let (mut sheets, mut runs) = (Vec::new(), Vec::new());
        let cells = board.cells(&tasks[0], 0).len();
        let mirror = if board.size.is_multiple_of(2) { sets::all(board.size / 2).into() } else { 0 };
        let common = Step { room: shape.room, mirror, cells: cells as u32, ticket: ticket | 1, ..Step::default() };
        for side in 0..2 {
            let first_sheet = sheets.len() as u32;
            for (number, task) in tasks.iter().enumerate() {
                sheets.extend(sheets_of(board, task, side, (2 * number + side) * cells * CELL));
            }
            let steps =
                steps_of(board, &tasks[0], side, sheets.len() as u32 - first_sheet, Step { first_sheet, ..common });
            if steps[..steps.len() - 1].iter().any(|step| step.teams > shape.room) {
                return Err(Flaw::TooLarge);
            }
            // With no level to store there is nothing to part, and the other parts stay empty.
            let run =
                |part| if part == 0 || steps.len() > 1 { dispatches(&steps, side, part, shape) } else { Vec::new() };
            runs.extend((0..shape.parts).map(run));
        }

        let first_set = first_set_of(sets::size(tasks[0].families()[0].members[0]));
        let step = Step { first_sheet: sheets.len() as u32, first_set, ..common };
        sheets.extend(tasks.iter().map(|task| Sheet { rank: task.column_sets[0].rank.into(), ..Sheet::default() }));
        let groups = [(cells as u32).div_ceil(CELLS_IN_RUN), tasks.len() as u32];
        runs.push(vec![Dispatch { shader: Shader::Join, step, groups }]);

        let sums = SLOT_WORDS * runs.iter().map(Vec::len).sum::<usize>();
        for (number, Dispatch { step, .. }) in runs.iter_mut().flatten().enumerate() {
            (step.slot, step.sums) = ((SLOT_WORDS * number) as u32, sums as u32);
        }
        let (table_words, report_words) =
            (tasks.len() * table_words(board, &tasks[0]), sums + tasks.len() * CELL * SUM_WORDS);
        let work = Work { squares: squares_of(board), sheets, runs, table_words, report_words };
        Ok(Self { board, tasks, parts: shape.parts as usize, work })
    }

    pub fn read(&self, report: &[u32]) -> Result<Outcome, Flaw> {
        let slot = |dispatch: &Dispatch| Slot::of(&report[dispatch.step.slot as usize..]);
        let (mut fill, mut added) = (0.0, 0u32);
        // In order, since one flaw may bring on others.
        for dispatch @ Dispatch { shader, step, groups } in self.work.runs.iter().flatten() {
            let Slot { faults, nodes, signatures, checksum, .. } = slot(dispatch);
            if signatures != step.ticket.wrapping_mul(groups[0] * groups[1]) || faults & CUT_SHORT != 0 {
                return Err(Flaw::CutShort);
            }
            match shader {
                _ if faults != 0 => return Err(Flaw::Corrupt),
                Shader::Extend => {
                    fill = f64::max(fill, (f64::from(step.teams) + f64::from(nodes)) / f64::from(step.room))
                }
                Shader::NarrowTails | Shader::WideTails => added = added.wrapping_add(checksum),
                Shader::Join if checksum != added => return Err(Flaw::Corrupt),
                Shader::Join => {}
            }
            if fill > 1.0 {
                return Err(Flaw::TooLarge);
            }
        }

        let (descents, join) = self.work.runs.split_at(2 * self.parts);
        let mut bucket_sizes = [Vec::new(), Vec::new()];
        for (sizes, parts) in bucket_sizes.iter_mut().zip(descents.chunks(self.parts)) {
            let nodes = |step: usize| parts.iter().map(|part| u64::from(slot(&part[step]).nodes)).sum::<u64>();
            let stored = parts[0].len() - 1;
            // A node of the last stored level has three queens to come, and so adds at most 3! to one counter.
            if stored > 0 && 6 * nodes(stored - 1) >= 1 << 31 {
                return Err(Flaw::TooLarge);
            }
            let size = |step: usize| nodes(step) as f32 / (parts[0][step].step.teams as f32 * self.parts as f32);
            *sizes = [1.0].into_iter().chain((0..stored).map(size)).collect();
        }

        let words = report[join[0][0].step.sums as usize..].as_chunks::<SUM_WORDS>().0;
        let sum = |words: &[u32; SUM_WORDS]| words.iter().rev().fold(0, |sum, &word| sum << 32 | u128::from(word));
        if words.iter().map(sum).sum::<u128>() % MODULUS != u128::from(slot(&join[0][0]).residue) % MODULUS {
            return Err(Flaw::Corrupt);
        }
        let subtotal = |(task, words): (&Task<'_>, &[[u32; SUM_WORDS]])| {
            let weights = self.board.row_weights(task, task.column_sets[0]);
            let terms =
                weights.as_flattened().iter().zip(words).map(|(&weight, words)| u128::from(weight) * sum(words));
            u128::from(task.column_sets[0].weight) * terms.sum::<u128>()
        };
        Ok(Outcome { subtotals: self.tasks.iter().zip(words.chunks(CELL)).map(subtotal).collect(), fill, bucket_sizes })
    }
}

/// Up to 16 rows or columns, at four bits each.
fn list(items: impl Iterator<Item = usize>) -> u64 {
    items.enumerate().map(|(index, item)| (item as u64) << (4 * index)).sum()
}

/// Where the sets of one size start in the shaders' `sets`.
fn first_set_of(size: usize) -> u32 {
    let binomials =
        (0..size).scan(1, |sets, size| Some(std::mem::replace(sets, *sets * (MAX_LINES - size) / (size + 1))));
    (FIRST_SET + binomials.sum::<usize>()) as u32
}

fn squares_of(board: &EmptyBoard) -> Vec<u64> {
    let mut squares = vec![0; QUARTERS * QUARTER];
    for (side, colour) in Colour::both(board.size).into_iter().enumerate() {
        let [seeds, searched] = [0, 1].map(|is_core| (2 * side + is_core) * QUARTER);
        for (row, column) in (0..MAX_LINES).flat_map(|row| (0..MAX_LINES).map(move |column| (row, column))) {
            if row < colour.seed_rows() && column < board.size.div_ceil(2) {
                squares[seeds + MAX_LINES * row + column] = colour.seed_queen(row, column);
            }
            if row < colour.search_rows() && column < colour.odd_columns() {
                squares[searched + MAX_LINES * row + column] = colour.search_queen(row, column);
            }
        }
    }
    squares
}

/// One colour's, whose table starts at `counters`.
fn sheets_of(board: &EmptyBoard, task: &Task<'_>, side: usize, counters: usize) -> impl Iterator<Item = Sheet> {
    let (colour, family, others) = (Colour::both(board.size)[side], task.families()[side], task.families()[1 - side]);
    let tail_rows = |nth| list(family.members.iter().filter_map(|set| bits::ones(set ^ family.core).nth(nth)));
    let common = Sheet {
        seed_columns: list(bits::ones(board.even_columns(task.column_sets[0], side))),
        core_rows: list(middle_first(family.core, colour.search_rows())),
        upper_rows: tail_rows(0),
        lower_rows: tail_rows(1),
        members: family.members.len() as u32,
        rank: task.column_sets[0].rank.into(),
        ..Sheet::default()
    };
    others.members.iter().enumerate().map(move |(sheet, set)| Sheet {
        seed_rows: list(middle_first(set ^ sets::all(colour.seed_rows()), colour.seed_rows())),
        counters: (counters + MAX_LINES * sheet) as u32,
        ..common
    })
}

/// One for each seed row, and then for each row of the core. All the tasks of a class have the same.
fn steps_of(board: &EmptyBoard, task: &Task<'_>, side: usize, sheets: u32, common: Step) -> Vec<Step> {
    let (colour, family) = (Colour::both(board.size)[side], task.families()[side]);
    let (seeds, core) = (sets::size(board.even_columns(task.column_sets[0], side)), sets::size(family.core));
    let (tail_columns, [top_rising, top_falling]) = match family.tail_rows() {
        0 => (0, [0; 2]),
        _ => (sets::all(colour.odd_columns()).into(), colour.search_diagonals(0, 0).map(u32::from)),
    };
    let seed_rows = (0..seeds).map(|row| (0, row, board.numbering.sets(seeds, row + 1).len(), 2 * side));
    let core_rows =
        (0..core).map(|row| (1, row, board.numbering.sets(colour.odd_columns(), row + 1).len(), 2 * side + 1));
    // The tails start from a step, so a colour that has none gets a queen that attacks nothing.
    let no_row = (seeds + core == 0).then_some((0, 0, 1, QUARTERS - 1));
    let mut parent_buckets = 0;
    let step = |(is_core, row, buckets, quarter): (u32, usize, usize, usize)| Step {
        teams: sheets * buckets as u32,
        buckets: buckets as u32,
        parent_buckets: std::mem::replace(&mut parent_buckets, buckets as u32),
        first_set: first_set_of(row + 1),
        is_core,
        row: row as u32,
        quarter: (quarter * QUARTER) as u32,
        tail_columns,
        top_rising,
        top_falling,
        ..common
    };
    seed_rows.chain(core_rows).chain(no_row).map(step).collect()
}

fn dispatches(steps: &[Step], side: usize, part: u32, shape: &Shape) -> Vec<Dispatch> {
    let dispatch = |(number, &step): (usize, &Step)| {
        let bucket_size = shape.bucket_sizes[side].get(number).copied().unwrap_or(shape.usual_bucket_size);
        let lane_bits = (bucket_size as u32 / 2).clamp(1, EXTEND_THREADS).ilog2();
        let (shader, teams_in_group) = match number + 1 == steps.len() {
            false => (Shader::Extend, EXTEND_THREADS >> lane_bits),
            true if bucket_size < LEAST_WIDE_BUCKET => (Shader::NarrowTails, TAILS_TEAMS),
            true => (Shader::WideTails, TAILS_TEAMS),
        };
        let is_parting = number + 2 == steps.len().min(PARTING_STEP + 2);
        let (part, part_mask) = if is_parting { (part, shape.parts - 1) } else { (0, 0) };
        let groups = step.teams.div_ceil(teams_in_group);
        let rows = groups.div_ceil(MAX_GROUPS);
        Dispatch { shader, step: Step { lane_bits, part, part_mask, ..step }, groups: [groups.div_ceil(rows), rows] }
    };
    steps.iter().enumerate().map(dispatch).collect()
}
