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

from sentiment_core.results import LABELS, Label
from sentiment_core.topics.catalogue import issues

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


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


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
    known = {text_hash(text): text for text in texts}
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
