"""All that `compact` finds in a comment, from one pass of its network."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentiment_core.models.encoding import Encoded
from sentiment_core.models.engine import Engine, combine, on_all_cores
from sentiment_core.models.runners import Floats, OnnxRunner, softmax
from sentiment_core.results import KINDS, NOISE, REASONS, URGENT, Kind, Label, Prediction, Remark
from sentiment_core.text.cleaning import Token
from sentiment_core.text.spelling import is_syllable
from sentiment_core.topics import compounds, tagging, wording
from sentiment_core.topics.catalogue import TOPICS, issues
from sentiment_core.topics.heads import COMMENT_OUTPUTS, KIND_OUTPUTS, TAGS, classes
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
KIND_WEIGHTS = {"question": 1.3}
NOISE_BESIDE_A_COMPLAINT = 0.1
"""To silence a complaint as filler is the worse mistake."""
_KIND_WEIGHTS = np.array([KIND_WEIGHTS.get(kind, 1.0) for kind in KINDS])
_NOISE = [KIND_OUTPUTS.index(kind) for kind in (*NOISE, "foreign")]
_NOT_LATIN = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u02ff\u1e00-\u1eff]")


class _Window(NamedTuple):
    words: list[Token]
    tags: Floats
    classes: Floats
    """These two have a row for each word."""
    comment: Floats


def understand(engine: Engine, texts: Sequence[str]) -> list[Prediction]:
    return on_all_cores(lambda share: _understand(engine, share), texts, len)


def _understand(engine: Engine, texts: list[str]) -> list[Prediction]:
    assert isinstance(engine.runner, OnnxRunner)
    encoded = list(map(engine.encoder.encode, texts))
    cuts = list(map(engine.windows, encoded))
    parts = [
        Encoded(whole.words[cut.start : cut.stop], whole.pieces[cut.start : cut.stop])
        for whole, some in zip(encoded, cuts, strict=True)
        for cut in some
    ]
    logits, *heads = engine.runner.outputs(
        ["logits", "tags", "classes", "comment"], [engine.encoder.frame(p.pieces) for p in parts]
    )
    windows = [_window(*each) for each in zip(parts, *heads, strict=True)]
    found = zip(windows, tagging.best_tags([w.tags for w in windows]), softmax(logits), strict=True)
    predictions = []
    for text, some in zip(texts, cuts, strict=True):
        own, tags, scores = zip(*islice(found, len(some)), strict=True)
        remarks = tuple(
            _remark(engine.checkpoint.folder, text, window, words, side)
            for window, its_tags in zip(own, tags, strict=True)
            for words, side in _spans(window, its_tags)
        )
        prediction = engine.prediction(combine(np.array(scores)))
        predictions.append(_with_verdicts(replace(prediction, remarks=remarks), text, own))
    return predictions


def _window(part: Encoded, tags: Floats, classes: Floats, comment: Floats) -> _Window:
    """A word speaks through its first piece, and each piece votes on its neighbours' tags."""
    firsts = list(accumulate(map(len, part.pieces), initial=1))
    places = np.array([at for at, ids in zip(firsts, part.pieces, strict=False) if ids], int)
    votes = tags.reshape(len(tags), 3, len(TAGS))
    summed = votes[places - 1, 0] + votes[places, 1] + votes[places + 1, 2]
    words = [word for word, ids in zip(*part, strict=True) if ids]
    return _Window(words, summed, classes[places], comment)


def _spans(window: _Window, tags: list[int]) -> Iterator[tuple[range, Label]]:
    sides = dict(tagging.spans(tags))
    return zip(compounds.whole(list(sides), window.words), sides.values(), strict=True)


@cache
def _classes_of(side: Label) -> tuple[list[int], Floats]:
    """The outputs that such a remark can be, and which topic each is under."""
    own = {
        at: name for at, name in enumerate(classes()) if (name[0] == "+") == (side == "positive")
    }
    topics = [issues()[name].topic if name in issues() else name[1:] for name in own.values()]
    return list(own), np.equal.outer(topics, TOPICS).astype(float)


def _remark(folder: Path, text: str, window: _Window, words: range, side: Label) -> Remark:
    outputs, under = _classes_of(side)
    odds = window.classes[words.start : words.stop].mean(0)[outputs]
    said = [window.words[at].text for at in words]
    if side == "negative":
        odds = NETWORK_WEIGHT * odds + WORDING_WEIGHT * wording.margins(folder, said)
    chances = softmax(odds)
    issue = issues().get(classes()[outputs[int(chances.argmax())]])
    if issue and chances.max() * issue_words(folder).fit(terms_in(said), issue.id) < SURE_ISSUE:
        issue = None
    topic = issue.topic if issue else TOPICS[int((chances @ under).argmax())]
    start, end = window.words[words[0]].start, window.words[words[-1]].end
    return Remark(text[start:end], start, end, side, topic, issue.id if issue else None)


def _with_verdicts(prediction: Prediction, text: str, windows: Sequence[_Window]) -> Prediction:
    """A long comment is as urgent as its gravest part, and filler only if all of it is."""
    outputs = np.array([window.comment for window in windows])
    kinds, levels, reasons = np.split(outputs, np.cumsum(COMMENT_OUTPUTS[:-1]), 1)
    kinds = softmax(kinds)
    kinds = kinds[kinds[:, _NOISE].sum(1).argmin()]
    if kinds[KIND_OUTPUTS.index("foreign")] >= _sure_foreign(
        windows[0].words
    ) or _in_another_script(text):
        return replace(prediction, remarks=(), readable=False)
    if any(remark.sentiment == "negative" for remark in prediction.remarks):
        kinds[_NOISE] *= NOISE_BESIDE_A_COMPLAINT
    kind: Kind = KINDS[int((kinds[: len(KINDS)] * _KIND_WEIGHTS).argmax())]
    if kind in NOISE:
        return replace(prediction, kind=kind, remarks=())
    urgency = float((softmax(levels) * np.arange(levels.shape[1])).sum(1).max())
    signs = reasons.max(0)
    if prediction.label != "positive" and _MILLIONS_LOST.search(unicodedata.normalize("NFC", text)):
        urgency, signs[REASONS.index("money")] = max(urgency, 2.5), 1
    given = (reason for reason, odds in zip(REASONS, signs, strict=True) if odds > 0)
    return replace(
        prediction, kind=kind, urgency=urgency, reasons=tuple(given) if urgency >= URGENT else ()
    )


def _sure_foreign(words: list[Token]) -> float:
    """The chance that is needed, which is less where few words are shaped like Vietnamese ones."""
    shapes = [is_syllable(word.text) for word in words if word.text.isalpha()]
    return 0.2 if len(shapes) > 2 and 2 * sum(shapes) < len(shapes) else 0.8


def _in_another_script(text: str) -> bool:
    """The vocabulary has no such letters, so to the network they look like a mashed keyboard."""
    text = unicodedata.normalize("NFKC", text)
    others = len(_NOT_LATIN.findall(text))
    return others > 0 and 2 * others > sum(map(str.isalpha, text))
