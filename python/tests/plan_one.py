"""Format 1 and plan 1, written from docs/ledger.md alone, with none of the package's code."""

import heapq
import json
import zlib
from bisect import bisect_right
from collections import Counter
from math import ceil
from typing import NamedTuple


def read_ledger(path):
    """The board, the number of blocks, and each line's words. Every checksum must hold."""
    lines = path.read_text().splitlines()
    header, seal = "\n".join(lines[:3]).rsplit(" ", 1)
    assert lines[0] == "queens-ledger 1" and lines[2].startswith("plan 1 blocks ")
    assert seal == f"{zlib.crc32(header.encode()):08x}"
    for line in lines[3:]:
        body, checksum = line.rsplit(" ", 1)
        assert checksum == f"{zlib.crc32((header + body).encode()):08x}"
    return json.loads(lines[1].removeprefix("board ")), int(lines[2].split()[3]), [line.split() for line in lines[3:]]


def pair(a, b):
    return 2 if a < b else 1 if a == b else 0


def reverse(members, lines):
    return int(f"{members:0{lines}b}"[::-1], 2)


class Block(NamedTuple):
    k: int
    columns: range
    even_rows: range
    odd_rows: range
    weight: int


class Plan:
    def __init__(self, board):
        self.n = n = board["n"]
        queens = [(row - 1, column - 1) for row, column in board.get("queens", [])]
        blocked = {(row - 1, column - 1) for row, column in board.get("blocked", [])}
        diagonals = board.get("diagonals", {})
        sums = {number - 2 for number in diagonals.get("sum", [])} | {row + column for row, column in queens}
        differences = set(diagonals.get("difference", [])) | {row - column for row, column in queens}
        self.rows = [row for row in range(n) if all(row != queen[0] for queen in queens)]
        columns = [column for column in range(n) if all(column != queen[1] for queen in queens)]
        self.open = {
            (row, column)
            for row in self.rows
            for column in columns
            if (row, column) not in blocked and row + column not in sums and row - column not in differences
        }
        self.is_empty = len(self.open) == n * n
        self.even_rows, self.odd_rows = ([row for row in self.rows if row % 2 == parity] for parity in (0, 1))
        by_parity = [[column for column in columns if column % 2 == parity] for parity in (0, 1)]
        self.even_columns, self.odd_columns = sorted(by_parity, key=len, reverse=True)
        self.e = len(self.even_columns)
        self.lists = self.make_lists()

        run = 4 if len(self.rows) <= 25 else 1
        while len(blocks := list(self.cut(run))) > 500_000:
            run *= 2
        self.blocks = blocks

    def image(self, members):
        return reverse(members, self.e) if self.n % 2 else members ^ (2**self.e - 1)

    def even_rank(self, members):
        return min(members, self.image(members)) if self.is_empty else 0

    def odd_rank(self, members):
        return self.even_rank(reverse(members, self.e)) if self.n % 2 == 0 else 0

    def column_weight(self, members):
        image = self.image(members)
        return pair((members.bit_count(), members), (image.bit_count(), image))

    def row_weight(self, members):
        return self.column_weight(members) if self.n % 2 else 1

    def make_lists(self):
        def sets(lines, inside, outside, is_open, rank, weight):
            def usable(others):
                return sum(1 << i for i, line in enumerate(lines) if any(is_open(line, other) for other in others))

            every, dark, light = 2 ** len(lines) - 1, usable(inside), usable(outside)
            kept = [
                s for s in range(every + 1) if (weight(s) if self.is_empty else not (s & ~dark or every & ~s & ~light))
            ]
            return sorted(kept, key=lambda s: (rank(s), s))

        def across(row, column):
            return (row, column) in self.open

        def down(column, row):
            return (row, column) in self.open

        columns = sets(self.even_columns, self.even_rows, self.odd_rows, down, self.even_rank, self.column_weight)
        even = sets(self.even_rows, self.even_columns, self.odd_columns, across, self.even_rank, self.row_weight)
        odd = sets(self.odd_rows, self.odd_columns, self.even_columns, across, self.odd_rank, lambda _: 1)
        classes = {}
        for k in range(self.e + 1):
            sizes = (k, k, len(self.odd_rows) - self.e + k)
            lists = [
                [s for s in every if s.bit_count() == size]
                for every, size in zip((columns, even, odd), sizes, strict=True)
            ]
            if all(lists):
                classes[k] = lists
        return classes

    def cut(self, run):
        for k, (columns, even, odd) in self.lists.items():
            ranks = [list(map(self.even_rank, even)), list(map(self.odd_rank, odd))]
            longest = [bisect_right(side, self.even_rank(columns[-1])) for side in ranks]
            limits = (1, 16) if 2 * k < self.e else (4, 4) if 2 * k == self.e else (16, 1)
            if len(self.rows) <= 27:
                limits = (1, 1)
            for end in range(len(columns), 0, -run):
                reach = [bisect_right(side, self.even_rank(columns[end - 1])) for side in ranks]
                if not all(reach):
                    continue
                counts = [
                    min(length, ceil(c * length / most)) for c, length, most in zip(limits, reach, longest, strict=True)
                ]
                evens, odds = (
                    [range(i * length // p, (i + 1) * length // p) for i in range(p)]
                    for length, p in zip(reach, counts, strict=True)
                )
                some = range(max(end - run, 0), end)
                for a in evens:
                    for b in odds:
                        yield Block(k, some, a, b, len(some) * len(a) * len(b) * (12 + (2 * k - self.e) ** 2))

    def shards(self, count):
        """Each block's shard."""
        loads, owners = [(0, shard) for shard in range(1, count + 1)], [0] * len(self.blocks)
        for number in sorted(range(len(self.blocks)), key=lambda number: -self.blocks[number].weight):
            load, owners[number] = loads[0]
            heapq.heapreplace(loads, (load + self.blocks[number].weight, owners[number]))
        return owners

    def solutions(self, placed=()):
        if len(placed) == len(self.rows):
            yield placed
            return
        row = self.rows[len(placed)]
        for column in self.even_columns + self.odd_columns:
            if (row, column) in self.open and all(c != column and abs(c - column) != row - r for r, c in placed):
                yield from self.solutions((*placed, (row, column)))

    def subtotals(self):
        """By visiting every solution."""
        by_unit = Counter()
        for solution in self.solutions():
            dark = [(row, column) for row, column in solution if (row % 2 == 0) == (column in self.even_columns)]
            re, ro = (
                sum(1 << lines.index(r) for r, _ in dark if r in lines) for lines in (self.even_rows, self.odd_rows)
            )
            ce, co = (
                sum(1 << lines.index(c) for _, c in dark if c in lines)
                for lines in (self.even_columns, self.odd_columns)
            )
            weight = 1
            if self.is_empty:
                rank = self.even_rank(ce)
                weight = self.column_weight(ce) * self.row_weight(re)
                weight *= pair(max(self.even_rank(re), self.odd_rank(ro)), rank)
                weight *= 1 if self.n % 2 else pair(self.odd_rank(co), rank)
            by_unit[ce, re, ro] += weight

        return [sum(by_unit[unit] for unit in self.units(block)) for block in self.blocks]

    def units(self, block):
        columns, even, odd = self.lists[block.k]
        top = self.even_rank(columns[block.columns[-1]])
        even = sorted(s for s in even if self.even_rank(s) <= top)
        odd = sorted(s for s in odd if self.odd_rank(s) <= top)
        return [(columns[c], even[a], odd[b]) for c in block.columns for a in block.even_rows for b in block.odd_rows]

    def digest(self):
        """As in tests/data/ledgers/plans.csv."""
        lines = (
            f"{k} {c.start} {c.stop} {a.start} {a.stop} {b.start} {b.stop} {shard}\n"
            for (k, c, a, b, _), shard in zip(self.blocks, self.shards(16), strict=True)
        )
        return f"{zlib.crc32(''.join(lines).encode()):08x}"
