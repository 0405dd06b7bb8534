"""What fields have in common: being emptied, a limit on their length, and the way to ask a date."""

from functools import partial

import streamlit as st

from langnghe.language.wording import DATE_LIMITS, _

date_input = partial(
    st.date_input, min_value=DATE_LIMITS[0], max_value=DATE_LIMITS[1], format="DD/MM/YYYY"
)


def key(form: str, field: object = "") -> str:
    return f"{form}-{field}-{st.session_state.setdefault(f'clearings-of-{form}', 0)}"


def clear(form: str) -> None:
    """Gives its fields new keys, which is the only way to empty some of them."""
    st.session_state[f"clearings-of-{form}"] = st.session_state.get(f"clearings-of-{form}", 0) + 1


def fits(text: str, most: int) -> bool:
    """Says so if it does not. With Streamlit's `max_chars`, an overlong paste just vanishes."""
    if len(text) > most:
        st.error(
            _("This is {count} characters long. Shorten it to {most}.", count=len(text), most=most)
        )
    return len(text) <= most
