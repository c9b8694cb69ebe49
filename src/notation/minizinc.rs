//! The `minizinc` notation: a whole model of the problem, with the board's own constraints in it.

use std::io::{self, Write};

use super::json::{Diagonals, JSON};
use super::shown::Shown;
use super::spec::{Notation, Parting};
use super::text::Text;
use crate::board::{Regions, Rules, Square};

/// Keeps every number, and row + column, within the 32 bits of most solvers.
const MAX_SIZE: u64 = 1_000_000_000;

pub(super) const MINIZINC: Notation =
    Notation { name: "minizinc", max_size: MAX_SIZE, parting: Parting::OneBoardOnly, write, ..JSON };

pub(super) const INCLUDE: &str = "include \"alldifferent.mzn\";";

/// Each row's numbers follow on a line of their own, and `]);` ends them.
pub(super) const REGIONS: &str = "array[1..n, 1..n] of 1..n: region = array2d(1..n, 1..n, [";

const COLUMNS: &[&str] = &["array[1..n] of var 1..n: q;", "constraint alldifferent(q);"];
const DIAGONALS: &[&str] = &[
    "constraint alldifferent([q[row] + row | row in 1..n]);",
    "constraint alldifferent([q[row] - row | row in 1..n]);",
];
const WRAPPED_DIAGONALS: &[&str] = &[
    "constraint alldifferent([(q[row] + row) mod n | row in 1..n]);",
    "constraint alldifferent([(q[row] - row + n) mod n | row in 1..n]);",
];
const KNIGHTS: &[&str] =
    &["constraint forall(down in 1..2, row in 1..n - down)(abs(q[row + down] - q[row]) != 3 - down);"];
const WRAPPED_KNIGHTS: &[&str] = &[
    "constraint forall(down in 1..2, across in {down - 3, 3 - down}, row in 1..n where n > 1)",
    "    (q[(row + down - 1) mod n + 1] != (q[row] + across + n - 1) mod n + 1);",
];
const REGIONS_APART: &[&str] = &[
    "constraint alldifferent([region[row, q[row]] | row in 1..n]);",
    "constraint forall(row in 1..n - 1)(abs(q[row + 1] - q[row]) > 1);",
];

/// The lines that state the rules.
pub(super) fn model(rules: &Rules) -> impl Iterator<Item = &'static str> + use<> {
    let own: [&[&str]; 2] = match rules {
        Rules::Plain => [DIAGONALS, &[]],
        Rules::Torus => [WRAPPED_DIAGONALS, &[]],
        Rules::Superqueens => [DIAGONALS, KNIGHTS],
        Rules::TorusSuperqueens => [WRAPPED_DIAGONALS, WRAPPED_KNIGHTS],
        Rules::Regions(_) => [REGIONS_APART, &[]],
    };
    [COLUMNS].into_iter().chain(own).flatten().copied()
}

fn write_regions(text: &mut Text<'_>, regions: &Regions) -> io::Result<()> {
    writeln!(text, "{REGIONS}")?;
    for row in 0..regions.size() {
        let numbers = (0..regions.size()).map(|column| (regions.at(Square::new(row, column)) + 1).to_string());
        writeln!(text, "  {},", numbers.collect::<Vec<_>>().join(", "))?;
    }
    text.write_all(b"]);\n")
}

fn write(text: &mut Text<'_>, shown: Shown<'_>) -> io::Result<()> {
    writeln!(text, "% N-Queens. q[row] is the column of that row's queen; both count from 1, and row 1 is the top.")?;
    write!(text, "{INCLUDE}\n\nint: n = {};\n", shown.size())?;
    shown.rules.regions().map_or(Ok(()), |regions| write_regions(text, regions))?;
    model(shown.rules).try_for_each(|line| writeln!(text, "{line}"))?;
    text.squares(shown.queens(), 1, ["constraint q[", "] = ", ";\n"], "")?;
    text.squares(shown.blocked(), 1, ["constraint q[", "] != ", ";\n"], "")?;
    let Diagonals { sum, difference } = Diagonals::of(shown);
    for (sign, numbers) in [("+", sum), ("-", difference)].into_iter().filter(|(_, numbers)| !numbers.is_empty()) {
        let numbers = numbers.iter().map(i128::to_string).collect::<Vec<_>>().join(", ");
        writeln!(text, "constraint forall(row in 1..n, excluded in {{{numbers}}})(row {sign} q[row] != excluded);")?;
    }
    text.write_all(b"\nsolve satisfy;\n")
}
