"""Which part of the program may use what."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def sources():
    paths = [ROOT / "main.py", *ROOT.glob("ai/**/*.py"), *ROOT.glob("game/**/*.py")]
    return {path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes()))) for path in paths}


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module or ''}.{alias.name}" for alias in node.names)


def importers(sources, *packages):
    return {
        name
        for name, nodes in sources.items()
        if any(module.split(".")[0] in packages for module in imported(nodes))
    }


def outside(names, *places):
    return {name for name in names if not name.startswith(places)}


def test_imports_run_from_main_to_game_to_ai(sources):
    assert outside(importers(sources, "game"), "game/") == {"main.py"}
    assert importers(sources, "main", "tests") == set()


def test_no_import_is_relative_which_would_hide_it_from_these_tests(sources):
    assert importers(sources, "") == set()


def test_only_the_interface_imports_pygame(sources):
    assert outside(importers(sources, "pygame"), "game/ui/") == set()


def test_only_the_store_knows_the_users_folders(sources):
    assert importers(sources, "platformdirs") == {"game/store/folders.py"}


def test_nothing_imports_pickle_or_tkinter(sources):
    assert importers(sources, "pickle", "marshal", "shelve", "tkinter") == set()


def test_nothing_evaluates_text_or_lets_numpy_unpickle(sources):
    for name, nodes in sources.items():
        for node in nodes:
            assert not (isinstance(node, ast.Name) and node.id in ("eval", "exec")), name
            if isinstance(node, ast.keyword) and node.arg == "allow_pickle":
                assert ast.unparse(node.value) == "False", name
