"""The view, held in the page's address. Each choice is one step in the browser's history.

Streamlit's own `bind` overwrites the current step when a person chooses, adds a step for each
widget that code sets, and writes translated labels. So widgets here only show the address.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from langnghe.language.wording import language
from langnghe.ui import visit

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
    passed = _move_on()
    before = held()
    if (after := query(**{**before, **values})) != before:
        passed.append(before)
        visit.state()["address_step"] = passed, after
        st.query_params.from_dict(after)


def catch_up() -> None:
    """For the start of a page or a fragment, once the click's callbacks have all run."""
    _move_on()
    visit.state().pop("addresses_passed", None)


def _move_on() -> list[Query]:
    """A click made before the last was answered still carries an older address, so it is moved on.

    Returns the addresses that the next click may carry too. One click's callbacks share the list.
    """
    outdated, latest = visit.state().get("address_step", ([], {}))
    if went_back():
        visit.state().update(address_step=([], {}), addresses_passed=[])
    elif held() in outdated:
        st.query_params.from_dict(latest)
        visit.state()["addresses_passed"] = list(outdated)
    passed: list[Query] = visit.state().setdefault("addresses_passed", [])
    return passed


def keep_language() -> None:
    """A link without the language, such as the logo, keeps it. Only Back takes it away."""
    if went_back():
        st.session_state.pop("language", None)
    st.session_state.language = language()


def field(
    key: str,
    value: object,
    write: Callable[[Any], object] = lambda picked: picked,
    drops: Sequence[str] = (),
    widget_key: str = "",
    given_as: str = "",
) -> dict[str, Any]:
    """The arguments of a widget that shows `value` and writes `key` of the address.

    `given_as` is the widget's own name for its first value, if not `value` or, for a list,
    `default`. A new choice removes the keys in `drops` and, unless it is of the language, goes
    back to a list's first page.
    """
    # When the address has moved, a new widget takes over. A request that is on its way still
    # carries the old one's value, which would pass for a choice.
    was, number = st.session_state.get(f"field-of-{key}", (key, 0))
    number += st.session_state.get(was, value) != value
    widget_key = f"{widget_key or key}-{number}"
    st.session_state[f"field-of-{key}"] = widget_key, number

    def chosen() -> None:
        if not went_back() and st.session_state[f"field-of-{key}"][0] == widget_key:
            dropped = dict.fromkeys(() if key == "lang" else ("page", "comment", *drops))
            change(**dropped | {key: write(st.session_state[widget_key])})

    given_as = given_as or ("default" if isinstance(value, list) else "value")
    return {"key": widget_key, "on_change": chosen, given_as: value}


def choose(
    widget: Callable[..., Any],
    label: str,
    names: Mapping[T, str],
    key: str,
    default: T | None = None,
    drops: Sequence[str] = (),
    **options: Any,
) -> T:
    """One of `names`, by `st.selectbox`, `st.segmented_control` or `st.pills`."""
    picked = _picked(names, key, default)
    shown = {_code(option): name for option, name in names.items()}
    # Streamlit knows a choice by the words shown, so other words need another widget.
    bound = field(key, _code(picked), drops=drops, widget_key=f"{key}-{hash(str(shown))}")
    code = bound.pop("value")
    is_menu = "index" in signature(widget).parameters
    bound |= {"index": list(shown).index(code)} if is_menu else {"default": code}
    widget(label, list(shown), format_func=shown.__getitem__, **bound, **options)
    return picked


def tab(
    names: Mapping[T, str], key: str = "tab", default: T | None = None
) -> tuple[T, DeltaGenerator]:
    """The open tab, and where to draw it."""
    picked, options = _picked(names, key, default), {name: o for o, name in names.items()}
    bound = field(key, names[picked], options.__getitem__, (), f"{key}-{language()}", "default")
    return picked, st.tabs(list(options), **bound)[list(names).index(picked)]


def toggle(label: str, key: str) -> bool:
    return st.toggle(label, **field(key, get(key) == "true"))


def expander(label: str, key: str) -> DeltaGenerator | None:
    """Where to draw its contents, if it is open."""
    is_open = get(key) == "true"
    opened = st.expander(label, type="compact", **field(key, is_open, given_as="expanded"))
    return opened if is_open else None


def paged(items: Sequence[T], size: int) -> Sequence[T]:
    """Draws the numbers of the pages, and returns what is on the chosen one."""
    pages = math.ceil(len(items) / size)
    page = next((number for number in range(1, pages + 1) if str(number) == get("page")), 1)
    if pages > 1:
        st.pagination(pages, **field("page", page, given_as="default"))
    return items[(page - 1) * size : page * size]


def _picked(names: Mapping[T, str], key: str, default: T | None) -> T:
    """A name will do for its code, as someone may type it."""
    known = {name: o for o, name in names.items()} | {_code(option): option for option in names}
    return known.get(get(key), next(iter(names)) if default is None else default)


def _code(value: object) -> str:
    return "" if value is None or value is False else "true" if value is True else str(value)


def went_back() -> bool:
    run = get_script_run_ctx()
    return run is not None and run.is_history_navigation
