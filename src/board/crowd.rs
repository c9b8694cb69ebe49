//! The queens that share a line, in one of the four directions. On a torus the line may wrap.
//!
//! Sorting every queen by its line would find them, but takes seconds for ten million. So a bit for
//! each line first weeds out the queens that stand alone, which on a solution is all of them.

use super::{Board, Direction, Square};

/// Up to this size, a line's number and a place along it fit one word.
const MAX_PACKED_SIZE: u64 = 1 << 31;

/// Sorted by line, and then in reading order. It may also hold queens that stand alone.
pub(super) struct Crowd {
    direction: Direction,
    size: u64,
    wraps: bool,
    /// One of these two is empty.
    packed: Vec<u64>,
    squares: Vec<Square>,
}

impl Crowd {
    pub fn along(board: &Board, direction: Direction) -> Self {
        let (size, wraps) = (board.size(), board.rules().is_torus());
        let mut crowd = Self { direction, size, wraps, packed: Vec::new(), squares: Vec::new() };
        if size > MAX_PACKED_SIZE || size / 64 > board.queen_count() {
            let mut squares: Vec<Square> = board.queens().collect();
            squares.sort_unstable_by_key(|&queen| (crowd.line(queen), queen));
            return Self { squares, ..crowd };
        }
        let keys = board.queens().map(move |queen| pack(queen, direction, size, wraps));
        let place = |key: u64| ((key >> 38) as usize, 1 << (key >> 32 & 63));
        let words = size as usize / 32 + 1;
        let (mut taken, mut shared) = (vec![0u64; words], Vec::new());
        keys.clone().map(place).for_each(|(word, bit)| {
            if taken[word] & bit != 0 {
                shared.resize(words, 0u64);
                shared[word] |= bit;
            }
            taken[word] |= bit;
        });
        if !shared.is_empty() {
            crowd.packed = keys.filter(|&key| shared[place(key).0] & place(key).1 != 0).collect();
            crowd.packed.sort_unstable();
        }
        crowd
    }

    fn line(&self, queen: Square) -> u128 {
        self.direction.wide_line(queen.row.0, queen.column.0, self.size, self.wraps)
    }

    fn get(&self, index: usize) -> Option<(Square, u128)> {
        let unpacked = self.packed.get(index).map(|&key| unpack(key, self.direction, self.size));
        unpacked.or_else(|| self.squares.get(index).copied()).map(|queen| (queen, self.line(queen)))
    }

    pub fn pair_count(&self) -> u64 {
        let same_line = |a: &Square, b: &Square| self.line(*a) == self.line(*b);
        let packed = self.packed.chunk_by(|a, b| a >> 32 == b >> 32).map(<[u64]>::len);
        let on_each_line = packed.chain(self.squares.chunk_by(same_line).map(<[Square]>::len));
        on_each_line.map(|queens| queens as u64 * (queens as u64 - 1) / 2).sum()
    }

    pub fn into_pairs(self) -> impl Iterator<Item = (Square, Square)> {
        let (mut first, mut second) = (0, 0);
        std::iter::from_fn(move || {
            loop {
                let (queen, line) = self.get(first)?;
                second += 1;
                match self.get(second) {
                    Some((other, its_line)) if its_line == line => return Some((queen, other)),
                    _ => (first, second) = (first + 1, first + 1),
                }
            }
        })
    }
}

/// The line's number in the high half, and the queen's place along it in the low half.
fn pack(queen: Square, direction: Direction, size: u64, wraps: bool) -> u64 {
    let (row, column) = (queen.row.0, queen.column.0);
    (direction.wide_line(row, column, size, wraps) as u64) << 32
        | if direction == Direction::Across { column } else { row }
}

fn unpack(key: u64, direction: Direction, size: u64) -> Square {
    let (row, column) = direction.square(key >> 32, key & u64::from(u32::MAX), size);
    // A wrapped line's number is that of one of its halves, and the other is a board's width away.
    Square::new(row, if column < size { column } else { (column as i64).rem_euclid(size as i64) as u64 })
}
