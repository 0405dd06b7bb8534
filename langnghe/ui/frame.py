"""What surrounds every page: language, notices, running jobs and faults."""

import streamlit as st

from langnghe.language.translation import LANGUAGES
from langnghe.language.wording import _, language, speaking
from langnghe.ui import (
    address,
    cached,
    dialogs,
    filter_bar,
    job_status,
    layout,
    menu,
    notices,
    outcome,
    page_head,
    plain,
    sign_in,
    visit,
)
from langnghe.ui.comments import drilling
from sentiment_core import UserError


def draw() -> None:
    address.keep_language()
    name, page = menu.route()
    visit.begin(name)
    address.catch_up()
    page_head.draw()
    sign_in.require()
    workspace, has_filters = cached.workspace(), menu.has_filters(name)
    menu.draw_main(name)
    with st.sidebar.container():
        # Drawn here and not by each page, whose widgets would be its own.
        if has_filters:
            # Ask decides by the question whether the rivals count.
            filter_bar.draw(workspace, with_rivals=name in ("compare", "ask"))
    with st.sidebar:
        label = "Ngôn ngữ · Language"
        address.choose(st.segmented_control, label, LANGUAGES, "lang", language(), required=True)
        menu.draw_aside(name)
    st.session_state.title_bar = layout.row()
    st.session_state.title_bar.title(page.title, anchor=False)
    with st.container():
        outcome.draw()
        dialogs.draw()
        job_status.draw(workspace)
        if has_filters:
            notices.demo_notice(workspace)
            filter_bar.draw_summary()
            drilling.draw_drawer()
    notices.fallback_notice(workspace)
    sign_in.offer_sign_out()
    if has_filters:
        notices.welcome_if_empty(workspace)
    with speaking(language()):  # Spares each of thousands of words a look at the session.
        page.run()


def show_fault(fault: Exception) -> bool:
    """Streamlit has already written the traceback to the terminal."""
    if isinstance(fault, UserError):
        plain.error(fault)
    else:
        st.error(_("Something went wrong. Your data is safe; the details are in the terminal."))
    return True
