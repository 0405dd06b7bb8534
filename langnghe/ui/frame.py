"""What surrounds every page: language, notices, running jobs and faults."""

from pathlib import Path

import streamlit as st

from langnghe.language.translation import LANGUAGES
from langnghe.language.wording import LANGUAGE_COOKIE, _, language, speaking
from langnghe.ui import (
    address,
    cached,
    filter_bar,
    job_status,
    menu,
    notices,
    outcome,
    plain,
    sign_in,
)
from langnghe.ui.comments import drilling
from sentiment_core import UserError

_STYLE = Path(__file__).with_name("style.css")
_LOGO = Path(__file__).with_name("logo.svg")
# The second half of a double click would hit whatever the first had put under the pointer.
_CLICK_ONCE = """
window.clickOnce ??= (event) => {
    const buttons = ".stButton, .stFormSubmitButton, .stButtonGroup";
    if (event.detail > 1) if (event.target.closest(buttons)) event.stopPropagation();
};
addEventListener("click", clickOnce, true);
"""


def _set_up() -> None:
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
    script = (
        f'document.documentElement.lang = "{language()}";'
        f'document.cookie = "{LANGUAGE_COOKIE}={language()}; max-age=34560000; path=/";'
        + _CLICK_ONCE
    )
    st.html(
        f'<div class="ln-style"><style>{style}</style><script>{script}</script></div>',
        unsafe_allow_javascript=True,
    )


def draw() -> None:
    name, page = menu.route()
    address.arrive(name)
    _set_up()
    sign_in.require()
    st.logo(_LOGO, size="large", icon_image=_LOGO.with_name("icon.svg"))
    workspace, has_filters = cached.workspace(), menu.has_filters(name)
    menu.draw_main(name)
    with st.sidebar.container():
        # Drawn here and not by each page, whose widgets would be its own.
        if has_filters:
            st.session_state.filters = filter_bar.draw(workspace)
    with st.sidebar:
        label = "Ngôn ngữ · Language"
        address.choose(st.segmented_control, label, LANGUAGES, "lang", language(), required=True)
        menu.draw_aside(name)
    st.session_state.title_bar = st.container(horizontal=True, vertical_alignment="center")
    st.session_state.title_bar.title(page.title, anchor=False)
    with st.container():
        outcome.draw()
        job_status.draw(workspace)
        if has_filters:
            notices.demo_notice(workspace)
            filter_bar.draw_summary()
            drilling.draw_drawer()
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
