"""Rules for the source that import-linter does not check."""

import ast
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def sources():
    """Return every node of each source file, by the file's path."""
    paths = [ROOT / "main.py", *ROOT.glob("ai/**/*.py"), *ROOT.glob("game/**/*.py")]
    return {
        path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes())))
        for path in paths
    }


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                f"{'.' * node.level}{node.module or ''}.{alias.name}" for alias in node.names
            )


def importers(sources, *packages):
    return {
        name
        for name, nodes in sources.items()
        if any(module.split(".")[0] in packages for module in imported(nodes))
    }


def test_our_own_imports_are_relative_so_that_the_package_can_be_installed_under_another_name(
    sources,
):
    assert importers(sources, "game", "ai", "main", "tests") == {"main.py", "game/bridge.py"}


def classes(sources):
    return [node for nodes in sources.values() for node in nodes if isinstance(node, ast.ClassDef)]


def test_no_two_classes_share_a_name(sources):
    # The names in `api` are those that users' programs expect.
    files = [nodes for name, nodes in sources.items() if not name.startswith("game/api/")]
    # One file may define a class once for each operating system.
    names = [{node.name for node in nodes if isinstance(node, ast.ClassDef)} for nodes in files]
    counts = Counter(name for in_file in names for name in in_file)
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_public_class_says_what_it_is(sources):
    assert [
        node.name
        for node in classes(sources)
        if node.name[0] != "_" and not ast.get_docstring(node)
    ] == []


def test_one_module_keeps_the_threads_and_one_the_processes(sources):
    assert importers(sources, "concurrent") == {"game/app/tasks.py", "game/arena/processes.py"}


def test_only_the_store_knows_the_users_folders(sources):
    assert importers(sources, "platformdirs") == {"game/storage/folders.py"}


def test_nothing_imports_pickle_or_tkinter(sources):
    assert importers(sources, "pickle", "marshal", "shelve", "tkinter") == set()


def test_nothing_evaluates_text_or_lets_numpy_unpickle(sources):
    for name, nodes in sources.items():
        for node in nodes:
            assert not (isinstance(node, ast.Name) and node.id in ("eval", "exec")), name
            if isinstance(node, ast.keyword) and node.arg == "allow_pickle":
                assert ast.unparse(node.value) == "False", name


def is_nested_conditional(node):
    return isinstance(node, ast.IfExp) and any(
        isinstance(part, ast.IfExp) for part in (node.test, node.body, node.orelse)
    )


def is_parallel_assignment(node):
    """Return whether it assigns several values at once, other than to swap them."""
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets), *_], value=ast.Tuple(elts=values)):
            return sorted(map(ast.unparse, targets)) != sorted(map(ast.unparse, values))
    return False


@pytest.mark.parametrize(
    ("is_compressed", "refused", "allowed"),
    [
        (is_nested_conditional, "x = a if p else b if q else c", "x = a if p else b"),
        (is_parallel_assignment, "a, b = 1, 2", "a, b = b, a; c, d = pair"),
    ],
    ids=["nested conditional", "parallel assignment"],
)
def test_one_statement_does_one_thing(sources, is_compressed, refused, allowed):
    assert any(map(is_compressed, ast.walk(ast.parse(refused))))
    assert not any(map(is_compressed, ast.walk(ast.parse(allowed))))
    places = [
        f"{name}:{node.lineno}"
        for name, nodes in sources.items()
        for node in filter(is_compressed, nodes)
    ]
    assert places == []


def mirrors_the_source(test):
    """Return whether a test file lies in a folder that `ai` or `game` has too."""
    folder = test.parent.relative_to(ROOT / "tests")
    if not folder.parts:
        modules = {f"test_{path.stem}" for path in ROOT.glob("game/*.py")}
        return test.stem in {"test_layout", "test_packaging", *modules}
    source = ROOT / folder if folder.parts[0] == "ai" else ROOT / "game" / folder
    return (source / "__init__.py").is_file()


def test_the_tests_mirror_the_folders_of_the_source():
    tests = ROOT.glob("tests/**/test_*.py")
    assert [test.relative_to(ROOT) for test in tests if not mirrors_the_source(test)] == []
