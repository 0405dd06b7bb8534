"""Comments, a page at a time, in the page or in a drawer beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from db.analysis.filters import Filters
from db.reviews import comments, paging
from db.reviews.comments import Comment, Order
from db.reviews.paging import Key, Listed
from langnghe.language import wording
from langnghe.language.wording import _
from langnghe.ui import address, cached, layout, outcome
from langnghe.ui.comments import acting, comment_card, comment_details


@dataclass(frozen=True)
class CommentList:
    """Its page and its opened comment are in the address."""

    filters: Filters
    order: Order
    place: str
    size: int = 15

    def draw_first(self) -> int:
        """Returns how many comments match."""
        address.catch_up()
        listed = self._load(None)
        self._draw(listed, past_the_last=None)
        outcome.draw(self.place)
        return listed.comments

    def draw_paged(self, tools: Callable[[Listed], None] = lambda listed: None) -> bool:
        """Returns whether it shows any."""
        address.catch_up()
        after = paging.parse_key(address.get(self._page_key))
        listed = self._load(after)
        if after and not listed.page:  # The last comment of the last page has gone.
            listed = self._load(after := None)
        with layout.row():
            count = wording.comment_count(listed.comments)
            is_folded = listed.entries < listed.comments
            st.caption(count + " · " + _("copied texts are shown once") if is_folded else count)
            if self.place == "inbox" and listed.page and not self._opened(listed):
                first = partial(self._open, listed.page[0].id)
                st.button(
                    _("Open the first"),
                    type="tertiary",
                    shortcut=comment_card.NEXT_KEY,
                    on_click=first,
                )
            tools(listed)
        self._draw(listed, partial(self._open_next_page, listed.next) if listed.next else None)
        self._draw_pager(after, listed.next)
        outcome.draw(self.place)
        return bool(listed.page)

    @property
    def _page_key(self) -> str:
        return "drawer_page" if self.place == "drawer" else "page"

    @property
    def _comment_key(self) -> str:
        return "drawer_comment" if self.place == "drawer" else "comment"

    def _opened(self, listed: Listed) -> Comment | None:
        wanted = address.get(self._comment_key)
        return next((comment for comment in listed.page if str(comment.id) == wanted), None)

    def _load(self, after: Key | None) -> Listed:
        staying, wanted = acting.staying(self.place), address.get(self._comment_key)
        with cached.workspace().db.read() as connection:
            is_id = wanted.isascii() and wanted.isdigit() and len(wanted) < 10
            # Someone else may have finished it, or sent a link to it.
            linked = comments.load(connection, [int(wanted)]) if is_id else []
            also = {each.id: each for each in linked} | staying
            listed = paging.page_and_count(
                connection, self.filters, self.order, self.size, after, also.values()
            )
        if opened := self._opened(listed):
            staying[opened.id] = opened
            return listed
        return listed._replace(page=linked + listed.page)

    def _draw(self, listed: Listed, past_the_last: Callable[[], None] | None) -> None:
        zone, opened = cached.workspace().zone, self._opened(listed)
        for comment, following in zip(listed.page, [*listed.page[1:], None], strict=False):
            is_open = comment is opened
            to_next = partial(self._open, following.id) if following else past_the_last
            toggle = partial(self._open, None if is_open else comment.id)
            card = comment_card.Card(comment, self.place, is_open, toggle, to_next)
            with st.container(border=True, gap="xsmall", key=f"card-{self.place}-{comment.id}"):
                comment_card.draw(card, zone, self.filters.issue)
                if is_open:
                    comment_details.draw(card, zone)

    def _draw_pager(self, after: Key | None, following: Key | None) -> None:
        def go_back() -> None:
            with cached.workspace().db.read() as connection:
                view = self.filters, self.order, self.size
                self._turn(after and paging.page_before(connection, *view, after))

        if after or following:
            go_on, place = partial(self._turn, following), self.place
            with st.container(horizontal=True):
                st.button(_("Previous page"), f"back-{place}", on_click=go_back, disabled=not after)
                st.button(_("Next page"), f"onward-{place}", on_click=go_on, disabled=not following)

    def _open(self, comment_id: int | None) -> None:
        address.change(**{self._comment_key: comment_id})

    def _turn(self, after: Key | None, opening: int | None = None) -> None:
        written = after and paging.format_key(after)
        address.change(**{self._page_key: written, self._comment_key: opening})

    def _open_next_page(self, after: Key) -> None:
        with cached.workspace().db.read() as connection:
            first = paging.page_and_count(connection, self.filters, self.order, 1, after).page
        self._turn(after, first[0].id if first else None)
