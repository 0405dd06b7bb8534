"""A limit on what is typed. With Streamlit's `max_chars`, an overlong paste just vanishes."""

import streamlit as st

from langnghe.language.wording import _


def fits(text: str, most: int) -> bool:
    """Says so if it does not, and leaves the text in its field to be shortened."""
    if len(text) > most:
        st.error(
            _("This is {count} characters long. Shorten it to {most}.", count=len(text), most=most)
        )
    return len(text) <= most
