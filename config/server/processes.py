"""Child processes that are easy to end, and that end with their parent however it ends."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import psutil

# macOS has fork, but its system libraries do not survive it.
CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
WATCH_SECONDS = 0.2
_PARENT = "PARCHA_PARENT_PID"  # not the child's own parent on Windows, where a launcher stands between the two


def start_module(name: str, *arguments: object, **environment: str) -> psutil.Popen:
    """The module must call `become_child`."""
    # -P keeps a folder called "config" in the working directory from shadowing ours. A process group of its own
    # keeps Ctrl+C from reaching the child, which is ended in good order by this process.
    return psutil.Popen(
        [sys.executable, "-P", "-m", name, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        env={**os.environ, **environment, _PARENT: str(os.getpid())},
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def become_child() -> None:
    """The parent is looked up, not listened to: on Windows, a blocked read of a pipe hangs every child's start."""
    parent = psutil.Process(int(os.environ[_PARENT]))

    def parent_lives() -> bool:
        with suppress(psutil.NoSuchProcess):
            return bool(parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE)
        return False

    _live_while(parent_lives)
    multiprocessing.set_start_method("fork" if CAN_FORK else "spawn", force=True)
    if CAN_FORK:
        os.register_at_fork(after_in_child=end_with_parent)


def end_with_parent() -> None:
    """In a process that `multiprocessing` started, or is still starting."""
    _live_while(lambda: (parent := multiprocessing.parent_process()) is None or parent.is_alive())


def _live_while(condition: Callable[[], bool]) -> None:
    def watch() -> None:
        while condition():
            time.sleep(WATCH_SECONDS)
        end_now()

    threading.Thread(target=watch, daemon=True).start()


def end_now() -> NoReturn:
    for child in psutil.Process().children():
        end_tree(child)
    os._exit(0)  # an orderly exit would wait for the children


def end_tree(root: psutil.Process) -> None:
    """Kills a process and its descendants. Each is stopped first, so that it starts none again."""
    with suppress(psutil.NoSuchProcess):
        root.suspend()
        for child in root.children():
            end_tree(child)
        root.kill()
