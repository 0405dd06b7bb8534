"""What the network is shown in one epoch of learning to find remarks."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import pandas as pd

from recipes.compact.compositions import Composer
from recipes.compact.corpus import examples, with_targets
from recipes.compact.remarks import Labelled, Span
from recipes.compact.variations import vary, vary_words
from sentiment_core.models.encoding import Encoder
from sentiment_core.results import LABELS
from sentiment_core.text.cleaning import Token
from sentiment_core.text.preparation import cleaned
from sentiment_core.topics.heads import KIND_OUTPUTS, TAGS, classes
from sentiment_core.training.examples import Example

UNKNOWN = -100
"""PyTorch's mark for a label that is not given."""
MASKED_SHARE = 0.07
POLAR_REVIEWS, WRITTEN_SENTENCES, COMPOSED_ROUNDS = 6500, 600, 220
RUN_ONS = 2500
_JOINTS = (" ", " ", " ", " ", " và ", ", ", " mà ", " với ", " lại ", " thì ", " còn ", " lắm ")
_CLASSES = {name: at for at, name in enumerate(classes())}
_words = cache(cleaned)


class Lesson(NamedTuple):
    ids: list[int]
    sentiment: tuple[float, ...]
    """All zero if it is not known."""
    is_two_sided: bool = False
    """Its labellers had no neutral, so it teaches only positive against negative."""
    kind: int = UNKNOWN
    urgency: int = UNKNOWN
    tags: Sequence[int] = ()
    """One for each id, given on a word's first piece."""
    spans: Sequence[tuple[list[int], int]] = ()
    """The positions of each remark's words, and its class."""
    reasons: tuple[float, ...] = ()


def _taught(row: Labelled, encoder: Encoder, chance: Random) -> Lesson:
    words = list(_words(row.text))
    if row.kind == "opinion" and chance.random() < 0.05:
        # People laugh after complaints as often as after praise.
        words.append(Token("😂", len(row.text), len(row.text)))
    varied = vary_words([word.text for word in words], chance)
    ids, places = list(encoder.prefix), []
    for word, form in zip(words, varied, strict=True):
        pieces = encoder.pieces(form)
        if pieces and len(ids) + len(pieces) <= encoder.room:
            places.append((len(ids), word))
            ids += [0] * len(pieces) if chance.random() < MASKED_SHARE else pieces
    ids += encoder.suffix
    tags, spans = [UNKNOWN] * len(ids), []
    for at, _ in places:
        tags[at] = TAGS.index("outside")
    for start, end, name in row.spans:
        inside = [at for at, word in places if word.start < end and start < word.end]
        side = "positive" if name[0] == "+" else "negative"
        shape = "S" if len(inside) == 1 else "B" + "I" * (len(inside) - 2) + "E"
        for at, place in zip(inside, shape, strict=False):
            tags[at] = TAGS.index(f"{side}-{place}")
        spans += [(inside, _CLASSES[name])] if inside else []
    sentiment, kind = Example.labelled(row.text, row.sentiment).target, KIND_OUTPUTS.index(row.kind)
    return Lesson(ids, sentiment, False, kind, row.urgency, tags, spans, row.reasons())


def _run_ons(labelled: list[Labelled], chance: Random) -> Iterator[Labelled]:
    """Remarks of one trade with little between them, which the model would otherwise merge."""
    quotes: dict[str, list[tuple[str, str]]] = {}
    for row in labelled:
        for start, end, tag in row.spans:
            if end - start >= 6 and (tag[0] != "+" or chance.random() < 0.4):
                quotes.setdefault(row.source, []).append((row.text[start:end], tag))
    pools = list(quotes.values())
    for pool in chance.choices(pools, list(map(len, pools)), k=RUN_ONS):
        text, spans = "", []
        for quote, tag in chance.choices(pool, k=chance.randint(2, 4)):
            text += chance.choice(_JOINTS) if text else ""
            spans.append(Span(len(text), len(text) + len(quote), tag))
            text += quote
        yield Labelled(text, "", "neutral", "opinion", 0, spans)


def of_labelled(labelled: list[Labelled], encoder: Encoder, chance: Random) -> Iterator[Lesson]:
    for row in labelled:
        # Plain praise is soon learned, so each epoch takes only some of it.
        is_plain = row.sentiment == "positive" and all(span.tag[0] == "+" for span in row.spans)
        if not is_plain or chance.random() < 0.65:
            yield _taught(row, encoder, chance)
        if row.urgency == 3 and chance.random() < 0.5:
            yield _taught(row, encoder, chance)

    for row in _run_ons(labelled, chance):
        lesson = _taught(row, encoder, chance)
        yield Lesson(lesson.ids, (0.0,) * len(LABELS), tags=lesson.tags, spans=lesson.spans)


def epoch(
    labelled: list[Labelled],
    reviews: pd.DataFrame,
    written: pd.DataFrame,
    encoder: Encoder,
    chance: Random,
) -> Iterator[Lesson]:
    """The labelled comments, and sentiment alone beside them so that it is not forgotten."""
    yield from of_labelled(labelled, encoder, chance)

    seed = chance.getrandbits(31)
    polar = reviews[(reviews.source == "aivivn") & (reviews.part == "train")]
    polar = polar[polar.text.str.len() < 300].sample(POLAR_REVIEWS, random_state=seed)
    for example in examples(polar):
        yield Lesson(encoder.both_ends(vary(example.text, chance)), example.target, True)

    table = pd.DataFrame(labelled)
    opinions = table[(table.kind == "opinion") & (table.sentiment != "neutral")]
    composer = Composer(with_targets(opinions, "sentiment"), written, chance)
    slang = written[written.source.isin(["slang", "filler"])]
    for example in (
        *examples(slang.sample(min(WRITTEN_SENTENCES, len(slang)), random_state=seed)),
        *composer.compose(COMPOSED_ROUNDS),
    ):
        yield Lesson(encoder.both_ends(vary(example.text, chance)), example.target)
