"""Reviews on which a model is held to its own old answers while it learns new ones."""

from pathlib import Path
from random import Random

from sentiment_core.text.spelling import strip_accents
from sentiment_core.training.examples import Example, duplicate_key

WRITTEN = Path(__file__).with_name("written")
"""Model-written reviews of many kinds, a label and a text a line."""

_PER_EXAMPLE, _MOST = 5, 1500
_JOINTS = (". ", ", ", " ", ", nhưng ", " nhưng ")
_OPENINGS = ("sản phẩm tốt", "hàng ok", "giao hàng nhanh", "rất hài lòng", "nói chung là ổn")


def sentences(examples: list[Example], unaccented_too: bool, chance: Random) -> list[str]:
    """None that the examples speak of, as there the new label must win."""
    rows = [
        line.replace("\\n", "\n").split("\t")
        for path in sorted(WRITTEN.glob("*.tsv"))
        for line in path.read_text(encoding="utf-8").splitlines()[1:]
    ]
    praise = [text for label, text in rows if label == "positive"]

    def review() -> str:
        """A plain sentence is safe anyway. What drifts is a review that is mixed or long."""
        parts = [chance.choice(rows)[1]]
        for _ in range(chance.choice((0, 0, 1, 1, 1, 2, 3, 6))):
            more = chance.choice(rows)[1], *chance.sample(praise, 2), chance.choice(_OPENINGS)
            parts.append(chance.choice(more))
        chance.shuffle(parts)
        text = parts[0] + "".join(chance.choice(_JOINTS) + part for part in parts[1:])
        return strip_accents(text) if unaccented_too and chance.random() < 0.2 else text

    taken = {duplicate_key(example.text) for example in examples}
    reviews = (review() for _ in range(min(_PER_EXAMPLE * len(examples), _MOST)))
    return [text for text in reviews if duplicate_key(text) not in taken]
