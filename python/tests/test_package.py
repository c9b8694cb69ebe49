"""What the wheel installs."""

import ast
import doctest
import importlib.metadata
import importlib.resources
import inspect
import pickle
import shutil
import sys
import sysconfig
from pathlib import Path

import queenslib


def test_the_command_is_installed(run):
    assert Path(shutil.which("queens")).parent == Path(sysconfig.get_path("scripts"))
    assert run("queens", "count", "8").stdout == run(sys.executable, "-m", "queenslib", "count", "8").stdout == "92\n"
    assert [run("queens", *words).returncode for words in (["solve", "3"], ["count", "x"], ["--help"])] == [1, 2, 0]
    assert run("queens", "--version").stdout == f"queens {queenslib.__version__}\n"
    assert queenslib.__version__ == importlib.metadata.version("queenslib")


def test_the_types_ship_and_the_stubs_match_the_native_module(run):
    assert (importlib.resources.files("queenslib") / "py.typed").is_file()
    ran = run(sys.executable, "-m", "mypy.stubtest", "queenslib._native")
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_a_pickle_names_no_private_module():
    results = [queenslib.check([0, 1]), next(queenslib.trace(4)), queenslib.compare(0, 1), queenslib.algorithms()]
    results += [queenslib.heat(4), queenslib.explain(4), queenslib.grade([[0, 1]]), queenslib.gradebook({"a": "1"})]
    results += [queenslib.solve_report(4), queenslib.symmetry(4), queenslib.draw([4])]
    assert b"queenslib._" not in pickle.dumps(results) and pickle.loads(pickle.dumps(results)) == results


def test_each_public_name_is_there_for_a_person_and_for_a_type_checker(run):
    assert set(queenslib.__all__) <= set(dir(queenslib)) and not hasattr(queenslib, "wrap")
    tree = ast.parse(Path(queenslib.__file__).read_text())
    imported = {name.name for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for name in node.names}
    assert imported == {*queenslib.__all__, "_native"}
    script = "import pickle, queenslib; print(b'queenslib._' in pickle.dumps(queenslib.solve(4)))"
    assert run(sys.executable, "-c", script).stdout == "False\n"


def test_it_imports_neither_numpy_nor_ray(run):
    script = "import sys, queenslib.ray; queenslib.count([1, 3, 0, 2]); print({'numpy', 'ray'} & set(sys.modules))"
    assert run(sys.executable, "-c", script).stdout == "set()\n"


def test_programs_written_for_the_first_release_run_unchanged(root):
    released = root / "python/tests/data/released.txt"
    failed, tried = doctest.testfile(str(released), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert failed == 0 and tried >= 35


def test_the_examples_in_the_manual_and_the_docstrings_are_true(root):
    public = {name: getattr(queenslib, name) for name in queenslib.__all__}
    texts = [(root / page).read_text().replace("```", "") for page in ("docs/python.md", "README.md")]
    texts += [inspect.getdoc(item) or "" for item in [queenslib, *public.values()]]
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for text in texts:
        runner.run(doctest.DocTestParser().get_doctest(text, dict(public), "example", None, 0))
    assert runner.failures == 0 and runner.tries >= 20
