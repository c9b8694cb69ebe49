import itertools
from pathlib import Path

import pytest

from queenslib import Board, InputError, grade, gradebook, solution_array, solutions


def one_list_changed_in_place():
    columns = []
    for solution in solutions(6):
        columns[:] = solution.columns
        yield columns


@pytest.mark.parametrize(
    "answers",
    [
        lambda: solutions(6),
        lambda: solution_array(6),
        lambda: [tuple(solution.columns) for solution in solutions(6)],
        lambda: [solution.__array__() for solution in solutions(6)],
        lambda: [str(solution).replace(" ", "").split() for solution in solutions(6)],
        lambda: [str(solution) for solution in solutions(6)],
        lambda: "".join(f"Found one!\n{solution}\n\n" for solution in solutions(6)),
        lambda: [f"{[column + 1 for column in solution.columns]}\r\n" for solution in solutions(6)],
        one_list_changed_in_place,
    ],
)
def test_right_answers_pass_however_they_come(answers):
    result = grade(answers())
    assert result and (result.n, result.solutions, result.answers, result.found) == (6, 4, 4, 4)


def test_each_fault_is_named():
    result = grade([[1, 3, 0, 2], [1, 3, 0, 2], [0, 1, 2, 3], [2, 4, 1, 3], [1, 3, 0], [1, 3, 0, -5]], against=4)
    assert not result and (result.found, result.missing, result.repeated, result.wrong) == (1, 1, 1, 4)
    assert (result.first_missing, result.first_repeats) == ([Board([2, 0, 3, 1])], ["line 2 repeats line 1"])
    assert [it.board for it in result.first_wrong] == [Board([0, 1, 2, 3]), None, None, None]
    assert str(result).startswith("failed: 1 of the 2 solutions")


def test_the_puzzle_and_its_rules_are_held_to():
    result = grade(solutions(7), against=Board(7, torus=True))
    assert (result.found, result.wrong) == (28, 12)
    assert grade(solutions(8, unique=True), unique=True) and not grade(solutions(8, unique=True))
    assert grade([], against=3) and grade([], against=4).missing == 2
    assert grade(solutions(4, queens=2), against=4, queens=2)
    assert grade("1 3 0 2\n2 0 3 1", base=0, by="column")
    assert grade(itertools.permutations(range(5))).wrong == 110


def test_a_gradebook_is_the_commands(run):
    texts = {"ada.txt": "2 4 1 3\n3 1 4 2\n", "=bob.txt": "2 4 1 3\n1 2 3 4\n", "eve.txt": "2 4 1 9\n"}
    for name, text in texts.items():
        Path(name).write_text(text)
    files = [*texts, "absent.txt"]
    book = gradebook(files, against=4)
    assert [row.verdict for row in book] == ["correct", "failed", "unreadable", "unreadable"]
    assert f"{book}\n" == run("queens", "check", "--each", *files, "--against", 4).stdout
    book.write("marks.csv")
    assert Path("marks.csv").read_text() == run("queens", "check", "--each", *files, "--against", 4, "-f", "csv").stdout
    assert list(gradebook(texts, against=4)) == list(book[:3]) and "\n'=bob" in book.to_csv()
    assert [row.verdict for row in gradebook(texts, last=True)][:2] == ["solved", "conflict"]


def test_a_function_that_fails_costs_only_its_own_row():
    def broken():
        yield [1, 3, 0, 2]
        raise IndexError("list index out of range")

    book = gradebook({"none": None, "broken": broken(), "flat": [1, 3, 0, 2], "right": solutions(4)}, against=4)
    assert [row.verdict for row in book] == ["unreadable"] * 3 + ["correct"]
    assert book[1].reason == "IndexError: list index out of range"


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: grade("Segmentation fault"), InputError, "no board"),
        (lambda: grade(Path("absent")), FileNotFoundError, "absent"),
        (lambda: grade(__file__), InputError, "use Path"),
        (lambda: grade([1, 3, 0, 2]), TypeError, "use check"),
        (lambda: grade(None), TypeError, "not NoneType"),
        (lambda: grade([[1, 3, 0, 2]], base=1), InputError, "hint for reading text"),
        (lambda: grade("", against=30), InputError, "up to size 20"),
        (lambda: gradebook("answers"), TypeError, "in a list"),
        (lambda: gradebook({}, partial=True), InputError, "last board"),
        (lambda: gradebook({}).write("marks.xlsx"), InputError, "CSV"),
    ],
)
def test_bad_input_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
