"""Brings the catalogs in assets/languages up to date with the source, and compiles them.

With --check it changes nothing, and fails on a missing sentence or placeholder, or a stale .mo.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog, Message

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "assets" / "languages"
# Only the window is translated.
ENGLISH_ONLY = re.compile(r"game/(cli|bench|api)/|game/training/request|SelfTestProblem")
# The calls that hold sentences, and the places of those among their arguments.
MARKERS = {
    "tr": (0,),
    "phrases": (0,),
    "Option": (1, 2),
    "_reward": (1, 2),
    "LearnerSpec": (1, 2, 3),
    "Lesson": (1, 2, 3, 4),
    "Preset": (0,),
}
NOT_WORDS = re.compile(r"[XO1-4./]+ [XO1-4]|[a-e]\d-[a-e]\dp?|[^A-Za-z]*|\W*\{[^}]*\}\W*")
Key = str | tuple[str, str]


def _strings(node: ast.AST) -> Iterator[str]:
    if (
        isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and not NOT_WORDS.fullmatch(node.value)
    ):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from (*_strings(node.body), *_strings(node.orelse))
    elif isinstance(node, (ast.Dict, ast.Tuple)):
        for part in node.values if isinstance(node, ast.Dict) else node.elts:
            yield from _strings(part)


def _keys(node: ast.AST) -> Iterator[Key]:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        if node.func.id == "tr_n":
            yield ast.literal_eval(node.args[0]), ast.literal_eval(node.args[1])
        for place in MARKERS.get(node.func.id, ()):
            for argument in node.args[place : place + 1]:
                yield from _strings(argument)
    elif (
        isinstance(node, ast.ClassDef)
        and "Reason" in map(ast.unparse, node.bases)
        and not ENGLISH_ONLY.match(node.name)
    ):
        yield from (
            text
            for line in node.body
            if isinstance(line, ast.Assign)
            for text in _strings(line.value)
        )


def _game_titles() -> list[str]:
    sys.path.insert(0, str(ROOT))
    from game.rules import ALL_GAMES

    return [rules.title for rules in ALL_GAMES.values()]


def sentences() -> list[Key]:
    paths = sorted(path for package in ("ai", "game") for path in (ROOT / package).rglob("*.py"))
    trees = (
        ast.parse(path.read_bytes())
        for path in paths
        if not ENGLISH_ONLY.match(path.relative_to(ROOT).as_posix())
    )
    keys = dict.fromkeys(key for tree in trees for node in ast.walk(tree) for key in _keys(node))
    return list(keys | dict.fromkeys(_game_titles()))


def _fields(text: str) -> set[tuple[str, str | None, str | None]]:
    return {
        (name, spec, conversion)
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def faults(message: Message) -> Iterator[str]:
    originals = [message.id] if isinstance(message.id, str) else list(message.id)
    forms = [message.string] if isinstance(message.string, str) else list(message.string or ())
    if len(forms) < len(originals) or not all(forms) or message.fuzzy:
        yield "no translation"
        return
    for number, form in enumerate(forms):
        # A singular may show the count or leave it out.
        if _fields(form) not in (
            _fields(originals[min(number, len(originals) - 1)]),
            _fields(originals[-1]),
        ):
            yield "other placeholders"


def refreshed(path: Path, keys: list[Key]) -> Catalog:
    old = pofile.read_po(io.BytesIO(path.read_bytes()), locale=path.stem)
    new = Catalog(
        path.stem,
        project="Cubeline",
        fuzzy=False,
        last_translator="a language model",
        language_team="none",
    )
    for key in keys:
        known = old.get(key)
        new.add(
            key, known.string if known else None, flags=["fuzzy"] if known and known.fuzzy else []
        )
    return new


def compiled(catalog: Catalog) -> bytes:
    stream = io.BytesIO()
    mofile.write_mo(stream, catalog)
    return stream.getvalue()


def main(check: bool) -> int:
    keys = sentences()
    problems = list[str]()
    for path in sorted(FOLDER.glob("*.po")):
        catalog = refreshed(path, keys)
        binary = path.with_suffix(".mo")
        messages = [message for message in catalog if message.id]
        problems += [
            f"{path.name}: {fault}: {message.id!r}"
            for message in messages
            for fault in faults(message)
        ]
        if check:
            shipped = mofile.read_mo(io.BytesIO(binary.read_bytes()))
            if _contents(shipped) != _contents(mofile.read_mo(io.BytesIO(compiled(catalog)))):
                problems.append(f"{binary.name} is out of date: run python .ci/translations.py")
        else:
            with path.open("wb") as stream:
                pofile.write_po(stream, catalog, width=110, omit_header=True, no_location=True)
            binary.write_bytes(compiled(catalog))
    print("\n".join(problems) or f"{len(keys)} sentences, all translated")
    return 1 if problems else 0


def _contents(catalog: Catalog) -> list[str]:
    return [repr((message.id, message.string)) for message in catalog if message.id]


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))
