// Multiplies each task's two tables. A thread has one row pattern, for a run of cells:
//
//    dark[Co][Re][Ro] * light[~Co][Ro][Re]        by cell, sheet and member
//
// Taking complements reverses the order of the cells. A sum has three words, the lowest first.

@group(0) @binding(5) var<storage, read_write> tables: array<u32>;

const CELLS_IN_RUN = 64u;

// 2^32 leaves 1 when divided by this, so a sum's remainder is that of its words together.
const MODULUS = 65535u;

var<workgroup> group_read: atomic<u32>;
var<workgroup> group_residue: atomic<u32>;

fn product(a: u32, b: u32) -> vec2u {
    let middle = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let other = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return vec2u(a * b, (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u));
}

// Gives the carry.
fn add_to_report(at: u32, word: u32) -> u32 {
    if word == 0u {
        return 0u;
    }
    return u32(atomicAdd(&report[at], word) + word < word);
}

@compute @workgroup_size(CELL)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if thread == 0u {
        atomicStore(&group_read, 0u);
        atomicStore(&group_residue, 0u);
    }
    workgroupBarrier();

    let task = group.y;
    let rank = sheets[job.first_sheet + task].rank;
    let dark = 2u * task * job.cells * CELL + thread;
    let last_light = (2u * (task + 1u) * job.cells - 1u) * CELL + 16u * (thread % 16u) + thread / 16u;
    var sum = vec3u();
    var read = 0u;
    for (var cell = CELLS_IN_RUN * group.x; cell < min(CELLS_IN_RUN * (group.x + 1u), job.cells); cell++) {
        let counters = vec2u(tables[dark + CELL * cell], tables[last_light - CELL * cell]);
        read += counters.x + counters.y;
        // The host checks that no counter can reach 2^31, so the high word has room for the carry.
        let term = product(counters.x * weight_of(set_at(job.first_set + cell), rank), counters.y);
        sum.x += term.x;
        let high = term.y + u32(sum.x < term.x);
        sum.y += high;
        sum.z += u32(sum.y < high);
    }

    let at = job.sums + 3u * (CELL * task + thread);
    let carry = add_to_report(at + 1u, add_to_report(at, sum.x)) + add_to_report(at + 1u, sum.y);
    add_to_report(at + 2u, sum.z + carry);
    atomicAdd(&group_read, read);
    atomicAdd(&group_residue, sum.x % MODULUS + sum.y % MODULUS + sum.z);
    vouch();
    workgroupBarrier();
    if thread == 0u {
        atomicAdd(&report[job.slot + RESIDUE], atomicLoad(&group_residue) % MODULUS);
        sign_off(group, atomicLoad(&group_read));
    }
}
