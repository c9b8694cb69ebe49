import copy
import pickle
import re
from pathlib import Path

import numpy
import pytest

from queenslib import Board, InputError, QueensError, check, count, nth, rank, ray, sample, solutions, solve, trace

ROWS = ["AABB", "ACCB", "CCCB", "CDDD"]
REGIONS = Board(regions=ROWS)
BOARDS = [Board(5, torus=True), Board(10, superqueens=True), Board(11, torus=True, superqueens=True), REGIONS]


def rules_of(board):
    return board.torus, board.superqueens, board.regions


def test_known_counts():
    assert [count(Board(size, torus=True)) for size in (5, 6, 7, 11)] == [10, 0, 28, 88]
    assert [count(Board(size, superqueens=True)) for size in (9, 10, 11)] == [0, 4, 44]


@pytest.mark.parametrize(
    "regions",
    [
        "\n".join(ROWS),
        "a a b b\r\na c c b\r\nc c c b\r\nc d d d\r\n",
        [list(row) for row in ROWS],
        [[0, 0, 1, 1], [0, 2, 2, 1], [2, 2, 2, 1], [2, 3, 3, 3]],
        numpy.array([[7, 7, 1, 1], [7, 12, 12, 1], [12, 12, 12, 1], [12, 3, 3, 3]]),
        ["🟥🟥🟦🟦", "🟥🟩🟩🟦", "🟩🟩🟩🟦", "🟩🟨🟨🟨"],
    ],
)
def test_every_way_to_give_regions_gives_the_same_board(regions):
    board = Board(regions=regions)
    assert (board, hash(board), Board(4, regions=regions), eval(repr(board))) == (REGIONS, hash(REGIONS), board, board)


def test_regions_are_read_from_text_and_given_back_by_their_marks():
    assert Board(ROWS) == REGIONS and REGIONS.regions == [list(row) for row in ROWS]
    assert str(REGIONS).split() == ROWS


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_whatever_makes_a_board_from_another_keeps_its_rules(board):
    changed = board.with_queens([(0, 1), (1, 1)]).with_blocked([(2, 2)]).without_queens([(1, 1)])
    changed.write("a.json")
    copies = [pickle.loads(pickle.dumps(changed)), copy.deepcopy(changed), eval(repr(changed)), Board(Path("a.json"))]
    assert copies == [changed] * 4 and Board(changed.to_text()) == changed
    made = [changed, Board(board, excluded_sums=[0]), solve(board), next(solutions(board)), nth(board, 1)]
    assert [rules_of(it) for it in [*made, *sample(board, 1)]] == [rules_of(board)] * 6
    assert board != Board(board.size) and str(board) != str(Board(board.size))
    assert changed._repr_svg_() != Board(board.size, queens=[(0, 1)], blocked=[(2, 2)])._repr_svg_()


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_only_a_solution_is_written_without_its_rules(board):
    solution = solve(board)
    assert Board(solution.to_text("columns")).columns == solution.columns
    with pytest.raises(InputError):
        board.to_text("columns")
    with pytest.raises(InputError, match=r"torus|superqueens|regions"):
        next(trace(board))


def test_a_rule_changes_only_when_it_is_named():
    both = Board(Board(5, torus=True), superqueens=True)
    assert (rules_of(both), Board(both, torus=False)) == ((True, True, None), Board(5, superqueens=True))
    assert Board(REGIONS, torus=False) == REGIONS


def test_text_that_speaks_of_a_rule_is_read_only_under_it():
    text = "On a torus\n1 3 . . ."
    assert Board(text, torus=True) == Board.parse(text, torus=True) == Board([0, 2, None, None, None], torus=True)
    with pytest.raises(InputError, match="torus"):
        Board(text)


def test_check_names_each_rule():
    def kinds(board, **options):
        return [conflict.kind for conflict in check(board, **options).conflicts]

    assert kinds(Board(5, queens=[(0, 4), (1, 0)], torus=True)) == ["wrapped-diagonal"]
    assert kinds(Board(5, queens=[(0, 0), (1, 2)], superqueens=True)) == ["knight"]
    assert kinds([2, None, 3, None], against=REGIONS) == ["region"]
    assert kinds([1, 2, None, None], against=REGIONS) == ["touch"]
    assert check([1, 3, 0, 2]) and not check([1, 3, 0, 2], against=Board(4, torus=True))
    assert (rank([2, 0, 3, 1]), rank(Board([2, 0, 3, 1], torus=True))) == (2, None)


@pytest.mark.parametrize(
    ("make", "kind", "cause"),
    [
        (lambda: Board(), TypeError, "needs a source"),
        (lambda: Board(REGIONS, torus=True), InputError, "don't combine with the torus"),
        (lambda: Board(Board(4, superqueens=True), regions=ROWS), InputError, "don't combine with superqueens"),
        (lambda: Board(5, regions=ROWS), InputError, "size is 5"),
        (lambda: Board(regions=["AAB", "ABB", "ABB"]), InputError, "needs 3 regions"),
        (lambda: Board(regions=[[0, 1], [0]]), InputError, "square"),
        (lambda: Board(regions=[]), InputError, "needs a row"),
        (lambda: Board(4, regions=True), TypeError, "rows of marks"),
        (lambda: Board([[1, 1], [2, 2]]), InputError, "regions=grid"),
        (lambda: check([0], against=4), InputError, "its puzzle's is 4"),
    ],
)
def test_bad_input_is_named(make, kind, cause):
    with pytest.raises(kind, match=cause):
        make()


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_ledger_and_ray_refuse_the_rules_by_name(board, monkeypatch, capsys):
    with pytest.raises(QueensError, match=r"torus|superqueens|regions"):
        count(board, ledger="a")
    monkeypatch.setattr(ray, "_check_installed", lambda address: None)
    monkeypatch.setattr(ray, "_count_on_ray", lambda *_: pytest.fail("it would have started Ray"))
    assert ray.main([board.to_text("json"), "--ledger", "b"]) == 2
    assert re.search(r"torus|superqueens|regions", capsys.readouterr().err) and not list(Path().iterdir())
