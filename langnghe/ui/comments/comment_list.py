"""Comments, a page at a time, in the page or in a drawer beside it."""

import math

import streamlit as st

from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.language import wording
from langnghe.language.wording import _
from langnghe.ui import cached
from langnghe.ui.comments import comment_card

_PAGE_SIZE = 15


def draw_first(filters: Filters, limit: int, place: str) -> int:
    """Returns how many comments match."""
    with cached.workspace().db.read() as connection:
        found, _entries, total = comments.page_and_count(connection, filters, "worst", limit, 0)
    _draw(found, place, filters)
    return total


def draw_paged(filters: Filters, order: comments.Order, place: str) -> int:
    """Returns how many comments match."""
    # Keyed by the query, so that a new search starts at its first page.
    key = f"page-{place}-{hash((filters, order))}"
    offset = (st.session_state.get(key, 1) - 1) * _PAGE_SIZE
    with cached.workspace().db.read() as connection:
        listed = comments.page_and_count(connection, filters, order, _PAGE_SIZE, offset)
        if listed.entries and not listed.page:  # The last comment of the last page has gone.
            st.session_state[key] = 1
            listed = comments.page_and_count(connection, filters, order, _PAGE_SIZE, 0)
    found, entries, total = listed
    folded = " · " + _("copied texts are shown once") if entries < total else ""
    st.caption(wording.comment_count(total) + folded)
    _draw(found, place, filters)
    if entries > _PAGE_SIZE:
        st.pagination(math.ceil(entries / _PAGE_SIZE), key=key)
    return total


def _draw(found: list[comments.Comment], place: str, filters: Filters) -> None:
    zone = cached.workspace().zone
    for comment in found:
        comment_card.draw(comment, place, zone, filters.issue)
