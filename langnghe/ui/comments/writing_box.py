"""A field whose text outlives a redraw, a reload and a restart, until it is saved."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from langnghe.language.wording import _

_BOX = st.components.v2.component(
    "writing_box",
    html='<div class="ln-writing"><textarea></textarea><button type="button"></button></div>',
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
    # In a shadow root, Streamlit would take what is typed for keyboard shortcuts.
    isolate_styles=False,
)


def to_save(
    label: str,
    button: str,
    draft: str,
    save: Callable[[str, str], bool],
    text: str = "",
    optional: bool = False,
    place: str = "",
) -> None:
    """`save` gets the text and a key that comes again with a repeat, and says if it is stored."""
    key = f"writing-{place}-{abs(hash(draft))}"

    def sent() -> None:
        if (said := st.session_state[key].sent) and save(str(said["text"]), str(said["key"])):
            st.session_state[f"saved-{key}"] = said["key"]

    shown = {"label": label, "button": button, "text": text}
    state = {"draft": draft, "optional": optional, "saved": st.session_state.get(f"saved-{key}")}
    _BOX(key=key, data=shown | state, on_sent_change=sent)


def to_copy(label: str, text: str, draft: str, shortcut: str | None, place: str) -> None:
    words = {"label": label, "button": _("Copy the reply"), "copied": _("Copied"), "text": text}
    data = words | {"draft": draft, "shortcut": shortcut}
    _BOX(key=f"copying-{place}-{draft}", data=data)
