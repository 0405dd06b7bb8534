"""Questions put to real reviews, and the judgements of the comments that answer them."""

import csv
import hashlib
import json
import math
import random
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from db.reviews.comments import Comment
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words

FOLDER = Path(__file__).parent
FIRST = 5


class Asked(NamedTuple):
    id: str
    file: str
    question: str
    type: str
    answerable: bool
    on_point: str


def questions(half: str) -> list[Asked]:
    lines = (FOLDER / f"{half}.jsonl").read_text(encoding="utf-8").splitlines()
    return [Asked(*map(json.loads(line).get, Asked._fields)) for line in lines]


def key_of(comment: Comment) -> str:
    """With the brand, as a question may name one."""
    return hashlib.sha256(f"{comment.brand}\n{comment.text}".encode()).hexdigest()[:10]


def judgements(half: str) -> dict[tuple[str, str], bool]:
    """Each line holds a question's id, a comment's key, and 1 if it is on the point, else 0."""
    path = FOLDER / f"{half}_judged.tsv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {(id, key): mark == "1" for id, key, mark in csv.reader(lines, delimiter="\t")}


def write_pool(unjudged: list[tuple[Asked, Comment]], path: Path, day_of) -> None:
    """By question, in an order that does not tell which system found a comment."""
    pairs = list({(asked.id, key_of(c)): (asked, c) for asked, c in unjudged}.values())
    random.Random(0).shuffle(pairs)
    with path.open("w", encoding="utf-8") as file:
        for asked, comment in sorted(pairs, key=lambda pair: pair[0].id):
            row = {"id": asked.id, "comment": key_of(comment), "question": asked.question}
            row |= {"on_point": asked.on_point, "brand": comment.brand, "date": day_of(comment)}
            print(json.dumps(row | {"text": comment.text}, ensure_ascii=False), file=file)


class Bm25:
    """The plain kind, on syllables in standard spelling. Accents count if the question has any."""

    def __init__(self, comments: list[Comment]) -> None:
        self._comments = list({comment.text: comment for comment in comments}.values())
        words = [search_words(comment.text) for comment in self._comments]
        bare = [strip_accents(" ".join(own)).split() for own in words]
        self._counts = {False: list(map(Counter, words)), True: list(map(Counter, bare))}
        usual = sum(map(len, words)) / len(words)
        self._damping = [1.2 * (0.25 + 0.75 * len(own) / usual) for own in words]

    def first(self, question: str) -> list[Comment]:
        counts, scores = self._counts[question.isascii()], Counter()
        typed = " ".join(search_words(question))
        for word in set((strip_accents(typed) if question.isascii() else typed).split()):
            having = [at for at, own in enumerate(counts) if word in own]
            weight = math.log(1 + (len(counts) - len(having) + 0.5) / (len(having) + 0.5))
            for at in having:
                scores[at] += weight * counts[at][word] / (counts[at][word] + self._damping[at])
        best = sorted(scores, key=lambda at: (-round(scores[at], 9), at))
        return [self._comments[at] for at in best[:FIRST]]
