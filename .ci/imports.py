"""Checks the imports in src/: each layer uses only those under it, and no folder has a cycle inside it.

A name counts as imported from the file that defines it, so `mod` lines and re-exports are no imports.
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

# From the top, as in docs/architecture.md. Any other module is under them all.
LAYERS = (
    *("cli", "forms", "server", "page", "ledger", "compare", "figure", "grade", "puzzle"),
    *("engine", "search", "algorithms", "count", "notation", "board"),
)

USE = re.compile(r"^\s*(pub(?:\([\w :]+\))? )?use ([^;]+);", re.MULTILINE)
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


def read_modules(root: Path) -> dict[Module, str]:
    """Each file's code, without its comments and its tests."""
    modules = {}
    for path in root.rglob("*.rs"):
        if path.stem not in ("main", "tests", "fixtures"):
            code = re.split(r"#\[cfg\(test\)\]\nmod \w+ \{", path.read_text(encoding="utf-8"))[0]
            parts = path.relative_to(root).with_suffix("").parts
            modules[parts[:-1] if path.stem in ("mod", "lib") else parts] = re.sub(r"^\s*//.*", "", code, flags=re.M)
    return modules


def paths_in(tree: str) -> Iterator[Module]:
    """`a::{b, c::{self, d}}` gives a::b, a::c and a::c::d."""
    prefixes: list[Module] = [()]
    for text, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        path = prefixes[-1] + tuple(re.findall(r"\w+", text.split(" as ")[0]))
        if mark == "{":
            prefixes.append(path)
        elif text.strip():
            yield path[:-1] if path[-1] == "self" else path
        if mark == "}":
            prefixes.pop()


def home_of(path: Module, module: Module, modules: dict[Module, str]) -> Module | None:
    """The file that defines what `module` calls `path`, if it is one of ours."""
    if not path:
        return module
    first, rest = path[0], path[1:]
    if first in ("crate", "queens") and (*module, first) not in modules:
        return home_of(rest, (), modules)
    if first in ("self", "super"):
        return home_of(rest, module[:-1] if first == "super" else module, modules)
    if (*module, first) in modules:
        return home_of(rest, (*module, first), modules)
    for _, tree in USE.findall(modules[module]):
        for used in paths_in(tree):
            if used[-1] == first and used[0] != first:
                return home_of(used + rest, module, modules)
    return module


def imports(modules: dict[Module, str]) -> Iterator[tuple[Module, Module]]:
    for module, code in modules.items():
        body = USE.sub("", code)
        paths = [tuple(path.split("::")) for path in PATH.findall(body)]
        for _, tree in USE.findall(code):
            paths += [path for path in paths_in(tree) if re.search(rf"\b{path[-1]}\b(?!::|;)", body)]
        homes = {home_of(path, module, modules) for path in paths}
        yield from ((module, home) for home in homes if home and home != module)


def faults(modules: dict[Module, str]) -> Iterator[str]:
    folders: dict[Module, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for user, used in imports(modules):
        depth = next(index for index in range(len(user) + 1) if user[index : index + 1] != used[index : index + 1])
        source, target = ((*module, "mod")[depth] for module in (user, used))
        folders[user[:depth]][source].add(target)
        if depth == 0 and target in LAYERS and source not in LAYERS[: LAYERS.index(target)]:
            yield f"{'::'.join(user)} uses {'::'.join(used)}, which is in a higher layer"
    for folder, graph in sorted(folders.items()):
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            yield f"src/{'/'.join(folder)} has a cycle: {' uses '.join(reversed(error.args[1]))}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(read_modules(Path(__file__).parent.parent / "src"))) or 0)
