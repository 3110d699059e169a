"""The words of some Parts, as a reader sees them."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from site_tools.core.language import say
from site_tools.document.formulas import Formula
from site_tools.document.parts import (
    Cite,
    Container,
    Copied,
    Element,
    Part,
    Ref,
    Steps,
    Text,
    Value,
)


def text_of(
    content: Iterable[str | Part],
    labels: Mapping[str, str] = MappingProxyType({}),
    readable: bool = False,
) -> str:
    """With no label, a Ref gives its id. `readable` maths has no notation, as titles need it."""

    def text(each: str | Part) -> str:
        match each:
            case str():
                return each
            case Value():
                return each.shown.text
            case Text() | Cite():
                return each.text
            case Copied():
                return text(each.source)
            case Formula():
                return each.readable if readable else each.text()
            case Steps():
                return str(each.notation)
            case Ref():
                return labels.get(each.key) or f"{say(each.noun)} {each.id}".lstrip()
            case Element() if each.tag == "br" or each.is_apparatus:
                return " " * (each.tag == "br")
            case Container():
                return "".join(map(text, each.children))
        return ""

    return "".join(map(text, content))
