"""Slow results, stored under a fingerprint together with what was read for them."""

import hashlib
import marshal
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from site_tools import __version__
from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.loading.looks import variable_digest
from site_tools.compute.loading.reads import Reads, unchanged, unwatched
from site_tools.core.files import write_whole

KEEP_UNUSED_SECONDS = 7 * 24 * 3600


class Store:
    """A cache in a folder. A missing, outdated or damaged entry is simply made again."""

    def __init__(self, folder: Path, root: Path = Path(), ignore: bool = False) -> None:
        self._folder, self._root, self._ignore = folder, root, ignore
        self._used: set[str] = set()
        self.reads: Reads = {}  # for the entries in use, so that a preview can watch them

    def _path(self, key: str) -> Path:
        name = fingerprint(__version__, key)
        self._used.add(name)
        return self._folder / name

    def get(self, key: str) -> Any:
        """Return the plain data stored under a fingerprint, or None."""
        path = self._path(key)
        if self._ignore:
            return None
        try:
            with unwatched():
                data = path.read_bytes()
            if data[:32] != hashlib.sha256(path.name.encode() + data[32:]).digest():
                return None
            reads, variables, value = marshal.loads(data[32:])
        except (OSError, ValueError, EOFError):
            return None
        now = {name: variable_digest(os.environ.get(name)) for name in variables}
        if now != variables or not unchanged(reads, self._root):
            return None
        self.reads |= reads
        return value

    def put(
        self,
        key: str,
        value: Any,
        reads: Reads | None = None,
        variables: dict[str, str] | None = None,
    ) -> None:
        path = self._path(key)
        self.reads |= reads or {}
        data = marshal.dumps((reads or {}, variables or {}, value))
        with suppress(OSError):  # a cache that cannot be written only costs time
            if not self._folder.is_dir():
                write_whole(self._folder / ".gitignore", b"*\n")
            write_whole(path, hashlib.sha256(path.name.encode() + data).digest() + data)

    def prune(self) -> None:
        """Delete old entries that this build did not use."""
        oldest = time.time() - KEEP_UNUSED_SECONDS
        for path in self._folder.glob("*"):
            if path.name not in self._used and re.fullmatch(r"[0-9a-f]{64}", path.name):
                with suppress(OSError):
                    if path.stat().st_mtime < oldest:
                        path.unlink()
