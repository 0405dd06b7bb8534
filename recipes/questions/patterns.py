"""Fits the models that read a question, on written.txt and asked.txt."""

import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from langnghe.asking import parsing
from langnghe.asking.vocabulary import Vocabulary
from recipes.questions import sources
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words

QUESTIONS_A_LINE = {"written.txt": 36, "asked.txt": 24}
BARE_SHARE, SMALLEST_WEIGHT = 0.25, 0.15
SIDES = {"-": "negative", "+": "positive", "0": "either"}
SLOTS = {"thing": "T", "aspect": "A", "positive": "G", "negative": "B"}
VERBS = ("SAY", "BLAME", "PRAISE")
chance = random.Random(0)


def patterns(
    remarks: list[sources.Remark],
) -> tuple[list[tuple[str, str, str, bool]], dict[tuple[str, bool], list[str]]]:
    """Each pattern with its kind, side and whether it is English; and the slots' wordings."""
    found, slots = [], defaultdict(list)
    for file, times in QUESTIONS_A_LINE.items():
        for block in (sources.FOLDER / file).read_text("utf-8").split("\n\n")[1:]:
            heading, *lines = block.splitlines()
            name, detail = heading.split()
            if name.isupper():
                slots[name, detail == "en"] += " ".join(lines).split(", ")
            else:
                found += times * [(line, name, SIDES[detail], is_english(line)) for line in lines]
    for role, english, alike, _ in sources.glossary():
        slots[SLOTS[role], True] += english
        slots[SLOTS[role], False] += alike
    for *vietnamese, english in filter(None, (remark.subjects for remark in remarks)):
        slots["X", True].append(english)
        slots["X", False] += [each for each in vietnamese if each.count(" ") < 4]
    # A word that only complaints or only praise are asked for with would blur the sides.
    one_sided = " ".join({line for line, _, side, _ in found if side != "either"})
    one_sided += " ".join(w for (slot, _), own in slots.items() if slot in VERBS[1:] for w in own)
    for english in (False, True):
        words = sources.everyday(english)
        slots["FILLER", english] = words[:130] + [w for w in words[130:] if w not in one_sided]
    return found, slots


def is_english(pattern: str) -> bool:
    return pattern.isascii() and bool(re.search("[a-z]{3}", pattern.replace("hay", "")))


def spelt_out(pattern: str, english: bool, slots: dict) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it is of the subject."""
    chosen = re.sub(r"\((.*?)\)", lambda choice: chance.choice(choice[1].split("|")), pattern)
    parts = [*re.findall(r"\[.*?\]|\w+", chosen)]
    for _ in range(chance.choice([0, 0, 1, 2])):
        fillers = slots["FILLER", english][: chance.choice([130, 350, None])]
        parts.insert(chance.randint(0, len(parts)), chance.choice(fillers))
    for part in parts + ["END"] * (not english and chance.random() < 0.15):
        if part[0] == "[" and pattern[-1] == "?" and chance.random() < 0.25:
            part = "X"  # So that the way of asking is learned, whatever the subject.
        if part == "N":
            yield parsing.NAME, False
        elif part == "X" and chance.random() < 0.25:  # Words that no model has seen.
            yield from [(f"x{chance.random()}", True) for _ in range(chance.randint(1, 2))]
        elif part in VERBS and chance.random() < 0.15:  # And such verbs.
            yield f"x{chance.random()}", False
        else:
            typed = chance.choice(slots[part, english]) if (part, english) in slots else part
            yield from [
                (word, part[0] == "[" or part in [*"TAGBX"]) for word in search_words(typed)
            ]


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


def save_models(vocabulary: Vocabulary, remarks: list[sources.Remark]) -> None:
    written, slots = patterns(remarks)
    examples = defaultdict(list)
    for pattern, kind, side, english in written:
        words, in_subject = zip(*spelt_out(pattern, english, slots), strict=True)
        if not english and chance.random() < BARE_SHARE:
            words = tuple(map(strip_accents, words))
        roles = parsing.roles(vocabulary.split(words, english))
        clues = parsing.question_clues(words, roles, in_subject)
        examples["english"].append((words, english))
        examples["subject"] += zip(
            parsing.word_clues(words, roles, english), in_subject, strict=True
        )
        examples["kind"].append((clues, kind))
        examples["side"].append((clues, side))
    models = {name: fit(own, 1 if name == "subject" else 1.5) for name, own in examples.items()}
    text = json.dumps(models, ensure_ascii=False, separators=(",", ":"))
    parsing.WEIGHTS_FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
