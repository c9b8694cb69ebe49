"""`python run_notebook.py` runs docs/lesson.ipynb in an empty folder, on the queenslib that this Python has."""

import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSON = Path(__file__).resolve().parents[2] / "docs" / "lesson.ipynb"


def run(*more_code: str) -> nbformat.NotebookNode:
    """With its outputs, and those of any cells that are added. A cell that fails raises an exception."""
    notebook = nbformat.read(LESSON, as_version=4)
    nbformat.validate(notebook)
    notebook.cells += [nbformat.v4.new_code_cell(code) for code in more_code]
    with tempfile.TemporaryDirectory() as folder:
        return NotebookClient(notebook, timeout=120, resources={"metadata": {"path": folder}}).execute()


if __name__ == "__main__":
    print(sum(cell.cell_type == "code" for cell in run().cells), "cells ran")
