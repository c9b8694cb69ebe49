import pickle
import sys
from collections import Counter

import numpy
import pytest

from queenslib import (
    Board,
    InputError,
    counts,
    estimate,
    heat,
    nth,
    rank,
    sample,
    solution_array,
    solutions,
    symmetry,
)

CASES = [
    (Board(8), {}),
    (Board(8), {"unique": True}),
    (Board(5), {"queens": 3}),
    (Board(9, queens=["c4"], blocked=["a1"]), {}),
    (Board(7, torus=True), {}),
    (Board(3), {}),
    (Board(0), {}),
]


@pytest.mark.parametrize(("board", "options"), CASES)
def test_the_array_and_the_ranks_follow_the_list(board, options):
    listed, array = list(solutions(board, **options)), solution_array(board, **options)
    assert (array.shape, array.dtype, array.flags.writeable) == ((len(listed), board.size), numpy.int16, True)
    assert [Board(columns).queens for columns in array] == [solution.queens for solution in listed]
    assert solution_array(board, limit=3, **options).tolist() == array[:3].tolist()
    for place, solution in list(enumerate(listed, 1))[::7]:
        assert (nth(board, place, **options), rank(solution, against=board, **options)) == (solution, place)
    assert nth(board, len(listed) + 1, **options) is None
    drawn = sample(board, 20, seed=1, **options)
    assert len(drawn) == (20 if listed else 0) and set(drawn) <= set(listed)


@pytest.mark.parametrize(("board", "options"), [case for case in CASES if "unique" not in case[1]])
def test_a_heat_map_tallies_the_list(board, options):
    listed, found = list(solutions(board, **options)), heat(board, **options)
    tally = Counter(queen for solution in listed for queen in solution.queens)
    assert found.rows == [[tally[row, column] for column in range(board.size)] for row in range(board.size)]
    assert found.solutions == len(listed) and numpy.asarray(found).tolist() == found.rows
    unpickled = pickle.loads(pickle.dumps(found))
    assert (unpickled, unpickled._repr_svg_()) == (found, found._repr_svg_())


def test_a_heat_map_is_written_as_its_name_says(tmp_path):
    for name in ["a.svg", "a.PNG", "a.tex"]:
        heat(4).write(name)
    assert b"<svg" in (tmp_path / "a.svg").read_bytes() and b"PNG" in (tmp_path / "a.PNG").read_bytes()
    assert "tikzpicture" in (tmp_path / "a.tex").read_text()
    assert str(heat(4)) == "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0"


def test_a_table_of_counts_keeps_the_order_given():
    shares = []
    assert list(counts([6, 4, 8], progress=shares.append).items()) == [(6, 4), (4, 2), (8, 92)]
    assert shares == sorted(set(shares)) and shares[-1] == 1.0
    assert (counts([7], torus=True), counts([10], superqueens=True, unique=True), counts([])) == ({7: 28}, {10: 1}, {})


def test_symmetric_counts_are_the_published_ones():
    reports = [symmetry(size) for size in (8, 12, 13)]
    assert [(it.half_turn, it.quarter_turn, it.classes) for it in reports] == [
        (4, 0, 12),
        (80, 8, 1787),
        (136, 8, 9233),
    ]
    assert reports[0].classes_by_size == {1: 0, 2: 0, 4: 1, 8: 11}


def test_an_estimate_is_repeated_by_its_seed():
    first = estimate(12, samples=100, seed=4)
    assert first.at_least <= 14200 <= first.at_most and first.cpu_seconds > 0
    assert estimate(12, samples=first.samples, seed=first.seed).solutions == first.solutions


def test_an_array_says_that_it_needs_numpy(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(ImportError, match="pip install numpy"):
        solution_array(4)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: solution_array(17), InputError, "give a limit"),
        (lambda: solution_array(18, unique=True, limit=10**9), InputError, "up to 10"),
        (lambda: solution_array(40_000), InputError, "size up to 32767"),
        (lambda: counts(8), TypeError, "range"),
        (lambda: counts(range(40)), InputError, "up to 32"),
        (lambda: nth(8, 0), InputError, "rank must be at least 1"),
        (lambda: rank([0], against=4), InputError, "its puzzle's is 4"),
        (lambda: sample(30, 1), InputError, "sample"),
        (lambda: heat(10**6), InputError, "size up to"),
        (lambda: heat(4).write("a.pdf"), InputError, "svg, png or tikz"),
        (lambda: estimate(8, samples=1), InputError, "from 2"),
    ],
)
def test_bad_input_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
