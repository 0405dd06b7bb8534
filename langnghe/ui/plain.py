"""Draws text that we did not write. Streamlit's Markdown would fetch its images and eat `:word`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal, NamedTuple

import streamlit as st

from langnghe.language.wording import explain_error, shortened
from sentiment_core import UserError

_LONGEST_CELL = 200


class Link(NamedTuple):
    words: str
    address: str


def as_html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def notice(text: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="ln-notice ln-{kind}" role="{role}">{as_html(text)}</div>')


def finding(verdict: str, sentences: Sequence[str]) -> None:
    st.html(
        f'<div class="ln-finding"><b>{as_html(verdict)}</b> {as_html(" ".join(sentences))}</div>'
    )


def quote(text: str) -> None:
    st.html(_quoted(text), width="content")


def alarm(text: str, quotes: Sequence[str]) -> None:
    inside = as_html(text) + "".join(map(_quoted, quotes))
    st.html(f'<div class="ln-notice ln-error" role="alert">⚠ {inside}</div>')


def _quoted(text: str) -> str:
    return f'<div class="ln-said">“{as_html(text)}”</div>'


def highlighted(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """The text as written, with each (start, end, style) marked."""
    parts, position = [], 0
    for start, end, style in spans:
        if style and start >= position:
            parts.append(as_html(text[position:start]))
            parts.append(f'<mark style="{style}">{as_html(text[start:end])}</mark>')
            position = end
    return f'<div class="ln-text">{"".join(parts)}{as_html(text[position:])}</div>'


def table(titles: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """For a few rows. Streamlit's own would cut long texts, and has English menus."""

    def cell(title: str, value: object) -> str:
        if isinstance(value, Link):
            text = f'<a href="{escape(value.address)}">{as_html(value.words)}</a>'
        else:
            text = as_html(shortened(str(value), _LONGEST_CELL))
        return f'<td data-title="{escape(title)}"><span>{text}</span></td>'

    body = "".join(f"<tr>{''.join(map(cell, titles, row))}</tr>" for row in rows)
    head = "".join(f"<th>{as_html(title)}</th>" for title in titles)
    st.html(f'<div class="ln-table"><table><thead><tr>{head}</tr></thead>{body}</table></div>')


def error(problem: UserError) -> None:
    notice(explain_error(problem), "error")


@contextmanager
def showing_errors() -> Iterator[None]:
    """A user's mistake ends the block, and is explained in its place."""
    try:
        yield
    except UserError as problem:
        error(problem)


def tag(text: str) -> None:
    st.html(f'<div class="ln-tag">{as_html(text)}</div>', width="content")


def subheader(text: str) -> None:
    st.html(f"<h3>{as_html(text)}</h3>")


def heading(text: str) -> None:
    st.html(f'<div class="ln-heading">{as_html(text)}</div>')
