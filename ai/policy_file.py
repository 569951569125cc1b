"""The policy file: a zip of `header.json` and plain NumPy arrays, all checked as they are read."""

import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Final

import numpy as np

from ai.agent import Agent, Card, Point, Training
from ai.errors import InputError, cause, quoted
from ai.learning.evaluation import Tally
from ai.learning.settings import LEARNERS, Settings
from ai.models.entries import Entries
from ai.models.folding import Folding
from ai.models.network import Network, NetworkPolicy, input_count
from ai.models.policy import Policy
from ai.models.tabular import MoveTable, TablePolicy, ValueTable
from ai.rules import Array, Rules

FORMAT: Final = "cubeline-policy"
VERSION: Final = 1
_HEADER: Final = "header.json"
_MOST_HEADER_BYTES: Final = 16_000_000
_MOST_BYTES: Final = 2_000_000_000  # unpacked
_CHUNK: Final = 1 << 20
_TABLE_ARRAYS: Final = {
    "keys": ("<u8",),
    "visits": ("<u4",),
    "counts": ("|u1",),
    "columns": ("|u1",),
    "values": ("<f2", "<f4", "<f8"),
}

# Finds the rules for a game and variant, or raises InputError.
FindRules = Callable[[str, str], Rules]


class PolicyFileError(InputError):
    pass


def write(agent: Agent, stream: IO[bytes]) -> None:
    card = agent.card
    model, arrays = _take_apart(agent.policy)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "name": card.name,
        "game": card.game,
        "variant": card.variant,
        "learner": card.learner,
        "size": card.size,
        "model": model,
        "notes": card.notes,
        "lessons": card.lessons,
        "report": [[name, *tally] for name, tally in card.report],
        "runs": [
            {
                "settings": run.settings.to_json(),
                "curve": [[games, *tally] for games, tally in run.curve],
                "chance": run.chance,
            }
            for run in card.runs
        ],
    }
    # Members opened by name carry no date, so the same agent always gives the same bytes.
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as archive:
        with archive.open(_HEADER, "w") as member:
            member.write(json.dumps(header).encode())
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, version=(1, 0), allow_pickle=False)


def read_card(path: Path) -> Card:
    with _opened(path) as (_, header):
        return _card(header)


def read(path: Path, find_rules: FindRules) -> Agent:
    with _opened(path) as (archive, header):
        card = _card(header)
        rules = find_rules(card.game, card.variant)
        model = header["model"]
        policy = (
            _network(archive, model, rules)
            if card.learner == "neural"
            else _table(archive, model, rules, card.learner)
        )
        _require(policy.size == card.size, "its size is not the one that it states")
        return Agent(card, policy)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Any]]:
    """Whatever goes wrong inside becomes one line that names the file and the cause."""
    try:
        with zipfile.ZipFile(path) as archive:
            _require(_HEADER in archive.namelist(), "it is not a Cubeline policy file")
            unpacked = sum(member.file_size for member in archive.infolist())
            small = unpacked <= _MOST_BYTES and archive.getinfo(_HEADER).file_size <= _MOST_HEADER_BYTES
            _require(small, "it unpacks to more than a policy file may")
            header = json.loads(archive.read(_HEADER))
            _require(header["format"] == FORMAT, "it is not a Cubeline policy file")
            version = _typed(header["version"], int)
            _require(version <= VERSION, f"it is from a later Cubeline (format {version}); update to read it")
            yield archive, header
        return
    except InputError as error:
        why = str(error)
    except OSError as error:
        why = cause(error)
    except zipfile.BadZipFile:
        why = "it is damaged, or not a Cubeline policy file"
    except (
        ValueError,
        LookupError,
        TypeError,
        EOFError,
        RuntimeError,
        SyntaxError,
        tokenize.TokenError,
        zlib.error,
    ):
        why = "it is damaged"
    raise PolicyFileError(f"cannot read {quoted(path, 300)}: {why}")


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InputError(otherwise)


def _typed(value: Any, kind: type) -> Any:
    if (isinstance(value, int) and not 0 <= value < 2**63) or type(value) is not kind:
        raise TypeError
    return value


def _tally(counts: Any) -> Tally:
    won, drawn, lost = (_typed(count, int) for count in counts)
    return Tally(won, drawn, lost)


