"""The tests run on the installed wheel, from a folder outside the checkout. See test.sh."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

import queenslib

ROOT = Path(__file__).resolve().parents[2]


def pytest_sessionstart():
    assert Path(queenslib.__file__).is_relative_to(sysconfig.get_path("platlib")), "install the wheel first"


@pytest.fixture
def root():
    return ROOT


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])


@pytest.fixture
def run():
    def run(*command, **options):
        return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=120, **options)

    return run
