"""The subset of Markdown that users write in: no raw HTML, no images, and only safe links."""

from collections.abc import Iterator, Sequence
from typing import Any

import nh3
from django.utils.html import escape, urlize
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

_SCHEMES = {"http", "https", "mailto"}
_RULES = (
    *("blockquote", "code", "fence", "heading", "list"),
    *("autolink", "backticks", "emphasis", "escape", "link", "newline"),
)
_CLEANER = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "li", "ol", "p", "pre", "strong", "ul"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes=_SCHEMES,
    link_rel="nofollow noopener noreferrer",
)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays as it was typed."""
        scheme, colon, _ = url.partition(":")
        return bool(colon) and scheme.lower() in _SCHEMES


def _with_bare_links(_renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
    edges = (each.nesting for each in tokens[:at] if each.tag == "a")
    return escape(tokens[at].content) if sum(edges) else urlize(tokens[at].content, autoescape=True)


_PARSER = _Parser("zero", {"breaks": True}).enable(_RULES)
_PARSER.add_render_rule("text", _with_bare_links)
# A real heading would break the outline of the page around it.
_PARSER.add_render_rule("heading_open", lambda *_: "<p><strong>")
_PARSER.add_render_rule("heading_close", lambda *_: "</strong></p>")


def as_html(source: str) -> SafeString:
    return mark_safe(_CLEANER.clean(_PARSER.render(source)))


def as_text(source: str) -> str:
    """For mail, pushes and webhooks: the marks are gone, and each link shows its address."""
    tokens = _PARSER.parse(source)
    for token in tokens:
        # Emphasis can nest a thousand deep, which a tree could not hold.
        if token.children:
            token.content, token.children = "".join(_words(token.children)), None
    return "\n\n".join(filter(None, _blocks(SyntaxTreeNode(tokens))))


def _blocks(parent: SyntaxTreeNode) -> Iterator[str]:
    for node in parent.children:
        match node.type:
            case "bullet_list":
                yield "\n".join(_item("•", item) for item in node.children)
            case "ordered_list":
                items = enumerate(node.children, int(node.attrs.get("start", 1)))
                yield "\n".join(_item(f"{number}.", item) for number, item in items)
            case "blockquote":
                yield "“" + "\n".join(_blocks(node)) + "”"
            case "paragraph" | "heading":
                yield node.children[0].content.strip()
            case _:
                yield node.content.rstrip()


def _item(mark: str, item: SyntaxTreeNode) -> str:
    return f"{mark} " + "\n".join(_blocks(item)).replace("\n", "\n  ")


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    address = ""
    for at, token in enumerate(tokens):
        if token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            shown = address.removeprefix("mailto:")
            yield "" if tokens[at - 1].content == shown else f" ({shown})"
        else:
            yield "\n" if token.tag == "br" else token.content