def _card(header: Any) -> Card:
    name, game, variant, learner = (
        _typed(header[key], str) for key in ("name", "game", "variant", "learner")
    )
    _require(learner in LEARNERS, f"its learner, {quoted(learner)}, is unknown")
    runs = tuple(
        Training(
            Settings.from_json(run["settings"]),
            tuple(Point(_typed(games, int), _tally(counts)) for games, *counts in run["curve"]),
            _tally(run["chance"]),
        )
        for run in header["runs"]
    )
    _require(all(run.curve and run.settings.learner == learner for run in runs), "its history is damaged")
    notes = tuple(_typed(note, str) for note in header["notes"])
    report = tuple((_typed(opponent, str), _tally(counts)) for opponent, *counts in header["report"])
    size, lessons = (_typed(header[key], int) for key in ("size", "lessons"))
    return Card(name, game, variant, learner, size, runs, notes, report, lessons)


def _take_apart(policy: Policy) -> tuple[dict[str, Any], dict[str, Array]]:
    if isinstance(policy, NetworkPolicy):
        weights, biases = policy.network.weights, policy.network.biases
        arrays = {f"weights{index}": array for index, array in enumerate(weights)}
        arrays |= {f"biases{index}": array for index, array in enumerate(biases, 1)}
        return {"layers": len(weights), "gamma": float(policy.gamma), "searched": policy.searched}, arrays
    assert isinstance(policy, TablePolicy)
    model = {
        "ordered": policy.ordered,
        "symmetry": policy.folding.symmetry,
        "seats": policy.folding.seats,
        "unseen": float(policy.unseen) if math.isfinite(policy.unseen) else None,
    }
    entries = policy.entries
    return model, {name: getattr(entries, name) for name in _TABLE_ARRAYS}


def _array(archive: zipfile.ZipFile, name: str, types: tuple[str, ...], dimensions: int = 1) -> Array:
    info = archive.getinfo(f"{name}.npy")
    with archive.open(info) as member:
        np.lib.format.read_magic(member)
        shape, by_column, dtype = np.lib.format.read_array_header_1_0(member)
        _require(
            dtype.str in types and len(shape) == dimensions and not by_column,
            f"its {name} are of a wrong kind",
        )
        # The stated shape is believed only if the bytes are there.
        _require(
            math.prod(shape) * dtype.itemsize == info.file_size - member.tell(), f"its {name} are cut short"
        )
        array = np.empty(shape, dtype)
        raw = array.reshape(-1).view(np.uint8)
        for start in range(0, len(raw), _CHUNK):
            raw[start : start + _CHUNK] = np.frombuffer(member.read(_CHUNK), np.uint8)
    _require(dtype.kind != "f" or np.isfinite(array).all(), f"its {name} are not all numbers")
    return array


def _table(archive: zipfile.ZipFile, model: Any, rules: Rules, learner: str) -> TablePolicy:
    entries = Entries(**{name: _array(archive, name, types) for name, types in _TABLE_ARRAYS.items()})
    folding = Folding(rules, _typed(model["symmetry"], bool), _typed(model["seats"], bool))
    keys = entries.keys
    _require(
        len(keys) == len(entries.visits) == len(entries.counts)
        and entries.counts.sum() == len(entries.columns) == len(entries.values)
        and entries.counts.all()
        and (keys[1:] > keys[:-1]).all()
        and (keys < 2 * folding.side_bit).all()
        and (entries.columns < (len(rules.moves) if learner == "qtable" else 1)).all(),
        "its table does not add up",
    )
    unseen = -math.inf if model["unseen"] is None else _typed(model["unseen"], float)
    _require(unseen == -math.inf or abs(unseen) <= 1e4, "its initial value is out of range")
    ordered = _typed(model["ordered"], bool)
    _require(not (ordered and folding.symmetry), "its table does not add up")
    return (MoveTable if learner == "qtable" else ValueTable)(folding, entries, unseen, ordered)


def _network(archive: zipfile.ZipFile, model: Any, rules: Rules) -> NetworkPolicy:
    layers, gamma = range(_typed(model["layers"], int)), _typed(model["gamma"], float)
    weights = tuple(_array(archive, f"weights{index}", ("<f4",), 2) for index in layers)
    biases = tuple(_array(archive, f"biases{index}", ("<f4",)) for index in layers[1:])
    inputs, outputs = zip(*(array.shape for array in weights), strict=True)
    _require(
        (*inputs, 1) == (input_count(rules), *outputs)
        and tuple(map(len, biases)) == outputs[1:]
        and 1 < len(layers) <= 6
        and all(0 < units <= 4096 for units in outputs)
        and all(abs(array).max() < 1000 for array in weights + biases)
        and 0 <= gamma <= 1,
        "its network does not add up",
    )
    return NetworkPolicy(rules, Network(weights, biases), gamma, _typed(model["searched"], bool))
