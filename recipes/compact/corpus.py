"""The public training files as one table of distinct texts, split three ways."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from langnghe.ingest.files import open_table
from langnghe.models.labelled import read_labelled
from recipes.compact.near_copies import near_a_suite
from sentiment_core.results import LABELS
from sentiment_core.training.examples import Example, duplicate_key, lot
from sentiment_core.training.rehearsal import WRITTEN

TARGET = list(LABELS)

# What each kind of label says about the text, as (negative, neutral, positive). Stars are weak:
# three stars mostly come with a complaint, and four often do.
_STARS = {
    1: (0.97, 0.02, 0.01),
    2: (0.92, 0.05, 0.03),
    3: (0.50, 0.26, 0.24),
    4: (0.10, 0.08, 0.82),
    5: (0.01, 0.02, 0.97),
}
_WORDS = {"negative": (1.0, 0.0, 0.0), "neutral": (0.35, 0.45, 0.2), "positive": (0.0, 0.0, 1.0)}


def _rows(folder: Path) -> Iterator[tuple[str, str, int, tuple[float, ...]]]:
    """Text, source, stars (0 for none) and target; the most trusted files first."""
    for example in read_labelled(folder / "aivivn_train.crash").examples:
        yield example.text, "aivivn", 0, _WORDS[example.label]
    for text, label in _table(folder / "reviews_labelled.csv").to_numpy():
        yield text, "labelled", 0, _WORDS[label]
    for text, stars, source in _table(folder / "reviews_starred.csv").to_numpy():
        yield text, source, int(stars), _STARS[int(stars)]
    for path in sorted(folder.glob("aspects_*.csv")):
        table = _table(path)
        texts = table.pop(next(name for name in ("text", "data", "Content") if name in table))
        for text, cells in zip(texts, table.to_numpy(), strict=True):
            # Three letters are enough to tell the labels apart, and get past their typos.
            said = [cell.strip().lower()[:3] for cell in cells]
            votes = [_WORDS[label] for label in LABELS for cell in said if cell == label[:3]]
            if votes:
                yield text, "aspects", 0, tuple(np.mean(votes, 0))


def _table(path: Path) -> pd.DataFrame:
    table = open_table(path)
    return pd.concat(
        pd.DataFrame({name: chunk.column(name) for name in table.columns})
        for chunk in table.chunks()
    )


def part_of(key: str) -> str:
    """By lot, so that a text's copies in other files fall on the same side."""
    return "report" if lot(key) < 10 else "train" if lot(key) < 95 else "tune"


def public_reviews(folder: Path) -> pd.DataFrame:
    """One row for each distinct text of each source."""
    table = pd.DataFrame(
        [(text, source, stars, *target) for text, source, stars, target in _rows(folder)],
        columns=["text", "source", "stars", *TARGET],
    )
    table["key"] = table.text.map(duplicate_key)
    # The published validation set for topics stays out of training whole.
    topics = _table(folder / "aspects_lipstick_val.csv")["data"].map(duplicate_key)
    table["part"] = table.key.map(part_of)
    table.loc[table.key.isin(topics) & (table.part == "train"), "part"] = "topics"
    return table[table.key != ""].drop_duplicates(["key", "source"]).reset_index(drop=True)


def tab_separated(path: Path) -> pd.DataFrame:
    """One of our own files of sentences, which write a line break as a backslash and an n."""
    table = pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, dtype=str, keep_default_na=False)
    return table.assign(text=table.text.str.replace("\\n", "\n"), source=path.stem)


def written_sentences(reviews: pd.DataFrame) -> pd.DataFrame:
    """Our own model-written sentences, less any that happen to be held out for measuring."""
    table = pd.concat(map(tab_separated, sorted(WRITTEN.glob("*.tsv"))), ignore_index=True)
    is_held_out = table.text.map(duplicate_key).isin({*reviews.key[reviews.part != "train"]})
    return with_targets(table[~is_held_out & ~near_a_suite(list(table.text))], "label")


def with_targets(table: pd.DataFrame, column: str) -> pd.DataFrame:
    return table.assign(**{label: (table[column] == label).astype(float) for label in LABELS})


def examples(table: pd.DataFrame) -> list[Example]:
    return [Example(text, tuple(target)) for text, *target in table[["text", *TARGET]].to_numpy()]
