"""The policy file: a zip of `header.json` and plain NumPy arrays, all checked as they are read."""

import json
import math
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated, Any, Final, Literal

import msgspec
import numpy as np
from msgspec import Meta, Struct

from .agent import MOST_NAME_LENGTH as MOST_NAME_LENGTH
from .agent import (
    Adjustment,
    Agent,
    AgentInfo,
    Diagnostics,
    LadderPoint,
    Point,
    Training,
    fitted_name,
)
from .agent import short_name as short_name
from .errors import FileProblem, InputError, LearningProblem, check_length, printable, quoted
from .learning.evaluation import Tally
from .learning.settings import LEARNERS, LONGEST_NAME, OPTIONS, Settings
from .migrations import migrate_header
from .models.entries import Entries
from .models.folding import Folding
from .models.inputs import Inputs
from .models.network import Network, NetworkPolicy
from .models.policy import Policy
from .models.tabular import MoveTable, TablePolicy, ValueTable
from .rules import Array, Rules

FORMAT: Final = "cubeline-policy"
VERSION: Final = 3
_HEADER: Final = "header.json"
_MOST_HEADER_BYTES: Final = 16_000_000
_MOST_BYTES: Final = 2_000_000_000  # unpacked
_CHUNK: Final = 1 << 20
_MOST_NOTES: Final = 200  # and results on a report card
_LONGEST_NOTE: Final = 5000  # characters: it may quote a path
_TABLE_ARRAYS: Final = {
    "keys": ("<u8",),
    "visits": ("<u4",),
    "counts": ("|u1",),
    "columns": ("|u1",),
    "values": ("<f2", "<f4", "<f8"),
}

# Finds the rules for a game and variant, or raises InputError.
FindRules = Callable[[str, str], Rules]


_Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]


_Share = Annotated[float, Meta(ge=0, le=1)]
_Tally = tuple[_Count, _Count, _Count]


class _StoredRun(Struct):
    settings: dict[str, Any]
    curve: Annotated[list[tuple[_Count, _Count, _Count, _Count]], Meta(min_length=1)]
    chance: _Tally
    ladder: tuple[tuple[_Count, str, _Tally], ...] = ()
    diagnostics: tuple[
        tuple[
            _Count,
            Annotated[float, Meta(ge=0, le=1e12)] | None,
            _Share,
            _Count,
            _Tally,
            _Tally,
            _Share | None,
        ],
        ...,
    ] = ()
    adjustments: tuple[tuple[_Count, Literal["alpha", "epsilon"], _Share], ...] = ()

    @classmethod
    def of(cls, run: Training) -> "_StoredRun":
        curve = [(games, *tally) for games, tally in run.curve]
        stored = cls(run.settings.to_json(), curve, run.chance, run.ladder, run.diagnostics)
        return msgspec.structs.replace(stored, adjustments=run.adjustments)

    def training(self) -> Training:
        for _, name, value in self.adjustments:
            OPTIONS[name].check(value)
        return Training(
            Settings.from_json(self.settings),
            tuple(Point(games, Tally(*counts)) for games, *counts in self.curve),
            Tally(*self.chance),
            tuple(LadderPoint(games, name, Tally(*tally)) for games, name, tally in self.ladder),
            tuple(
                Diagnostics(games, error, epsilon, size, Tally(*first), Tally(*second), perfect)
                for games, error, epsilon, size, first, second, perfect in self.diagnostics
            ),
            tuple(Adjustment(*change) for change in self.adjustments),
        )


class _Header(Struct):
    name: str
    game: str
    variant: str
    learner: str
    size: _Count
    model: dict[str, Any]
    notes: tuple[str, ...]
    lessons: _Count
    report: list[tuple[str, _Count, _Count, _Count]]
    runs: list[_StoredRun]


class _TableModel(Struct):
    ordered: bool
    symmetry: bool
    seats: bool
    unseen: Annotated[float, Meta(ge=-1e4, le=1e4)] | None


class _NetworkModel(Struct):
    layers: Annotated[int, Meta(ge=2, le=6)]
    gamma: Annotated[float, Meta(ge=0, le=1)]
    searched: bool
    lines: bool = False


