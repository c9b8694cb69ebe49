import pickle
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy
import pytest

from queenslib import Board, InputError, QueensWarning, check

FOUR = Board(4, queens=[(0, 1), (1, 3), (2, 0), (3, 2)])
MATRIX = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]
PUZZLE = Board(6, queens=[(0, 1)], blocked=["a1", (2, 2)], excluded_sums=[0], excluded_differences=[-5])
MARKS = {"svg": "<svg", "dimacs": "p cnf", "minizinc": "constraint"}


@pytest.mark.parametrize(
    "source",
    [
        [1, 3, 0, 2],
        (1, 3, 0, 2),
        MATRIX,
        numpy.array([1, 3, 0, 2], dtype=numpy.uint8),
        list(numpy.array([1, 3, 0, 2])),
        numpy.array(MATRIX),
        numpy.array(MATRIX, dtype=bool),
        numpy.array(MATRIX, dtype=float).T.copy().T,
        list(numpy.array(MATRIX)),
        [".Q..", "...Q", "Q...", "..Q."],
        [list(".Q.."), list("...Q"), list("Q..."), list("..Q.")],
        [["Q" if cell else "" for cell in row] for row in MATRIX],
        "2 4 1 3",
        b"1Q2/3Q/Q3/2Q1",
        FOUR,
    ],
)
def test_every_kind_of_source_gives_the_same_board(source):
    board = Board(source)
    assert (board, hash(board), board.columns) == (FOUR, hash(FOUR), [1, 3, 0, 2])


def test_empty_rows_and_sizes():
    assert Board([None, 0, -1]) == Board(numpy.int64(3), queens=numpy.array([[1, 0]]))
    assert Board([None, 0, -1]).columns == [None, 0, None]
    assert Board([]) == Board(0)
    assert Board(10**18, queens=[(10**17, 0)]).queens == [(10**17, 0)]


def test_indices_are_from_zero_and_text_from_one():
    assert (PUZZLE.blocked, PUZZLE.excluded_sums, PUZZLE.excluded_differences) == ([(2, 2), (5, 0)], [0], [-5])
    assert PUZZLE.to_text("json") == (
        '{"n":6,"queens":[[1,2]],"blocked":[[3,3],[6,1]],"diagonals":{"sum":[2],"difference":[-5]}}\n'
    )


def test_a_board_never_changes():
    board = Board(4)
    changed = board.with_queens(["b4", (1, 3)]).with_blocked([(2, 2)]).without_queens([(1, 3)])
    assert (board, changed) == (Board(4), Board(4, queens=[(0, 1)], blocked=[(2, 2)]))
    with pytest.raises(AttributeError):
        board.size = 5


def test_every_format_of_the_command_is_written_and_read_back(run):
    refusal = run("queens", "convert", "4", "--format", "?").stderr
    formats = refusal.split("possible values: ")[1].split("]")[0].replace(",", " ").split()
    assert len(formats) >= 18
    for name in formats:
        if name == "regions":
            on_regions = Board(FOUR, regions=["BABB", "BBBB", "CCBB", "CDDD"])
            assert Board.parse(on_regions.to_text(name), format=name) == on_regions
        elif name == "png":
            assert FOUR.to_bytes(name).startswith(b"\x89PNG")
        else:
            assert MARKS.get(name, "") in FOUR.to_text(name)
            assert Board.parse(FOUR.to_text(name), format=name, size=4) == FOUR, name


def test_reading_takes_hints_and_many_boards():
    assert Board.parse("3 1 4 2", by="column") == Board.parse("1 3 0 2", base=0) == FOUR
    Path("all.txt").write_text("Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]\nDone\n")
    assert Board.read_all("all.txt", base=0) == [FOUR, Board([2, 0, 3, 1])]
    assert Board.parse_all("") == []
    with pytest.raises(InputError, match=r"all\.txt: line 2: a second board"):
        Board.read("all.txt")
    with pytest.raises(FileNotFoundError) as raised:
        Board(Path("absent"))
    assert raised.value.filename == "absent"


def test_a_file_takes_its_format_from_its_extension_and_survives_a_failure(tmp_path):
    PUZZLE.write("a.json")
    assert Board(Path("a.json")) == PUZZLE
    with pytest.raises(InputError, match="two queens in one row"):
        Board(4, queens=[(0, 0), (0, 1)]).write("a.json", "columns")
    with pytest.raises(FileNotFoundError, match=r"nowhere/a\.json"):
        PUZZLE.write("nowhere/a.json")
    assert (Board.read("a.json"), [path.name for path in tmp_path.iterdir()]) == (PUZZLE, ["a.json"])


