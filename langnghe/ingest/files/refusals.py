"""Recognises a table that holds no reviews, before any of it is stored."""

from contextlib import closing

from langnghe.ingest.files.layout import is_value
from langnghe.ingest.files.mapping import Mapping
from langnghe.ingest.files.names import is_question, mentions
from langnghe.ingest.files.profiles import Profile
from langnghe.ingest.files.row_texts import row_texts
from langnghe.ingest.files.stars import read_stars
from langnghe.ingest.files.table import SAMPLE_ROWS, Table
from langnghe.ingest.files.vocabulary import OFFICE_COLUMNS, OPINION, OPINION_COLUMNS
from sentiment_core.errors import UserError


def refuse_if_empty(table: Table, mapping: Mapping) -> None:
    with closing(table.chunks(SAMPLE_ROWS)) as chunks:
        for chunk in chunks:
            texts, rejected = row_texts(chunk, mapping)
            stars = map(read_stars, chunk.column(mapping.rating))
            if any(texts) or rejected or any(each and each.value for each in stars):
                return
    raise UserError(
        '{name} has no comment in it: column "{column}" is empty. Check the export, or choose '
        "the column that holds the comments.",
        name=table.name,
        column=mapping.text,
    )


def refuse_other_records(table: Table, text: Profile, *, rated: bool) -> None:
    """For a guessed column only: a person who chooses one knows better."""
    if rated or not text.filled or text.share(OPINION.search) >= 0.25:
        return
    if text.share(is_value) == 1 and len(table.columns) > 1:
        raise UserError(
            'Column "{column}" of {name} holds numbers, dates or links, not comments. Choose the '
            "column that holds them: {columns}.",
            name=table.name,
            column=text.name,
            columns=", ".join(table.columns),
        )
    sign = next((name for name in table.columns if mentions(name, OFFICE_COLUMNS)), None)
    if sign and not (mentions(text.name, OPINION_COLUMNS) or is_question(text.name)):
        raise UserError(
            '{name} does not look like customers\' comments: it has a column "{sign}", and '
            '"{column}" holds entries such as "{example}". If they are comments, choose that '
            "column yourself.",
            name=table.name,
            sign=sign,
            column=text.name,
            example=text.filled[0][:60],
        )
