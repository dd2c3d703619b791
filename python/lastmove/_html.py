"""How results show themselves in a notebook. All text goes through `escape`, so it stays text."""

import base64
import html
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

MOST_IN_A_LINE = 40
MOST_ROWS = 40


def escape(content: object) -> str:
    return html.escape(str(Decimal(content) if type(content) is int else content))


def whole(*parts: str) -> str:
    """The classes keep MathJax from reading a dollar sign as the start of a formula."""
    style = "overflow-x:auto"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'


def _row(cells: Iterable[object], tag: str = "td", marked: object = None) -> str:
    """Its first cell is a heading, and those that equal `marked` are bold."""
    first, *rest = cells
    entries = (f"<b>{escape(each)}</b>" if each == marked else escape(each) for each in rest)
    return f"<tr><th>{escape(first)}</th>{''.join(f'<{tag}>{e}</{tag}>' for e in entries)}</tr>"


def table(
    head: Sequence[object], lines: Iterable[Sequence[object]], caption: str, marked: object = None
) -> str:
    body = "".join(_row(cells, marked=marked) for cells in lines)
    title = f"<p>{escape(caption)}</p>" if caption else ""
    return f"{title}<table><thead>{_row(head, 'th')}</thead><tbody>{body}</tbody></table>"


def line(
    name: str, numbers: Iterable[int], measure: str, results: Iterable[object], is_cut: bool
) -> str:
    more = ["…"] if is_cut else []
    return table([name, *numbers, *more], [[measure, *results, *more]], "", marked=0)


def facts(named: Mapping[str, object]) -> str:
    """Those that are empty are left out."""
    rows = (
        f'<tr><th>{escape(name)}</th><td style="text-align:left">{escape(fact)}</td></tr>'
        for name, fact in named.items()
        if fact
    )
    return f"<table>{''.join(rows)}</table>"


def folded(summary: str, markup: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>{markup}</details>"


def image(png: bytes) -> str:
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return f'<img alt="A plot of the results" style="max-width:min(100%,800px)" src="{source}">'
