"""Theorems and their kin, proofs, and pictures."""

import mimetypes
import os
import posixpath
import re
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import quote

from site_tools.content.exhibits import Prose
from site_tools.core import limits
from site_tools.core.files import read_bytes, relative
from site_tools.core.problems import refusal
from site_tools.document.parts import Content, Element, Illustration, Proof, Theorem, is_block
from site_tools.document.site import Page
from site_tools.document.text import text_of
from site_tools.read.exhibits import inline_content
from site_tools.read.expressions.scope import Scope

NOUNS = ("Theorem", "Lemma", "Definition", "Corollary", "Proposition", "Remark")
ELSEWHERE = re.compile(r"https?://|/")
Caller = Callable[[], str]


def theorem(
    noun: str, scope: Scope, title: Any = "", *, id: Any = "", caller: Caller | None = None
) -> str:
    return _wrapped(scope, Theorem(noun, checked_id(id), _words(scope, title)), caller)


THEOREMS = {noun.lower(): partial(theorem, noun) for noun in NOUNS}


def proof(scope: Scope, title: Any = "", *, caller: Caller | None = None) -> str:
    return _wrapped(scope, Proof("Proof", "", _words(scope, title)), caller)


def _wrapped(scope: Scope, part: Theorem | Proof, caller: Caller | None) -> str:
    name = part.noun.lower()
    _page(scope, name)
    if caller is None:
        raise refusal(f"a {name} needs its text", f"Write {{% call {name}() %}}…{{% endcall %}}.")
    return scope.wrap(caller(), part)


def image(
    scope: Scope, path: Any, *, id: Any = "", caption: Any = "", alt: Any = ""
) -> Illustration:
    """A picture in a file, named from the page's folder, and numbered among the Figures."""
    page, source = _page(scope, "picture"), str(path)
    if not ELSEWHERE.match(source):
        file = posixpath.join("/docs", posixpath.dirname(page.name), source)
        source = posixpath.relpath(quote(file), posixpath.dirname(f"/docs/{page.url}"))
    return _illustration(scope, source, id, caption, alt)


def embedded_image(
    scope: Scope, path: Any, *, id: Any = "", caption: Any = "", alt: Any = ""
) -> Illustration:
    """A sheet is one file, so it holds its pictures."""
    root, kind = scope.examples.course.root, mimetypes.guess_type(str(path))[0] or ""
    file = (root / _page(scope, "picture").file).parent / str(path)
    if not (kind.startswith("image/") and os.path.isfile(file)):
        raise refusal(f"there is no picture '{path}'", "Write its path from this text's folder.")
    data = b64encode(read_bytes(file, relative(file, root), limits.OUTPUT_BYTES)).decode()
    return _illustration(scope, f"data:{kind};base64,{data}", id, caption, alt)


def _illustration(scope: Scope, source: str, id: Any, caption: Any, alt: Any) -> Illustration:
    if not (caption and alt):
        fix = 'Pass caption="…", and alt="…" for readers who cannot see it.'
        raise refusal("a picture needs a caption and an alt text", fix)
    described = _words(scope, alt)
    picture = Element("img", {"src": source, "alt": text_of(described)}, {"alt": described})
    return Illustration("Figure", checked_id(id), _words(scope, caption), children=[picture])


def checked_id(id: Any) -> str:
    if not isinstance(id, str) or re.search(r"""[\s#%"<>{}\\]""", id):
        raise refusal(f"{id!r} cannot be an id", 'Use letters, digits, - and :, as in id="mean".')
    return id


def _page(scope: Scope, name: str) -> Page:
    if scope.page is None:
        raise refusal(f"a caption cannot hold a {name}", "Put it in the page.")
    return scope.page


def _words(scope: Scope, words: Any) -> Content:
    """Words that the author typed in the call are page text. Any others are data."""
    typed = re.sub(r"""\\(["'])""", r"\1", scope.step.text)
    if isinstance(words, Prose) or (isinstance(words, str) and words in typed):
        markdown = scope.prose(words.text if isinstance(words, Prose) else words)
    else:
        markdown = scope.place(scope.part_for(words))
    content = inline_content(markdown, scope.draft.parts, scope.draft.file, scope.step.line)
    if any(map(is_block, content)):
        raise refusal("a title or a caption is one line of text", "Move the rest out of it.")
    return content
