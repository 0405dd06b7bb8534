"""What a comment says: its remarks marked in the text, and its kind and urgency as flags."""

from collections.abc import Sequence

from langnghe.language import terms
from langnghe.language.sentiments import COLOURS, SIGNS, tint
from langnghe.language.wording import _
from langnghe.ui.plain import as_html, highlighted
from sentiment_core import Remark
from sentiment_core.results import URGENT

Flag = tuple[str, str]
"""Its words and its colour."""


def text_html(text: str, remarks: Sequence[Remark]) -> str:
    def style(remark: Remark) -> str:
        colour = COLOURS[remark.sentiment]
        line = "dashed" if remark.sentiment == "negative" else "solid"
        return f"background: {tint(colour, 0.18)}; border-bottom: 2px {line} {colour}"

    return highlighted(text, [(r.start, r.end, style(r)) for r in remarks if r.end <= len(text)])


def list_html(remarks: Sequence[Remark]) -> str:
    rows = "".join(
        f'<div><span style="color: {COLOURS[remark.sentiment]}">{SIGNS[remark.sentiment]}</span> '
        f"<b>{as_html(name(remark))}</b> “{as_html(remark.text)}”</div>"
        for remark in remarks
    )
    return f'<div class="ln-remarks">{rows}</div>'


def name(remark: Remark) -> str:
    return terms.issue(remark.issue) if remark.issue else terms.topic(remark.topic)


def flags(kind: str, urgency: float, reasons: Sequence[str], is_foreign: bool) -> list[Flag]:
    warnings = [*map(terms.reason, reasons)] or [_("Urgent")] * (urgency >= URGENT)
    notes = [_("Not in Vietnamese")] * is_foreign + [terms.comment_kind(kind)] * (kind != "opinion")
    return [(words, COLOURS["negative"]) for words in warnings] + [
        (words, COLOURS["neutral"]) for words in notes
    ]


def flags_html(found: Sequence[Flag]) -> str:
    return "".join(
        f'<span class="ln-flag" style="border-color: {colour}">{words}</span>'
        for words, colour in found
    )
