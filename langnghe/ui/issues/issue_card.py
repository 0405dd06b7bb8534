"""One issue: its size, cost, trend and place, beside what customers wrote."""

from collections.abc import Mapping

import streamlit as st

from langnghe.insights.issues import Described, Ranked, Trend
from langnghe.insights.quotes import Quote
from langnghe.insights.tally import FEWEST_CHANGING
from langnghe.insights.timeline import Period
from langnghe.language import terms, wording
from langnghe.language.sentiments import ACCENT, COLOURS
from langnghe.language.wording import _, if_any
from langnghe.ui import plain
from langnghe.ui.comments import drilling, remarks_view
from langnghe.ui.issues import issue_editor
from langnghe.ui.plain import as_html
from sentiment_core import Label

_LEAST_COST = 0.0005
_LONGEST_QUOTE = 300
_FEW_COMMENTS = 30
"""One comment in a quiet week must not tower over the busy ones."""


def draw(place: int, described: Described, history: Mapping[Period, tuple[int, int]]) -> None:
    ranked, quotes, _places = described
    issue = ranked.issue
    figures = _title(place, ranked) + _figures(described) + _history(history, issue.label)
    said = "".join(_quote(quote, issue.label) for quote in quotes)
    with st.container(border=True, gap="xsmall"):
        st.html(f'<div class="ln-issue"><div>{figures}</div><div>{said}</div></div>')
        _draw_buttons(ranked)


@st.fragment
def _draw_buttons(ranked: Ranked) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        label = _("Read {comments}", comments=wording.comment_count(ranked.comments))
        drilling.button(label, ranked.behind, f"read-{ranked.issue.code}", quiet=False)
        st.button(
            _("Edit"),
            icon=":material/edit:",
            type="tertiary",
            key=f"edit-{ranked.issue.code}",
            on_click=issue_editor.open_dialog,
            args=[ranked.issue],
        )


def _title(place: int, ranked: Ranked) -> str:
    issue, trend = ranked.issue, ranked.trend
    flags = []
    if trend and trend.direction != "steady":
        is_welcome = (trend.direction == "falling") == (issue.label == "negative")
        words = {"new": _("New"), "rising": "↑ " + _("Rising"), "falling": "↓ " + _("Falling")}
        flags.append((words[trend.direction], COLOURS["positive" if is_welcome else "negative"]))
    if issue.is_newly_found:
        flags.append((_("Newly discovered"), ACCENT))
    if issue.origin in ("examples", "phrases"):
        flags.append((_("Added by you"), ACCENT))
    name, topic = terms.issue(issue), terms.topic(issue.topic)
    under = "" if name.startswith(topic) else f'<span class="ln-quiet">{as_html(topic)}</span> '
    return (
        f'<div class="ln-issue-name" role="heading" aria-level="2">{place}. {as_html(name)}</div>'
        f'<div class="ln-facts">{under}{remarks_view.flags_html(flags)}</div>'
    )


def _figures(described: Described) -> str:
    ranked, _quotes, places = described
    written, copied = ranked.figures.written, ranked.figures.copied
    is_complaint = ranked.issue.label == "negative"
    size = [wording.comment_count(ranked.comments)]
    if ranked.cost >= _LEAST_COST:
        points = wording.number(100 * ranked.cost, "0.0")
        size.append(
            _("costs {points} points", points=points)
            if is_complaint
            else _("earns {points} points", points=points)
        )
    notes = [
        if_any("Inside positive reviews: {count}", written.positive) if is_complaint else "",
        if_any("Copy-pasted: {count}", copied.comments),
    ]
    lines = [" · ".join(filter(None, notes))]
    if places:
        named = [
            f"{wording.shortened(place.name)} ({wording.number(place.comments)})"
            for place in places
        ]
        lines.append(_("Most often: {places}", places=", ".join(named)))
    if (trend := ranked.trend) and max(trend.now, trend.before) >= FEWEST_CHANGING:
        lines.append(_trend(trend))
    return f'<div class="ln-issue-size">{" · ".join(size)}</div>' + "".join(
        f'<div class="ln-facts">{as_html(line)}</div>' for line in lines if line
    )


def _trend(trend: Trend) -> str:
    return _(
        "{when}: {now} of comments, against {before} in the period before",
        when=wording.period(trend.period),
        now=wording.number(trend.shares[0], "0.#%"),
        before=wording.number(trend.shares[1], "0.#%"),
    )


def _history(history: Mapping[Period, tuple[int, int]], label: Label) -> str:
    """Its share of the comments, in plain bars, as ten charts would take the browser seconds."""
    shares = [count / max(total, _FEW_COMMENTS) for count, total in history.values()]
    if len(shares) < 2 or not (most := max(shares)):
        return ""
    bars = "".join(
        f'<i style="height: {share / most:.0%}" title="{wording.period(when)}: {count} / {total}">'
        "</i>"
        for share, (when, (count, total)) in zip(shares, history.items(), strict=True)
    )
    ends = (wording.day(min(history).first), wording.day(max(history).last))
    return (
        f'<div class="ln-bars" style="color: {COLOURS[label]}" aria-hidden="true">{bars}</div>'
        f'<div class="ln-bar-ends"><span>{ends[0]}</span><span>{ends[1]}</span></div>'
    )


def _quote(quote: Quote, label: Label) -> str:
    text = wording.shortened(quote.text, _LONGEST_QUOTE)
    marked = plain.highlighted(text, [(quote.start, quote.end, remarks_view.mark_style(label))])
    flags = [remarks_view.copies_flag(quote.copies)] if quote.copies > 1 else []
    mark = remarks_view.flags_html(flags)
    return f'<blockquote>{marked}<div class="ln-facts">{mark}</div></blockquote>'
