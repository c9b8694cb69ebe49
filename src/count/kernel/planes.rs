//! The few vector operations that the bit-sliced count is written in.
//!
//! A vector is one to four *groups* of 16 bytes. Each group works on an [`Octet`] of eight nodes, and
//! each of its bytes has a bit for each node:
//!
//! ```text
//!    octet           node 0     node 1     ...   node 7      a bit for each attacked diagonal
//!    transpose       diag 0     diag 1     ...   diag 63     a byte each: the nodes that attack it
//!    column          row 0      row 1      ...   row 15      the nodes that leave that square free
//!    pick            tail 0     tail 1     ...   tail 15     the same, for one row of each tail
//! ```

/// Some queens of one colour, as the diagonals that they attack: 32 bits for each direction.
pub(crate) type Node = u64;

/// Fills the rest of a list's last octet. It attacks every square, so it counts for nothing.
pub(crate) const NO_NODE: Node = Node::MAX;

pub(crate) const OCTET: usize = 8;

/// Eight nodes, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Octet(pub [Node; OCTET]);

impl Octet {
    pub const EMPTY: Self = Self([NO_NODE; OCTET]);

    /// New nodes are written from any position.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn nodes_mut(octets: &mut [Self]) -> &mut [Node] {
        // SAFETY: an octet is just its nodes, with no padding.
        unsafe { std::slice::from_raw_parts_mut(octets.as_mut_ptr().cast(), octets.len() * OCTET) }
    }
}

/// The bytes in a group.
pub(crate) const GROUP_BYTES: usize = 16;
pub(crate) type Group = [u8; GROUP_BYTES];

/// The most groups that any kernel has. Every kernel's number divides it.
pub(crate) const MAX_GROUPS: usize = 4;

/// An instruction set, seen as groups of bytes. As with [`Lanes`](super::Lanes), holding a value proves
/// that the CPU has it, and the operations must be inlined into `enable`.
pub(crate) trait Planes: Copy {
    const GROUPS: usize;
    /// The nodes in a byte of a *plane*: as many as [`Planes::count_bits`] can take. An octet makes one
    /// plane, or two.
    const PLANE_NODES: usize = OCTET;

    type Bytes: Copy;
    /// The transposes of an octet for each group.
    type Diagonals;

    /// Writes the nodes that don't attack `queen`, with her added, and says how many they are. May
    /// overwrite the rest of `to`.
    fn extend(self, nodes: &Octet, queen: Node, to: &mut [Node; OCTET]) -> usize;

    /// Uses the first `GROUPS` octets.
    fn transpose(self, octets: [&Octet; MAX_GROUPS]) -> Self::Diagonals;

    /// The squares of a column whose top square is on these two diagonals, each 16 at most. Each row
    /// below it is on the next two.
    fn column(self, diagonals: &Self::Diagonals, top: [u8; 2]) -> Self::Bytes;

    /// The same bytes in every group.
    fn repeat(self, group: &Group) -> Self::Bytes;

    /// Within each group, the bytes at these positions.
    fn pick(self, bytes: Self::Bytes, positions: Self::Bytes) -> Self::Bytes;

    /// The bits of the octets' first nodes, or of their later ones.
    #[inline(always)]
    fn plane(self, bytes: Self::Bytes, _later: bool) -> Self::Bytes {
        bytes
    }

    fn and(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;

    /// The number of bits that are set in each byte.
    fn count_bits(self, plane: Self::Bytes) -> Self::Bytes;

    /// The same, summed over a few planes, but 0 in the bytes where `mask` is. Its other bytes are 255.
    #[inline(always)]
    fn count_bits_where(self, planes: &[Self::Bytes], mask: Self::Bytes) -> Self::Bytes {
        let mut sums = self.count_bits(planes[0]);
        for &plane in &planes[1..] {
            sums = self.add(sums, self.count_bits(plane));
        }
        self.and(sums, mask)
    }

    fn add(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;

    /// Adds each byte to its counter. Says whether any counter is now 128 or more.
    fn add_to(self, counters: &mut [u8], sums: Self::Bytes) -> bool;
}

/// Transposes a word as 8 x 8 bits in three steps, each of which swaps the bits of a mask with those
/// that are a distance above them.
pub(super) const BIT_SWAPS: [(u64, i32); 3] =
    [(0x00AA_00AA_00AA_00AA, 7), (0x0000_CCCC_0000_CCCC, 14), (0xF0F0_F0F0, 28)];
