"""Says what the latest edit did, and offers to take it back."""

from collections.abc import Callable
from typing import Literal, NamedTuple
from uuid import uuid4

import streamlit as st

from langnghe.language.wording import _, explain_error
from langnghe.ui import layout, plain, visit
from sentiment_core import UserError

Undo = Callable[[], object]
"""It may return words for what it did."""
Action = Callable[..., Undo | None]


class Outcome(NamedTuple):
    words: str
    kind: Literal["info", "error"]
    undo: Undo | None
    key: str
    """Each has its own, so that a late click cannot undo any other edit."""
    place: str
    """The part of the page that says it, as only that part may be drawn again."""


def note(words: str, undo: Undo | None = None, place: str = "page") -> None:
    visit.state()["outcome"] = Outcome(words, "info", undo, uuid4().hex, place)


def refuse(error: UserError, place: str) -> None:
    visit.state()["outcome"] = Outcome(explain_error(error), "error", None, "", place)


def finish(words: str, undo: Undo | None = None) -> None:
    """For an edit made while the page is being drawn, which must then begin again."""
    note(words, undo)
    st.rerun()


def attempt(words: str, action: Action, *values: object, place: str = "page") -> bool:
    """For a callback. Returns whether it was done."""
    try:
        note(words, action(*values), place)
    except UserError as error:
        refuse(error, place)
        return False
    return True


def button(label: str, key: str, words: str, action: Action, *values: object) -> None:
    def clicked() -> None:
        attempt(words, action, *values)

    st.button(label, key, on_click=clicked)


def undo_button(key: str, undo: Undo, place: str, quiet: bool = False) -> None:
    def take_back() -> None:
        try:
            said = undo()
        except UserError as error:
            refuse(error, place)
        else:
            note(said if isinstance(said, str) else _("Undone."), None, place)

    look: Literal["tertiary", "secondary"] = "tertiary" if quiet else "secondary"
    st.button(_("Undo"), f"undo-{key}", icon=":material/undo:", type=look, on_click=take_back)


def pass_to_page(place: str) -> None:
    """For a part that is closing, so that its last edit can still be undone."""
    if latest := _latest(place):
        visit.state()["outcome"] = latest._replace(place="page")


def draw(place: str = "page") -> None:
    """It floats, so that nothing moves under the pointer."""
    if latest := _latest(place):
        with layout.row(key=f"outcome-{place}"):
            plain.notice(latest.words, latest.kind)
            if latest.undo:
                undo_button(latest.key, latest.undo, place)
            st.button(_("Got it"), f"hide-outcome-{place}", type="tertiary", on_click=_hide)


def _latest(place: str) -> Outcome | None:
    latest: Outcome | None = visit.state().get("outcome")
    return latest if latest and latest.place == place else None


def _hide() -> None:
    visit.state().pop("outcome", None)
