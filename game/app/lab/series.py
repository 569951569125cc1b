"""What experiments and tournaments share: a long job whose results are written as they come in."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, Final

from ...bridge import CancelToken
from ..notices import Notices, Words
from ..saver import Saver
from ..tasks import Lane, Task, Tasks

_NOTICE_SECONDS: Final = 5


class Series:
    """Runs one job at a time in its lane, and keeps the results under `folder`."""

    lane: ClassVar[Lane]

    def __init__(self, folder: Path, tasks: Tasks, saver: Saver, notices: Notices) -> None:
        self._folder = folder
        self._tasks = tasks
        self._saver = saver
        self._notices = notices
        self._token = CancelToken()

    @property
    def running(self) -> bool:
        return self._tasks.busy(self.lane)

    def stop(self) -> None:
        self._token.cancel()

    def _begin(self, job: Callable[[Task], None], result: Path, where_kept: Words) -> None:
        """Start the job. At its end, if the file `result` was written, say where it is kept."""

        def tell(kept: bool) -> None:
            if kept:
                self._notices.say(where_kept, seconds=_NOTICE_SECONDS)

        def ended(_: None) -> None:
            # In that lane the look comes after the last write.
            self._tasks.start("agents", lambda _: result.exists(), tell)

        self._token = CancelToken()
        self._tasks.start(self.lane, job, ended)
