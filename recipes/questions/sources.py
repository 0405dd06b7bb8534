"""What Ask learns from, with every text as a line of syllables in standard spelling."""

import csv
import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from langnghe.asking.vocabulary import english_stem
from sentiment_core.text.words import search_words
from sentiment_core.topics import catalogue

FOLDER = Path(__file__).parent
ROLES = {"*": "thing", "+": "positive", "-": "negative"}
RUN = 5
"""A text is taken for a copy of an export's if they share most runs of this many words."""


class Entry(NamedTuple):
    """Of the glossary, as it is written."""

    role: str
    english: list[str]
    alike: list[str]
    related: list[str]
    """Narrower wordings, and opposites: "chậm" answers whether it is "nhanh"."""


class Remark(NamedTuple):
    line: str
    topic: str
    names: list[str]
    """Of its issue."""
    subjects: list[str]
    """What a question that it answers may ask about: two in Vietnamese, then one in English."""


def line_of(text: str) -> str:
    return " ".join(search_words(text))


def stems_of(text: str) -> str:
    return " ".join(map(english_stem, search_words(text)))


def _listed(wordings: str) -> list[str]:
    return list(filter(None, map(line_of, wordings.split(","))))


def glossary() -> Iterator[Entry]:
    for line in (FOLDER / "glossary.txt").read_text("utf-8").splitlines():
        ends = line.split(" / ") if "=" in line and line[0] != "#" else []
        for end in ends:
            english, _, vietnamese = end.partition("=")
            alike, _, narrower = vietnamese.partition(">")
            opposite = [other.partition("=")[2].replace(">", ",") for other in ends if other != end]
            related = ",".join([narrower, *opposite])
            yield Entry(ROLES.get(end[0], "aspect"), *map(_listed, (english, alike, related)))


def everyday(is_english: bool) -> list[str]:
    paragraphs = (FOLDER / "everyday.txt").read_text("utf-8").split("\n\n")
    return _listed(paragraphs[1 + is_english])


class Exports:
    """Ask is measured on these files, so it must not learn from copies of their texts."""

    def __init__(self, data: Path) -> None:
        files = (path.read_text("utf-8", "ignore") for path in (data / "exports").iterdir())
        self._runs = set(self._runs_of(" ".join(files)))

    def _runs_of(self, text: str) -> Iterator[int]:
        words = re.findall(r"\w+", text)
        return (hash(tuple(words[at : at + RUN])) for at in range(len(words) - RUN + 1))

    def __contains__(self, text: str) -> bool:
        shared = [run in self._runs for run in self._runs_of(text)]
        return sum(shared) > len(shared) / 2


def _written() -> Iterator[str]:
    for path in sorted((FOLDER.parent / "compact/written").glob("*.txt")):
        yield from (line.partition("\t")[2] for line in path.read_text("utf-8").splitlines())


def remarks(data: Path, exports: Exports) -> Iterator[Remark]:
    def remark(text: str, topic: str, code: str | None, subjects: list[str]) -> Remark:
        issue = catalogue.issues().get(code or "")
        names = [line_of(issue.vi), stems_of(issue.en)] if issue else []
        return Remark(line_of(text), issue.topic if issue else topic, names, subjects)

    rows = (line.split("\t") for line in (FOLDER / "subjects.tsv").read_text("utf-8").splitlines())
    subjects = {(key, int(start)): list(map(line_of, said)) for key, start, _, *said in rows}
    for row in map(json.loads, (data / "train/remarks.jsonl").read_bytes().splitlines()):
        key = hashlib.sha256(row["text"].encode()).hexdigest()[:12]
        for each in row["remarks"] if row["text"] not in exports else ():
            text, own = row["text"][each["start"] : each["end"]], subjects.get((key, each["start"]))
            yield remark(text, each["topic"], each.get("issue"), own or [])
    for block in (FOLDER / "pairs.txt").read_text("utf-8").split("\n\n")[1:]:
        topic, *lines = block.splitlines()
        for text, *said in (line.split("|") for line in 2 * lines):
            yield remark(text, topic, None, list(map(line_of, said)))
    for text, code in re.findall(r"\[(.*?)\|[+-]?(.*?)\]", "\n".join(_written())):
        yield remark(text, code, code, [])


def clauses(data: Path, exports: Exports) -> list[str]:
    texts = {re.sub(r"\|.*?\]|\[", "", text) for text in _written()}
    for path in (data / "train").glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                texts.update(row[name] for name in ("text", "data", "Content") if name in row)
    lines = (data / "train/remarks.jsonl").read_bytes().splitlines()
    texts.update(json.loads(line)["text"] for line in lines)
    kept = (text for text in texts if not text.isascii() and text not in exports)
    parts = {part.strip() for text in kept for part in re.split(r"[.!?\n]+", text)}
    return sorted({line for line in map(line_of, parts) if " " in line})
