import itertools
import json
import pickle
from pathlib import Path

import pytest

import queenslib
from queenslib import (
    Board,
    GaveUpError,
    InputError,
    LedgerError,
    QueensWarning,
    check,
    compare,
    count,
    solutions,
    solve,
    solve_report,
    trace,
)

NAUCK = Board(8, queens=["b4", "d5"])


def test_counts():
    assert [count(size) for size in range(9)] == [1, 1, 0, 0, 2, 10, 4, 40, 92]
    assert (count(8, unique=True), count(8, queens=2), count(NAUCK), count([1, None, None, None])) == (12, 1288, 2, 1)
    assert count(12, method="bitmask") == count(12, kernel="portable", threads=3, method="auto") == 14200


def test_a_count_shares_its_ledger_with_the_command(run):
    assert run("queens", "count", "14", "--ledger", "a", "--shard", "1/2").returncode == 0
    with Path("a").open("a") as ledger:
        ledger.write("scribble\n")
    with pytest.warns(QueensWarning, match="damaged"):
        assert count(14, ledger=Path("a")) == 365596
    assert json.loads(run("queens", "merge", "a", "--json").stdout)["repeats"] == 0
    with pytest.raises(LedgerError, match="another board"):
        count(13, ledger="a")
    with pytest.raises(FileNotFoundError):
        count(13, ledger="nowhere/a")


def test_solve():
    assert solve(4) == Board([1, 3, 0, 2])
    assert solve(3) is None
    assert solve(NAUCK) in list(solutions(NAUCK))
    assert solve(1000, seed=1) == solve(1000, seed=1) != solve(1000, seed=2)
    assert check(solve(100_000, seed=1)) and check(solve(8, queens=5), queens=5)
    for algorithm in queenslib.algorithms():
        assert check(solve(5, algorithm=algorithm, seed=1)), algorithm.name
    with pytest.raises(GaveUpError, match="there may still be a solution"):
        solve(3, algorithm="hill-climbing", options={"restarts": 2})


def test_a_report_has_the_counters_even_of_a_search_that_gave_up():
    report = solve_report(8, algorithm="wirth")
    assert report and (report.solution, report.tests, report.attempts) == (solve(8, algorithm="wirth"), 876, None)
    late = solve_report(100, algorithm="wirth", time_limit=0.01)
    assert not late and (late.status, late.solution) == ("did-not-finish", None) and late.backtracks > 0
    stuck = solve_report(3, algorithm="hill-climbing", options={"restarts": 2})
    assert (stuck.status, stuck.local_optima, solve_report(3).status) == ("gave-up", 3, "none")
    drawn = solve_report(30, algorithm="swap")
    assert solve(30, algorithm="swap", seed=drawn.seed) == drawn.solution
    assert solve_report(4, start="Q Q . .\n. . . Q\n. . . .\n. . Q .").steps == 1


def test_solutions_are_all_there_in_order():
    def is_safe(columns):
        return all(abs(columns[a] - columns[b]) != b - a for a, b in itertools.combinations(range(7), 2))

    assert [board.columns for board in solutions(7)] == [
        list(p) for p in itertools.permutations(range(7)) if is_safe(p)
    ]
    assert len(set(solutions(11))) == 2680
    assert len(list(solutions(8, unique=True))) == 12
    assert set(solutions(6, algorithm="dancing-links")) == set(solutions(6))


def test_solutions_are_lazy():
    endless, other = solutions(24), solutions(4)
    assert check(next(endless)) and next(other).columns == [1, 3, 0, 2]
    assert len(set(itertools.islice(endless, 2000))) == 2000
    assert len(list(other)) == 1 and list(other) == []


def test_check():
    assert check([1, 3, 0, 2]) and check([1, 3, None, None]).verdict == "partial" and not check(4)
    report = check(Board([2, 1, 3, 0], blocked=[(3, 0)]))
    assert (report.verdict, report.attacking_pairs, report.misplaced) == ("conflict", 1, 1)
    assert [(it.kind, it.squares) for it in report.conflicts] == [("diagonal", [(0, 2), (1, 1)]), ("blocked", [(3, 0)])]
    crowded = check([0] * 1000)
    assert (crowded.attacking_pairs, len(crowded.conflicts)) == (499_500, 100)


def flattened(value):
    return [number for item in value for number in flattened(item)] if isinstance(value, list | tuple) else [value]


@pytest.mark.parametrize("algorithm", queenslib.algorithms(), ids=lambda algorithm: algorithm.name)
def test_a_trace_is_the_commands_with_every_index_one_less(algorithm, run):
    amounts = {"n", "queens_wanted", "seed", "depth", "number", "attacks", "attacking_pairs", "placed", "temperature"}
    amounts |= {"attacked_queens", "fitness", "fitnesses", "cut", "strikes", "change", "ties"}
    printed = run("queens", "trace", "6", "-a", algorithm.name, "--seed", "3", "--limit", "3000", "--json").stdout
    steps = list(itertools.islice(trace(6, algorithm=algorithm, seed=3), 3000))
    assert steps[0].details["board"] == Board(6) and steps[0].details["pseudocode"] == algorithm.pseudocode
    for step, line in zip(steps, printed.splitlines(), strict=True):
        ours = {"step": step.index, "event": step.event, "line": step.line, "square": step.square, **step.details}
        for name, theirs in json.loads(line).items():
            if name != "board":
                less = [item - 1 if type(item) is int and name not in amounts else item for item in flattened(theirs)]
                assert flattened(ours[name]) == less, (step, name)


