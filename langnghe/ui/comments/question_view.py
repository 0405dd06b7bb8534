"""How a question was understood, as fields that change it. The address holds the changes."""

from dataclasses import replace
from itertools import chain

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.segments import MAIN_KINDS
from langnghe.asking.question import LONGEST_QUESTION, Kind, Question, Side
from langnghe.asking.subject import MOST_TERMS, typed_terms
from langnghe.language import sentences, wording
from langnghe.language.wording import _
from langnghe.ui import address, filter_bar

KEYS = ("answer", "side", "about", "without")
_NO_SUBJECT = "-"


def draw(question: Question) -> Question:
    kinds: dict[Kind, str] = {
        "what": _("What is said"),
        "whether": _("Yes or no"),
        "product": _("Which product"),
        "brand": _("Which brand"),
        "duration": _("How long"),
        "money": _("How much money"),
        "amount": _("How many"),
    }
    sides: dict[Side, str] = {
        "negative": _("Complaints"),
        "positive": _("Praise"),
        "either": _("Complaints and praise"),
    }
    with st.container(horizontal=True, key="understood"):
        kind = address.choose(st.selectbox, _("Understood as"), kinds, "answer", question.kind)
        question = replace(question, kind=kind)
        if question.takes_a_side:
            side = address.choose(st.selectbox, _("Looking for"), sides, "side", question.side)
            question = replace(question, side=side)
        return _scope(_subject(question))


def _subject(question: Question) -> Question:
    understood = {term.name: term for term in question.subject}
    if named := [name[:LONGEST_QUESTION] for name in address.get_all("about")]:
        each = ([understood[name]] if name in understood else typed_terms(name) for name in named)
        terms = {term.name: term for term in chain(*each)}
        question = replace(question, subject=tuple(terms.values())[:MOST_TERMS])
    shown = [term.name for term in question.subject]
    st.multiselect(
        _("Subject"),
        list(dict.fromkeys([*understood, *shown])),
        placeholder=_("Anything"),
        accept_new_options=True,
        select_all=False,
        **address.field("about", shown, lambda picked: picked or _NO_SUBJECT),
    )
    return question


def _scope(question: Question) -> Question:
    """What the question named can be taken away, which leaves the sidebar's choice."""
    asked, chosen = question.filters, filter_bar.chosen()
    parts = {
        kind: _listed(asked.names(kind))
        for kind in MAIN_KINDS
        if asked.names(kind) != chosen.names(kind)
    }
    if (asked.since, asked.until) != (chosen.since, chosen.until):
        parts["period"] = sentences.scope(Filters(since=asked.since, until=asked.until))
    if not parts:
        return question
    dropped = parts.keys() & address.get_all("without")
    kept = [name for part, name in parts.items() if part not in dropped]
    field = address.field("without", kept, lambda now: [p for p in parts if parts[p] not in now])
    st.multiselect(_("Only"), [*parts.values()], placeholder=_("All"), select_all=False, **field)
    for part in dropped:
        is_period = part == "period"
        asked = (
            asked.during(chosen.since, chosen.until)
            if is_period
            else asked.only(part, *chosen.names(part))
        )
    return replace(question, filters=asked)


def _listed(names: tuple[str, ...]) -> str:
    shown = ", ".join(map(wording.shortened, names[:2]))
    return shown + f" (+{len(names) - 2})" * (len(names) > 2)
