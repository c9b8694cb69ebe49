//! The `minizinc` notation: a whole model of the problem, with the board's own constraints in it.

use std::io::{self, Write};

use super::json::{Diagonals, JSON};
use super::shown::Shown;
use super::spec::{Notation, Parting};
use super::text::Text;

/// Keeps every number, and row + column, within the 32 bits of most solvers.
const MAX_SIZE: u64 = 1_000_000_000;

pub(super) const MINIZINC: Notation =
    Notation { name: "minizinc", max_size: MAX_SIZE, parting: Parting::OneBoardOnly, write, ..JSON };

pub(super) const INCLUDE: &str = "include \"alldifferent.mzn\";";

pub(super) const MODEL: &str = "\
array[1..n] of var 1..n: q;
constraint alldifferent(q);
constraint alldifferent([q[row] + row | row in 1..n]);
constraint alldifferent([q[row] - row | row in 1..n]);
";

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    writeln!(text, "% N-Queens. q[row] is the column of that row's queen; both count from 1, and row 1 is the top.")?;
    write!(text, "{INCLUDE}\n\nint: n = {};\n{MODEL}", shown.size())?;
    text.squares(shown.queens(), 1, ["constraint q[", "] = ", ";\n"], "")?;
    text.squares(shown.blocked(), 1, ["constraint q[", "] != ", ";\n"], "")?;
    let Diagonals { sum, difference } = Diagonals::of(shown);
    for (sign, numbers) in [("+", sum), ("-", difference)].into_iter().filter(|(_, numbers)| !numbers.is_empty()) {
        let numbers = numbers.iter().map(i128::to_string).collect::<Vec<_>>().join(", ");
        writeln!(text, "constraint forall(row in 1..n, excluded in {{{numbers}}})(row {sign} q[row] != excluded);")?;
    }
    text.write_all(b"\nsolve satisfy;\n")
}
