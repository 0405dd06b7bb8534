"""All that `compact` finds in a comment, from one pass of its network."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, compress, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiment_core.models.encoding import Encoded
from sentiment_core.models.engine import Engine
from sentiment_core.models.runners import Floats, OnnxRunner, softmax
from sentiment_core.models.threads import in_shares
from sentiment_core.results import KINDS, NOISE, REASONS, URGENT, Kind, Label, Prediction, Remark
from sentiment_core.text.cleaning import Token
from sentiment_core.text.spelling import is_syllable
from sentiment_core.text.words import searchable
from sentiment_core.topics import tagging, wording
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
_FOREIGN = KIND_OUTPUTS.index("foreign")
_NOISE = [*map(KIND_OUTPUTS.index, NOISE), _FOREIGN]
_NOT_LATIN = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u02ff\u1e00-\u1eff]")


class _Window(NamedTuple):
    """As much of a comment as the network takes at once, and what it made of that."""

    words: list[Token]
    places: list[int]
    """Of each word's first piece, through which it speaks."""
    tags: list[int]
    classes: Floats
    """A row for each piece."""
    kinds: list[float]
    urgency: float
    reasons: list[float]


def understand(engine: Engine, texts: Sequence[str]) -> list[Prediction]:
    found = dict(in_shares(lambda share: understand_share(engine, share), texts))
    return [found[text] for text in texts]


def understand_share(engine: Engine, texts: list[str]) -> list[Prediction]:
    """On one core."""
    encoded = list(map(engine.encoder.encode, texts))
    cuts = list(map(engine.windows, encoded))
    parts = [
        Encoded(words[cut.start : cut.stop], pieces[cut.start : cut.stop])
        for (words, pieces), some in zip(encoded, cuts, strict=True)
        for cut in some
    ]
    scores, every_window = _run(engine, parts)
    edges = list(accumulate(map(len, cuts), initial=0))
    predictions = []
    for at, said in enumerate(engine.predictions(scores, edges)):
        text, windows = texts[at], every_window[edges[at] : edges[at + 1]]
        remarks = tuple(
            _remark(engine.checkpoint.folder, text, window, span, side)
            for window in windows
            for span, side in tagging.spans(window.tags, window.words)
        )
        words = " ".join(searchable(encoded[at].words))
        said = Prediction(said.label, said.probabilities, said.model, search_words=words)
        predictions.append(_completed(said, text, remarks, windows))
    return predictions


def _run(engine: Engine, parts: list[Encoded]) -> tuple[Floats, list[_Window]]:
    """Each part's sentiment and the rest. NumPy is called once for all, as calls cost most."""
    assert isinstance(engine.runner, OnnxRunner)
    logits, votes, classes, comments = engine.runner.outputs(
        ["logits", "tags", "classes", "comment"], [engine.encoder.frame(ids) for _, ids in parts]
    )
    # A word that the vocabulary cannot spell has no pieces, and is left out.
    words = [list(compress(words, ids)) for words, ids in parts]
    places = [list(compress(accumulate(map(len, ids), initial=1), ids)) for _, ids in parts]
    tags = tagging.best_tags(_tag_odds(places, votes))
    kinds, levels, reasons = np.split(np.array(comments), np.cumsum(COMMENT_OUTPUTS[:-1]), 1)
    urgencies = (softmax(levels) * np.arange(levels.shape[1])).sum(1)
    as_a_whole = softmax(kinds).tolist(), urgencies.tolist(), reasons.tolist()
    return softmax(logits), list(map(_Window, words, places, tags, classes, *as_a_whole))


def _tag_odds(places: list[list[int]], votes: list[Floats]) -> list[Floats]:
    """For each window, a row for each word. Each piece votes on its neighbours' tags too."""
    counts = list(map(len, places))
    starts = np.cumsum([0, *map(len, votes[:-1])]).repeat(counts)
    rows = starts + np.fromiter(chain.from_iterable(places), int)
    every = np.concatenate(votes).reshape(-1, 3, len(TAGS))
    summed = every[rows - 1, 0] + every[rows, 1] + every[rows + 1, 2]
    return [summed[start:stop] for start, stop in pairwise(accumulate(counts, initial=0))]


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


def _completed(
    said: Prediction, text: str, remarks: tuple[Remark, ...], windows: list[_Window]
) -> Prediction:
    """A long comment is as urgent as its gravest part, and filler only if all of it is."""
    kinds = min(windows, key=lambda window: sum(window.kinds[at] for at in _NOISE)).kinds
    if _is_foreign(kinds[_FOREIGN], windows[0].words) or _in_another_script(text):
        return replace(said, readable=False)
    complains = any(remark.sentiment == "negative" for remark in remarks)
    weights = KIND_WEIGHTS | dict.fromkeys(NOISE if complains else (), NOISE_BESIDE_A_COMPLAINT)
    kind: Kind = max(KINDS, key=lambda kind: kinds[KINDS.index(kind)] * weights.get(kind, 1.0))
    if kind in NOISE:
        return replace(said, kind=kind)
    urgency = max(window.urgency for window in windows)
    signs = {why: any(each.reasons[at] > 0 for each in windows) for at, why in enumerate(REASONS)}
    if said.label != "positive" and _MILLIONS_LOST.search(unicodedata.normalize("NFC", text)):
        urgency, signs["money"] = max(urgency, 2.5), True
    reasons = tuple(filter(signs.get, REASONS)) if urgency >= URGENT else ()
    return replace(said, kind=kind, urgency=urgency, reasons=reasons, remarks=remarks)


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
