//! What the host sends to the shaders. common.wgsl explains each field.

use bytemuck::{Pod, Zeroable};

/// The counters of a cell, and so the row patterns of a task.
pub(super) const CELL: usize = 256;

/// The words of a row pattern's sum.
pub(super) const SUM_WORDS: usize = 3;

/// The words in which a dispatch reports.
pub(super) const SLOT_WORDS: usize = 9 * STRIPE;
pub(super) const STRIPE: usize = 32;

/// The squares of a quarter of the board, with room for the largest. A fifth quarter has queens that attack nothing.
pub(super) const QUARTER: usize = 256;
pub(super) const QUARTERS: usize = 5;

/// Where the sets start in the shaders' `sets`, after their numbers.
pub(super) const FIRST_SET: usize = 1 << 16;

pub(super) const MAX_TASKS: usize = 1024;
pub(super) const MAX_PARTS: u32 = 256;

/// For one colour of one task.
pub(super) const MAX_STEPS: usize = 32;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Step {
    pub teams: u32,
    pub buckets: u32,
    pub parent_buckets: u32,
    pub first_set: u32,
    pub first_sheet: u32,
    pub is_core: u32,
    pub row: u32,
    pub quarter: u32,
    pub lane_bits: u32,
    pub room: u32,
    pub part: u32,
    pub part_mask: u32,
    pub tail_columns: u32,
    pub top_rising: u32,
    pub top_falling: u32,
    pub mirror: u32,
    pub cells: u32,
    pub slot: u32,
    pub sums: u32,
    pub ticket: u32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sheet {
    pub seed_rows: u64,
    pub seed_columns: u64,
    pub core_rows: u64,
    pub upper_rows: u64,
    pub lower_rows: u64,
    pub members: u32,
    pub rank: u32,
    pub counters: u32,
    pub padding: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shader {
    Extend,
    NarrowTails,
    WideTails,
    Join,
}

#[derive(Clone, Copy)]
pub(super) struct Dispatch {
    pub shader: Shader,
    pub step: Step,
    pub groups: [u32; 2],
}

/// All that a device does for some tasks. It starts with empty tables and an empty report.
#[derive(Clone)]
pub(super) struct Work {
    pub squares: Vec<u64>,
    pub sheets: Vec<Sheet>,
    /// Each descends from the root, for one part of one colour; the last is the join.
    pub runs: Vec<Vec<Dispatch>>,
    pub table_words: usize,
    pub report_words: usize,
}
