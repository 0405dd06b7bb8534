"""Fits the models that read a question, on the patterns in written.txt.

python -m recipes.questions
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from langnghe.asking import glossary, parsing
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words

QUESTIONS_A_PATTERN, BARE_SHARE, SMALLEST_WEIGHT = 60, 0.3, 0.15
SIDES = {"-": "negative", "+": "positive", "0": "either"}
VERBS = ("SAY", "BLAME", "PRAISE")
chance = random.Random(0)


def patterns() -> tuple[list[tuple[str, str, str, bool]], dict[tuple[str, bool], list[str]]]:
    """Each pattern with its kind, side and whether it is English; and the slots' wordings."""
    found, slots = [], defaultdict(list)
    for block in (Path(__file__).parent / "written.txt").read_text("utf-8").split("\n\n")[1:]:
        heading, *lines = block.splitlines()
        name, detail = heading.split()
        if name.isupper():
            slots[name, detail == "en"] += " ".join(lines).split(", ")
        else:
            found += [(line, name, SIDES[detail], is_english(line)) for line in lines]
    for english, concept in glossary.entries():
        slot = "T" if concept.is_thing else {"positive": "G", "negative": "B"}.get(concept.side)
        slots[slot or "A", True] += english
        slots[slot or "A", False] += concept.wordings
    # Real words share syllables with question words, as "từ thiện" does with "từ".
    framing = " ".join([*(line for line, *_ in found), *chain(*slots.values())])
    pairs = glossary.COMPOUNDS_FILE.read_text("utf-8").splitlines()
    # A word that only complaints or only praise are asked for with would blur the sides.
    one_sided = " ".join(line for line, _, side, _ in found if side != "either")
    one_sided += " ".join(w for (slot, _), own in slots.items() if slot in VERBS[1:] for w in own)
    for english in (False, True):
        words = glossary.everyday(english)
        slots["FILLER", english] = words[:130] + [w for w in words[130:] if w not in one_sided]
    framing += " ".join(glossary.everyday(False))
    slots["X", False] = [pair for pair in pairs if pair not in framing]
    return found, slots


def is_english(pattern: str) -> bool:
    return pattern.isascii() and bool(re.search("[a-z]{3}", pattern.replace("hay", "")))


def spelt_out(pattern: str, english: bool, slots: dict) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it is of the subject."""
    chosen = re.sub(r"\((.*?)\)", lambda choice: chance.choice(choice[1].split("|")), pattern)
    parts = [*re.findall(r"\[.*?\]|[A-Z]+|[^\sA-Z]+", chosen)]
    for _ in range(chance.choice([0, 1, 2, 3] if english else [0, 1, 1, 2])):
        fillers = slots["FILLER", english][: chance.choice([130, 350, None])]
        parts.insert(chance.randint(0, len(parts)), chance.choice(fillers))
    for part in parts + ["END"] * (not english and chance.random() < 0.15):
        if part == "N":
            yield parsing.NAME, False
        elif part == "X" and (english or chance.random() < 0.4):  # Words that no model has seen.
            yield from [(f"x{chance.random()}", True) for _ in range(chance.randint(1, 2))]
        elif part in VERBS and chance.random() < 0.15:  # And such verbs.
            typed = (
                f"x{chance.random()}"
                if english or chance.random() < 0.5
                else chance.choice(slots["X", False])
            )
            yield from [(word, False) for word in typed.split()]
        else:
            typed = chance.choice(slots[part, english]) if part.isupper() else part
            yield from [(word, part[0] == "[" or part in "TAGBX") for word in search_words(typed)]


def fit(examples: list[tuple[list[str], object]], strength: float) -> dict[str, dict[str, float]]:
    counter = CountVectorizer(analyzer=list, min_df=3, binary=True)
    clues, outcomes = zip(*examples, strict=True)
    model = LogisticRegression(C=strength, class_weight="balanced", max_iter=150)
    model.fit(counter.fit_transform(clues), list(map(str, outcomes)))
    names = model.classes_[-len(model.coef_) :].tolist()
    columns = zip(counter.get_feature_names_out(), model.coef_.T.tolist(), strict=True)
    weights = {"": dict(zip(names, model.intercept_.round(1).tolist(), strict=True))}
    for clue, own in columns:
        kept = zip(names, own, strict=True)
        if large := {name: round(w, 1) for name, w in kept if abs(w) >= SMALLEST_WEIGHT}:
            weights[clue] = large
    return weights


def main() -> None:
    written, slots = patterns()
    examples = defaultdict(list)
    for pattern, kind, side, english in written * QUESTIONS_A_PATTERN:
        words, in_subject = zip(*spelt_out(pattern, english, slots), strict=True)
        if is_bare := not english and chance.random() < BARE_SHARE:
            words = tuple(map(strip_accents, words))
        roles = parsing.roles(words, glossary.find(words, english, is_bare))
        clues = parsing.question_clues(words, roles, in_subject)
        examples["english"].append((words, english))
        examples["subject"] += zip(
            parsing.word_clues(words, roles, english), in_subject, strict=True
        )
        examples["kind"].append((clues, kind))
        examples["side"].append((clues, side))
    models = {name: fit(own, 1 if name == "subject" else 1.5) for name, own in examples.items()}
    text = json.dumps(models, ensure_ascii=False, separators=(",", ":"))
    parsing.WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
