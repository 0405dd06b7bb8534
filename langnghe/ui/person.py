"""Who is at this browser: their sign-in address, or a name that a cookie remembers."""

from urllib.parse import quote, unquote

import streamlit as st

from langnghe.access import Access
from langnghe.inbox import people
from langnghe.language.wording import _
from langnghe.ui import cached, plain

_COOKIE = "langnghe-name"


def current() -> str:
    """Empty until they have said."""
    remembered = unquote(st.context.cookies.get(_COOKIE, ""))
    name = str(st.user.get("email") or "").lower() or st.session_state.get("person", remembered)
    return people.tidied(name[: people.LONGEST_NAME])


def draw() -> None:
    if name := current():
        plain.tag(name)
    if st.user.get("email"):
        return

    def save() -> None:
        st.session_state.update(person=st.session_state.typed_name, naming=False)

    with (
        st.popover(
            _("Not you?") if name else _("Enter your name"),
            icon=":material/person:",
            type="tertiary" if name else "secondary",
            key="naming",
            on_change="rerun",
        ),
        st.form("person-form", border=False),
    ):
        st.text_input(_("Your name"), key="typed_name")
        st.caption(_("Your team sees it beside what you do. This browser remembers it."))
        st.form_submit_button(_("Save"), type="primary", on_click=save)


def to_remember() -> dict[str, str]:
    """The cookie for a name that was typed in this session."""
    is_typed = "person" in st.session_state
    return {_COOKIE: quote(current(), safe="")} if is_typed else {}


def team(*also: str | None) -> list[str]:
    """Whom a comment can be given to, this person first."""
    listed = (address for address in Access.load().allowed if not address.startswith("@"))
    others = sorted({*people.known(cached.workspace()), *listed, *filter(None, also)})
    return [name for name in dict.fromkeys([current(), *others]) if name]
