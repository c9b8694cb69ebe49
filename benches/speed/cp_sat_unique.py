"""Proves with OR-Tools CP-SAT, on one worker, that formulas have one solution each.

The argument is a file with a line for each: its number of squares, and the path of its DIMACS
file. It prints the CPU seconds of each, which leave out reading and building the model.
"""

import sys
import time
from pathlib import Path

from ortools.sat.python import cp_model


def prove_unique(squares: int, formula: str) -> float:
    model = cp_model.CpModel()
    header, *clauses = (line.split() for line in formula.splitlines() if not line.startswith("c"))
    variables = [model.new_bool_var("") for _ in range(int(header[2]))]
    for clause in clauses:
        numbers = map(int, clause[:-1])
        model.add_bool_or([variables[n - 1] if n > 0 else ~variables[-n - 1] for n in numbers])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    start = time.process_time()
    first = solver.solve(model)
    model.add_bool_or([~square for square in variables[:squares] if solver.value(square)])
    if (first, solver.solve(model)) != (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        sys.exit("a formula does not have just one solution")
    return time.process_time() - start


if __name__ == "__main__":
    for entry in Path(sys.argv[1]).read_text().splitlines():
        count, path = entry.split(" ", 1)
        print(prove_unique(int(count), Path(path).read_text()))
