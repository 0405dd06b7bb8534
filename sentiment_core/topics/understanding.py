"""All that `compact` finds in a comment, from one pass of its network."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, compress, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiment_core.models.engine import Engine, on_all_cores
from sentiment_core.models.runners import Floats, OnnxRunner, softmax
from sentiment_core.results import KINDS, NOISE, REASONS, URGENT, Kind, Label, Prediction, Remark
from sentiment_core.text.cleaning import Token
from sentiment_core.text.spelling import is_syllable
from sentiment_core.text.words import searchable
from sentiment_core.topics import compounds, tagging, wording
from sentiment_core.topics.catalogue import TOPICS, issues
from sentiment_core.topics.heads import COMMENT_OUTPUTS, KIND_OUTPUTS, TAGS, classes, topic_of
from sentiment_core.topics.issue_words import issue_words, terms_in

# The network cannot weigh a sum. Every labelled comment like this is urgent, most at level 3.
_MILLIONS_LOST = re.compile(
    r"(?<!không )(?<!ko )(?<!\bk )\b(mất|trừ|lừa)( \w{1,9}){0,3}? \d{1,3}([.,]\d{1,2})? ?"
    r"(triệu|trieu|tr|tỷ|tỉ)\b",
    re.IGNORECASE,
)
NETWORK_WEIGHT, WORDING_WEIGHT = 0.5, 3.5
SURE_ISSUE = 0.1
"""Of an issue's chance times how well the words fit it. Below it, a complaint has only a topic."""
KIND_WEIGHTS: dict[Kind, float] = {"question": 1.3}
NOISE_BESIDE_A_COMPLAINT = 0.1
"""To silence a complaint as filler is the worse mistake."""
_NOISE = [KIND_OUTPUTS.index(kind) for kind in (*NOISE, "foreign")]
_NOT_LATIN = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u02ff\u1e00-\u1eff]")


class _Window(NamedTuple):
    words: list[Token]
    places: list[int]
    """Of each word's first piece, through which it speaks."""
    classes: Floats
    """A row for each piece."""


class _Verdict(NamedTuple):
    """On a window as a whole."""

    kinds: list[float]
    urgency: float
    reasons: list[float]


def understand(engine: Engine, texts: Sequence[str]) -> list[Prediction]:
    return on_all_cores(lambda share: understand_share(engine, share), texts, len)


def understand_share(engine: Engine, texts: list[str]) -> list[Prediction]:
    """On one core. NumPy is called once for all the texts where it can be, as calls cost most."""
    assert isinstance(engine.runner, OnnxRunner)
    encoded = list(map(engine.encoder.encode, texts))
    cuts = list(map(engine.windows, encoded))
    parts = [
        (words[cut.start : cut.stop], pieces[cut.start : cut.stop])
        for (words, pieces), some in zip(encoded, cuts, strict=True)
        for cut in some
    ]
    logits, votes, classes, comments = engine.runner.outputs(
        ["logits", "tags", "classes", "comment"], [engine.encoder.frame(ids) for _, ids in parts]
    )
    windows = [
        _Window(
            list(compress(words, ids)),
            list(compress(accumulate(map(len, ids), initial=1), ids)),
            odds,
        )
        for (words, ids), odds in zip(parts, classes, strict=True)
    ]
    tags, verdicts = tagging.best_tags(_tag_odds(windows, votes)), _verdicts(np.array(comments))
    edges = list(accumulate(map(len, cuts), initial=0))
    predictions = []
    for text, whole, found, (first, stop) in zip(
        texts, encoded, engine.predictions(softmax(logits), edges), pairwise(edges), strict=True
    ):
        remarks = tuple(
            _remark(engine.checkpoint.folder, text, windows[at], words, side)
            for at in range(first, stop)
            for words, side in _spans(windows[at], tags[at])
        )
        words = " ".join(searchable(whole.words))
        found = Prediction(
            found.label, found.probabilities, found.model, remarks=remarks, search_words=words
        )
        predictions.append(_with_verdicts(found, text, windows[first].words, verdicts[first:stop]))
    return predictions


def _tag_odds(windows: list[_Window], votes: list[Floats]) -> list[Floats]:
    """For each window, a row for each word. Each piece votes on its neighbours' tags too."""
    counts = [len(window.places) for window in windows]
    starts = np.cumsum([0, *map(len, votes[:-1])]).repeat(counts)
    places = starts + np.fromiter(chain.from_iterable(window.places for window in windows), int)
    every = np.concatenate(votes).reshape(-1, 3, len(TAGS))
    summed = every[places - 1, 0] + every[places, 1] + every[places + 1, 2]
    return [summed[start:stop] for start, stop in pairwise(accumulate(counts, initial=0))]


