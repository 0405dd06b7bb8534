"""Draws an explanation: highlights in the text as written, and the strongest words as bars."""

from collections.abc import Callable

import altair as alt
import streamlit as st

from langnghe.ui.plain import as_html, heading
from langnghe.ui.sentiments import ACCENT, COLOURS, name_of, tint
from langnghe.ui.wording import _, percent, points
from sentiment_core import Explanation, Prediction, Word

_CHARTED_WORDS = 8
# Effects are drawn against at least this, so that trifles do not look decisive.
_FULL_EFFECT = 0.15
_FAINTEST = 0.08


def draw(text: str, explanation: Explanation) -> None:
    words = explanation.words
    if not words:
        return
    top_effect = max(_FULL_EFFECT, *(abs(word.effect) for word in words))
    top_attention = max(word.attention for word in words) or 1

    def by_effect(word: Word) -> str:
        strength = abs(word.effect) / top_effect
        if strength < _FAINTEST:
            return ""
        colour, line = (
            (COLOURS["positive"], "solid") if word.effect > 0 else (COLOURS["negative"], "dashed")
        )
        return (
            f"background: {tint(colour, 0.1 + 0.45 * strength)}; border-bottom: 2px {line} {colour}"
        )

    def by_attention(word: Word) -> str:
        strength = word.attention / top_attention
        return f"background: {tint(ACCENT, 0.55 * strength)}" if strength >= _FAINTEST else ""

    grid = st.grid(2, min_column_width=280, gap="medium")
    with grid.container(gap="xsmall"):
        heading(_("What each word does"))
        st.caption(_("Dashed orange pulls toward negative, solid blue toward positive."))
        st.html(highlighted(text, words, by_effect))
        strongest = sorted(words, key=lambda word: -abs(word.effect))[:_CHARTED_WORDS]
        bars = [
            (
                word.text,
                word.effect,
                points(word.effect),
                COLOURS["positive" if word.effect > 0 else "negative"],
            )
            for word in strongest
        ]
        st.altair_chart(_bars(bars, -top_effect, top_effect))
    with grid.container(gap="xsmall"):
        heading(_("Where the model looked"))
        st.caption(_("The stronger the green, the more attention the word got."))
        st.html(highlighted(text, words, by_attention))
        watched = sorted(words, key=lambda word: -word.attention)[:_CHARTED_WORDS]
        bars = [(word.text, word.attention, percent(word.attention), ACCENT) for word in watched]
        st.altair_chart(_bars(bars, 0, top_attention))


def odds(prediction: Prediction) -> str:
    shares = prediction.probabilities.items()
    listed = " · ".join(f"{name_of(label)} {percent(share)}" for label, share in shares)
    return _("How the model reads it: {odds}", odds=listed)


def highlighted(text: str, words: list[Word], style_of: Callable[[Word], str]) -> str:
    parts, position = [], 0
    for word in words:
        if style := style_of(word):
            parts.append(as_html(text[position : word.start]))
            parts.append(f'<mark style="{style}">{as_html(text[word.start : word.end])}</mark>')
            position = word.end
    return f'<div class="ln-text">{"".join(parts)}{as_html(text[position:])}</div>'


def _bars(bars: list[tuple[str, float, str, str]], low: float, high: float) -> alt.Chart:
    # The rank keeps two bars of one word apart; the axis shows only what follows it.
    rows = [
        {"word": f"{rank}{word}", "value": value, "figure": figure, "colour": colour}
        for rank, (word, value, figure, colour) in enumerate(bars)
    ]
    axis = alt.Axis(labelExpr="slice(datum.label, 1)", labelLimit=150, title=None, labelFontSize=13)
    chart: alt.Chart = (
        alt.Chart({"values": rows}, height=alt.Step(24))
        .mark_bar(cornerRadius=2)
        .encode(
            alt.X(
                "value:Q",
                scale=alt.Scale(domain=[low, high]),
                axis=alt.Axis(title=None, tickCount=4, labelExpr="round(datum.value * 100)"),
            ),
            alt.Y("word:N", axis=axis),
            alt.Color("colour:N", scale=None),
            tooltip={"field": "figure", "type": "nominal"},
        )
    )
    return chart
