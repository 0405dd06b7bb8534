"""Sentences on which a model is held to its own old answers while it learns new ones."""

from pathlib import Path
from random import Random

from sentiment_core.text.spelling import strip_accents
from sentiment_core.training.examples import Example, duplicate_key

WRITTEN = Path(__file__).with_name("written")
"""Model-written reviews of many kinds, a label and a text a line."""

_PER_EXAMPLE, _MOST = 3, 1500


def sentences(examples: list[Example], unaccented_too: bool, chance: Random) -> list[str]:
    """None that the examples speak of, as there the new label must win."""
    texts = [
        line.rpartition("\t")[2].replace("\\n", "\n")
        for path in sorted(WRITTEN.glob("*.tsv"))
        for line in path.read_text(encoding="utf-8").splitlines()[1:]
    ]
    taken = {duplicate_key(example.text) for example in examples}
    chosen = chance.sample(texts, min(_PER_EXAMPLE * len(examples), _MOST))
    return [
        strip_accents(text) if unaccented_too and chance.random() < 0.2 else text
        for text in chosen
        if duplicate_key(text) not in taken
    ]
