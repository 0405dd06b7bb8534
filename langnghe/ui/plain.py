"""Draws text that we did not write. Streamlit's Markdown would fetch its images and eat `:word`."""

from html import escape
from typing import Literal

import streamlit as st

from langnghe.ui.wording import explain_error
from sentiment_core import UserError


def as_html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def notice(text: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="ln-notice ln-{kind}" role="{role}">{as_html(text)}</div>')


def error(problem: UserError) -> None:
    notice(explain_error(problem), "error")


def heading(text: str) -> None:
    st.html(f'<div class="ln-heading">{as_html(text)}</div>')
