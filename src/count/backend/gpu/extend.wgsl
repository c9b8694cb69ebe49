// Makes a level from the one before. A team counts its bucket's nodes, reserves room for them, and then writes them.
// Room is reserved even where there is none, so that the host sees how much was wanted.

@group(0) @binding(4) var<storage, read_write> children: array<vec2u>;

const THREADS = 256u;

var<workgroup> team_nodes: array<atomic<u32>, THREADS>;
var<workgroup> team_starts: array<u32, THREADS>;
var<workgroup> group_nodes: atomic<u32>;
var<workgroup> group_start: u32;

fn is_child(node: vec2u, queen: vec2u) -> bool {
    if job.part_mask == 0u {
        return is_safe(node, queen);
    }
    let hash = (((node.x | queen.x) * 0x9e3779b1u) ^ (node.y | queen.y)) * 0x85ebca77u;
    return is_safe(node, queen) && ((hash >> 20u) & job.part_mask) == job.part;
}

@compute @workgroup_size(THREADS)
fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let lanes = 1u << job.lane_bits;
    let lane = thread & (lanes - 1u);
    let team = thread >> job.lane_bits;
    let number = (group.y * groups.x + group.x) * (THREADS >> job.lane_bits) + team;
    let bucket = bucket_of(number);
    atomicStore(&team_nodes[thread], 0u);
    if thread == 0u {
        atomicStore(&group_nodes, 0u);
    }
    workgroupBarrier();

    var count = 0u;
    let parity_before = parity;
    for (var columns = bucket.columns; columns != 0u; columns &= columns - 1u) {
        let source = source_of(bucket, columns);
        for (var at = source.start + lane; at < source.end; at += lanes) {
            count += u32(is_child(parents[at], source.queen));
        }
    }
    // What is read twice would cancel out.
    parity = parity_before;
    let in_team = atomicAdd(&team_nodes[team], count);
    workgroupBarrier();
    let size = atomicLoad(&team_nodes[team]);
    if lane == 0u {
        team_starts[team] = atomicAdd(&group_nodes, size);
    }
    workgroupBarrier();
    if thread == 0u {
        group_start = job.teams + atomicAdd(&report[job.slot + NODES], atomicLoad(&group_nodes));
    }
    workgroupBarrier();

    let start = group_start + team_starts[team];
    let fits = start + size <= job.room;
    if lane == 0u && number < job.teams {
        let entry = select(vec2u(), vec2u(start, size), fits);
        children[number] = vec2u(~entry.x, entry.y | (u32(is_odd(entry.x ^ entry.y)) << 31u));
    }
    var next = start + in_team;
    for (var columns = select(0u, bucket.columns, fits); columns != 0u; columns &= columns - 1u) {
        let source = source_of(bucket, columns);
        for (var at = source.start + lane; at < source.end; at += lanes) {
            let node = parents[at];
            parity ^= node.x ^ node.y;
            if is_child(node, source.queen) {
                children[next] = node | source.queen;
                next++;
            }
        }
    }
    if fits && next != start + in_team + count {
        atomicOr(&report[job.slot + FAULTS], CORRUPT);
    }
    vouch();
    workgroupBarrier();
    if thread == 0u {
        sign_off(group, 0u);
    }
}
