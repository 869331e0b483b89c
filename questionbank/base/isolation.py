"""Runs the PDF library in a process of its own, so that a file that crashes or hangs it costs one call.

    isolated(render_page)(data, 3)

A `progress` callback is passed through, and each report starts the wait again. Idle processes are used again for a
minute, and end when their parent does, since their input closes.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, ParamSpec, TypeVar

import psutil

from .errors import UnusableInput

P = ParamSpec("P")
R = TypeVar("R")
QUICK_SECONDS, PAGE_SECONDS = 90, 900
MOST_MEMORY, MOST_IDLE_MEMORY = 4 * 2**30, 600 * 2**20
WATCH_SECONDS, IDLE_SECONDS = 0.5, 60
_idle: dict[int, list["_Reader"]] = {}  # by the parent's id: a forked worker must not share its parent's


def isolated(function: Callable[P, R], seconds: float = QUICK_SECONDS) -> Callable[P, R]:
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        reader = _take()
        try:
            is_error, result = reader.call(function, args, kwargs, seconds)
        except BaseException:
            reader.end()
            raise
        if reader.memory() < MOST_IDLE_MEMORY:
            _put_aside(reader)
        else:
            reader.end()
        if is_error:
            raise result
        return result

    return call


def _put_aside(reader: "_Reader") -> None:
    idle = _idle[os.getpid()]

    def end_if_idle() -> None:
        with suppress(ValueError):  # it has just been taken
            idle.remove(reader)
            reader.end()

    reader.idle_timer = threading.Timer(IDLE_SECONDS, end_if_idle)
    reader.idle_timer.daemon = True
    reader.idle_timer.start()
    idle.append(reader)


def _take() -> "_Reader":
    with suppress(IndexError):
        while (reader := _idle.setdefault(os.getpid(), []).pop()).process.poll() is not None:
            reader.end()
        if reader.idle_timer:
            reader.idle_timer.cancel()
        return reader
    return _Reader()


class _Reader:
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", f"import {__name__} as isolation; isolation.serve()"]
        self.process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.heard_at, self.cause = 0.0, "crashed the reader"
        self.idle_timer: threading.Timer | None = None

    def call(self, function: Any, args: Any, kwargs: dict[str, Any], seconds: float) -> tuple[bool, Any]:
        progress = kwargs.pop("progress", None)
        with self._watched(seconds):
            message = self._exchange((function, args, kwargs, progress is not None))
            while message[0] == "progress":
                progress(*message[1])
                message = self._exchange(None)
        return message[0] == "error", message[1]

    def _exchange(self, request: Any) -> Any:
        self.heard_at = time.monotonic()
        try:
            if request:
                _send(self.process.stdin, request)
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            advice = "Open it in a PDF viewer, print it to a new PDF, and upload that."
            raise UnusableInput(f"This file {self.cause}, and was given up. {advice}") from None

    @contextmanager
    def _watched(self, seconds: float) -> Iterator[None]:
        done = threading.Event()

        def watch() -> None:
            while not done.wait(WATCH_SECONDS):
                if (is_late := time.monotonic() - self.heard_at > seconds) or self.memory() > MOST_MEMORY:
                    self.cause = "took too long to read" if is_late else "needs too much memory to read"
                    self._kill()

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def memory(self) -> int:
        with suppress(psutil.NoSuchProcess):
            return int(self.process.memory_info().rss)
        return 0

    def _kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def end(self) -> None:
        self._kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                pipe.close()


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not pass for a reply
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args, kwargs, reports = pickle.load(sys.stdin.buffer)
            if reports:
                kwargs["progress"] = lambda *state: _send(replies, ("progress", state))
            _send(replies, _outcome(function, args, kwargs))
    os._exit(0)


def _outcome(function: Any, args: Any, kwargs: Any) -> tuple[str, Any]:
    try:
        return "result", function(*args, **kwargs)
    except UnusableInput as error:
        return "error", UnusableInput(str(error))
    except Exception:  # a library's own errors may not survive pickling
        return "error", RuntimeError(traceback.format_exc())
