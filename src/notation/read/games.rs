//! The other games that a title or a key may name. Words never set a board's rules, so a puzzle whose words name
//! rules that it lacks is refused. So is a whole answer, but only by words that can mean nothing else.

use super::label::starts_with;
use super::text::words::{is_one_of, letters};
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

/// Words that are about the game wherever they stand.
const SURE_STEMS: &[&str] = &["torus", "toroid", "superqueen"];

/// Beside one of these, a word such as "modular" or "regions" is about the game.
#[rustfmt::skip]
const OF_THE_GAME: &[&str] = &[
    "queens", "nqueens", "board", "puzzle", "solution", "solutions", "rule", "rules", "variant", "mode", "game", "type",
    "move", "moves", "diagonals", "colour", "color", "coloured", "colored",
];

impl Games {
    pub const REGIONS: Self = Self(REGIONS);

    /// Those that a title, a label or a `key: value` plainly says that the boards are under.
    pub fn stated_in(text: &str) -> Option<Self> {
        let may_name = |four: &[u8]| {
            let four = [four[0] | 32, four[1] | 32, four[2] | 32, four[3] | 32];
            matches!(&four, b"toru" | b"toro" | b"modu" | b"wrap" | b"supe" | b"amaz" | b"knig" | b"regi")
        };
        text.as_bytes().windows(4).find(|four| may_name(four))?;
        let (key, value) = text.split_once([':', '=']).unwrap_or((text, ""));
        let value = value.trim_matches([' ', '\t', ',', ';', '.', '"', '\'']);
        if is_one_of(value, &["no", "false", "off", "none", "null", "0"]) {
            return None;
        }
        let is_link = |word: &&str| is_one_of(word, &["a", "an", "the", "n", "s", "x", "with", "on"]);
        let words: Vec<&str> = letters(text).filter(|word| !is_link(word)).collect();
        let stated = |(at, word): (usize, &&str)| {
            let (before, after) = (words[..at].last().unwrap_or(&""), words.get(at + 1).unwrap_or(&""));
            if is_one_of(before, &["no", "not", "non", "nor", "without"]) {
                return 0;
            }
            if word.eq_ignore_ascii_case("super") && starts_with(after, "queen") {
                return SUPERQUEENS;
            }
            // "region: eu-west" is a place, and "wrap: yes" a rule.
            let is_key = at == 0
                && letters(key).count() == 1
                && (!is_one_of(word, &["region", "amazon"]) || value.is_empty() || is_one_of(value, &["yes", "true"]));
            let is_sure = is_key
                || SURE_STEMS.iter().any(|stem| starts_with(word, stem))
                || [before, after].iter().any(|word| is_one_of(word, OF_THE_GAME));
            Self::named_in(word).filter(|_| is_sure).map_or(0, |games| games.0 & !UNKNOWN)
        };
        Some(Self(words.iter().enumerate().map(stated).fold(0, |all, games| all | games))).filter(|it| it.0 > 0)
    }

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
            REGIONS => ", and this board has no grid of regions, which --against can give",
            both if both == TORUS | SUPERQUEENS => ", as --torus and --superqueens do",
            _ => "",
        }
    }
}
