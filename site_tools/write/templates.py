"""The generator's own Jinja templates, in site_tools/templates."""

import html
import sys
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.nodes import EvalContext
from markupsafe import Markup, escape

from site_tools.compute.user_cache import user_store
from site_tools.core.language import filled, say, spoken


class _Compiled(BytecodeCache):
    """Compiled templates in the user's cache. Jinja checks each against its source's digest."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := user_store().get(self._key(bucket)):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        user_store().put(self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        extensions = sorted(bucket.environment.extensions)
        return f"{bucket.key} {jinja2.__version__} {sys.version} {extensions}"


COMPILED = _Compiled()
ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    # A fragment (.fragment.md) is HTML inside Markdown, so it is escaped like HTML.
    autoescape=lambda name: bool(name and name.endswith((".html", ".svg", ".fragment.md"))),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
    bytecode_cache=COMPILED,
)


@jinja2.pass_eval_context
def _say(context: EvalContext, label: str, /, **values: object) -> str:
    """In HTML a label is text, and a value in it may be markup."""
    if not context.autoescape:
        return say(label, **values)
    text = html.escape(say(label), quote=False).replace('"', "&quot;")
    return Markup(filled(text, {name: escape(each) for name, each in values.items()}))


ENVIRONMENT.globals.update(say=_say, spoken=spoken)


def render(template: str, /, **values: object) -> str:
    return ENVIRONMENT.get_template(template).render(values)


@cache
def macros(template: str = "inline.html") -> Any:
    """Return a template's macros, for pieces of HTML too small to have a file each."""
    return ENVIRONMENT.get_template(template).module
