"""Keep out of a cell's output what would differ from one run or machine to the next."""

import random
import re
import sys
import uuid

from site_tools.compute.recording.corpora import current_shelf
from site_tools.core.problems import refusal

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}(?=[>,])")
# statsmodels stamps each summary with the time at which it was made.
STAMP = re.compile(
    r"(\b(?:Date|Time):(?:\s|</?t[dh]>)+)"
    r"(\w{3}, \d\d \w{3} \d{4}|\d{4}-\d\d-\d\d \d\d:\d\d|\d\d:\d\d:\d\d)"
)


def repeatable(text: str, who: str = "this cell shows") -> str:
    """Return a text without addresses in memory and time stamps. A folder's path is refused."""
    shelf = current_shelf.get()
    for folder in (shelf.root, *(path.parent for path in shelf.taken)) if shelf else ():
        if folder.name and re.search(rf"(?<![\w/.]){re.escape(str(folder))}(?![\w-])", text):
            raise refusal(f"{who} the path of a folder on this machine", "Use the file's name.")
    if "statsmodels" in sys.modules:
        text = STAMP.sub(lambda found: found[1] + "–".rjust(len(found[2])), text)
    return ADDRESS.sub("", text)


def seed_identifiers(page: str) -> None:
    """Libraries name the elements of their HTML with `uuid4`."""
    generator = random.Random(page)
    uuid.uuid4 = lambda: uuid.UUID(int=generator.getrandbits(128), version=4)
