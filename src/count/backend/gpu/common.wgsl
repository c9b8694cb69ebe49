// What the three shaders share. batch.rs fills in these structures, and reads the report.
//
// A node is two words: the rising diagonals that its queens attack, and the falling ones. A level is a directory,
// with a start and a length for each bucket of each sheet, and then the nodes. A start is stored inverted, so that an
// old node where an entry is missing can't pass for one, and send a thread on a very long loop.
//
// A few threads, a *team*, work on each bucket. Nothing here assumes a size of subgroup.

struct Step {
    // All the sheets' buckets.
    teams: u32,
    // For one sheet.
    buckets: u32,
    // 0 at the root, which is the first entry of `parents`.
    parent_buckets: u32,
    // Where the buckets' sets of columns start in `sets`.
    first_set: u32,
    first_sheet: u32,
    is_core: u32,
    // Which of the seed rows, or of the core's, is filled.
    row: u32,
    // Where that row's quarter of the board starts in `squares`.
    quarter: u32,
    // A team has 2^this threads.
    lane_bits: u32,
    // The entries of `children` that may be used.
    room: u32,
    // A level that would not fit is made in parts, by a hash of each node.
    part: u32,
    part_mask: u32,
    // The odd columns that a tail may take: none if there are no tails.
    tail_columns: u32,
    // The diagonals of the tails' top square in their first column.
    top_rising: u32,
    top_falling: u32,
    // Every odd column on a board of even size, and otherwise none.
    mirror: u32,
    cells: u32,
    // Where this dispatch reports, and where the join's sums start.
    slot: u32,
    sums: u32,
    // What a workgroup signs with. Each batch has its own, so an old report can't pass for a new one.
    ticket: u32,
}

// Each pair of words is a list of 16 rows or columns.
struct Sheet {
    seed_rows: vec2u,
    seed_columns: vec2u,
    core_rows: vec2u,
    // Of each member's tail.
    upper_rows: vec2u,
    lower_rows: vec2u,
    members: u32,
    // Of the set of even columns.
    rank: u32,
    // Where its first cell's counters start.
    counters: u32,
}

// The number of each set of columns among those of its size, and then the sets in order of size. See `set_at`.
@group(0) @binding(0) var<storage, read> sets: array<u32>;
@group(0) @binding(1) var<storage, read> squares: array<vec2u>;
@group(0) @binding(2) var<storage, read> sheets: array<Sheet>;
@group(0) @binding(3) var<storage, read> parents: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> report: array<atomic<u32>>;
@group(0) @binding(7) var<uniform> job: Step;

// The words of a slot of the report.
const FAULTS = 0u;
const NODES = 1u;
const RESIDUE = 2u;

// Then come the signatures and a checksum, in stripes, since workgroups would queue for a single cache line.
const STRIPES = 8u;
const STRIPE = 32u;

const CUT_SHORT = 1u;
const CORRUPT = 2u;

// For each cell: a counter for each member, in each sheet.
const CELL = 256u;

// Every node has an even number of bits set, and so has every entry of a directory or of `sets`. So the XOR of all that a
// thread reads has too, unless the memory has flipped one.
var<private> parity: u32;

struct Bucket {
    sheet: u32,
    // None for a team past the last.
    columns: u32,
}

// The nodes that lack one of a bucket's columns, and the queen that would give them it.
struct Source {
    start: u32,
    end: u32,
    queen: vec2u,
}

fn item(list: vec2u, index: u32) -> u32 {
    return (select(list.x, list.y, index >= 8u) >> (4u * (index & 7u))) & 15u;
}

fn set_at(index: u32) -> u32 {
    let entry = sets[index];
    parity ^= entry;
    return entry & 0xffffu;
}

fn bucket_of(team: u32) -> Bucket {
    if team >= job.teams {
        return Bucket(0u, 0u);
    }
    return Bucket(team / job.buckets, set_at(job.first_set + team % job.buckets));
}

// For the lowest of `columns`.
fn source_of(bucket: Bucket, columns: u32) -> Source {
    let place = firstTrailingBit(columns);
    let sheet = job.first_sheet + bucket.sheet;
    var square: u32;
    if job.is_core != 0u {
        square = 16u * item(sheets[sheet].core_rows, job.row) + place;
    } else {
        square = 16u * item(sheets[sheet].seed_rows, job.row) + item(sheets[sheet].seed_columns, place);
    }
    var entry = vec2u(0u, 1u);
    if job.parent_buckets != 0u {
        let stored = parents[bucket.sheet * job.parent_buckets + set_at(bucket.columns ^ (1u << place))];
        entry = vec2u(~stored.x, stored.y & 0x7fffffffu);
        if is_odd(stored.x ^ stored.y) || max(entry.x, entry.x + entry.y) > job.room {
            atomicOr(&report[job.slot + FAULTS], CORRUPT);
            entry = vec2u();
        }
    }
    return Source(entry.x, entry.x + entry.y, squares[job.quarter + square]);
}

fn is_odd(bits: u32) -> bool {
    return (countOneBits(bits) & 1u) == 1u;
}

fn is_safe(node: vec2u, queen: vec2u) -> bool {
    return ((node.x & queen.x) | (node.y & queen.y)) == 0u;
}

// How many sets of odd columns this one stands for, under the left-right mirror.
fn weight_of(columns: u32, rank: u32) -> u32 {
    let own = min(columns, columns ^ job.mirror);
    return select(u32(own < rank) + u32(own <= rank), 1u, job.mirror == 0u);
}

// Each thread's last act but one. lavapipe gives a thread only so many turns of a loop in all, and then ends every
// loop after its first: so if this one runs in full, so did those before it.
fn vouch() {
    var turns = 0u;
    for (var bits = 3u << (job.teams & 1u); bits != 0u; bits &= bits - 1u) {
        turns++;
    }
    let faults = select(0u, CUT_SHORT, turns != 2u) | select(0u, CORRUPT, is_odd(parity));
    if faults != 0u {
        atomicOr(&report[job.slot + FAULTS], faults);
    }
}

// One thread's, after a barrier: the host holds the number that sign against the number launched.
fn sign_off(group: vec3u, checksum: u32) {
    let stripe = job.slot + STRIPE * (1u + group.x % STRIPES);
    if checksum != 0u {
        atomicAdd(&report[stripe + 1u], checksum);
    }
    atomicAdd(&report[stripe], job.ticket);
}
