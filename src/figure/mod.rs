//! Figures of a run, for a lecture: its search tree, a sheet of its steps, or an animation of them.
//!
//! A figure hears the steps first and draws them afterwards, so one that is too large is refused at once.

mod animation;
mod dot;
mod marks;
mod palette;
mod request;
mod sheet;
mod still;
#[cfg(test)]
mod tests;
mod tree;
mod tree_scene;
mod words;

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use still::Still;
use tree::Tree;

use crate::algorithms::{Panel, Position, Step};
use crate::board::Board;
use crate::control::Control;
use crate::engine::{Algorithm, SearchError};
use crate::notation::picture::scene::Scene;
use crate::notation::picture::svg;

/// What [`Trace::figure`](crate::Trace::figure) draws.
///
/// ```
/// use queens::trace::Figure;
///
/// let figure = Figure::ALL[0];
/// assert_eq!((figure.name(), figure.extension()), ("tree", "svg"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The search tree of a method that backtracks, as SVG.
    Tree,
    /// The same, for Graphviz.
    Dot,
    /// A small board for each step, with its sentence, as SVG.
    Sheet,
    /// The same, as an animation.
    Gif,
}

impl Kind {
    /// Every figure.
    pub const ALL: &'static [Self] = &[Self::Tree, Self::Dot, Self::Sheet, Self::Gif];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["tree", "dot", "sheet", "gif"][self as usize]
    }

    /// Its file's extension.
    pub fn extension(self) -> &'static str {
        if matches!(self, Self::Tree | Self::Sheet) { "svg" } else { self.name() }
    }

    pub(crate) fn media_type(self) -> &'static str {
        match self {
            Self::Tree | Self::Sheet => "image/svg+xml",
            Self::Dot => "text/vnd.graphviz",
            Self::Gif => "image/gif",
        }
    }

    pub(crate) fn is_tree(self) -> bool {
        matches!(self, Self::Tree | Self::Dot)
    }

    pub(crate) fn suits(self, algorithm: &Algorithm) -> bool {
        !self.is_tree() || algorithm.definition.panels.contains(&Panel::Tree)
    }

    /// Past this, a sheet's queens are specks, and a square's name outgrows its node.
    pub(crate) fn max_size(self) -> u64 {
        if self == Self::Sheet { 16 } else { 26 }
    }

    /// The most that it holds, and of what. A tree takes the whole search of the 8 x 8 board, and an
    /// animation the way to its first solution.
    pub(crate) fn capacity(self) -> (usize, &'static str) {
        match self {
            Self::Tree => (2500, "placements"),
            Self::Dot => (20_000, "placements"),
            Self::Sheet => (240, "steps"),
            Self::Gif => (2000, "steps"),
        }
    }
}

pub(crate) struct Figure<'a> {
    kind: Kind,
    board: &'a Board,
    /// The figure's name: the run's algorithm and board.
    title: String,
    first_step: u64,
    last_step: u64,
    is_overfull: bool,
    tree: Tree,
    position: Position,
    shows_conflicts: bool,
    stills: Vec<Still>,
}

impl<'a> Figure<'a> {
    /// A tree ignores `first_step`.
    pub fn new(kind: Kind, board: &'a Board, algorithm: &Algorithm, first_step: u64) -> Result<Self, SearchError> {
        let (name, size, most) = (kind.name(), board.size(), kind.max_size());
        if !kind.suits(algorithm) {
            let reason =
                format!("{algorithm} has no search tree, as wirth has; the sheet and gif figures show its steps");
            return Err(SearchError::Unsupported { reason });
        }
        if size > most {
            let reason = format!("the {name} figure takes a size up to {most}, not {size}; use a smaller board");
            return Err(SearchError::TooLarge { reason });
        }
        Ok(Self {
            kind,
            board,
            title: format!("{algorithm} on the {size} x {size} board"),
            first_step,
            last_step: 0,
            is_overfull: false,
            tree: Tree::new(),
            position: Position::default(),
            // A search with a tree tells of each clash as it finds it, and its pictures should not tell sooner.
            shows_conflicts: !Kind::Tree.suits(algorithm),
            stills: Vec::new(),
        })
    }

    /// Takes each step from the run's first, and breaks at one for which it has no room.
    pub fn hear(&mut self, step: &Step) -> ControlFlow<()> {
        if step.is_hidden {
            return Continue(());
        }
        if self.kind.is_tree() {
            self.tree.grow(&step.event);
        } else {
            self.position.apply(&step.event);
            let is_shown = step.number() >= self.first_step;
            self.stills.extend(is_shown.then(|| Still::new(step, &self.position, self.shows_conflicts)));
        }
        self.last_step = step.number();
        self.is_overfull = self.tree.placements().max(self.stills.len()) > self.kind.capacity().0;
        if self.is_overfull { Break(()) } else { Continue(()) }
    }

    /// The file. `limit` is what the caller's user sets to end a run early.
    pub fn draw(self, limit: &str, control: Control<'_>) -> Result<Vec<u8>, SearchError> {
        let Self { kind, board, title, first_step, last_step, tree, stills, .. } = &self;
        control.check()?;
        if self.is_overfull {
            let (name, (most, unit), fits) = (kind.name(), kind.capacity(), last_step - 1);
            let reason = format!(
                "the {name} figure holds up to {most} {unit}, and this run has more; {limit} {fits} draws as much as fits"
            );
            return Err(SearchError::TooLarge { reason });
        }
        if !kind.is_tree() && stills.is_empty() {
            let reason = format!("there is no step {first_step} to draw: the last is {last_step}");
            return Err(SearchError::Unsupported { reason });
        }
        let mut file = Vec::new();
        let mut as_svg = |scene: Scene| svg::write(&mut file, &scene, title, None);
        let written: io::Result<()> = match kind {
            Kind::Tree => as_svg(tree_scene::scene(tree, board.size(), title)),
            Kind::Dot => dot::write(&mut file, tree, board.size(), title),
            Kind::Sheet => as_svg(sheet::scene(stills, board, title)),
            Kind::Gif => animation::write(&mut file, stills, board, title, control),
        };
        // Writing to memory fails only when the control stops it.
        written.map(|()| file).map_err(|_| SearchError::Stopped)
    }
}
