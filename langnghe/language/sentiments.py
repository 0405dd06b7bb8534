"""One name, sign and colour for each sentiment, the same everywhere."""

from langnghe.language.wording import _
from sentiment_core import Label

# Orange against blue survives every common kind of colour blindness.
COLOURS: dict[Label, str] = {"negative": "#D9541E", "neutral": "#8F969E", "positive": "#2A86C8"}
SIGNS: dict[Label, str] = {"negative": "▼", "neutral": "●", "positive": "▲"}
ACCENT = "#14938A"


def name_of(label: Label) -> str:
    return {"negative": _("Negative"), "neutral": _("Neutral"), "positive": _("Positive")}[label]


def tint(colour: str, strength: float) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {strength:.2f})"


def badge_html(label: Label | None) -> str:
    words = f"{SIGNS[label]} {name_of(label)}" if label else _("Not scored")
    background = tint(COLOURS[label or "neutral"], 0.22)
    return f'<span class="ln-label" style="background: {background}">{words}</span>'
