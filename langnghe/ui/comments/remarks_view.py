"""What a comment says: its remarks marked in the text, and its kind and urgency as flags."""

from collections.abc import Sequence

from db.analysis.remarks import Placed
from langnghe.language import terms
from langnghe.language.sentiments import COLOURS, SIGNS, tint
from langnghe.language.wording import _
from langnghe.ui.plain import as_html, highlighted
from sentiment_core import Label

Flag = tuple[str, str]
"""Its words and its colour."""


def text_html(text: str, remarks: Sequence[Placed]) -> str:
    spans = [(r.start, r.end, mark_style(r.issue.label)) for r in remarks if r.end <= len(text)]
    return highlighted(text, spans)


def mark_style(label: Label) -> str:
    line = "dashed" if label == "negative" else "solid"
    return f"background: {tint(COLOURS[label], 0.18)}; border-bottom: 2px {line} {COLOURS[label]}"


def list_html(text: str, remarks: Sequence[Placed]) -> str:
    rows = "".join(
        f'<div><span style="color: {COLOURS[issue.label]}">{SIGNS[issue.label]}</span> '
        f"<b>{as_html(terms.issue(issue))}</b> “{as_html(text[start:end])}”</div>"
        for start, end, issue, *_rest in remarks
    )
    return f'<div class="ln-remarks">{rows}</div>'


def flags(kind: str, urgency: float, reasons: Sequence[str], is_foreign: bool) -> list[Flag]:
    found = [(words, COLOURS["negative"]) for words in terms.warning_signs(reasons, urgency)]
    if is_foreign:
        found.append((_("Not in Vietnamese"), COLOURS["neutral"]))
    if kind != "opinion":
        found.append((terms.comment_kind(kind), COLOURS["neutral"]))
    return found


def copies_flag(count: int) -> Flag:
    words = _("Copy-pasted") if count == 1 else _("Posted {count} times", count=count)
    return words, COLOURS["neutral"]


def flags_html(found: Sequence[Flag]) -> str:
    return "".join(
        f'<span class="ln-flag" style="border-color: {colour}">{as_html(words)}</span>'
        for words, colour in found
    )
