"""underthesea's model of where Vietnamese words begin, run from its weights.

Its own tagger takes over twice as long, as it spells out 43 features for each syllable.
The release is pinned, and a test holds this to that tagger's answers.
"""

import pickle
import re
import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

_FOLDER = "underthesea/pipeline/word_tokenize/models/ws_crf_vlsp2013_20230727"
_FEATURE = re.compile(r"T\[(-?\d)(?:,(-?\d))?\]\.?(\w*)=(.*)", re.DOTALL)
_WEIGHT = np.dtype([("is_step", "<u4"), ("source", "<u4"), ("tag", "<u4"), ("weight", "<f8")])
_REACH = 2
"""A feature is a run of one to three syllables, which starts at most this far from its own."""
_TRUTH = ("False", "True")


def word_model_file(name: str) -> Path:
    from importlib.metadata import distribution

    return Path(str(distribution("underthesea").locate_file(f"{_FOLDER}/{name}.bin")))


def _names(file: bytes, table: int) -> list[str]:
    """The keys of one of CRFsuite's string tables, in the order of their ids."""
    count, index = struct.unpack_from("<2I", file, table + 16)
    starts = (table + at + 8 for at in struct.unpack_from(f"<{count}I", file, table + index))
    return [file[start : file.index(0, start)].decode() for start in starts]


class WordModel:
    """A chain with two tags, so each weight is kept as what it says for "inside" over "begins"."""

    def __init__(self) -> None:
        from underthesea_core import CRFFeaturizer

        file = word_model_file("models").read_bytes()
        weights_at, tags_at, features_at = struct.unpack_from("<3I", file, 28)
        [count] = struct.unpack_from("<I", file, weights_at + 8)
        weights = np.frombuffer(file, _WEIGHT, count, weights_at + 12)
        inside, features = _names(file, tags_at).index("I-W"), _names(file, features_at)
        steps, own = weights[weights["is_step"] == 1], weights[weights["is_step"] == 0]
        self._steps = [[0.0, 0.0], [0.0, 0.0]]
        for _, source, tag, weight in steps.tolist():
            self._steps[source == inside][tag == inside] = weight
        signed = np.where(own["tag"] == inside, own["weight"], -own["weight"])

        # By a run's length and what is asked of it, each answer's row. Row 0 weighs nothing.
        self._rows: dict[tuple[int, str], dict[str, int]] = {}
        rows, columns = [], []
        for new_row, feature in enumerate(features, 1):
            first, last, asked, answer = _FEATURE.findall(feature)[0]
            known = self._rows.setdefault((int(last or first) - int(first) + 1, asked), {})
            rows.append(known.setdefault(answer, new_row))
            columns.append(int(first) + _REACH)
        self._table = np.zeros((len(features) + 1, 2 * _REACH + 1))
        self._table[rows, columns] = np.bincount(own["source"], signed, len(features))
        self._dictionary: set[str] = pickle.loads(word_model_file("dictionary").read_bytes())
        self._featurizer: Any = CRFFeaturizer(["T[0].lower", "T[0].istitle", "T[0].isdigit"], set())
        self._shape = lru_cache(maxsize=50_000)(self._shape_of)

    def _shape_of(self, syllable: str) -> tuple[str, bool, bool]:
        """From underthesea, whose idea of these is not Python's."""
        [[features]] = self._featurizer.process([[[syllable]]])
        lower, is_title, is_digit = (feature.partition("=")[2] for feature in features)
        return lower, is_title == "True", is_digit == "True"

    def joins(self, syllables: Sequence[str]) -> list[bool]:
        """For each, whether it is in one word with the syllable before it."""
        if not syllables:
            return []
        (stay, enter), (leave, go_on) = self._steps
        lead, *others = self._leanings(syllables)
        # Viterbi's algorithm, on how far the best path that ends inside a word is ahead.
        leads = [lead]
        for leaning in others:
            lead = max(enter, lead + go_on) - max(stay, lead + leave) + leaning
            leads.append(lead)
        tags = [leads.pop() > 0]
        for lead in reversed(leads):
            tags.append(lead + go_on > enter if tags[-1] else lead + leave > stay)
        return tags[::-1]

    def _leanings(self, syllables: Sequence[str]) -> list[float]:
        """For each, the sum of the weights of the runs around it."""
        size = len(syllables)
        lowers, titles, digits = zip(*map(self._shape, syllables), strict=True)
        rows: list[int] = []
        for length in (1, 2, 3):
            runs = [
                zip(*(each[at:] for at in range(length)), strict=False)
                for each in (syllables, lowers, titles)
            ]
            lower = list(map(" ".join, runs[1]))
            answers = {
                "": map(" ".join, runs[0]),
                "lower": lower,
                "istitle": [_TRUTH[all(run)] for run in runs[2]],
                "is_in_dict": [_TRUTH[run in self._dictionary] for run in lower],
                "isdigit": map(_TRUTH.__getitem__, digits),
            }
            for asked, given in answers.items():
                if known := self._rows.get((length, asked)):
                    rows += [known.get("BOS", 0)] * _REACH
                    rows += map(known.get, given, repeat(0))
                    rows += [known.get("EOS", 0)] * (size - len(lower) + _REACH)
        by_start = self._table.take(rows, 0).reshape(-1, size + 2 * _REACH, 2 * _REACH + 1).sum(0)
        by_offset = [by_start[at : at + size, at] for at in range(2 * _REACH + 1)]
        return list(np.sum(by_offset, 0).tolist())


@cache
def word_model() -> WordModel:
    return WordModel()
