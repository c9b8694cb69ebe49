//! A figure, as the library's users ask for one.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use super::{Figure, Kind};
use crate::engine::{SearchError, Trace};

impl Trace<'_> {
    /// Draws these steps, which are numbered from 1, and gives the file. The run may end before the last of them.
    ///
    /// ```
    /// use queens::trace::Figure;
    /// use queens::{Board, Trace};
    ///
    /// let sheet = Trace::new(&Board::new(4)).figure(Figure::Sheet, 3..=5)?;
    /// assert!(String::from_utf8(sheet)?.contains("Step 5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::run`]; if the board or the steps are more than the figure holds; and for a tree, if the algorithm
    /// has none, or the steps don't start from the first.
    pub fn figure(&self, kind: Kind, steps: RangeInclusive<u64>) -> Result<Vec<u8>, SearchError> {
        if steps.is_empty() || *steps.start() == 0 || kind.is_tree() && *steps.start() > 1 {
            let reason = "a figure needs some steps, which are numbered from 1; a tree starts with the first";
            return Err(SearchError::Unsupported { reason: reason.to_owned() });
        }
        let (board, algorithm, control) = self.parts();
        let mut figure = Figure::new(kind, board, &algorithm, *steps.start())?;
        self.run(|step| {
            figure.hear(step)?;
            if step.number() == *steps.end() { Break(()) } else { Continue(()) }
        })?;
        figure.draw("a limit of", control)
    }
}
