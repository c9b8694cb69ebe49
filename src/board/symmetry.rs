//! The eight rotations and reflections of a board.

use super::{Board, Diagonal, Extras, Queens, Regions, Rules, Square};

/// A way to turn or flip a board.
///
/// ```
/// use queens::{Square, Symmetry};
///
/// // . Q . .      . . . .
/// // . . . .  ->  . . . Q
/// // . . . .      . . . .
/// // . . . .      . . . .
/// assert_eq!((Symmetry::ALL[1].name(), "Rotate 90".parse()), ("rotate-90", Ok(Symmetry::Rotate90)));
/// assert_eq!(Symmetry::Rotate90.apply(Square::new(0, 1), 4), Some(Square::new(1, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
    /// A mirror that swaps left and right.
    FlipLeftRight,
    /// A mirror that swaps top and bottom.
    FlipTopBottom,
    /// A mirror along the diagonal from the top left to the bottom right.
    Transpose,
    /// A mirror along the diagonal from the top right to the bottom left.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Rotate90 => "rotate-90",
            Self::Rotate180 => "rotate-180",
            Self::Rotate270 => "rotate-270",
            Self::FlipLeftRight => "flip-left-right",
            Self::FlipTopBottom => "flip-top-bottom",
            Self::Transpose => "transpose",
            Self::AntiTranspose => "anti-transpose",
        }
    }

    /// Where a square goes, if it is on a board of `size` rows.
    pub fn apply(self, square: Square, size: u64) -> Option<Square> {
        square.is_on(size).then(|| self.image(square, size))
    }

    /// [`Self::apply`] for a square that is known to be on the board.
    pub(crate) fn image(self, square: Square, size: u64) -> Square {
        let (from_top, from_left) = (square.row.0, square.column.0);
        let (from_bottom, from_right) = (size - 1 - from_top, size - 1 - from_left);
        match self {
            Self::Identity => square,
            Self::Rotate90 => Square::new(from_left, from_bottom),
            Self::Rotate180 => Square::new(from_bottom, from_right),
            Self::Rotate270 => Square::new(from_right, from_top),
            Self::FlipLeftRight => Square::new(from_top, from_right),
            Self::FlipTopBottom => Square::new(from_bottom, from_left),
            Self::Transpose => Square::new(from_left, from_top),
            Self::AntiTranspose => Square::new(from_right, from_bottom),
        }
    }

    /// Where some squares of the board go, in reading order.
    pub(crate) fn sorted_image(self, squares: impl IntoIterator<Item = Square>, size: u64) -> Vec<Square> {
        let mut image: Vec<Square> = squares.into_iter().map(|square| self.image(square, size)).collect();
        image.sort_unstable();
        image
    }

    fn rules_image(self, rules: &Rules) -> Rules {
        let image = |regions: &Regions| Rules::Regions(regions.moved(|square| self.image(square, regions.size())));
        rules.regions().map_or_else(|| rules.clone(), image)
    }

    pub(super) fn diagonal_image(self, diagonal: Diagonal, size: u64) -> Diagonal {
        let square = diagonal.top_square(size).expect("a board excludes only diagonals that cross it");
        let keeps_slope = matches!(self, Self::Identity | Self::Rotate180 | Self::Transpose | Self::AntiTranspose);
        let [sum, difference] = self.image(square, size).diagonals();
        if matches!(diagonal, Diagonal::Sum(_)) == keeps_slope { sum } else { difference }
    }
}

impl Board {
    /// This board, turned or flipped with all that is on it.
    ///
    /// ```
    /// let board: queens::Board = "2 . . .".parse()?;
    /// assert_eq!(board.transformed(queens::Symmetry::FlipLeftRight), "3 . . .".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = self.size;
        let mut queens = Queens::expecting(self.queen_count(), size);
        self.queens().for_each(|square| queens.insert(symmetry.image(square, size)));
        Self {
            size,
            queens,
            blocked: self.blocked().map(|square| symmetry.image(square, size)).collect(),
            extras: Extras {
                excluded: self.excluded().map(|diagonal| symmetry.diagonal_image(diagonal, size)).collect(),
                rules: symmetry.rules_image(self.rules()),
            }
            .unless_usual(),
        }
    }

    /// The symmetries that leave this board unchanged, the identity first.
    ///
    /// ```
    /// use queens::{Board, Square, Symmetry};
    ///
    /// // Q . .
    /// // . . .
    /// // . . .
    /// let board = Board::with_queens(3, [Square::new(0, 0)])?;
    /// assert_eq!(board.symmetries(), [Symmetry::Identity, Symmetry::Transpose]);
    /// # Ok::<(), queens::BoardError>(())
    /// ```
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let keeps_all = |symmetry: &Symmetry| {
            self.keeps_queens_and_rules(*symmetry)
                && self.blocked().all(|square| self.is_blocked(symmetry.image(square, self.size)))
                && self
                    .excluded()
                    .all(|diagonal| self.extras().excluded.contains(&symmetry.diagonal_image(diagonal, self.size)))
        };
        Symmetry::ALL.into_iter().filter(keeps_all).collect()
    }

    pub(super) fn keeps_queens_and_rules(&self, symmetry: Symmetry) -> bool {
        self.queens().all(|square| self.has_queen(symmetry.image(square, self.size)))
            && symmetry.rules_image(self.rules()) == *self.rules()
    }
}
