"""What surrounds every page: language, notices, running jobs and faults."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from langnghe.language.translation import LANGUAGES
from langnghe.language.wording import _, language, speaking
from langnghe.ui import cached, filter_bar, job_status, notices, plain, sign_in
from sentiment_core import UserError

_STYLE = Path(__file__).with_name("style.css")
_LOGO = Path(__file__).with_name("logo.svg")


def set_up() -> None:
    # A Material or emoji page icon would be fetched from the web.
    st.set_page_config(
        page_title="Lắng Nghe",
        page_icon=_LOGO.with_name("icon.svg"),
        layout="wide",
        initial_sidebar_state=260,
    )
    # Streamlit's own words are English only, so the style sheet writes these over them.
    words = {"choose": _("Choose a file"), "drop": _("or drop it here")}
    variables = "".join(f'--ln-{name}: "{text}";' for name, text in words.items())
    style = f":root {{{variables}}} {_STYLE.read_text(encoding='utf-8')}"
    # A style sheet on its own is put where dialogs go, and the first drawer would replace it.
    st.html(f'<div class="ln-style"><style>{style}</style></div>')


def draw(page: StreamlitPage, has_filters: bool) -> None:
    sign_in.require()
    st.logo(_LOGO, size="large", icon_image=_LOGO.with_name("icon.svg"))
    workspace = cached.workspace()
    path, visits = st.session_state.get("page_visit", (None, 0))
    st.session_state.page_visit = page.url_path, visits + (path != page.url_path)
    with st.sidebar.container():
        # Drawn here and not by each page, whose widgets would be its own.
        if has_filters:
            st.session_state.filters = filter_bar.draw(workspace)
    st.session_state.setdefault("lang", language())
    st.sidebar.segmented_control(
        "Ngôn ngữ · Language",
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        required=True,
        key="lang",
        bind="query-params",
    )
    st.session_state.title_bar = st.container(horizontal=True, vertical_alignment="center")
    st.session_state.title_bar.title(page.title, anchor=False)
    with st.container():
        job_status.draw(workspace)
        if has_filters:
            notices.demo_notice(workspace)
            filter_bar.draw_summary()
    notices.fallback_notice(workspace)
    sign_in.offer_sign_out()
    with speaking(language()):  # Spares each of thousands of words a look at the session.
        page.run()


def show_fault(fault: Exception) -> bool:
    """Streamlit has already written the traceback to the terminal."""
    if isinstance(fault, UserError):
        plain.error(fault)
    else:
        st.error(_("Something went wrong. Your data is safe; the details are in the terminal."))
    return True
