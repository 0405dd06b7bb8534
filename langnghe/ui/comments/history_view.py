"""Who did what to a comment and when, with the notes as a thread."""

from itertools import groupby
from typing import cast
from zoneinfo import ZoneInfo

import streamlit as st

from db.analysis.filters import Status
from db.team import history
from db.team.history import Event
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _
from langnghe.ui import cached
from langnghe.ui.plain import as_html
from sentiment_core import Label


def describe(field: history.Field, value: str | None) -> str:
    if field == "status":
        return _("Status: {status}", status=terms.statuses()[cast(Status, value)])
    if field == "assignee":
        return _("Assigned to {name}", name=value) if value else _("Assigned to nobody")
    if field == "correction":
        label = sentiments.name_of(cast(Label, value)) if value else _("The model's")
        return _("Label: {label}", label=label)
    return _("Note added")


def action_html(events: list[Event], zone: ZoneInfo, more: str = "") -> str:
    person, at, undoes = events[0].person, events[0].at, events[0].undoes
    who = _("From a file") if person is None else person or _("Someone")
    facts = [_("An earlier note")] if at is None else [who, wording.moment(at, zone)]
    line = f'<span class="ln-quiet">{as_html(" · ".join(filter(None, [*facts, more])))}</span>'
    if undoes:
        undid = _("Undid a change")
        return f'<div class="ln-facts">{line} · {undid}</div>'
    for event in sorted(events, key=lambda event: event.field == "note"):
        tag = "s" if event.cancelled else "span"
        if event.field != "note":
            line += f" · <{tag}>{as_html(describe(event.field, event.value))}</{tag}>"
        elif event.value:
            line += f'<{tag} class="ln-note">{as_html(event.value)}</{tag}>'
    return f'<div class="ln-facts">{line}</div>'


@st.fragment(run_every=5)
def draw(comment_id: int, zone: ZoneInfo) -> None:
    """It keeps itself fresh, so that two people on one comment see each other."""
    with cached.workspace().db.read() as connection:
        events = history.of_comment(connection, comment_id)
    actions = (action_html(list(own), zone) for _id, own in groupby(events, lambda e: e.action))
    if events:
        st.html(f'<div class="ln-history">{"".join(actions)}</div>')
    else:
        st.caption(_("Nobody has worked on it yet."))
