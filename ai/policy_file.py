"""The policy file: a zip of `header.json` and NumPy arrays, all checked as they are read."""

import json
import math
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Any, Final, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from .errors import FileProblem, InputError, check_length, checked_text, quoted, require
from .learning.agent import MOST_NAME_LENGTH as MOST_NAME_LENGTH
from .learning.agent import (
    Adjustment,
    Agent,
    AgentInfo,
    Diagnostics,
    ExamRecord,
    Point,
    RatingPoint,
    Training,
    fitted_name,
)
from .learning.agent import short_name as short_name
from .learning.evaluation import Tally
from .learning.options import OPTIONS
from .learning.settings import ADJUSTABLE, LONGEST_NAME, Settings
from .learning.spec import learner_spec
from .migrations import migrate_header
from .rules import Array, Rules

FORMAT: Final = "cubeline-policy"
VERSION: Final = 3
_HEADER: Final = "header.json"
_MOST_HEADER_BYTES: Final = 16_000_000
_MOST_BYTES: Final = 2_000_000_000  # unpacked
_CHUNK: Final = 1 << 20
_MOST_NOTES: Final = 200  # and results on a report card
_LONGEST_NOTE: Final = 5000  # characters: it may quote a path

# Finds the rules for a game and variant, or raises InputError.
FindRules = Callable[[str, str], Rules]


_Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Tally = tuple[_Count, _Count, _Count]
_Error = Annotated[float, Meta(ge=0, le=1e12)]
_Diagnostics = tuple[_Count, _Error | None, _Share, _Count, _Tally, _Tally, _Share | None]


class _StoredRating(NamedTuple):
    games: _Count
    opponent: str
    tally: _Tally
    thinking: _Count = 0


class _StoredExam(Struct):
    positions: Annotated[int, Meta(ge=1, le=2**31)]
    chance: _Share
    master: _Share | None
    points: Annotated[tuple[tuple[_Count, _Count], ...], Meta(min_length=1)]

    def record(self) -> ExamRecord:
        require(all(right <= self.positions for _, right in self.points), FileProblem.DAMAGED)
        return ExamRecord(self.positions, self.chance, self.master, self.points)


class _StoredRun(Struct):
    settings: dict[str, Any]
    curve: Annotated[list[tuple[_Count, _Count, _Count, _Count]], Meta(min_length=1)]
    chance: _Tally
    ladder: tuple[_StoredRating, ...] = ()  # the rating points
    diagnostics: tuple[_Diagnostics, ...] = ()
    adjustments: tuple[tuple[_Count, str, _Share], ...] = ()
    exam: _StoredExam | None = None

    @classmethod
    def of(cls, run: Training) -> "_StoredRun":
        curve = [(games, *tally) for games, tally in run.curve]
        return cls(
            run.settings.to_json(),
            curve,
            run.chance,
            tuple(_StoredRating(*point) for point in run.rating_points),
            run.diagnostics,
            run.adjustments,
            _StoredExam(**vars(run.exam)) if run.exam else None,
        )

    def training(self) -> Training:
        for _, name, value in self.adjustments:
            require(name in ADJUSTABLE, FileProblem.DAMAGED)
            OPTIONS[name].check(value)
        return Training(
            Settings.from_json(self.settings),
            tuple(Point(games, Tally(*counts)) for games, *counts in self.curve),
            Tally(*self.chance),
            tuple(
                RatingPoint(games, name, Tally(*tally), thinking)
                for games, name, tally, thinking in self.ladder
            ),
            tuple(
                Diagnostics(games, error, epsilon, size, Tally(*first), Tally(*second), perfect)
                for games, error, epsilon, size, first, second, perfect in self.diagnostics
            ),
            tuple(Adjustment(*change) for change in self.adjustments),
            self.exam.record() if self.exam else None,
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


def write(agent: Agent, stream: IO[bytes]) -> None:
    """Write an agent as a policy file."""
    info = agent.info
    model, arrays = agent.policy.stored()
    runs = [_StoredRun.of(run) for run in info.runs]
    report = [(name, *tally) for name, tally in info.report]
    # A name that the program made up, such as an experiment's label, can be of any length.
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
    """Return whether the file says that it is a policy file, of any version."""
    # This test never raises, and opening a pipe would wait for ever.
    if not os.path.isfile(path):  # noqa: PTH113
        return False
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_HEADER) as header:
            return FORMAT.encode() in header.read(_MOST_HEADER_BYTES)
    except Exception:  # as in `_opened`
        return False


def read_info(path: Path) -> AgentInfo:
    """Return what a policy file says of its agent, without loading the model."""
    with _opened(path) as (_, header):
        return _info(header)


def read(path: Path, find_rules: FindRules) -> Agent:
    """Return the agent in a policy file, or raise an InputError that names the file."""
    with _opened(path) as (archive, header):
        info = _info(header)
        rules = find_rules(info.game, info.variant)
        policy = info.spec.model.from_stored(rules, header.model, partial(_array, archive))
        require(policy.size == info.size, FileProblem.WRONG_MODEL)
        if info.runs:
            settings = info.runs[-1].settings
            policy.pay_draws((settings.draw_first, settings.draw_second), settings.gamma)
        return Agent(info, policy)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, _Header]]:
    """Open a policy file. Any failure inside becomes one error, naming the file and the cause."""
    cause: Exception
    try:
        with zipfile.ZipFile(path) as archive:
            require(_HEADER in archive.namelist(), FileProblem.NOT_A_POLICY)
            unpacked = sum(member.file_size for member in archive.infolist())
            require(unpacked <= _MOST_BYTES, FileProblem.UNPACKS_TOO_LARGE)
            header_size = archive.getinfo(_HEADER).file_size
            require(header_size <= _MOST_HEADER_BYTES, FileProblem.UNPACKS_TOO_LARGE)
            header = json.loads(archive.read(_HEADER))
            require(header["format"] == FORMAT, FileProblem.NOT_A_POLICY)
            version = msgspec.convert(header["version"], _Count)
            require(version <= VERSION, FileProblem.LATER_VERSION, version=version)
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


def _info(header: _Header) -> AgentInfo:
    learner = learner_spec(header.learner).name
    runs = tuple(run.training() for run in header.runs)
    require(all(run.settings.learner == learner for run in runs), FileProblem.DAMAGED)
    _check_notes(header.notes)
    require(len(header.report) <= _MOST_NOTES, FileProblem.TOO_MANY_NOTES, most=_MOST_NOTES)
    return AgentInfo(
        name=checked_text(header.name, MOST_NAME_LENGTH),
        game=header.game,
        variant=header.variant,
        learner=learner,
        size=header.size,
        runs=runs,
        notes=tuple(checked_text(note, _LONGEST_NOTE) for note in header.notes),
        report=tuple(
            (checked_text(result[0], LONGEST_NAME), Tally(*result[1:])) for result in header.report
        ),
        lessons=header.lessons,
    )


def _check_notes(notes: Sequence[str]) -> None:
    require(len(notes) <= _MOST_NOTES, FileProblem.TOO_MANY_NOTES, most=_MOST_NOTES)
    for note in notes:
        check_length(note, _LONGEST_NOTE)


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
        require(whole and right, FileProblem.WRONG_ARRAY, name=name)
        array = np.empty(shape, dtype)
        raw = array.reshape(-1).view(np.uint8)
        for start in range(0, len(raw), _CHUNK):
            raw[start : start + _CHUNK] = np.frombuffer(member.read(_CHUNK), np.uint8)
    require(dtype.kind != "f" or np.isfinite(array).all(), FileProblem.WRONG_ARRAY, name=name)
    return array
