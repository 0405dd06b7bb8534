"""The fields that both a preview and the editor of an import have."""

from functools import partial

import streamlit as st

from db.analysis.segments import Kind
from langnghe.ingest import renaming
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import cached, layout, plain

LONGEST_NAME = 200


def name(label: str, key: str, offered: str, placeholder: str) -> str:
    """A brand or a source. What was typed outlives any run that does not draw the field."""
    st.session_state.setdefault(key, offered)
    return st.text_input(label, placeholder=placeholder, key=key, width=260, persist_state="page")


def offer_spelling(kind: Kind, key: str) -> None:
    if known := renaming.known_spelling(cached.workspace(), kind, st.session_state[key]):
        offer_name(_("You already have “{name}”. Is it the same?", name=known), known, key)


def offer_name(question: str, name: str, key: str) -> None:
    with layout.row():
        plain.notice(question)
        use = partial(st.session_state.update, {key: name})
        st.button(_("Use that name"), f"{key}-use-{name}", on_click=use)


def day_first(label: str, offered: bool, key: str) -> bool:
    orders = terms.date_orders()
    return st.segmented_control(
        label, orders, default=offered, required=True, format_func=orders.__getitem__, key=key
    )


def rating_scale(offered: int | None, key: str) -> int | None:
    return st.number_input(_("Best possible rating"), 2, 1000, offered, key=key, width=200)
