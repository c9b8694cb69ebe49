"""What a notebook shows. Every piece of text goes through `escape` here, so a user's own stays text."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

# So that a cell's output fits on a screen.
_MAX_BULLETS = 10

# A notebook would set whatever lies between two dollar signs as mathematics.
_PLAIN = 'class="tex2jax_ignore mathjax_ignore"'


def paragraph(text: str) -> str:
    return f"<p {_PLAIN}>{escape(text)}</p>"


def bullets(texts: Sequence[str], total: int) -> str:
    """The first few of `total`."""
    shown = list(texts[:_MAX_BULLETS])
    if total > len(shown):
        shown.append(f"and {total - len(shown):,} more")
    return f"<ul {_PLAIN}>{''.join(f'<li>{escape(text)}</li>' for text in shown)}</ul>" if shown else ""


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """`None` is an empty cell."""

    def line(tag: str, cells: Iterable[object]) -> str:
        texts = ("" if cell is None else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{text}</{tag}>' for text in texts) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table {_PLAIN}><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"


def image(picture: str | bytes | None, description: str, kind: str = "svg+xml") -> str:
    """As an `img`, which a notebook that is not yet trusted still shows."""
    if picture is None:
        return ""
    data = base64.b64encode(picture.encode() if isinstance(picture, str) else picture).decode()
    return f'<img src="data:image/{kind};base64,{data}" alt="{escape(description)}">'
