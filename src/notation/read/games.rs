//! The other games that a title or a key may name. Words never set a board's rules, so a puzzle whose words name
//! rules that it lacks is refused.

use super::label::starts_with;
use super::text::words::letters;
use crate::board::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Games(u8);

const TORUS: u8 = 1;
const SUPERQUEENS: u8 = 2;
const REGIONS: u8 = 4;
const UNKNOWN: u8 = 8;

const STEMS: [(u8, &[&str]); 4] = [
    (TORUS, &["torus", "toroid", "modular", "wrap"]),
    (SUPERQUEENS, &["superqueen", "amazon", "knight"]),
    (REGIONS, &["region"]),
    (UNKNOWN, &["rook", "bishop", "pawn", "symmetr", "fundamental", "cylind"]),
];

impl Games {
    pub fn named_in(text: &str) -> Option<Self> {
        let names = |stems: &[&str]| {
            letters(text).any(|word| stems.iter().any(|stem| starts_with(word, stem)) && !starts_with(word, "wrapp"))
        };
        let named: u8 = STEMS.iter().filter(|(_, stems)| names(stems)).map(|(game, _)| game).sum();
        Some(Self(named | if text.to_lowercase().contains("no three") { UNKNOWN } else { 0 })).filter(|it| it.0 > 0)
    }

    #[inline]
    pub fn of<'a>(rules: impl Iterator<Item = &'a Rules>) -> Self {
        let games = |rules: &Rules| match rules {
            Rules::Plain => 0,
            Rules::Torus => TORUS,
            Rules::Superqueens => SUPERQUEENS,
            Rules::TorusSuperqueens => TORUS | SUPERQUEENS,
            Rules::Regions(_) => REGIONS,
        };
        Self(rules.fold(0, |all, rules| all | games(rules)))
    }

    pub fn include(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }

    /// How to ask for them, to end a message.
    pub fn advice(self) -> &'static str {
        match self.0 {
            TORUS => ", as --torus does",
            SUPERQUEENS => ", as --superqueens does",
            REGIONS => ", and this board has no grid of regions",
            both if both == TORUS | SUPERQUEENS => ", as --torus and --superqueens do",
            _ => "",
        }
    }
}
