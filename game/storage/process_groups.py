"""One program and its children, which end when the group is closed or this process dies.

The standard library has nothing for this, and psutil can act only while this process lives.
"""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

if sys.platform == "win32":
    from ctypes import wintypes

    _EXTENDED_LIMITS: Final = 9  # JobObjectExtendedLimitInformation
    _KILL_ON_JOB_CLOSE: Final = 0x2000
    _SET_QUOTA_AND_TERMINATE: Final = 0x0101  # the rights that putting a process in a job needs

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priorities", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    _kernel: Final = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _kernel.OpenProcess.restype = wintypes.HANDLE

    class ProcessGroup:
        """A job object. Windows ends its processes when the only handle to it closes."""

        def __init__(self) -> None:
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            size = ctypes.sizeof(limits)
            _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), size)

        def start(self, words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
            process = subprocess.Popen(words, creationflags=subprocess.CREATE_NO_WINDOW, **options)
            handle = wintypes.HANDLE(
                _kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid)
            )
            _kernel.AssignProcessToJobObject(self._job, handle)
            _kernel.CloseHandle(handle)
            return process

        def close(self) -> None:
            _kernel.CloseHandle(self._job)

else:
    # The watcher is a process apart, as a thread in a player cannot run while a loop in C holds
    # the interpreter. Its second `read` returns only when the pipe from this process closes.
    _WATCHER: Final = ("/bin/sh", "-c", 'read group || exit; read end; kill -s KILL -- "-$group"')

    class ProcessGroup:
        """A session of its own, which a watching shell kills when this process is gone."""

        def __init__(self) -> None:
            self._leader: int | None = None
            self._watcher = subprocess.Popen(
                _WATCHER,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={},
                start_new_session=True,
            )

        def start(self, words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
            process = subprocess.Popen(words, start_new_session=True, **options)
            self._leader = process.pid
            assert self._watcher.stdin
            self._watcher.stdin.write(b"%d\n" % process.pid)
            return process

        def close(self) -> None:
            if self._leader:
                with suppress(OSError):
                    os.killpg(self._leader, signal.SIGKILL)
            with self._watcher:
                self._watcher.kill()