def test_a_trace_has_sentences_and_can_go_to_the_end():
    assert str(list(trace(4))[1]) == "Place a queen on a4 (row 1, column 1), which is safe."
    found = [step.details["queens"] for step in trace(4, all=True) if step.event == "solution"]
    assert found == [board.queens for board in solutions(4)]


@pytest.mark.parametrize("algorithm", queenslib.algorithms(), ids=lambda algorithm: algorithm.name)
def test_each_step_has_the_board_that_the_events_leave(algorithm):
    steps, queens = list(itertools.islice(trace(6, algorithm=algorithm, seed=3), 400)), []
    for step in steps:
        if step.event in ("remove", "move"):
            queens.remove(step.details.get("from", step.square))
        if step.event in ("place", "move"):
            queens.append(step.square)
        if step.event == "restart":
            queens.clear()
        assert step.board == Board(6, queens=queens)


def test_a_steps_board_has_the_puzzle_on_it_and_is_pickled():
    puzzle = Board(NAUCK, blocked=["h1"])
    last = list(trace(puzzle))[-1]
    assert (
        pickle.loads(pickle.dumps(last)).board
        == last.board
        == puzzle.with_queens(solve(puzzle, algorithm="wirth").queens)
    )


def test_a_trace_can_tell_of_calls_and_of_every_move():
    assert "call" in {step.event for step in trace(4, calls=True)} - {step.event for step in trace(4)}
    steps = list(itertools.islice(trace(4, start=[0, 1, 2, 3], successors=True), 9))
    weighed = next(step for step in steps if step.event == "successors")
    assert (steps[0].details["algorithm"], weighed.board) == ("hill-climbing", Board([0, 1, 2, 3]))


def test_compare_on_given_boards():
    NAUCK.write("nauck.json")
    runs = compare(["wirth", "exact"], boards=[Path("nauck.json"), Board(7, torus=True)], all=True)
    assert [(run.instance, run.n, run.status, run.solutions) for run in runs] == [
        *[("nauck.json", 8, "solved", 2)] * 2,
        (1, 7, "refused", None),
        (1, 7, "solved", 28),
    ]
    assert compare(boards=[]) == []


def test_compare():
    shares = []
    runs = compare(["wirth", 5], range(7, 9), runs=2, seed=10, progress=shares.append)
    assert [(run.algorithm, run.n, run.seed) for run in runs[:4]] == [
        ("wirth", 7, None),
        ("wirth", 7, None),
        ("repair", 7, 10),
        ("repair", 7, 11),
    ]
    assert (len(runs), runs[4].tests, runs[4].status, shares) == (8, 876, "solved", [0.25, 0.5, 0.75, 1.0])
    assert [run.solutions for run in compare("forward-checking", 8, all=True, queens=[2, 8])] == [1288, 92]
    assert compare("wirth", 100, time_limit=0.01)[0].status == "did-not-finish"
    assert compare(["wirth", "hill-climbing"], 3, options={"restarts": 1})[1].status == "gave-up"
    assert [run.n for run in compare("wirth", time_limit=0.05)[:2]] == [4, 8]
    assert len(compare(sizes=4)) == 8


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: count(33), InputError, "up to 32 unfilled rows"),
        (lambda: count(8, threads=0), InputError, "threads must be at least 1"),
        (lambda: count(8, queens=-1), InputError, "queens must be at least 0"),
        (lambda: count(8, kernel="sse"), InputError, "there are avx512"),
        (lambda: count(8, method=3), TypeError, "method must be a string"),
        (lambda: count(8, progress=1), TypeError, "progress must be a function"),
        (lambda: count(8, time_limit=float("nan")), InputError, "above 0"),
        (lambda: solve(10**12), InputError, "the queens command can"),
        (lambda: solve(8, algorithm="writh"), InputError, "did you mean wirth"),
        (lambda: solve(8, algorithm="wirth", options={"restarts": 1}), InputError, "has no option"),
        (lambda: solve(8, options={"restarts": 1}), InputError, "name one"),
        (lambda: next(solutions(200)), InputError, "list takes up to"),
        (lambda: next(trace(8, algorithm="annealing", all=True)), InputError, "annealing"),
        (lambda: check([0, 2, 1], queens=2), InputError, "outnumber"),
        (lambda: compare("wirth", 4, options={"colour": 1}), InputError, "none of these"),
        (lambda: compare("wirth", 4, boards=[4]), InputError, "not both"),
        (lambda: compare("wirth", boards=NAUCK), TypeError, "in a list"),
        (lambda: trace(4).figure("tree", skip=1), InputError, "a tree starts"),
        (lambda: trace(4).figure("film"), InputError, "there are tree"),
    ],
)
def test_bad_input_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
