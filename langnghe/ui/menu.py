"""The pages, and the links to them. Streamlit's own menu would drop the filters on the way."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from langnghe.language.wording import _
from langnghe.ui import address, filter_bar

_MAIN = ("overview", "issues", "comments", "compare", "ask", "import_files")
_ASIDE = ("why", "try_comment")
_SET_UP = ("names", "models", "settings")
_FILTERED = ("overview", "issues", "why", "comments", "compare", "ask")
_PATHS = {"try_comment": "try", "import_files": "import", "names": "products"}


def route() -> tuple[str, StreamlitPage]:
    """The page that the address asks for, and its file's name."""
    pages = {
        name: st.Page(f"pages/{name}.py", title=title, url_path=_PATHS.get(name))
        for name, title in _titles().items()
    }
    page = st.navigation(list(pages.values()), position="hidden")
    return next(name for name in pages if pages[name] is page), page


def has_filters(name: str) -> bool:
    return name in _FILTERED


def draw_main(current: str) -> None:
    with st.container(horizontal=True, gap="xxsmall", key="menu"):
        _draw_links(_MAIN, current)


def draw_aside(current: str) -> None:
    with st.container(gap=None, key="menu-aside"):
        _draw_links(_ASIDE, current)
        st.caption(_("Set-up"))
        _draw_links(_SET_UP, current)


def _titles() -> dict[str, str]:
    return {
        "overview": _("Overview"),
        "issues": _("Issues"),
        "comments": _("Comments"),
        "compare": _("Compare"),
        "ask": _("Ask"),
        "import_files": _("Import"),
        "why": _("Why it moved"),
        "try_comment": _("Try a comment"),
        "names": _("Names"),
        "models": _("Models"),
        "settings": _("Settings"),
    }


def _draw_links(names: tuple[str, ...], current: str) -> None:
    titles, held = _titles(), address.held()
    for name in names:
        carried = ("lang", *filter_bar.KEYS) if has_filters(name) else ("lang",)
        query = {key: held[key] for key in held if key in carried or name == current}
        st.page_link(f"pages/{name}.py", label=titles[name], query_params=query)
