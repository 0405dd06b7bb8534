"""Draws an explanation: highlights in the text as written, and the strongest words as bars."""

import streamlit as st

from langnghe.charts import shapes
from langnghe.language.sentiments import ACCENT, COLOURS, name_of, tint
from langnghe.language.wording import _, number, percent
from langnghe.ui.plain import heading, highlighted
from sentiment_core import Explanation, Prediction, Word

_CHARTED_WORDS = 8
_FAINTEST = 0.08
# Effects that are all tiny must look it.
_SMALLEST_SCALE, _SMALLEST_BARS = 0.1, 0.4


def draw(text: str, explanation: Explanation) -> None:
    words = explanation.words
    if not words:
        return
    top_effect = max(_SMALLEST_SCALE, *(abs(word.effect) for word in words))
    top_attention = max(word.attention for word in words) or 1

    def by_effect(word: Word) -> str:
        strength = abs(word.effect) / top_effect
        if strength < _FAINTEST:
            return ""
        colour, line = _colour(word), "solid" if word.effect > 0 else "dashed"
        shade = tint(colour, 0.1 + 0.45 * strength)
        return f"background: {shade}; border-bottom: 2px {line} {colour}"

    def by_attention(word: Word) -> str:
        strength = word.attention / top_attention
        return f"background: {tint(ACCENT, 0.55 * strength)}" if strength >= _FAINTEST else ""

    grid = st.grid(2, min_column_width=280, gap="medium")
    with grid.container(gap="xsmall"):
        heading(_("What each word does"))
        st.caption(_("Dashed orange is negative; solid blue is positive."))
        st.html(highlighted(text, ((w.start, w.end, by_effect(w)) for w in words)))
        strongest = sorted(words, key=lambda word: -abs(word.effect))[:_CHARTED_WORDS]
        _bars([(w, w.effect, _signed(w.effect), _colour(w)) for w in strongest], _SMALLEST_BARS)
    with grid.container(gap="xsmall"):
        heading(_("Where the model looked"))
        st.caption(_("The stronger the green, the more attention the word got."))
        st.html(highlighted(text, ((w.start, w.end, by_attention(w)) for w in words)))
        watched = sorted(words, key=lambda word: -word.attention)[:_CHARTED_WORDS]
        _bars([(word, word.attention, percent(word.attention), ACCENT) for word in watched])


def odds(prediction: Prediction) -> str:
    shares = prediction.probabilities.items()
    listed = " · ".join(f"{name_of(label)} {percent(share)}" for label, share in shares)
    return _("How the model reads it: {odds}", odds=listed)


def _colour(word: Word) -> str:
    return COLOURS["positive" if word.effect > 0 else "negative"]


def _signed(effect: float) -> str:
    return number(round(effect, 2) + 0, "+0.00;-0.00")  # Adding 0 turns -0 into 0.


def _bars(bars: list[tuple[Word, float, str, str]], least_span: float = 0) -> None:
    # Spaces at the end keep two bars of one word apart.
    marks = [
        shapes.Bar(word.text + " " * rank, 0, value, colour, figure, word.text)
        for rank, (word, value, figure, colour) in enumerate(bars)
    ]
    st.vega_lite_chart(spec=shapes.bars(marks, least_span=least_span).spec, width="stretch")