def _verdicts(outputs: Floats) -> list[_Verdict]:
    kinds, levels, reasons = np.split(outputs, np.cumsum(COMMENT_OUTPUTS[:-1]), 1)
    urgencies = (softmax(levels) * np.arange(levels.shape[1])).sum(1)
    return list(map(_Verdict, softmax(kinds).tolist(), urgencies.tolist(), reasons.tolist()))


def _spans(window: _Window, tags: list[int]) -> Iterator[tuple[range, Label]]:
    sides = dict(tagging.spans(tags))
    return zip(compounds.whole(list(sides), window.words), sides.values(), strict=True)


@cache
def _classes_of(side: Label) -> tuple[NDArray[np.intp], Floats]:
    """The outputs that such a remark can be, and which topic each is under."""
    own = {
        at: name for at, name in enumerate(classes()) if (name[0] == "+") == (side == "positive")
    }
    topics = [topic_of(name) for name in own.values()]
    return np.array(list(own)), np.equal.outer(topics, TOPICS).astype(float)


def _remark(folder: Path, text: str, window: _Window, words: range, side: Label) -> Remark:
    outputs, under = _classes_of(side)
    odds = window.classes.take(window.places[words.start : words.stop], 0).sum(0)
    odds = odds.take(outputs) / len(words)
    said = [word.text for word in window.words[words.start : words.stop]]
    if side == "negative":
        odds = NETWORK_WEIGHT * odds + WORDING_WEIGHT * wording.margins(folder, said)
    best = odds.argmax()
    shares = np.exp(odds - odds[best])
    issue = issues().get(classes()[outputs[best]])
    if issue and issue_words(folder).fit(terms_in(said), issue.id) / shares.sum() < SURE_ISSUE:
        issue = None
    topic = issue.topic if issue else TOPICS[int((shares @ under).argmax())]
    start, end = window.words[words[0]].start, window.words[words[-1]].end
    return Remark(text[start:end], start, end, side, topic, issue.id if issue else None)


def _with_verdicts(
    prediction: Prediction, text: str, opening: list[Token], verdicts: Sequence[_Verdict]
) -> Prediction:
    """A long comment is as urgent as its gravest part, and filler only if all of it is."""
    kinds = min(
        (each.kinds for each in verdicts), key=lambda kinds: sum(kinds[at] for at in _NOISE)
    )
    if _is_foreign(kinds[KIND_OUTPUTS.index("foreign")], opening) or _in_another_script(text):
        return replace(prediction, remarks=(), readable=False)
    complains = any(remark.sentiment == "negative" for remark in prediction.remarks)
    weights = KIND_WEIGHTS | dict.fromkeys(NOISE if complains else (), NOISE_BESIDE_A_COMPLAINT)
    kind: Kind = max(KINDS, key=lambda kind: kinds[KINDS.index(kind)] * weights.get(kind, 1.0))
    if kind in NOISE:
        return replace(prediction, kind=kind, remarks=())
    urgency = max(each.urgency for each in verdicts)
    signs = {why: any(v.reasons[at] > 0 for v in verdicts) for at, why in enumerate(REASONS)}
    if prediction.label != "positive" and _MILLIONS_LOST.search(unicodedata.normalize("NFC", text)):
        urgency, signs["money"] = max(urgency, 2.5), True
    given = filter(signs.get, REASONS)
    return replace(
        prediction, kind=kind, urgency=urgency, reasons=tuple(given) if urgency >= URGENT else ()
    )


def _is_foreign(chance: float, words: list[Token]) -> bool:
    """A lower chance will do where few words are shaped like Vietnamese ones."""
    if not 0.2 <= chance < 0.8:
        return chance >= 0.8
    shapes = [is_syllable(word.text) for word in words if word.text.isalpha()]
    return len(shapes) > 2 and 2 * sum(shapes) < len(shapes)


def _in_another_script(text: str) -> bool:
    """The vocabulary has no such letters, so to the network they look like a mashed keyboard."""
    text = unicodedata.normalize("NFKC", text)
    others = len(_NOT_LATIN.findall(text))
    return others > 0 and 2 * others > sum(map(str.isalpha, text))
