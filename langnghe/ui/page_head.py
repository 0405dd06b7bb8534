"""The page's icon, style sheet and script, and Streamlit's own words in the visitor's language."""

import json
from pathlib import Path

import streamlit as st

from langnghe.language.wording import LANGUAGE_COOKIE, _, language
from langnghe.ui import person

_HERE = Path(__file__).parent


def draw() -> None:
    # A Material or emoji page icon would be fetched from the web.
    st.set_page_config("Lắng Nghe", _HERE / "icon.svg", "wide", initial_sidebar_state=260)
    st.logo(_HERE / "logo.svg", size="large", icon_image=_HERE / "icon.svg")
    style, script = ((_HERE / name).read_text("utf-8") for name in ("style.css", "page.js"))
    cookies = {LANGUAGE_COOKIE: language()} | person.to_remember()
    words = _streamlits_words() | ({} if language() == "en" else _screen_readers_words())
    given = json.dumps([language(), cookies, words])
    # A style sheet on its own is put where dialogs go, and the first drawer would replace it.
    st.html(
        f'<div class="ln-style"><style>{style}</style>'
        f"<script>((language, cookies, words) => {{{script}}})(...{given})</script></div>",
        unsafe_allow_javascript=True,
    )


def _streamlits_words() -> dict[str, str]:
    """By the pattern of what Streamlit writes, which is English only."""
    return {
        "Upload": _("Choose a file"),
        r"\d+[MG]B per file.*": _("or drop it here"),
        "No results": _("No results"),
        "Add: (.*)": _("Add: {name}", name="$1"),
        r"You can only select up to (\d+).*": _("Choose at most {count}.", count="$1"),
        ".*(outside allowed range|Date must be).*": _("This date is too early or too late."),
        "System": _("System"),
        "Light": _("Light"),
        "Dark": _("Dark"),
        "Print": _("Print"),
        "Record screen": _("Record screen"),
        "Made with Streamlit v(.*)": "Streamlit $1",
        "Connecting( to Streamlit server)?": _("Connecting"),
        "Connection error": _("Connection error"),
        "(Is Streamlit still|Streamlit server is not|Connection (timed|failed)).*": _(
            "Lắng Nghe is not answering. If it was closed, start it again. Your data is safe."
        ),
        "streamlit run yourscript.py": "python run.py",
        "Search": _("Search"),
        "Download as CSV": _("Download as CSV"),
        "Show/hide columns": _("Show or hide columns"),
        "Fullscreen": _("Full screen"),
        "Close fullscreen": _("Leave full screen"),
        "Sort ascending": _("Sort ascending"),
        "Sort descending": _("Sort descending"),
        "Autosize": _("Fit the width"),
        "Pin column": _("Pin column"),
        "Unpin column": _("Unpin column"),
        "Hide column": _("Hide column"),
        "Copy column name": _("Copy column name"),
    }


def _screen_readers_words() -> dict[str, str]:
    return {
        "(Close( Search)?|Dismiss)": _("Close"),
        "(Open|Show suggestions)": _("Show the choices"),
        "Clear (all|value|entry|dates?)": _("Clear"),
        "(Main menu|Dataframe column menu)": _("Menu"),
        "Theme": _("Theme"),
        "Sidebar": _("Sidebar"),
        "Collapse sidebar": _("Collapse sidebar"),
        "Expand sidebar": _("Expand sidebar"),
        "Navigate to home page": _("Overview"),
        "Choose date( range)?": _("Choose a date"),
        "Selected values": _("Selected values"),
        "((Selectbox|Multiselect) options|Suggestions)": _("Choices"),
        "Previous page": _("Previous page"),
        "Next page": _("Next page"),
        "Pagination": _("Pages"),
        "Add files": _("Add files"),
        "Increment": _("More"),
        "Decrement": _("Less"),
        "Show password": _("Show"),
        "Hide password": _("Hide"),
        "Running...": _("Working…"),
        "file upload": _("Choose a file"),
        "Vega visualization": _("Chart"),
        "Empty": _("Empty"),
        "day, (.*)": _("Day") + ", $1",
        "month, (.*)": _("Month") + ", $1",
        "year, (.*)": _("Year") + ", $1",
        "(.*) start date": "$1, " + _("From"),
        "(.*) end date": "$1, " + _("To"),
        "Help for (.*)": _("Help for {name}", name="$1"),
        "Remove (.*)": _("Remove {name}", name="$1"),
        r"Page (\d+)": _("Page {number}", number="$1"),
        "Shortcut (.*)": _("Shortcut {key}", key="$1"),
    }