def write(agent: Agent, stream: IO[bytes]) -> None:
    info = agent.info
    (model, arrays) = _take_apart(agent.policy)
    runs = [_StoredRun.of(run) for run in info.runs]
    report = [(name, *tally) for name, tally in info.report]
    # A name that the program made up, from a file or an experiment's settings, can be of any length.
    name, notes = fitted_name(info.name, info.notes)
    _check_notes(notes)
    parts = {"name": name, "notes": notes, "model": model, "report": report, "runs": runs}
    header = msgspec.to_builtins({"format": FORMAT, "version": VERSION} | vars(info) | parts)
    # Members opened by name carry no date, so the same agent always gives the same bytes.
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as archive:
        with archive.open(_HEADER, "w") as member:
            member.write(json.dumps(header).encode())
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, version=(1, 0), allow_pickle=False)


def is_policy_file(path: Path) -> bool:
    """Whether it says that it is one, of any version."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises; and opening a pipe would wait for ever)
        return False
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_HEADER) as header:
            return FORMAT.encode() in header.read(_MOST_HEADER_BYTES)
    except Exception:  # as in `_opened`
        return False


def read_info(path: Path) -> AgentInfo:
    with _opened(path) as (_, header):
        return _info(header)


def read(path: Path, find_rules: FindRules) -> Agent:
    with _opened(path) as (archive, header):
        info = _info(header)
        rules = find_rules(info.game, info.variant)
        policy: Policy
        if info.learner == "neural":
            policy = _network(archive, msgspec.convert(header.model, _NetworkModel), rules)
        else:
            policy = _table(
                archive, msgspec.convert(header.model, _TableModel), rules, info.learner
            )
        _require(policy.size == info.size, FileProblem.WRONG_MODEL)
        return Agent(info, policy)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, _Header]]:
    """Whatever goes wrong inside becomes one error that names the file and the cause."""
    cause: Exception
    try:
        with zipfile.ZipFile(path) as archive:
            _require(_HEADER in archive.namelist(), FileProblem.NOT_A_POLICY)
            unpacked = sum(member.file_size for member in archive.infolist())
            small = (
                unpacked <= _MOST_BYTES and archive.getinfo(_HEADER).file_size <= _MOST_HEADER_BYTES
            )
            _require(small, FileProblem.UNPACKS_TOO_LARGE)
            header = json.loads(archive.read(_HEADER))
            _require(header["format"] == FORMAT, FileProblem.NOT_A_POLICY)
            version = msgspec.convert(header["version"], _Count)
            _require(version <= VERSION, FileProblem.LATER_VERSION, version=version)
            migrate_header(header, version)
            yield archive, msgspec.convert(header, _Header)
        return
    except (InputError, OSError) as error:
        cause = error
    except zipfile.BadZipFile:
        cause = InputError(FileProblem.NOT_A_POLICY)
    except msgspec.ValidationError as error:
        cause = InputError(FileProblem.WRONG_VALUE, detail=quoted(error, 200))
    except Exception:  # each way of compressing, and NumPy's header, fails with an error of its own
        cause = InputError(FileProblem.DAMAGED)
    raise InputError(FileProblem.UNREADABLE, path=path, cause=cause)


def _require(condition: object, otherwise: FileProblem, **facts: object) -> None:
    if not condition:
        raise InputError(otherwise, **facts)


def _info(header: _Header) -> AgentInfo:
    if header.learner not in LEARNERS:
        raise InputError(LearningProblem.UNKNOWN_LEARNER, learner=header.learner)
    runs = tuple(run.training() for run in header.runs)
    _require(all(run.settings.learner == header.learner for run in runs), FileProblem.DAMAGED)
    _check_notes(header.notes)
    _require(len(header.report) <= _MOST_NOTES, FileProblem.TOO_MANY_NOTES, most=_MOST_NOTES)
    return AgentInfo(
        name=_text(header.name, MOST_NAME_LENGTH),
        game=header.game,
        variant=header.variant,
        learner=header.learner,
        size=header.size,
        runs=runs,
        notes=tuple(_text(note, _LONGEST_NOTE) for note in header.notes),
        report=tuple(
            (_text(result[0], LONGEST_NAME), Tally(*result[1:])) for result in header.report
        ),
        lessons=header.lessons,
    )


def _text(text: str, most: int) -> str:
    """Return the text without control characters, or refuse it if it is too long."""
    check_length(text, most)
    return printable(text, most)


def _check_notes(notes: Sequence[str]) -> None:
    _require(len(notes) <= _MOST_NOTES, FileProblem.TOO_MANY_NOTES, most=_MOST_NOTES)
    for note in notes:
        check_length(note, _LONGEST_NOTE)


def _take_apart(policy: Policy) -> tuple[Struct, dict[str, Array]]:
    if isinstance(policy, NetworkPolicy):
        weights = policy.network.weights
        biases = policy.network.biases
        arrays = {f"weights{index}": array for index, array in enumerate(weights)}
        arrays |= {f"biases{index}": array for index, array in enumerate(biases, 1)}
        return _NetworkModel(
            len(weights), float(policy.gamma), policy.searched, policy.network.inputs.lines
        ), arrays
    assert isinstance(policy, TablePolicy)
    unseen = float(policy.unseen) if math.isfinite(policy.unseen) else None
    entries = policy.entries
    model = _TableModel(policy.ordered, policy.folding.symmetry, policy.folding.seats, unseen)
    return model, {name: getattr(entries, name) for name in _TABLE_ARRAYS}


def _array(
    archive: zipfile.ZipFile, name: str, types: tuple[str, ...], dimensions: int = 1
) -> Array:
    info = archive.getinfo(f"{name}.npy")
    with archive.open(info) as member:
        np.lib.format.read_magic(member)
        shape, by_column, dtype = np.lib.format.read_array_header_1_0(member)
        # The stated shape is believed only if the bytes are there.
        whole = math.prod(shape) * dtype.itemsize == info.file_size - member.tell()
        right = dtype.str in types and len(shape) == dimensions and not by_column
        _require(whole and right, FileProblem.WRONG_ARRAY, name=name)
        array = np.empty(shape, dtype)
        raw = array.reshape(-1).view(np.uint8)
        for start in range(0, len(raw), _CHUNK):
            raw[start : start + _CHUNK] = np.frombuffer(member.read(_CHUNK), np.uint8)
    _require(dtype.kind != "f" or np.isfinite(array).all(), FileProblem.WRONG_ARRAY, name=name)
    return array


def _table(archive: zipfile.ZipFile, model: _TableModel, rules: Rules, learner: str) -> TablePolicy:
    entries = Entries(
        **{name: _array(archive, name, types) for name, types in _TABLE_ARRAYS.items()}
    )
    folding = Folding(rules, model.symmetry, model.seats)
    keys = entries.keys
    _require(
        len(keys) == len(entries.visits) == len(entries.counts)
        and entries.counts.sum() == len(entries.columns) == len(entries.values)
        and entries.counts.all()
        and (keys[1:] > keys[:-1]).all()
        and (keys < 2 * folding.side_bit).all()
        and (entries.columns < (len(rules.moves) if learner == "qtable" else 1)).all()
        and not (model.ordered and model.symmetry),
        FileProblem.WRONG_MODEL,
    )
    unseen = -math.inf if model.unseen is None else model.unseen
    return (MoveTable if learner == "qtable" else ValueTable)(
        folding, entries, unseen, model.ordered
    )


def _network(archive: zipfile.ZipFile, model: _NetworkModel, rules: Rules) -> NetworkPolicy:
    layers = range(model.layers)
    weights = tuple(_array(archive, f"weights{index}", ("<f4",), 2) for index in layers)
    biases = tuple(_array(archive, f"biases{index}", ("<f4",)) for index in layers[1:])
    inputs, outputs = zip(*(array.shape for array in weights), strict=True)
    _require(
        (*inputs, 1) == (Inputs(rules, model.lines).count, *outputs)
        and tuple(map(len, biases)) == outputs[1:]
        and all(0 < units <= 4096 for units in outputs)
        and all(abs(array).max() < 1000 for array in weights + biases),
        FileProblem.WRONG_MODEL,
    )
    return NetworkPolicy(
        rules, Network(Inputs(rules, model.lines), weights, biases), model.gamma, model.searched
    )
