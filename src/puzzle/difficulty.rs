//! How hard a step is to see.

use std::fmt;

/// The hardest kind of step that a puzzle needs.
///
/// ```
/// use queens::Difficulty;
///
/// assert_eq!(Difficulty::ALL.iter().max().map(|hardest| hardest.name()), Some("hard"));
/// assert!("easy".parse::<Difficulty>()? < Difficulty::Medium);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Some row, column or region always has just one square left; or a region lies in one line, or a line in one
    /// region.
    Easy,
    /// Some squares must be ruled out because they attack all that is left of a row, a column or a region; or two
    /// regions lie in two lines, or two lines in two regions.
    Medium,
    /// Some squares must be tried, and their consequences followed; or three or more regions lie in as many lines,
    /// or lines in regions.
    Hard,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
