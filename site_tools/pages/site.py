"""The Site while it is being built: its Pages, and the Features that add to them."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import yaml

from site_tools.compute.drawing.drawings import Drawings
from site_tools.compute.examples import Example, Examples
from site_tools.core import limits
from site_tools.core.files import decode, line_at, read_bytes, relative
from site_tools.core.numbers import Node
from site_tools.core.problems import Problem, ProblemError
from site_tools.pages.passages import Passage
from site_tools.pages.scanner import Segment

if TYPE_CHECKING:
    from site_tools.pages.presented import Presented

T = TypeVar("T")
FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.S)
TITLE = re.compile(r"^# +(.+?)(?: +\{[^{}]*\})?[ #]*$", re.M)


@dataclass(eq=False)
class Page:
    """One Markdown file. Its fields are filled in from top to bottom as the build goes on."""

    name: str  # inside docs/, as in "concepts/bm25.md"
    url: str  # from the site's root
    file: str = ""  # as Problems name it
    front_matter: str = ""
    meta: dict[str, Any] = field(default_factory=dict)
    source: str = ""  # after the front matter
    names: dict[str, Any] = field(default_factory=dict)  # that this page alone can use
    passage: Passage = field(init=False)  # Markdown with placeholders, and their Inserts
    converted: str = ""  # HTML with placeholders
    html: str = ""
    sections: list[tuple[str, str]] = field(default_factory=list)  # added below it: anchor, title
    keywords: list[str] = field(default_factory=list)  # more words that search finds it by

    def read(self, path: Path, root: Path, text: str | None = None) -> None:
        self.file = relative(path, root)
        if text is None:
            text = decode(read_bytes(path, self.file, limits.PAGE_BYTES))
        found = FRONT_MATTER.match(text)
        self.source = text[found.end() :] if found else text
        if not found:
            return
        self.front_matter = found[0]
        try:
            meta = yaml.load(found[1], getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except (yaml.YAMLError, ValueError) as error:
            line = getattr(getattr(error, "problem_mark", None), "line", 0) + 2
            message = f"the front matter is not YAML: {getattr(error, 'problem', error)}"
            fix = "Write `key: value` lines, and quote a value that has a colon."
            raise ProblemError(Problem(self.file, line, message, fix)) from None
        self.meta = meta if isinstance(meta, dict) else {}

    @property
    def first_line(self) -> int:
        return self.front_matter.count("\n") + 1

    @cached_property
    def title(self) -> str:
        """The title as the author wrote it."""
        heading = TITLE.search(self.source)
        return str(self.meta.get("title") or (heading[1] if heading else Path(self.name).stem))

    @cached_property
    def plain_title(self) -> str:
        """The title as a reader sees it, without markup. Known once the page is expanded."""
        heading = None if "title" in self.meta else TITLE.search(self.passage.text)
        return (
            Passage("", text=heading[1], inserts=self.passage.inserts).plain()
            if heading
            else self.title
        )

    def line_of(self, text: str) -> int:
        """Return the first line of the file that has this text, or else 1."""
        whole = self.front_matter + self.source
        return line_at(whole, whole.find(text))


@dataclass(frozen=True)
class Feature:
    """What one module of `publish` adds to a build. Hooks run in this order; all are optional.

    A directive is called with the Scope and then the page's own arguments; as a call block it
    also gets `caller`, which returns the expanded body.
    """

    order: int = 50  # among Features, lowest first
    before: Callable[[Site], None] | None = None  # pages are read, but not expanded
    directives: Mapping[str, Callable[..., object]] = field(default_factory=dict)
    segments: Mapping[str, Callable[[Any, Segment], object]] = field(default_factory=dict)
    expanded: Callable[[Site], None] | None = None
    under_exhibit: Callable[[Output, Presented], str] | None = None
    top: Callable[[Output], str] | None = None  # under the title; every page is converted by now
    bottom: Callable[[Output], str] | None = None
    after: Callable[[Site], None] | None = None  # every page has its HTML: add to `files`


class Site:
    """Everything that one build knows."""

    def __init__(self, examples: Examples, drawings: Drawings, features: Iterable[Feature]) -> None:
        self.course, self.examples, self.drawings = examples.course, examples, drawings
        self.features = sorted(features, key=lambda feature: feature.order)
        self.directives = {k: v for each in self.features for k, v in each.directives.items()}
        self.segments = {k: v for each in self.features for k, v in each.segments.items()}
        self.pages: dict[str, Page] = {}  # by name, in reading order
        self.passages: list[Passage] = []  # pages, captions and the like: all that an author wrote
        self.shown: dict[str, Presented] = {}  # the Exhibits that pages show, by id, in order
        self.files: dict[str, bytes | Callable[[], bytes]] = {}  # to publish beside the pages
        self.characters: set[str] = set()  # that its formulas need
        self.problems: list[Problem] = []
        self.publication: Any = None  # known once the pages are expanded
        self._shared: dict[object, object] = {}

    def shared(self, make: Callable[[Site], T]) -> T:
        """Return `make(site)`, which is called once in a build."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast(T, self._shared[make])

    def hooks(self, name: str) -> list[Callable[..., Any]]:
        return [hook for feature in self.features if (hook := getattr(feature, name))]


class Output:
    """One HTML file being written, and what its Inserts have mentioned so far."""

    def __init__(self, site: Site, page: Page) -> None:
        self.site, self.page = site, page
        self.nodes: list[Node] = []  # an element's data-n is its node's position here
        self.cited: set[str] = set()
        self.examples: dict[str, Example] = {}
        self.exhibits: list[Presented] = []
        self.groups: dict[frozenset[str], int] = {}  # of edits, after which something is marked
        self._numbers: dict[int, int] = {}

    def group(self, keys: frozenset[str]) -> int | None:
        """Return the number by which this page names some editable inputs, if there are any."""
        return self.groups.setdefault(keys, len(self.groups)) if keys else None

    def number(self, node: Node) -> int:
        """Return the number by which this page's elements name a node."""
        number = self._numbers.setdefault(id(node), len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number

    def link(self, url: str) -> str:
        """Return an address from the site's root as a link from this page."""
        path, mark, anchor = url.partition("#")
        if path == self.page.url and anchor:
            return mark + anchor
        folder = posixpath.dirname(self.page.url)
        link = posixpath.relpath(f"/{path}", f"/{folder}") if folder else path or "."
        return link + "/" * (path.endswith("/") and not link.endswith("/")) + mark + anchor
