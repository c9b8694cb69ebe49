//! The open squares as bits, and what each move leaves of them.
//!
//! A row's open squares are the bits of one word, in order, however far apart they stand. (A row
//! with over 64 takes several words.) A node is the list of words that still have a square. A word
//! holds one queen at most, so a node with fewer words than queens to place is dead, and a node
//! with more may also leave a word empty.

use std::collections::BTreeMap;

use crate::bits;
use crate::board::{Remainder, Square, Symmetry};

/// With [`MAX_OPEN_SQUARES`], keeps the table of moves under 200 MB and the recursion shallow.
pub(crate) const MAX_ROWS: u64 = 1024;

/// An empty board of 128 x 128.
pub(crate) const MAX_OPEN_SQUARES: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub open: u64,
    index: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub words: &'a [Word],
    pub queens_to_place: usize,
}

impl Node<'_> {
    /// The word with the fewest squares.
    #[inline]
    pub fn tightest(self) -> Word {
        *self.words.iter().min_by_key(|word| word.open.count_ones()).expect("a live node has a word for each queen")
    }
}

/// Below the number of squares, a queen on that square. From there on, a word left empty.
pub(super) type Move = usize;

pub(super) struct Moves {
    squares: Vec<Square>,
    /// For each word, the square of its lowest bit.
    first_squares: Vec<usize>,
    /// For each move, the number of queens that it places.
    queens: Vec<u8>,
    /// For each move and each word, the squares that stay open.
    survivors: Vec<u64>,
    all_open: Vec<Word>,
}

/// About the most that the [`Moves`] of a board take.
pub(crate) fn table_bytes(remainder: &Remainder) -> f64 {
    let words: usize = remainder.open.chunk_by(|a, b| a.row == b.row).map(|row| row.len().div_ceil(64)).sum();
    ((remainder.open.len() + words) * words * size_of::<u64>()) as f64
}

impl Moves {
    /// Moves that reach just the boards which `symmetry` leaves unchanged: each does the same to a
    /// square and to all its images. The remainder must have that symmetry, and be within the limits.
    pub fn new(remainder: &Remainder, symmetry: Symmetry) -> Self {
        let Remainder { rules, size, .. } = remainder;
        let lines = |square: Square| rules.lines(square, *size).into_iter().enumerate();
        let orbit = |square: Square| {
            std::iter::successors(Some(square), move |&last| {
                Some(symmetry.image(last, remainder.size)).filter(|&image| image != square)
            })
        };
        let squares: Vec<Square> = remainder
            .open
            .iter()
            .copied()
            .filter(|&square| !orbit(square).any(|image| rules.clash(square, image, *size)))
            .collect();
        let words: Vec<&[Square]> = squares.chunk_by(|a, b| a.row == b.row).flat_map(|row| row.chunks(64)).collect();
        let all_open: Vec<Word> =
            words.iter().enumerate().map(|(index, word)| Word { open: bits::first(word.len()), index }).collect();

        let mut first_squares = Vec::new();
        let mut places: Vec<(usize, u64)> = Vec::new();
        let mut on_line: BTreeMap<(usize, u128), Vec<(usize, u64)>> = BTreeMap::new();
        for (index, word) in words.iter().enumerate() {
            first_squares.push(places.len());
            for (bit, square) in word.iter().enumerate() {
                places.push((index, 1 << bit));
                lines(*square).for_each(|line| on_line.entry(line).or_default().push((index, 1 << bit)));
            }
        }

        let mut survivors = vec![u64::MAX; (squares.len() + words.len()) * words.len()];
        let mut close = |by: Move, (word, bit): (usize, u64)| survivors[by * words.len() + word] &= !bit;
        for (queen, &square) in squares.iter().enumerate() {
            for line in orbit(square).flat_map(lines) {
                on_line[&line].iter().for_each(|&place| close(queen, place));
            }
            let leaps = orbit(square).flat_map(|image| rules.leaps(image, *size));
            leaps.filter_map(|near| squares.binary_search(&near).ok()).for_each(|near| close(queen, places[near]));
            let leave_empty = squares.len() + places[queen].0;
            for image in orbit(square) {
                close(leave_empty, places[squares.binary_search(&image).expect("the open squares are symmetric")]);
            }
        }

        let mut queens: Vec<u8> = squares.iter().map(|&square| orbit(square).count() as u8).collect();
        queens.resize(squares.len() + words.len(), 0);
        Self { squares, first_squares, queens, survivors, all_open }
    }

    /// `None` if too few rows have an open square.
    pub fn root(&self, queens_to_place: usize) -> Option<Node<'_>> {
        (self.all_open.len() >= queens_to_place).then_some(Node { words: &self.all_open, queens_to_place })
    }

    /// Room for every node on a path from the root: each has fewer words than its parent.
    pub fn scratch(&self) -> Vec<Word> {
        vec![Word::default(); self.all_open.len() * (self.all_open.len() + 1) / 2]
    }

    /// The ways to settle one of a node's words: a queen on each square in turn, then none.
    #[inline]
    pub fn settling(&self, word: Word, node: Node<'_>) -> impl Iterator<Item = Move> + Clone + use<> {
        self.placing(word).chain((node.words.len() > node.queens_to_place).then_some(self.leaving_empty(word)))
    }

    /// A node's words, a row at a time.
    pub fn rows<'a>(&'a self, node: Node<'a>) -> impl Iterator<Item = &'a [Word]> {
        let row = |word: &Word| self.squares[self.first_squares[word.index]].row;
        node.words.chunk_by(move |a, b| row(a) == row(b))
    }

    /// A queen on each of a word's squares.
    #[inline]
    pub fn placing(&self, word: Word) -> impl Iterator<Item = Move> + Clone + use<> {
        let first = self.first_squares[word.index];
        bits::ones(word.open).map(move |bit| first + bit)
    }

    #[inline]
    pub fn leaving_empty(&self, word: Word) -> Move {
        self.squares.len() + word.index
    }

    /// A queen on the lowest of these squares of a word; with no square, the word left empty.
    #[inline]
    pub fn lowest_or_none(&self, word: usize, squares: u64) -> Move {
        if squares == 0 {
            self.squares.len() + word
        } else {
            self.first_squares[word] + squares.trailing_zeros() as usize
        }
    }

    /// For each word, the squares that a move leaves open.
    #[inline]
    pub fn survivors(&self, played: Move) -> &[u64] {
        &self.survivors[played * self.all_open.len()..][..self.all_open.len()]
    }

    /// The child, written to `room`, unless it is dead.
    #[inline]
    pub fn play<'a>(&self, node: Node<'_>, played: Move, room: &'a mut [Word]) -> Option<Node<'a>> {
        let queens_to_place = node.queens_to_place.checked_sub(usize::from(self.queens[played]))?;
        let survivors = self.survivors(played);
        let mut len = 0;
        for word in node.words {
            let open = word.open & survivors[word.index];
            room[len] = Word { open, index: word.index };
            len += usize::from(open != 0);
        }
        (len >= queens_to_place).then(|| Node { words: &room[..len], queens_to_place })
    }

    pub fn square(&self, played: Move) -> Option<Square> {
        self.squares.get(played).copied()
    }
}
