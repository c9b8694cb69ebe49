//! A board's division into coloured regions.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{BoardError, Square};

/// Each square's region, on a board that has as many regions as rows. A region need not be connected.
///
/// Regions are numbered from 0, in the order in which they first appear. Two divisions are equal if they group
/// the squares alike, whatever their marks.
///
/// ```
/// use queens::{Regions, Square};
///
/// let regions = Regions::new(["AABB", "ACCB", "DCCB", "DDDB"].map(str::chars))?;
/// assert_eq!(regions.number_at(Square::new(2, 0)), Some(3));
/// assert_eq!(regions.marks()[3], "D");
/// # Ok::<(), queens::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    /// In reading order.
    numbers: Arc<[u8]>,
    marks: Arc<[String]>,
}

impl Regions {
    /// The most rows.
    pub const MAX_SIZE: u64 = 64;

    const MAX_MARK_LENGTH: usize = 16;

    /// From the rows of a grid. Squares with the same mark are of one region.
    ///
    /// # Errors
    ///
    /// Unless the grid is n rows of n marks, with n different ones, and n is from 1 to 64. A mark is up to 16
    /// characters, with no space, control character or ASCII punctuation.
    pub fn new<Mark: ToString>(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Mark>>,
    ) -> Result<Self, BoardError> {
        let fault = |reason: String| Err(BoardError::NotRegions { reason });
        let most = Self::MAX_SIZE as usize;
        let rows = rows.into_iter().take(most + 1).map(|row| row.into_iter().take(most + 1));
        let rows: Vec<Vec<String>> = rows.map(|row| row.map(|mark| mark.to_string()).collect()).collect();
        let size = rows.len();
        if size == 0 {
            return fault("a grid of regions needs a row".to_owned());
        }
        if size > most || rows.iter().any(|row| row.len() > most) {
            return fault(format!("a grid of regions has up to {most} rows and columns, and this has more"));
        }
        if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != size) {
            let length = row.len();
            return fault(format!("a grid of regions is square, and row {number} of these {size} has {length} marks"));
        }
        let (numbers, marks) = numbered(rows.into_iter().flatten());
        if let Some(mark) = marks.iter().find(|mark| !is_mark(mark)) {
            return fault(format!("{mark:?} can't mark a region: use letters, numbers or coloured squares"));
        }
        if marks.len() != size {
            let (count, listed) = (marks.len(), if marks.len() > 2 * most { String::new() } else { marks.join(" ") });
            let named = if listed.is_empty() { listed } else { format!(": {listed}") };
            return fault(format!("a {size} x {size} grid needs {size} regions, and this has {count}{named}"));
        }
        Ok(Self { numbers, marks: marks.into() })
    }

    /// From each square's label, in reading order, where `size` different ones are used. The marks are letters, or
    /// numbers where those would run out.
    pub(crate) fn of_labels(size: usize, labels: impl Iterator<Item = u8>) -> Self {
        let (numbers, labels) = numbered(labels);
        assert_eq!((numbers.len(), labels.len()), (size * size, size), "there is a region for each row");
        let mark =
            |number: u8| if size <= 26 { char::from(b'A' + number).to_string() } else { (number + 1).to_string() };
        Self { numbers, marks: (0..size as u8).map(mark).collect() }
    }

    /// The number of rows, of columns, and of regions.
    ///
    /// ```
    /// let regions: queens::Regions = "AAB/ACB/CCB".parse()?;
    /// assert!(regions.size() == 3 && regions.size() <= queens::Regions::MAX_SIZE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(&self) -> u64 {
        self.marks.len() as u64
    }

    /// The number of a square's region, if the square is on the board.
    pub fn number_at(&self, square: Square) -> Option<usize> {
        square.is_on(self.size()).then(|| self.at(square))
    }

    /// Each region's mark, by its number.
    pub fn marks(&self) -> &[String] {
        &self.marks
    }

    /// [`Self::number_at`] for a square that is known to be on the board.
    #[inline]
    pub(crate) fn at(&self, square: Square) -> usize {
        self.numbers[(square.row.0 * self.size() + square.column.0) as usize].into()
    }

    /// In reading order.
    pub(crate) fn squares_of(&self, number: usize) -> impl Iterator<Item = Square> + Clone + '_ {
        Square::all(self.size()).filter(move |&square| self.at(square) == number)
    }

    /// With each square taken to its image.
    pub(super) fn moved(&self, image: impl Fn(Square) -> Square) -> Self {
        let mut squares: Vec<Square> = Square::all(self.size()).collect();
        squares.sort_by_key(|&square| image(square));
        let (numbers, before) = numbered(squares.into_iter().map(|square| self.at(square)));
        Self { numbers, marks: before.into_iter().map(|number| self.marks[number].clone()).collect() }
    }
}

/// Each label's number, and the different labels. Numbers mean nothing past 255, where the grid is refused.
fn numbered<Label: PartialEq>(labels: impl Iterator<Item = Label>) -> (Arc<[u8]>, Vec<Label>) {
    let mut different = Vec::new();
    let number = |label| {
        let number = different.iter().position(|known| *known == label).unwrap_or(different.len());
        different.extend((number == different.len()).then_some(label));
        number as u8
    };
    (labels.map(number).collect(), different)
}

fn is_mark(text: &str) -> bool {
    let is_barred = |c: char| c.is_whitespace() || c.is_control() || c.is_ascii_punctuation();
    (1..=Regions::MAX_MARK_LENGTH).contains(&text.chars().count()) && !text.contains(is_barred)
}

impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Eq for Regions {}

impl Hash for Regions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.numbers.hash(state);
    }
}
