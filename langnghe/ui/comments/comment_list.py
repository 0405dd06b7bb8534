"""Comments, a page at a time, in the page or in a drawer beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from db.analysis.filters import Filters
from db.reviews import comments
from db.reviews.comments import Comment, Key, Listed, Order
from langnghe.language import wording
from langnghe.language.wording import _
from langnghe.ui import address, cached, news, outcome
from langnghe.ui.comments import acting, comment_card, comment_details

DRAWER_KEYS = ("drawer_page", "drawer_comment")
_PAGE_SIZE = 15


@dataclass(frozen=True)
class CommentList:
    """Its page and its opened comment are in the address."""

    filters: Filters
    order: Order
    place: str
    size: int = _PAGE_SIZE

    def draw_first(self) -> int:
        """Returns how many comments match."""
        address.catch_up()
        listed = self._load(None)
        self._draw(listed, lambda: None)
        return listed.comments

    def draw_paged(self, tools: Callable[[Listed], None] = lambda listed: None) -> bool:
        """Returns whether it shows any."""
        address.catch_up()
        after = comments.parse_key(address.get(self._keys[0]))
        listed = self._load(after)
        if after and not listed.page:  # The last comment of the last page has gone.
            listed = self._load(after := None)
        with st.container(horizontal=True, vertical_alignment="center"):
            folded = [_("copied texts are shown once")] * (listed.entries < listed.comments)
            st.caption(" · ".join([wording.comment_count(listed.comments), *folded]))
            if self.place == "inbox" and listed.page and not self._opened(listed):
                first = partial(self._open, listed.page[0].id)
                st.button(
                    _("Open the first"),
                    type="tertiary",
                    shortcut=comment_card.NEXT_KEY,
                    on_click=first,
                )
            tools(listed)
        self._draw(listed, partial(self._draw_pager, after, listed.next))
        return bool(listed.page)

    @property
    def _keys(self) -> tuple[str, str]:
        return DRAWER_KEYS if self.place == "drawer" else ("page", "comment")

    def _opened(self, listed: Listed) -> Comment | None:
        wanted = address.get(self._keys[1])
        return next((comment for comment in listed.page if str(comment.id) == wanted), None)

    def _load(self, after: Key | None) -> Listed:
        kept, view = acting.kept(self.place), address.held()
        wanted = view.pop(self._keys[1], [""])[0]
        if st.session_state.get(f"view-{self.place}") != (st.session_state.page_visit, view):
            st.session_state[f"view-{self.place}"] = st.session_state.page_visit, view
            kept.clear()
        with cached.workspace().db.read() as connection:
            is_id = wanted.isascii() and wanted.isdigit() and len(wanted) < 10
            # Someone else may have finished it, or sent a link to it.
            linked = comments.load(connection, [int(wanted)]) if is_id else []
            staying = {each.id: each for each in linked} | kept
            listed = comments.page_and_count(
                connection, self.filters, self.order, self.size, after, staying.values()
            )
        if opened := self._opened(listed):
            kept[opened.id] = opened
            return listed
        return listed._replace(page=linked + listed.page)

    def _draw(self, listed: Listed, draw_foot: Callable[[], None]) -> None:
        zone, opened, late = cached.workspace().zone, self._opened(listed), None
        news.hold_back(self.place, opened is not None)
        for comment, following in zip(listed.page, [*listed.page[1:], None], strict=False):
            is_open = comment is opened
            to_next = partial(self._open, following.id) if following else None
            if not following and listed.next and self.size == _PAGE_SIZE:
                to_next = partial(self._open_next_page, listed.next)
            toggle = partial(self._open, None if is_open else comment.id)
            card = comment_card.Card(comment, self.place, is_open, toggle, to_next)
            with st.container(border=True, gap="xsmall", key=f"card-{self.place}-{comment.id}"):
                comment_card.draw(card, zone, self.filters.issue)
                if is_open:
                    comment_details.draw(comment, self.place, zone, card.key(comment_card.COPY_KEY))
                    late = st.container()
        draw_foot()
        outcome.draw(self.place)
        if opened and late:
            with late:  # Last, as the model takes longer than all the rest.
                comment_details.draw_explanation(opened)

    def _draw_pager(self, after: Key | None, following: Key | None) -> None:
        def go_back() -> None:
            with cached.workspace().db.read() as connection:
                view = self.filters, self.order, self.size
                self._turn(after and comments.page_before(connection, *view, after))

        if after or following:
            with st.container(horizontal=True, key=f"pager-{self.place}"):
                st.button(
                    _("Previous page"), f"back-{self.place}", on_click=go_back, disabled=not after
                )
                st.button(
                    _("Next page"),
                    f"onward-{self.place}",
                    on_click=partial(self._turn, following),
                    disabled=not following,
                )

    def _open(self, comment_id: int | None) -> None:
        address.change(**{self._keys[1]: comment_id})

    def _turn(self, after: Key | None, opening: int | None = None) -> None:
        written = after and comments.format_key(after)
        address.change(**dict(zip(self._keys, (written, opening), strict=True)))

    def _open_next_page(self, after: Key) -> None:
        with cached.workspace().db.read() as connection:
            first = comments.page_and_count(connection, self.filters, self.order, 1, after).page
        self._turn(after, first[0].id if first else None)
