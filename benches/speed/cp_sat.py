"""Solves a board with OR-Tools CP-SAT on one worker, and prints its answer and CPU seconds.

Standard input has a line for each row, column and diagonal: 1 if it needs a queen or 0
if it may have one, and then the numbers of its open squares. The argument is the time limit.
"""

import sys
import time
from collections import defaultdict

from ortools.sat.python import cp_model


def main() -> None:
    model = cp_model.CpModel()
    squares: defaultdict[str, cp_model.IntVar] = defaultdict(lambda: model.new_bool_var(""))
    for line in sys.stdin:
        needs_queen, *numbers = line.split()
        add = model.add_exactly_one if needs_queen == "1" else model.add_at_most_one
        add([squares[number] for number in numbers])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = float(sys.argv[1])
    start = time.process_time()
    status = solver.solve(model)
    answers = {cp_model.OPTIMAL: "sat", cp_model.INFEASIBLE: "unsat"}
    print(answers.get(status, "unknown"), time.process_time() - start)


if __name__ == "__main__":
    main()