@pytest.mark.parametrize(
    ("name", "format", "cause"),
    [("a.pdf", None, r"\.svg, \.png"), ("a.JPG", "png", "not a format that"), ("a.png", "json", "the png format")],
)
def test_a_name_that_would_misdescribe_the_file_is_refused(tmp_path, name, format, cause):
    with pytest.raises(InputError, match=cause):
        FOUR.write(tmp_path / name, format)
    assert not list(tmp_path.iterdir())


def test_a_loss_is_a_warning_that_blames_the_caller():
    with pytest.warns(QueensWarning, match="excluded diagonals") as caught:
        PUZZLE.to_text("grid")
    assert caught[0].filename == __file__


def test_it_shows_itself():
    assert str(FOUR) == ". Q . .\n. . . Q\nQ . . .\n. . Q ."
    assert xml.fromstring(FOUR._repr_svg_()).tag.endswith("svg")
    assert numpy.asarray(FOUR).tolist() == MATRIX
    assert repr(Board(list(range(100)))) == "<Board of size 100, with 100 queens and 0 blocked squares>"
    for board in [FOUR, PUZZLE, Board(0), Board(2, queens=[(0, 0), (0, 1)]), Board(10**18)]:
        assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board


@pytest.mark.parametrize(
    ("make", "kind", "cause"),
    [
        (lambda: Board(-1), InputError, "size must be at least 0"),
        (lambda: Board(2**64), InputError, "at most"),
        (lambda: Board(8.0), TypeError, "not float"),
        (lambda: Board(True), TypeError, "whole number"),
        (lambda: Board({1, 2}), TypeError, "not set"),
        (lambda: Board([2, 4, 1, 3]), InputError, "row 1's column is 4.*counts from 0"),
        (lambda: Board([0, 1.5]), TypeError, "row 1's column"),
        (lambda: Board([0, -2]), InputError, "at least -1"),
        (lambda: Board([(0, 1), (1, 3), (2, 0)]), InputError, "queens=pairs"),
        (lambda: Board([[0, 2], [0, 0]]), InputError, r"\(0, 1\) is 2"),
        (lambda: Board(numpy.zeros((2, 2, 2))), InputError, "holds 0 and 1"),
        (lambda: Board("no board here"), InputError, "no board"),
        (lambda: Board(4, queens=[(4, 0)]), InputError, r"\(4, 0\) is off the 4 x 4 board"),
        (lambda: Board(4, blocked=[(0, -1)]), InputError, "off the"),
        (lambda: Board(4, queens=(0, 1)), TypeError, "a square is"),
        (lambda: Board(4, queens="a1"), TypeError, "in a list"),
        (lambda: Board(4, queens=2), TypeError, "in a list"),
        (lambda: Board("8"), InputError, "must be an int"),
        (lambda: Board(__file__), InputError, "use Path"),
        (lambda: Board(4, queens=["e5"]), InputError, "off the"),
        (lambda: Board(4, excluded_sums=[7]), InputError, "at most 6"),
        (lambda: Board.parse("1", form="grid"), TypeError, "no option 'form'"),
        (lambda: Board(2, queens=[(0, 0), (0, 1)]).columns, InputError, "row 0 has two queens"),
        (lambda: FOUR.to_text("gird"), InputError, "there are grid"),
        (lambda: FOUR.to_text("png"), InputError, "to_bytes"),
    ],
)
def test_bad_input_is_named(make, kind, cause):
    with pytest.raises(kind, match=cause):
        make()


def test_one_board_is_read_as_a_puzzle_unless_it_is_checked():
    text = "2 . . .\nlimit: 3"
    with pytest.raises(InputError, match="line 2"):
        Board(text)
    assert Board.parse(text, ignore="^limit") == Board.parse(text, puzzle=False) == Board([1, None, None, None])
    assert check(text).verdict == "partial"
    assert Board.parse("Q..\n.x.\n...", blocked_mark="x") == Board(3, queens=["a3"], blocked=["b2"])
    with pytest.raises(InputError, match="regular expression"):
        Board.parse(text, ignore="(")
