"""Processes that end with the ones that they depend on, however those end."""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import psutil

WATCH_SECONDS = 0.2


def end_tree(root: psutil.Process) -> None:
    """Kills a process's descendants, parents first so that none is started again."""
    with suppress(psutil.NoSuchProcess):
        for child in root.children():
            with suppress(psutil.NoSuchProcess):
                child.suspend()
                end_tree(child)
                child.kill()


def end_now() -> NoReturn:
    end_tree(psutil.Process())
    os._exit(0)  # an orderly exit would wait for the children


def live_while(condition: Callable[[], bool]) -> None:
    def watch() -> None:
        while condition():
            time.sleep(WATCH_SECONDS)
        end_now()

    threading.Thread(target=watch, daemon=True).start()


def end_with_parent() -> None:
    """In a process that `multiprocessing` started, or is still starting."""
    live_while(lambda: (parent := multiprocessing.parent_process()) is None or parent.is_alive())
