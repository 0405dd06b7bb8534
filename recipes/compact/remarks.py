"""Comments with every label: sentiment, kind, urgency and remarks. All are model-labelled.

A remark's class is its issue, `?topic` for a complaint that is in no catalogue, or `+topic` for
praise.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from recipes.compact.corpus import part_of
from recipes.compact.near_copies import near_a_suite
from sentiment_core.results import LABELS, REASONS, Label
from sentiment_core.text.preparation import spaced_words
from sentiment_core.topics.catalogue import issues
from sentiment_core.training.examples import duplicate_key

OWN_LABELS = Path(__file__).with_name("labels.tsv")
"""Our labels for texts that are kept elsewhere, each under the hash of its text."""
WRITTEN = Path(__file__).with_name("written")
"""Model-written comments, a line each: `neg opinion 1<TAB>áo [vải mỏng|thin-fabric]`."""

_MARKED = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_SENTIMENTS = {label[:3]: label for label in LABELS}
# The public labels name these outside the catalogue, which has since taken them in.
_NOW_IN_CATALOGUE = {
    "breakfast-not-included": "no-breakfast",
    "hard-to-wash-off": "hard-to-remove",
    "gritty-texture": "harsh-scrub",
    "fingerprint-smudges": "attracts-fingerprints",
    "power-cuts": "poor-power-supply",
    "poor-power-sockets": "poor-power-supply",
}
_GRAVE_ISSUES = {
    "harm": """fire-or-shock injury-hazard baby-stomach-upset expired-goods spoiled-goods pests
        foreign-object food-poisoning side-effects unsafe-driving threats-or-harassment stinging
        swollen-battery allergic-reaction causes-breakouts diaper-rash unhygienic-food-handling""",
    "fraud": "fake-goods scam parcel-swapped data-leak money-stolen weak-security",
    "money": """money-not-received unexplained-deduction subscribed-without-consent wrong-bill
        refund-not-received funds-held money-stolen charged-more-than-quoted""",
}
_THREAT = re.compile(
    r"công an|cảnh sát|luật sư|(khởi|sẽ|đi|thưa|tôi|tao|đơn) kiện|ra toà|tố (cáo|giác)|báo chí|"
    r"(lên|nhà|đăng) báo|phốt|tẩy chay|(cơ quan|ngân hàng|bộ|sở|cục|hội) (chức năng|nhà nước|"
    r"công thương|y tế|thông tin|bảo vệ)|quản l[ýí] thị trường|pháp luật|thanh tra|vtv"
)


class Span(NamedTuple):
    start: int
    end: int
    tag: str


class Labelled(NamedTuple):
    text: str
    source: str
    sentiment: Label
    kind: str
    """One of KINDS, or `foreign`."""
    urgency: int
    spans: list[Span]

    def reasons(self) -> tuple[float, ...]:
        """Why it is urgent, one for each of REASONS. Empty if it is, but its issues do not tell."""
        tags = {span.tag for span in self.spans} if self.urgency >= 2 else set()
        found = {why for why, grave in _GRAVE_ISSUES.items() if tags.intersection(grave.split())}
        if self.urgency == 3 and _THREAT.search(spaced_words(self.text, "cleaned")):
            found.add("threat")
        return tuple(float(why in found) for why in REASONS) if found or self.urgency < 3 else ()


def _labelled(text: str, source: str, verdict: str, spans: list[Span]) -> Labelled:
    sentiment, kind, urgency = verdict.split()
    return Labelled(text, source, _SENTIMENTS[sentiment], kind, int(urgency), spans)


def public(path: Path) -> Iterator[Labelled]:
    for row in map(json.loads, path.read_bytes().splitlines()):
        spans = []
        for remark in row["remarks"]:
            if remark["sentiment"] == "positive":
                tag = f"+{remark['topic']}"
            else:
                name = remark["issue"].removeprefix("?")
                name = _NOW_IN_CATALOGUE.get(name, name)
                tag = name if name in issues() else f"?{remark['topic']}"
            spans.append(Span(remark["start"], remark["end"], tag))
        yield Labelled(
            row["text"], row["batch"], row["sentiment"], row["kind"], row["urgency"], spans
        )


def by_hash(path: Path, texts: Iterable[str], source: str) -> Iterator[Labelled]:
    """Each line is a hash, a verdict, and a `start end class` for each remark."""
    known = {hashlib.sha256(text.encode()).hexdigest()[:12]: text for text in texts}
    for line in path.read_text(encoding="utf-8").splitlines():
        key, verdict, *remarks = line.split("\t")
        if key in known:
            spans = [Span(int(start), int(end), tag) for start, end, tag in map(str.split, remarks)]
            yield _labelled(known[key], source, verdict, spans)


def marked_up(path: Path) -> Iterator[Labelled]:
    for line in path.read_text(encoding="utf-8").splitlines():
        verdict, marked = line.split("\t")
        spans, removed = [], 0
        for match in _MARKED.finditer(marked):
            start = match.start() - removed
            spans.append(Span(start, start + len(match[1]), match[2]))
            removed += len(match[0]) - len(match[1])
        yield _labelled(_MARKED.sub(r"\1", marked), f"written-{path.stem}", verdict, spans)


def labelled_comments(data: Path, reviews: pd.DataFrame, written: pd.DataFrame) -> list[Labelled]:
    """Those to train on: none that is held out for measuring, or nearly in a suite."""
    theirs = [
        *public(data / "remarks.jsonl"),
        *by_hash(OWN_LABELS, reviews.text, "reviews"),
    ]
    own = [
        *by_hash(OWN_LABELS, written.text, "written"),
        *(row for path in sorted(WRITTEN.iterdir()) for row in marked_up(path)),
    ]
    held_out = {*reviews.key[reviews.part != "train"]}
    kept = [row for row in theirs if part_of(duplicate_key(row.text)) == "train"]
    copies = near_a_suite([row.text for row in own])
    kept += [row for row, is_copy in zip(own, copies, strict=True) if not is_copy]
    return [row for row in kept if duplicate_key(row.text) not in held_out]
