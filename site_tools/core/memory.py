"""How the generator's own processes collect garbage."""

import atexit
import gc
import threading


def collect_garbage_rarely() -> None:
    """Python's default spends a seventh of the time on searching what imports have just made."""
    gc.set_threshold(200_000, 50, 20)
    atexit.register(gc.freeze)  # and a last search is of no use to a process that is ending


def collect_garbage_soon() -> None:
    """Collect in a moment, when nobody is waiting for a page."""
    timer = threading.Timer(1, gc.collect)
    timer.daemon = True
    timer.start()
