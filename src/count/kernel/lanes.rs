//! The few vector operations that the search is written in.

/// A set of up to 16 columns.
pub(crate) type Mask = u16;

/// The most columns that a lane can hold.
pub(crate) const MASK_BITS: usize = Mask::BITS as usize;

/// The most lanes that any kernel has. Every kernel's width divides it.
pub(crate) const MAX_WIDTH: usize = 32;

/// For a queen in each column of one row, the columns that it attacks in another.
///
/// Shifts would do on an empty board. A table costs no more, and still holds when the filled rows
/// and columns have been cut out of a board of any width.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct Attacks(pub [Mask; MASK_BITS]);

/// An instruction set, seen as vectors of 16-bit lanes. Holding a value proves that the CPU has it.
///
/// The operations are fast only inside [`Lanes::enable`], and must be inlined into it.
pub(crate) trait Lanes: super::Planes + Send + Sync + 'static {
    const WIDTH: usize;

    /// Whether it has [`Lanes::gaps`] and [`Lanes::refill`]. They pay only as single instructions.
    const REFILLS: bool = false;

    type Vector: Copy;
    /// An [`Attacks`], in whatever form [`Lanes::strike`] wants.
    type Table: Copy;
    /// A column for each lane, in whatever form [`Lanes::strike`] wants.
    type Columns: Copy;
    /// A subset of the lanes, in whatever form [`Lanes::store_selected`] wants.
    type Selection: Copy;

    /// Runs `work` compiled for this instruction set. Mark the closure `#[inline(always)]`.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat(self, value: Mask) -> Self::Vector;

    /// Reads the first `WIDTH` values.
    fn load(self, from: &[Mask]) -> Self::Vector;

    /// Writes the first `WIDTH` values.
    fn store(self, to: &mut [Mask], vector: Self::Vector);

    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Shifts each lane right by one bit.
    fn halve(self, vector: Self::Vector) -> Self::Vector;

    fn without_lowest_bit(self, vector: Self::Vector) -> Self::Vector;

    fn table(self, attacks: &Attacks) -> Self::Table;

    /// The position of each lane's only bit. For a lane with no bit, any position.
    fn columns(self, queens: Self::Vector) -> Self::Columns;

    /// `free` less the squares that each lane's queen attacks.
    fn strike(self, free: Self::Vector, attacks: &Self::Table, queens: Self::Columns) -> Self::Vector;

    /// The lanes that are not zero, and how many they are.
    fn select_nonzero(self, vector: Self::Vector) -> (Self::Selection, usize);

    /// Writes the selected lanes side by side, in order. May overwrite all the first `WIDTH` values.
    fn store_selected(self, to: &mut [Mask], vector: Self::Vector, selection: Self::Selection);

    /// The lanes that are zero, and how many they are.
    fn gaps(self, _vector: Self::Vector) -> (Self::Selection, usize) {
        unreachable!("REFILLS is false")
    }

    /// The vector, with the first values of the slice in its gaps. May read all the first `WIDTH` values.
    fn refill(self, _vector: Self::Vector, _from: &[Mask], _gaps: Self::Selection) -> Self::Vector {
        unreachable!("REFILLS is false")
    }
}
