"""Pausing, stepping and slowing a run, so that a person can watch it."""

import threading
from collections import deque
from typing import Final

from ..bridge import CancelToken, Progress, Run

# The least seconds between points. The first ones come slowly, because most of the climb is there.
_EARLY_PACE: Final = 0.3
_PACE: Final = 0.1


class Pace:
    """The controls of a run. The window sets them, and the training thread obeys."""

    def __init__(self, paused: bool) -> None:
        self.paused = paused
        self.slowed = True
        self.stepping = False
        self.report_token = CancelToken()  # ends the report card, and with it the practice
        self.token = CancelToken(self.report_token)  # ends the practice
        self.to_change = False  # whether a step goes on until a value changes
        self.adjustments: deque[tuple[str, float]] = deque()
        self._changed = threading.Condition()

    def set(self, **controls: bool) -> None:
        """Set those attributes, and wake the run to obey them."""
        with self._changed:
            for name, value in controls.items():
                setattr(self, name, value)
            self._changed.notify()

    def stop(self, skip_report: bool = False) -> None:
        """Cancel the practice, and wake a run that is waiting."""
        (self.report_token if skip_report else self.token).cancel()
        self.set()

    def adjust(self, run: Run) -> None:
        """Hand the run the settings that have been changed meanwhile."""
        while self.adjustments:
            run.adjust(*self.adjustments.popleft())

    def wait(self, progress: Progress, worked: float) -> None:
        """Wait until the next point is due, given the seconds worked since the last."""
        with self._changed:
            if self.slowed and progress.point:
                seconds = (_EARLY_PACE if progress.early else _PACE) - worked
                self._changed.wait_for(
                    lambda: self.token.cancelled or self.stepping or self.paused, seconds
                )

    def wait_while_paused(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.token.cancelled or self.stepping or not self.paused)

    def seconds_left(self, run: Run, seconds_per_game: float) -> float:
        """Return about how long the run will go on, at this pace."""
        early, regular, games = run.schedule.points_left()
        work = games * (seconds_per_game or run.schedule.nominal_seconds_per_game())
        return max(work, regular * _PACE) + early * _EARLY_PACE if self.slowed else work
