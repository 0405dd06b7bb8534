"""Fits Ask's vocabulary, and then the models that read a question.

python -m recipes.questions DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

from langnghe.asking.vocabulary import FILE, Floats, Vocabulary, unit, vocabulary
from recipes.questions import patterns, sources, vectors, words

STEP = 0.04
"""Each number of a direction is rounded to this, which leaves about three bits to store."""


def roles_of(known: list[str]) -> list[str]:
    """Where two entries claim a word, the earlier has it."""
    roles = {}
    for role, english, alike, _ in sources.glossary():
        roles = dict.fromkeys([*alike, *map(sources.stems_of, english)], role) | roles
    everyday = [*sources.everyday(False), *map(sources.stems_of, sources.everyday(True))]
    roles = dict.fromkeys(everyday, "everyday") | roles
    return [roles.get(word, "other") for word in known]


def save(known: list[str], trained: Floats) -> None:
    np.savez_compressed(
        FILE,
        words=np.bytes_("\n".join(known).encode()),
        roles=np.bytes_("\n".join(roles_of(known)).encode()),
        steps=(unit(trained) / STEP).round().astype(np.int8),
        scales=(np.linalg.norm(trained, axis=1, keepdims=True) * STEP).astype(np.float16),
    )


def main(data: Path) -> None:
    exports = sources.Exports(data)
    remarks, clauses = list(sources.remarks(data, exports)), sources.clauses(data, exports)
    lines = clauses + 2 * [subject for remark in remarks for subject in remark.subjects[:2]]
    spellings = words.chosen(lines, remarks)
    untrained = Vocabulary(list(spellings), [], np.empty(0, np.float32))
    known = np.hstack([words.company(untrained, lines), words.teachers_view([*spellings.values()])])
    lessons = vectors.Lessons(untrained, remarks, clauses)
    save(untrained.words, vectors.train(untrained, known, lessons))
    patterns.save_models(vocabulary(), remarks)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
