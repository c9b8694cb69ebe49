"""What a notebook shows, and the lesson."""

import base64
import json
import xml.etree.ElementTree as xml
from html.parser import HTMLParser

import pytest
import run_notebook

from queenslib import Board, InputError, check, grade, gradebook, trace

LONG_COUNT = """
q._progress._DELAY = 0
shown, update = [], get_ipython().display_pub.publish
get_ipython().display_pub.publish = lambda data, **more: shown.append(data["text/html"]) or update(data, **more)
try:
    q.count(23, time_limit=0.2)
except q.TimeLimitError:
    print(shown[0].startswith("<progress"), repr(shown[-1]))
"""

RECORDS = """
tables = [q.compare("exact", boards={"a": 4}), book, [q.solve_report(4)], list(q.trace(1))]
print([pandas.DataFrame(table).shape for table in tables], pandas.DataFrame(tables[0]).instance[0])
"""


def test_the_lesson_is_stored_without_outputs_and_runs():
    stored = json.loads(run_notebook.LESSON.read_text(encoding="utf-8"))["cells"]
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in stored)
    *lesson, records, long_count = [it for it in run_notebook.run(RECORDS, LONG_COUNT).cells if it.cell_type == "code"]
    for cell in lesson[1:]:
        output = cell.outputs[-1]
        assert output.data["text/plain"] == "92" or output.data.keys() & {"image/svg+xml", "image/png", "text/html"}
    assert records.outputs[0].text == "[(1, 14), (3, 9), (1, 11), (4, 6)] a\n"
    assert long_count.outputs[-1].text == "True ''\n"


class Page(HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.text, self.pictures = set(), "", []
        self.feed(shown._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.pictures.append(base64.b64decode(dict(attributes)["src"].partition(",")[2]))

    def handle_data(self, data):
        self.text += data


def test_a_users_text_stays_text():
    markup = '<b id="x">&amp;'
    book = Page(gradebook({markup: "2 4 1 3"}))
    assert markup in book.text and "b" not in book.tags
    result = grade('2 4 1 3\n[2, 4, "<b>", 3]')
    assert "<b>" in str(result) and "<b>" in Page(result).text and "b" not in Page(result).tags


def test_a_check_and_a_grade_show_their_boards():
    report = Page(check([0, 1]))
    assert "attack each other" in report.text and Board(report.pictures[0]) == Board([0, 1])
    shown = Page(grade([[1, 3, 0, 2], [0, 1, 2, 3]])).pictures
    assert [Board(picture).columns for picture in shown] == [[2, 0, 3, 1], [0, 1, 2, 3]]


def test_a_trace_draws_its_own_run_and_loses_no_step():
    steps = trace(6, algorithm="min-conflicts")
    words = " ".join(" ".join(xml.fromstring(Page(steps).pictures[0]).itertext()).split())
    first = next(steps)
    assert first.index == 0 and first.text in words
    assert "first 12 steps" in Page(trace(100)).text and "Place a queen on a100" in Page(trace(100)).text
    assert "torus" in Page(trace(Board(5, torus=True))).text


def test_figures_are_the_commands(run, tmp_path):
    for kind, skip in [("tree", 0), ("dot", 0), ("sheet", 2), ("gif", 6)]:
        picture = trace(5).figure(kind, skip=skip, limit=8)
        name = f"a.{picture.extension}"
        run("queens", "trace", 5, "-f", kind, "--from-step", skip + 1, "--limit", 8, "-o", name)
        assert picture.data == (tmp_path / name).read_bytes()
    with pytest.raises(InputError, match="a limit of 240"):
        trace(8).figure("sheet")
