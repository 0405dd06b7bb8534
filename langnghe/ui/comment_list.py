"""Comments, a page at a time, in the page or in a drawer beside it."""

import math

import streamlit as st

from db import comments
from db.filters import Filters
from langnghe.ui import comment_card, shared, wording

_PAGE_SIZE = 15


def draw_first(filters: Filters, limit: int, place: str) -> int:
    with shared.workspace().db.read() as connection:
        found = comments.page(connection, filters, "worst", limit)
    for comment in found:
        comment_card.draw(comment, place)
    return len(found)


def draw_paged(filters: Filters, order: comments.Order, place: str) -> int:
    """Returns how many comments match."""
    body = st.container()
    with shared.workspace().db.read() as connection:
        total = comments.count(connection, filters)
        pages = math.ceil(total / _PAGE_SIZE)
        # Keyed by the query, so that a new search starts at its first page.
        key = f"page-{place}-{hash((filters, order))}"
        number = st.pagination(pages, key=key) if pages > 1 else 1
        found = comments.page(connection, filters, order, _PAGE_SIZE, (number - 1) * _PAGE_SIZE)
    with body:
        st.caption(wording.comment_count(total))
        for comment in found:
            comment_card.draw(comment, place)
    return total
