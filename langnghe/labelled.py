"""Reads a file of labelled comments, without ever guessing what a label means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from langnghe.reading import Mapping, Table, guess_mapping, open_table, rows_with_text, tidy_text
from langnghe.reading.mapping import find_column
from langnghe.reading.names import fold
from langnghe.reading.rows import cell_text
from langnghe.reading.stars import rating
from langnghe.reading.texts import name_or_none
from sentiment_core import LABELS, Analyzer, Label, Progress, UserError
from sentiment_core.models.checkpoint import label_named
from sentiment_core.training.examples import Example
from sentiment_core.training.metrics import Figures, measure, polarity_accuracy

_LABEL_COLUMNS = ("label", "labels", "nhan", "sentiment", "cam xuc", "polarity", "class", "target")
_AIVIVN: dict[str, Label] = {"0": "positive", "1": "negative"}
_SIGNED: dict[str, Label] = {"-1": "negative", "0": "neutral", "1": "positive"}
_SCORED_AT_ONCE = 500


@dataclass(frozen=True)
class Labelled:
    examples: list[Example]
    column: str
    meanings: dict[str, Label]
    """What each value in the column was taken to mean."""
    skipped: int


def read_labelled(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    meanings: str | None = None,
    sheet: str | None = None,
) -> Labelled:
    """`meanings` is as typed: "0=negative,1=positive"."""
    table = open_table(path, sheet=sheet)
    mapping = guess_mapping(table, **({"text": text_column} if text_column else {}))
    column = find_column(table, label_column) if label_column else _label_column(table, mapping)
    at = table.columns.index(column)
    rows = [(text, _value(cell_text(cells[at]))) for cells, text in rows_with_text(table, mapping)]
    values = {value for text, value in rows if text and value}
    known = _evident(table, values, is_rating=column == mapping.rating) | _stated(meanings)
    if unknown := sorted(values - known.keys()):
        raise UserError(
            "It is not clear what {values} in the column “{column}” means, as files differ. "
            "Say so, for example with --labels 0=negative,1=positive.",
            values=", ".join(value[:20] for value in unknown[:6]),
            column=column,
        )
    examples = [Example.labelled(t, label) for t, v in rows if t and v and (label := known[v])]
    if not examples:
        raise UserError(
            "{name} has no row with both a comment and a label in “{column}”. Fill in the labels, "
            "or name another column with --label-column.",
            name=table.name,
            column=column,
        )
    used = {value: label for value in sorted(values) if (label := known[value])}
    return Labelled(examples, column, used, len(rows) - len(examples))


def _value(cell: str) -> str | None:
    return name_or_none(tidy_text(cell).lower())


def _label_column(table: Table, mapping: Mapping) -> str:
    """A column named as labels, or else one that holds label words, or else the stars."""
    others = [column for column in table.columns if column != mapping.text]
    named = (column for name in _LABEL_COLUMNS for column in others if fold(column) == name)
    worded = (
        column for column in others if table.sample[column].map(label_named).notna().mean() > 0.5
    )
    if column := next(named, None) or next(worded, None) or mapping.rating:
        return column
    raise UserError(
        "{name} has no column of labels or stars. Name it with --label-column; the columns are: "
        "{columns}.",
        name=table.name,
        columns=", ".join(table.columns),
    )


def _evident(table: Table, values: set[str], is_rating: bool) -> dict[str, Label | None]:
    """The meanings that need no telling. None marks a value that means "not rated"."""
    if table.format == "crash":
        return dict(_AIVIVN)
    if "-1" in values and values <= _SIGNED.keys():
        return dict(_SIGNED)
    stars = {value: rating(value, 5) for value in values}
    # 1, 2, 3 may as well be class numbers, and a 6 means that the scale is not out of five.
    beyond = any(n is None and re.match("[1-9]", value) for value, n in stars.items())
    top = max(filter(None, stars.values()), default=0)
    if not beyond and (top == 5 or (is_rating and top >= 4)) and (is_rating or "0" not in values):
        by_stars = {v: LABELS[(n > 2.5) + (n > 3.5)] for v, n in stars.items() if n}
        return {"0": None, **by_stars}
    return {value: label for value in values if (label := label_named(value))}


def _stated(typed: str | None) -> dict[str, Label]:
    meanings = {}
    for pair in filter(str.strip, (typed or "").split(",")):
        cell, _, name = pair.partition("=")
        if not (value := _value(cell)) or not (label := label_named(name)):
            raise UserError(
                "“{pair}” should be a value, an equals sign and one of negative, neutral and "
                "positive, as in 0=negative,1=positive.",
                pair=pair,
            )
        meanings[value] = label
    return meanings


def evaluate_on(
    examples: Sequence[Example], analyzer: Analyzer, progress: Progress
) -> tuple[Figures, float | None]:
    """The figures over all labels, and the accuracy of positive against negative."""
    predictions = []
    for start in range(0, len(examples), _SCORED_AT_ONCE):
        predictions += analyzer.predict(e.text for e in examples[start : start + _SCORED_AT_ONCE])
        progress("score", len(predictions), len(examples))
    true = [example.label for example in examples]
    return measure(true, [p.label for p in predictions]), polarity_accuracy(true, predictions)
