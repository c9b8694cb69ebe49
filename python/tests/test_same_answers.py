"""The same question gets the same answer from Python and from the command. tests/cli/same_answers.rs holds the
command to the Rust library."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import queenslib as q

# Sizes at which each has solutions to lose.
SIZES = {"plain": [6, 7, 8], "torus": [5, 7], "superqueens": [10, 11], "torus superqueens": [11], "regions": [5, 6, 7]}


def random_case(rules, seed):
    """As the fields of the json format. The clues spare one solution, so that most answers are not just "none"."""
    draw = random.Random(f"{rules} {seed}")
    size = draw.choice(SIZES[rules])
    flags = {rule: True for rule in ("torus", "superqueens") if rule in rules}
    spared = draw.choice(list(q.solutions(q.Board(size, **flags)))).queens
    others = [(row, column) for row in range(size) for column in range(size) if (row, column) not in spared]
    if rules == "regions":
        flags["regions"] = [[draw.randrange(size) for _ in range(size)] for _ in range(size)]
        for row, column in spared:
            flags["regions"][row][column] = row
    queens, blocked = draw.sample(spared, draw.randrange(2)), draw.sample(others, draw.randrange(5))
    return size, {"queens": queens, "blocked": blocked, **flags}, draw.random() < 0.4


def from_one(squares):
    return [[row + 1, column + 1] for row, column in squares]


def queens_in(report):
    return [board["queens"] for board in report["boards"]]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", SIZES)
def test_python_and_the_command_agree(rules, seed, run):
    size, parts, unique = random_case(rules, seed)
    board, option = q.Board(size, **parts), "--unique" * unique
    # Not by the package's own writer, which would hide whatever it had dropped.
    as_text = {**parts, "n": size, "queens": from_one(parts["queens"]), "blocked": from_one(parts["blocked"])}
    Path("puzzle.json").write_text(json.dumps(as_text))
    listed = list(q.solutions(board, unique=unique))
    place = random.Random(seed).randint(1, len(listed))
    Path("answers.txt").write_text("".join(solution.to_text("columns") for solution in [*listed[1:], *listed[-2:]]))
    Path("answer.txt").write_text(listed[place - 1].to_text("columns"))
    order = {"regions": True} if rules == "regions" else {rule: True for rule in rules.split() if rule != "plain"}
    order |= {} if rules == "regions" else {"solvable": True, "fixed": 2}
    flags = " ".join(f"--{name} {'' if value is True else value}" for name, value in order.items())

    questions = {
        "list": f"list puzzle.json {option}",
        "symmetry": "count puzzle.json --symmetry",
        "heat": "count puzzle.json --heat",
        "solve": f"solve puzzle.json --seed {seed}",
        "nth": f"solve puzzle.json --nth {place} {option}",
        "rank": f"check answer.txt --against puzzle.json --rank {option}",
        "sample": f"list puzzle.json --sample 5 --seed {seed} {option}",
        "explain": "solve puzzle.json --explain",
        "grade": f"check answers.txt --against puzzle.json --all {option}",
        "generate": f"generate {size} {flags} --seed {seed}",
    }
    with ThreadPoolExecutor(4) as pool:
        ran = pool.map(lambda words: run("queens", *words.split(), "--json"), questions.values())
        said = {name: json.loads(it.stdout or pytest.fail(it.stderr)) for name, it in zip(questions, ran, strict=True)}

    assert queens_in(said["list"]) == [from_one(solution.queens) for solution in listed]
    assert queens_in(said["list"]) == [from_one(enumerate(row)) for row in q.solution_array(board, unique=unique)]
    assert int(said["list"]["solutions"]) == q.count(board, unique=unique)
    symmetry = q.symmetry(board)
    for name in ("solutions", "half_turn", "quarter_turn", "classes"):
        assert int(said["symmetry"][name]) == getattr(symmetry, name), name
    assert [list(map(int, row)) for row in said["heat"]["heat"]] == q.heat(board).rows
    solved = q.solve_report(board, seed=seed)
    assert (said["solve"]["board"]["queens"], said["solve"]["algorithm"]) == (
        from_one(solved.solution.queens),
        solved.algorithm,
    )
    assert said["solve"]["stats"].get("backtracks") == solved.backtracks
    assert said["nth"]["board"]["queens"] == from_one(q.nth(board, place, unique=unique).queens)
    assert int(said["rank"]["rank"]) == q.rank(Path("answer.txt"), against=board, unique=unique) == place
    assert queens_in(said["sample"]) == [from_one(it.queens) for it in q.sample(board, 5, seed=seed, unique=unique)]
    steps = [(step.text, from_one(step.ruled_out), from_one(step.turns_on)) for step in q.explain(board).steps]
    assert [(step["text"], step["ruled_out"], step["turns_on"]) for step in said["explain"]["steps"]] == steps
    grade = q.grade(Path("answers.txt"), against=board, unique=unique)
    for name in ("verdict", "solutions", "answers", "found", "missing", "repeated", "wrong"):
        assert said["grade"][name] == str(getattr(grade, name)), name
    assert q.Board(json.dumps(said["generate"])) == q.generate(size, seed=seed, **order)
