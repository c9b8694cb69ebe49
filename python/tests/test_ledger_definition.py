"""The manual is enough for another program to check a ledger, or to continue one."""

import csv
import json
import zlib
from pathlib import Path

import pytest
from plan_one import Plan, read_ledger

import queenslib

BOARDS = [
    *({"n": size} for size in range(10)),
    # More odd columns are unfilled than even ones.
    {"n": 11, "queens": [[2, 1], [5, 5]]},
    {"n": 9, "blocked": [[1, column] for column in (1, 3, 5, 7, 9)] + [[row, 3] for row in (2, 4, 6, 8)]},
]


def subtotals_in(path):
    board, blocks, lines = read_ledger(path)
    return board, [subtotal for _, subtotal in sorted((int(words[1]), int(words[2])) for words in lines)], blocks


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_new_ledgers_follow_the_definition(board):
    queenslib.count(json.dumps(board), ledger="a")
    _, subtotals, blocks = subtotals_in(Path("a"))
    assert (subtotals, blocks) == (Plan(board).subtotals(), len(subtotals))


@pytest.mark.parametrize("name", ["10", "constrained"])
def test_released_ledgers_follow_the_definition(name, root):
    board, subtotals, _ = subtotals_in(root / f"tests/data/ledgers/{name}.ledger")
    assert subtotals == Plan(board).subtotals()


def test_released_shards_and_plans_follow_the_definition(root):
    folder = root / "tests/data/ledgers"
    board, _, lines = read_ledger(folder / "16-shard-2.ledger")
    recorded = sorted(int(words[1]) for words in lines if words[0] == "block")
    assert recorded == [block for block, shard in enumerate(Plan(board).shards(3)) if shard == 2]
    for row in csv.DictReader((folder / "plans.csv").read_text().splitlines()):
        plan = Plan({"n": int(row["n"])})
        assert (len(plan.blocks), plan.digest()) == (int(row["blocks"]), row["digest"])


def test_another_programs_ledger_is_continued(run):
    subtotals = Plan({"n": 9}).subtotals()
    header = f'queens-ledger 1\nboard {{"n": 9}}\nplan 1 blocks {len(subtotals)}'
    bodies = [f"block {block} {subtotals[block]} plain-python" for block in (1, 3, 4)]
    lines = [f"{body} {zlib.crc32((header + body).encode()):08x}" for body in bodies]
    Path("a").write_text("\n".join([f"{header} {zlib.crc32(header.encode()):08x}", *lines, ""]))
    assert queenslib.count(9, ledger="a") == 352
    assert subtotals_in(Path("a"))[1] == subtotals
    assert run("queens", "merge", "a", "--recheck", "100%").stdout == "352\n"
