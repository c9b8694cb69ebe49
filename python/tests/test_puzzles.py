import pytest

from queenslib import (
    Board,
    InputError,
    check,
    count,
    difficulty,
    draw,
    explain,
    generate,
    generate_set,
    hint,
    solutions,
    solve,
)


def test_an_instance_has_what_was_asked_for():
    board = generate(11, fixed=2, blocked=9, excluded=3, solvable=True, torus=True, seed=1)
    excluded = board.excluded_sums + board.excluded_differences
    assert (len(board.queens), len(board.blocked), len(excluded), board.torus) == (2, 9, 3, True)
    assert count(board) > 0 and generate(30, fixed=9) != generate(30, fixed=9)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("regions", [False, True])
def test_hints_lead_to_a_puzzles_one_solution(regions, level):
    puzzle = generate(7, regions=regions, difficulty=level, seed=2)
    (solution,), told, steps, board = solutions(puzzle), explain(puzzle), [], puzzle
    while step := hint(board):
        assert step.queen in [None, *solution.queens] and not set(step.ruled_out) & set(solution.queens)
        assert step.board == board.with_queens([step.queen] if step.queen else []).with_blocked(step.ruled_out)
        steps.append(step)
        board = step.board
    assert check(board) and (told.steps, told.solution, told.is_unique) == (steps, solution, True)
    assert difficulty(puzzle) == told.difficulty == level


def test_an_explanation_owns_up_to_a_guess_and_to_no_solution():
    told = explain(6)
    assert (told.steps[0].kind, told.is_unique, told.difficulty, difficulty(6)) == ("guess", False, None, None)
    assert str(told).endswith("there are others.")
    assert explain("1 . . .").steps[-1].kind == "dead-end" and explain("1 . . .").solution is None
    assert "Pólya" in str(explain(Board(6, torus=True)))


def test_a_set_makes_a_sheet_and_a_key():
    puzzles = generate_set(6, 3, regions=True, seed=5)
    assert len(set(puzzles)) == 3 and puzzles[0] == generate(6, regions=True, seed=5)
    Board.write_all(puzzles, "sheet.svg")
    draw(map(solve, puzzles), "png").write("key.png")
    assert (Board.read_all("sheet.svg"), Board.read_all("key.png")) == (puzzles, list(map(solve, puzzles)))


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: generate(8), InputError, "say what to make"),
        (lambda: generate(8, regions=False, difficulty=None), InputError, "say what to make"),
        (lambda: generate(8, fixd=1), TypeError, "no option 'fixd'"),
        (lambda: generate(8, difficulty="fiendish"), InputError, "there are easy"),
        (lambda: generate(8, fixed=2, one_solution=True), InputError, "puzzle"),
        (lambda: generate(7, regions=True, torus=True), InputError, "torus"),
        (lambda: generate_set(3, 4, fixed=1), InputError, "only 3"),
        (lambda: generate_set(8, 0, fixed=1), InputError, "count must be at least 1"),
        (lambda: hint([0, 0]), InputError, "attack each other"),
        (lambda: explain(65), InputError, "up to 64"),
        (lambda: draw(Board(4)), TypeError, "in a list"),
        (lambda: draw([]), InputError, "no boards"),
        (lambda: draw([4], "fen"), InputError, "svg, png or tikz"),
        (lambda: draw([4]).write("a.png"), InputError, r"a \.svg file"),
    ],
)
def test_bad_input_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
