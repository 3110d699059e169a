"""Moving files and folders into place, on every system."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 2)  # seconds
FROM_CURRENT_FOLDER = -100  # AT_FDCWD
EXCHANGE = 2  # RENAME_EXCHANGE on Linux, and RENAME_SWAP on macOS


def rename(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or an indexer has a file open, so wait for it."""
    for seconds in WAITS:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(seconds)
    return os.replace(source, target)


def exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, or return False if the system or the disk cannot."""
    try:
        import ctypes

        a, b = os.fsencode(first), os.fsencode(second)
        if sys.platform == "linux":
            here = FROM_CURRENT_FOLDER
            return bool(ctypes.CDLL(None).renameat2(here, a, here, b, EXCHANGE) == 0)
        if sys.platform == "darwin":
            return bool(ctypes.CDLL(None).renamex_np(a, b, EXCHANGE) == 0)
    except (ImportError, AttributeError):  # a Python or a C library without it
        pass
    return False
