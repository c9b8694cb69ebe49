//! The figures' own colours, and the fixed palette of an animation.

use std::collections::BTreeMap;

use crate::notation::picture::chessboard::{ATTACK, BLOCKED, FRAME, LIGHT_AND_DARK};
use crate::notation::picture::scene::{Colour, INK, LABEL, PAPER};

/// Under the squares that a step is about.
pub(super) const SPOTLIGHT: Colour = 0xFFD966;
/// A queen that has gone.
pub(super) const GHOST: Colour = 0x8D93A0;
/// A move, or a board apart from the search's own.
pub(super) const ASIDE: Colour = 0x1D5FBF;
pub(super) const SOLVED: Colour = 0x17692F;
pub(super) const SOLVED_TINT: Colour = 0xCFEBD2;
pub(super) const DEAD_END: Colour = 0xFBE0DC;

const PURE: [Colour; 12] =
    [PAPER, INK, LABEL, LIGHT_AND_DARK[0], LIGHT_AND_DARK[1], FRAME, BLOCKED, ATTACK, SPOTLIGHT, GHOST, ASIDE, SOLVED];

/// Each pure colour, and three blends of each pair for smooth edges: 210 in all.
pub(super) struct Palette {
    pub colours: Vec<[u8; 3]>,
    nearest: BTreeMap<[u8; 3], u8>,
}

impl Palette {
    pub fn new() -> Self {
        let pure = PURE.map(|colour| [16, 8, 0].map(|shift| (colour >> shift) as u8));
        let mut colours = pure.to_vec();
        for (index, one) in pure.iter().enumerate() {
            for other in &pure[..index] {
                let blend = |part: u16| {
                    [0, 1, 2].map(|at| ((part * u16::from(one[at]) + (4 - part) * u16::from(other[at])) / 4) as u8)
                };
                colours.extend([1, 2, 3].map(blend));
            }
        }
        Self { colours, nearest: BTreeMap::new() }
    }

    pub fn index_of(&mut self, colour: [u8; 3]) -> u8 {
        let distance = |other: &[u8; 3]| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
        let search = || (0..).zip(&self.colours).min_by_key(|(_, other)| distance(other)).map_or(0, |(index, _)| index);
        *self.nearest.entry(colour).or_insert_with(search)
    }
}
