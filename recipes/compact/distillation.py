"""Teaches the student what the teachers say about reviews, their clauses and our own sentences."""

from pathlib import Path
from random import Random

import pandas as pd

from recipes.compact.compositions import Composer
from recipes.compact.corpus import examples
from recipes.compact.variations import vary
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.encoding import Encoder
from sentiment_core.training.examples import Example
from sentiment_core.training.loop import Loop, Row
from sentiment_core.training.settings import Settings

WRITTEN_COPIES = 4
COMPOSED_ROUNDS = 2200


def _epoch(lessons: pd.DataFrame, chance: Random) -> list[Example]:
    """Plain praise is soon learned, so each epoch takes only some of it."""
    plain = (lessons.positive > 0.93) & ~lessons.written & (lessons.source != "aivivn")
    praise = lessons[plain].sample(frac=0.6, random_state=chance.getrandbits(31))
    again = [lessons[lessons.written]] * (WRITTEN_COPIES - 1) + [
        lessons[lessons.source == "aivivn"]
    ]
    chosen = examples(pd.concat([lessons[~plain], praise, *again]))
    return chosen + list(Composer(lessons, chance).compose(COMPOSED_ROUNDS))


def distil(start: Path, lessons: pd.DataFrame, output: Path, epochs: int, rate: float) -> None:
    checkpoint = Checkpoint.open(start)
    encoder, chance = Encoder(checkpoint), Random(len(lessons))
    rows = [
        Row(encoder.both_ends(vary(example.text, chance)), example.target)
        for _ in range(epochs)
        for example in _epoch(lessons, chance)
    ]
    print(f"{len(rows)} rows, {sum(len(row.ids) for row in rows)} tokens", flush=True)
    model, _ = checkpoint.load_model()
    loop = Loop(model, rows, Settings(1, rate, batch_size=64, weight_decay=0.05))
    for loss in loop.steps():
        if loop.done % 200 == 0:
            print(f"{loop.done} of {loop.total}: loss {loss:.3f}", flush=True)
    checkpoint.load_tokenizer().save_pretrained(output)
    model.half().save_pretrained(output)
