// Makes the last level and counts its tails at once, so that the largest level never reaches the device's memory.
//
// A team of 16 has one bucket. In each round it gathers some of the nodes, turns them on their side, and then each
// thread tries every pair of columns for one member of the family:
//
//    gathered      node 0      node 1      ...     a bit for each diagonal
//    planes        diagonal 0  diagonal 1  ...     a bit for each node: 32 to a word

@group(0) @binding(5) var<storage, read_write> tables: array<atomic<u32>>;

// The host adds WORDS, for the words of a plane: 1 where buckets are small, and otherwise 4.

const LANES = 16u;
const TEAMS = 4u;

// 32 nodes' halves, and a gap that keeps such runs in different banks of the memory.
const RUN = 33u;

// A team's planes, with a gap for the same reason.
const PLANES = 64u * WORDS + 16u;

var<workgroup> gathered: array<u32, TEAMS * 2u * WORDS * RUN>;
var<workgroup> planes: array<u32, TEAMS * PLANES>;
var<workgroup> filled: array<atomic<u32>, TEAMS>;
var<workgroup> has_more: u32;
var<workgroup> group_added: atomic<u32>;

// One byte of four nodes that are eight apart.
fn bytes_of(first: u32, shift: u32) -> u32 {
    let nodes = vec4u(gathered[first], gathered[first + 8u], gathered[first + 16u], gathered[first + 24u]);
    let bytes = ((nodes >> vec4u(shift)) & vec4u(255u)) << vec4u(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

fn four_words(at: u32, shift: u32) -> vec4u {
    return vec4u(bytes_of(at, shift), bytes_of(at + 1u, shift), bytes_of(at + 2u, shift), bytes_of(at + 3u, shift));
}

struct Halves {
    low: vec4u,
    high: vec4u,
}

// Swaps the bits of `high` under the mask with those of `low` that are a distance above them.
fn swapped(low: vec4u, high: vec4u, distance: u32, mask: u32) -> Halves {
    let change = ((low >> vec4u(distance)) ^ high) & vec4u(mask);
    return Halves(low ^ (change << vec4u(distance)), high ^ change);
}

// Makes one word of the planes of eight diagonals.
fn make_planes(team: u32, word: u32, eighth: u32) {
    let run = ((2u * team + eighth / 4u) * WORDS + word) * RUN;
    let shift = 8u * (eighth & 3u);
    let a = swapped(four_words(run, shift), four_words(run + 4u, shift), 4u, 0x0f0f0f0fu);
    let b = swapped(vec4u(a.low.xy, a.high.xy), vec4u(a.low.zw, a.high.zw), 2u, 0x33333333u);
    let c = swapped(vec4u(b.low.xz, b.high.xz), vec4u(b.low.yw, b.high.yw), 1u, 0x55555555u);
    let first = PLANES * team + 8u * eighth * WORDS + word;
    planes[first] = c.low.x;
    planes[first + WORDS] = c.high.x;
    planes[first + 2u * WORDS] = c.low.z;
    planes[first + 3u * WORDS] = c.high.z;
    planes[first + 4u * WORDS] = c.low.y;
    planes[first + 5u * WORDS] = c.high.y;
    planes[first + 6u * WORDS] = c.low.w;
    planes[first + 7u * WORDS] = c.high.w;
}

fn plane(team: u32, diagonal: u32) -> vec4u {
    let first = PLANES * team + diagonal * WORDS;
    if WORDS == 1u {
        return vec4u(planes[first], 0u, 0u, 0u);
    }
    return vec4u(planes[first], planes[first + 1u], planes[first + 2u], planes[first + 3u]);
}

// The nodes that leave a square free. Columns are numbered from the right.
fn free_at(team: u32, row: u32, column: u32) -> vec4u {
    return ~(plane(team, job.top_rising + row - column) | plane(team, 32u + job.top_falling + row + column));
}

fn ones(bits: vec4u) -> u32 {
    let counts = countOneBits(bits);
    return select(counts.x + counts.y + counts.z + counts.w, counts.x, WORDS == 1u);
}

// Adds one member's placements to its counters, and gives their number.
fn count_pairs(team: u32, member: u32, sheet: Sheet, used: u32, nodes: u32) -> u32 {
    let left = clamp(vec4u(nodes), vec4u(0u, 32u, 64u, 96u), vec4u(32u, 64u, 96u, 128u)) - vec4u(0u, 32u, 64u, 96u);
    let present = select((vec4u(1u) << (left & vec4u(31u))) - 1u, vec4u(0xffffffffu), left == vec4u(32u));
    let upper = item(sheet.upper_rows, member);
    let lower = item(sheet.lower_rows, member);
    var added = 0u;
    for (var xs = job.tail_columns & ~used; (xs & (xs - 1u)) != 0u; xs &= xs - 1u) {
        let x = firstTrailingBit(xs);
        let upper_x = free_at(team, upper, x) & present;
        let lower_x = free_at(team, lower, x) & present;
        for (var ys = xs & (xs - 1u); ys != 0u; ys &= ys - 1u) {
            let y = firstTrailingBit(ys);
            let columns = used | (1u << x) | (1u << y);
            if weight_of(columns, sheet.rank) != 0u {
                let found = ones(upper_x & free_at(team, lower, y)) + ones(lower_x & free_at(team, upper, y));
                // At equal distances the two queens would share a diagonal.
                if found != 0u && y - x != lower - upper {
                    atomicAdd(&tables[sheet.counters + CELL * set_at(columns) + member], found);
                    added += found;
                }
            }
        }
    }
    return added;
}

@compute @workgroup_size(TEAMS * LANES)
fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let lane = thread % LANES;
    let team = thread / LANES;
    let bucket = bucket_of((group.y * groups.x + group.x) * TEAMS + team);
    let sheet = sheets[job.first_sheet + bucket.sheet];
    let used = select(0u, bucket.columns, job.is_core != 0u);
    let capacity = 32u * WORDS;
    if lane == 0u {
        atomicStore(&filled[team], 0u);
    }
    if thread == 0u {
        atomicStore(&group_added, 0u);
    }

    // Each thread keeps its own place among the sources, from round to round.
    var columns = bucket.columns;
    var source = Source();
    var at = 0u;
    var added = 0u;
    loop {
        workgroupBarrier();
        while at < source.end || columns != 0u {
            if at >= source.end {
                source = source_of(bucket, columns);
                columns &= columns - 1u;
                at = source.start + lane;
                continue;
            }
            let node = parents[at];
            if is_safe(node, source.queen) {
                let place = atomicAdd(&filled[team], 1u);
                if place >= capacity {
                    break;
                }
                let first = (2u * team * WORDS + place / 32u) * RUN + place % 32u;
                gathered[first] = node.x | source.queen.x;
                gathered[first + WORDS * RUN] = node.y | source.queen.y;
            }
            parity ^= node.x ^ node.y;
            at += LANES;
        }
        workgroupBarrier();

        let nodes = min(atomicLoad(&filled[team]), capacity);
        for (var piece = lane; 32u * (piece / 8u) < nodes; piece += LANES) {
            make_planes(team, piece / 8u, piece % 8u);
        }
        if thread == 0u {
            let most = max(atomicLoad(&filled[0]), atomicLoad(&filled[1]));
            has_more = u32(max(most, max(atomicLoad(&filled[2]), atomicLoad(&filled[3]))) > capacity);
        }
        let goes_on = workgroupUniformLoad(&has_more) != 0u;
        if lane == 0u {
            atomicStore(&filled[team], 0u);
        }

        if nodes != 0u && lane < sheet.members {
            if job.tail_columns != 0u {
                added += count_pairs(team, lane, sheet, used, nodes);
            } else {
                atomicAdd(&tables[sheet.counters + CELL * set_at(used)], nodes);
                added += nodes;
            }
        }
        if !goes_on {
            break;
        }
    }

    // The join adds up all that it reads, which must come to the same.
    if added != 0u {
        atomicAdd(&group_added, added);
    }
    vouch();
    workgroupBarrier();
    if thread == 0u {
        sign_off(group, atomicLoad(&group_added));
    }
}
