//! Byte shuffles that pack eight 16-bit lanes, for instruction sets with no "compress".

/// For each subset of eight lanes, the shuffle that moves those lanes to the front.
pub(super) static SHUFFLES: Shuffles = {
    let mut shuffles = [[0; 16]; 256];
    let mut subset = 0;
    while subset < 256 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 8 {
            if subset >> lane & 1 == 1 {
                shuffles[subset][2 * packed] = 2 * lane;
                shuffles[subset][2 * packed + 1] = 2 * lane + 1;
                packed += 1;
            }
            lane += 1;
        }
        subset += 1;
    }
    Shuffles(shuffles)
};

/// Aligned, so that no shuffle straddles two cache lines.
#[repr(align(16))]
pub(super) struct Shuffles(pub [[u8; 16]; 256]);
