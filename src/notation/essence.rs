//! The `essence` notation: the parameter files of CSPLib's problems 79 and 80, which between them
//! hold any plain board.
//!
//! | name | holds | from |
//! | --- | --- | --- |
//! | `init` | queens, as `[row, column]` | 0 |
//! | `blocks` | blocked squares | 1 |
//! | `diags` | `[k, 1]` for row + column = k, and `[k, 0]` for row - column + n - 1 = k | 0 |

use std::io::{self, Write};

use super::json::JSON;
use super::shown::Shown;
use super::spec::{Holds, HoldsRules, Notation, Parting};
use super::text::Text;
use crate::board::Diagonal;

pub(super) const ESSENCE: Notation = Notation {
    name: "essence",
    holds: Holds { rules: HoldsRules::None, ..Holds::EVERYTHING },
    parting: Parting::BlankLine,
    write,
    ..JSON
};

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    writeln!(text, "letting n = {}", shown.size())?;
    let (has_blocked, has_excluded) = (shown.blocked().next().is_some(), shown.excluded().next().is_some());
    // Each of the three models refuses the others' parameters.
    if shown.queens().next().is_some() || !has_blocked && !has_excluded {
        text.write_all(b"letting init = [")?;
        text.squares(shown.queens(), 0, ["[", ",", "]"], ",")?;
        text.write_all(b"]\n")?;
    }
    if has_blocked {
        text.write_all(b"letting blocks = [")?;
        text.squares(shown.blocked(), 1, ["[", ",", "]"], ",")?;
        text.write_all(b"]\n")?;
    }
    if has_excluded {
        let pair = |diagonal| match diagonal {
            Diagonal::Sum(sum) => format!("[{sum},1]"),
            Diagonal::Difference(difference) => format!("[{},0]", difference + i128::from(shown.size()) - 1),
        };
        let pairs: Vec<String> = shown.excluded().map(pair).collect();
        writeln!(text, "letting numdiags = {}\nletting diags = [{}]", pairs.len(), pairs.join(","))?;
    }
    Ok(())
}
