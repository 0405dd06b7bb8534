"""Reads a file of labelled comments, without ever guessing what a label means."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean

from db.reviews.spacing import single_spaced
from langnghe.ingest.files import (
    Mapping,
    Table,
    guess_mapping,
    open_table,
    rows_with_text,
    tidy_text,
)
from langnghe.ingest.files.cells import cell_text, name_or_none
from langnghe.ingest.files.mapping import find_column
from langnghe.ingest.files.names import Match, match_name, rank
from langnghe.ingest.files.stars import rating
from sentiment_core import LABELS, Label, UserError
from sentiment_core.models.checkpoint import label_named
from sentiment_core.training.examples import Example

_AIVIVN: dict[str, Label] = {"0": "positive", "1": "negative"}
_SIGNED: dict[str, Label] = {"-1": "negative", "0": "neutral", "1": "positive"}
_WHOLE_NUMBER = re.compile(r"([-+]?\d{1,3})(?:[.,]00?)?")
_MOST_VALUES, _SAMPLED = 50, 300


@dataclass(frozen=True)
class Labelled:
    column: str
    rows: list[tuple[str, str]]
    """Each text with its value."""
    meanings: dict[str, Label | None]
    """None leaves a value's rows out. A value that is missing here is not understood yet."""
    skipped: int
    kept: tuple[Example, ...] = ()
    """Comments that the labels cannot speak for, each with the answer that the model gives now."""

    @cached_property
    def texts_by_value(self) -> dict[str, list[str]]:
        texts = defaultdict(list)
        for text, value in self.rows:
            texts[value].append(text)
        return dict(sorted(texts.items()))

    @cached_property
    def _words_by_value(self) -> dict[str, Counter[str]]:
        return {
            value: Counter(word for text in texts[:_SAMPLED] for word in {*text.lower().split()})
            for value, texts in self.texts_by_value.items()
        }

    def samples(self, value: str) -> list[str]:
        """The two most typical, since any file has wrong labels that would mislead."""
        words = self._words_by_value
        own, everywhere = words[value], sum(words.values(), Counter())

        def typicality(text: str) -> float:
            said = text.lower().split()
            is_readable = len(said) > 2 and len(text) <= 70
            return is_readable + fmean(own[word] / (everywhere[word] + 3) for word in said)

        texts = dict.fromkeys(single_spaced(text) for text in self.texts_by_value[value][:_SAMPLED])
        return sorted(texts, key=typicality, reverse=True)[:2]

    def meaning(self, stated: dict[str, Label | None]) -> "Labelled":
        return replace(self, meanings=self.meanings | stated)

    @property
    def examples(self) -> list[Example]:
        if unknown := sorted(self.texts_by_value.keys() - self.meanings.keys()):
            raise UserError(
                "It is not clear what {values} in the column “{column}” means, as files differ.",
                values=", ".join(value[:20] for value in unknown[:6]),
                column=self.column,
            )
        labels = ((text, self.meanings[value]) for text, value in self.rows)
        if not (examples := [Example.labelled(text, label) for text, label in labels if label]):
            raise UserError(
                "No row has both a comment and a label in “{column}”. Fill in the labels, or "
                "choose another column.",
                column=self.column,
            )
        return [*examples, *self.kept]


def read_labelled(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    sheet: str | None = None,
) -> Labelled:
    table = open_table(path, sheet=sheet)
    mapping = guess_mapping(table, **({"text": text_column} if text_column else {}))
    column = find_column(table, label_column) if label_column else guess_column(table, mapping)
    if not column:
        raise UserError(
            "{name} has no column of labels or stars that is known by its name. Choose one of: "
            "{columns}.",
            name=table.name,
            columns=", ".join(table.columns),
        )
    return labels_in(table, mapping, column)


def labels_in(table: Table, mapping: Mapping, column: str) -> Labelled:
    at = table.columns.index(column)
    read = [(text, _value(cell_text(cells[at]))) for cells, text in rows_with_text(table, mapping)]
    rows = [(text, value) for text, value in read if text and value]
    values = {value for _, value in rows}
    if len(values) > _MOST_VALUES:
        raise UserError(
            "“{column}” has {count} different values, so it does not hold labels. "
            "Choose another column.",
            column=column,
            count=len(values),
        )
    evident = _evident(table, values, is_rating=column == mapping.rating)
    meanings = {value: evident[value] for value in values & evident.keys()}
    return Labelled(column, rows, meanings, len(read) - len(rows))


def _value(cell: str) -> str | None:
    """One spelling for "Negative." and "negative", and for "-1.0" and "-1"."""
    value = " ".join(unicodedata.normalize("NFKC", tidy_text(cell)).lower().split())
    value = value.replace("−", "-").rstrip(".,; ") or value
    if whole := _WHOLE_NUMBER.fullmatch(value):
        return str(int(whole[1]))
    # Elsewhere these mean "nothing", but they can be labels: a minus, or no sentiment.
    return value if value in ("-", "none") else name_or_none(value)


def guess_column(table: Table, mapping: Mapping) -> str | None:
    """A column named as labels, or else one that holds label words, or else the stars."""
    others = [column for column in table.columns if column != mapping.text]
    if named := [column for column in others if match_name(column, "label") == Match.EXACT]:
        return min(named, key=lambda column: rank(column, "label"))
    for column in others:
        if fmean(bool(label_named(_value(cell) or "")) for cell in table.sample[column]) > 0.5:
            return column
    return mapping.rating


def label_of_stars(stars: float) -> Label:
    return LABELS[(stars > 2.5) + (stars > 3.5)]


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
    named = {value: label for value in values if (label := label_named(value))}
    if not beyond and (top == 5 or (is_rating and top >= 4)) and (is_rating or "0" not in values):
        by_stars = {v: label_of_stars(n) for v, n in stars.items() if n}
        return {"0": None, **named, **by_stars}
    return dict(named)


def typed_meanings(typed: str) -> dict[str, Label | None]:
    """From "0=negative,1=positive,2=skip"."""
    meanings = {}
    for pair in filter(str.strip, typed.split(",")):
        cell, _, name = pair.partition("=")
        value, label = _value(cell), label_named(name)
        if not value or not (label or name.strip() == "skip"):
            raise UserError(
                "“{pair}” should be a value, an equals sign and one of negative, neutral, "
                "positive and skip, as in 0=negative,1=positive.",
                pair=pair,
            )
        meanings[value] = label
    return meanings
