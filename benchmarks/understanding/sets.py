"""The labelled comments that the figures rest on. None is trained on."""

import re
from pathlib import Path

import pandas as pd

from recipes.compact import remarks
from recipes.compact.corpus import part_of
from recipes.compact.remarks import Labelled
from sentiment_core.training.examples import duplicate_key, lot

UNSEEN_LABELS = Path(__file__).with_name("visfd_labels.tsv")
ASPECTS = ("battery", "camera", "performance")


def held_back(data: Path, tuning: bool) -> list[Labelled]:
    """Model-labelled, from the sources that training draws on."""
    rows = remarks.public(data / "train/remarks.jsonl")
    wanted = "tune" if tuning else "report"
    return [row for row in rows if part_of(duplicate_key(row.text)) == wanted]


def unseen_source(data: Path, tuning: bool) -> list[Labelled]:
    """Model-labelled phone reviews, from a source that training lacks altogether."""
    texts = pd.read_csv(data / "measure/visfd_dev.csv").comment
    rows = remarks.by_hash(UNSEEN_LABELS, texts, "visfd")
    return [row for row in rows if (lot(duplicate_key(row.text)) < 30) == tuning]


def phone_complaints(data: Path, tuning: bool) -> dict[str, set[str]]:
    """UIT-ViSFD's own labels, which people made: the aspects that each review complains of."""
    table = pd.read_csv(data / f"measure/visfd_{'train' if tuning else 'dev'}.csv").head(1500)
    return {
        text: {aspect.lower() for aspect in re.findall(r"{(\w+)#Negative}", labels)}
        for text, labels in zip(table.comment, table.label, strict=True)
    }
