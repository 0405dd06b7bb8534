"""The view, held in the page's address. Each choice is one step in the browser's history.

Streamlit's own `bind` overwrites the current step when a person chooses, adds a step for each
widget that code sets, and writes translated labels. So widgets here only show the address.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from langnghe.language.wording import language

T = TypeVar("T")
Query = dict[str, list[str]]


def get(key: str) -> str:
    return st.query_params.get(key, "")


def get_all(key: str) -> list[str]:
    return [value for value in dict.fromkeys(st.query_params.get_all(key)) if value]


def held() -> Query:
    return {key: values for key in st.query_params if (values := get_all(key))}


def query(**values: object) -> Query:
    """A list or tuple repeats its key. None, False and "" are left out."""
    listed = {key: v if isinstance(v, list | tuple) else [v] for key, v in values.items()}
    written = {key: [*filter(None, map(_code, each))] for key, each in listed.items()}
    return {key: codes for key, codes in written.items() if codes}


def change(**values: object) -> None:
    """One step, however many values it sets or removes. For a callback."""
    catch_up()
    before = held()
    if (after := query(**{**before, **values})) != before:
        st.session_state.address_step = before, after
        st.query_params.from_dict(after)


def catch_up() -> None:
    """A click that follows another at once still carries the address from before the first."""
    before, after = st.session_state.get("address_step", (None, None))
    if _went_back():
        st.session_state.pop("address_step", None)
    elif held() == before:
        st.query_params.from_dict(after)


def keep_language() -> None:
    """A link without the language, such as the logo, keeps it. Only Back takes it away."""
    if _went_back():
        st.session_state.pop("language", None)
    st.session_state.language = language()


def arrive(page: str) -> None:
    """Begins each run. `page_visit` tells one stay on a page from the next."""
    last, visits = st.session_state.get("page_visit", (None, 0))
    st.session_state.page_visit = page, visits + (last != page)
    if last != page:
        st.session_state.pop("address_step", None)
    catch_up()


def field(
    key: str,
    value: object,
    write: Callable[[Any], object] = lambda picked: picked,
    drops: Sequence[str] = (),
    widget_key: str = "",
) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that shows `value` and writes `key` of the address.

    A new choice removes the keys in `drops`, and goes back to a list's first page, closed.
    """
    widget_key = widget_key or key
    if widget_key not in st.session_state or st.session_state[widget_key] != value:
        st.session_state[widget_key] = value
    st.session_state[f"field-of-{key}"] = widget_key

    def chosen() -> None:
        # The browser goes on sending the value of a widget that a fragment has replaced.
        if not _went_back() and st.session_state[f"field-of-{key}"] == widget_key:
            dropped = dict.fromkeys(("page", "comment", *drops))
            change(**dropped | {key: write(st.session_state[widget_key])})

    return {"key": widget_key, "on_change": chosen}


def choose(
    widget: Callable[..., Any],
    label: str,
    names: Mapping[T, str],
    key: str,
    default: T | None = None,
    drops: Sequence[str] = (),
    **options: Any,
) -> T:
    """One of `names`, by `st.selectbox`, `st.segmented_control`, `st.pills` or `st.radio`."""
    picked = _picked(names, key, default)
    shown = {_code(option): name for option, name in names.items()}
    # Streamlit knows a choice by the words shown, so each language has its own widget.
    bound = field(key, _code(picked), drops=drops, widget_key=f"{key}-{language()}")
    if widget == st.selectbox:  # One that the browser is slow to draw starts from its default.
        options["index"] = list(names).index(picked)
    widget(label, list(shown), format_func=shown.__getitem__, **bound, **options)
    return picked


def tab(
    names: Mapping[T, str], key: str = "tab", default: T | None = None
) -> tuple[T, DeltaGenerator]:
    """The open tab, and where to draw it."""
    picked, options = _picked(names, key, default), {name: o for o, name in names.items()}
    bound = field(key, names[picked], options.__getitem__, widget_key=f"{key}-{language()}")
    return picked, st.tabs(list(options), **bound)[list(names).index(picked)]


def toggle(label: str, key: str) -> bool:
    return st.toggle(label, **field(key, get(key) == "true"))


def expander(label: str, key: str) -> DeltaGenerator | None:
    """Where to draw its contents, if it is open."""
    is_open = get(key) == "true"
    opened = st.expander(label, type="compact", **field(key, is_open))
    return opened if is_open else None


def page_number(pages: int) -> int:
    return next((number for number in range(1, pages + 1) if str(number) == get("page")), 1)


def pagination(pages: int) -> None:
    if pages > 1:
        st.pagination(pages, **field("page", page_number(pages)))


def _picked(names: Mapping[T, str], key: str, default: T | None) -> T:
    """A name will do for its code, as someone may type it."""
    known = {name: o for o, name in names.items()} | {_code(option): option for option in names}
    return known.get(get(key), next(iter(names)) if default is None else default)


def _code(value: object) -> str:
    return "" if value is None or value is False else "true" if value is True else str(value)


def _went_back() -> bool:
    run = get_script_run_ctx()
    return run is not None and run.is_history_navigation
