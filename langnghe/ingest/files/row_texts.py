"""Settles, for every row, whether it holds a comment, is empty or is rejected."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from langnghe.ingest.files import own_words
from langnghe.ingest.files.cells import Cell, cell_text, is_blank, tidy_cells, unguard
from langnghe.ingest.files.limits import MAX_COMMENT_CHARS
from langnghe.ingest.files.mapping import Mapping
from langnghe.ingest.files.page_labels import is_copied_page, without_page_labels
from langnghe.ingest.files.table import Chunk, NotJson, Reason, Table

_COUNTED = "đánh giá|bình luận|dòng|reviews|rows"
_TOTALS = re.compile(
    r"(?:t[ổo]ng(?: c[ộo]ng| s[ốo]| k[ếe]t)?|trung bình|(?:grand |sub)?totals?|sum|average)"
    rf"(?: (?:{_COUNTED}))?[ :(]*(?:\d[\d.,]* ?(?:{_COUNTED})?\)?)?$",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"[*( ]*(?:nguồn(?: dữ liệu)?|(?:người|ngày) (?:lập|xuất)(?: báo cáo| file)?"
    r"|xuất (?:ngày|lúc|từ)|(?:data )?source|(?:exported|generated)(?: on| at| by)?) ?:",
    re.IGNORECASE,
)
_FIGURE = re.compile(rf"[-\d.,% ]*(?:sao|{_COUNTED})?")
# Not 0901 (a phone), 150.000 (thousands), 2.10 (a version) or a code that Excel shows as 1.2E+11.
_NUMBER = re.compile(
    r"(?!-?[1-9]\d{0,2}\.\d\d0$|[1-9]\d{0,2}\.\d{3}$)"
    r"(?:-(?:0|[1-9]\d{0,14})(?:\.\d+)?|(?:0|[1-9]\d{0,10})(?:\.0|\.\d{0,5}[1-9])?)",
    re.ASCII,
)


class Rejected(NamedTuple):
    line: int
    reason: Reason


def rows_with_text(table: Table, mapping: Mapping) -> Iterator[tuple[list[Cell], str | None]]:
    """Each row's cells, with the text that `read_reviews` gives it, or None if it gives none."""
    at = table.columns.index(mapping.text)
    for chunk in table.chunks():
        for cells, text in zip(chunk.rows, row_texts(chunk, mapping)[0], strict=True):
            if isinstance(cells, NotJson):
                cells = [cell if index == at else None for index, cell in enumerate(cells)]
            elif table.format == "csv":
                # As text, a number could not be summed in a workbook, and -5 would be guarded.
                cells = [
                    Decimal(cell) if index != at and _NUMBER.fullmatch(cell) else unguard(cell)
                    for index, cell in enumerate(map(cell_text, cells))
                ]
            yield cells, text or None


def row_texts(chunk: Chunk, mapping: Mapping) -> tuple[list[str], list[Rejected]]:
    """The text of each row, which is "" for an empty or rejected one, and the rejections."""
    cells = chunk.column(mapping.text)
    texts = _comments(chunk, mapping, cells)
    # One comment that spans several rows is one review.
    if repeats := chunk.merged_lines(mapping.text):
        texts = ["" if line in repeats else t for line, t in zip(chunk.lines, texts, strict=True)]
    faults = {i: Reason.TOO_LONG for i, text in enumerate(texts) if len(text) > MAX_COMMENT_CHARS}
    faults |= _totals_and_headers(chunk, mapping, cells) | _footnotes(chunk, cells) | chunk.faults
    rejected = [Rejected(chunk.lines[i], faults[i]) for i in sorted(faults)]
    for index in faults:
        texts[index] = ""
    return texts, rejected


def _comments(chunk: Chunk, mapping: Mapping, texts: list[str]) -> list[str]:
    """What each customer wrote, in however many columns, and nothing else."""
    table = chunk.table
    if table.is_own_export:
        return texts

    def words(name: str | None) -> list[str]:
        cells = texts if name == mapping.text else chunk.column(name)
        if name is None or table.format == "text":
            return cells
        return own_words.without_additions(cells, table.sample[name])

    comments, sample = words(mapping.text), table.sample[mapping.text]
    ratings = table.sample[mapping.rating] if mapping.rating else None
    if ratings is None and is_copied_page(sample):
        comments = without_page_labels(comments)
    elif table.format != "text" and own_words.open_with_scores(sample, ratings):
        comments = list(map(own_words.without_score, comments))
    if mapping.liked or mapping.disliked:
        rest = words(None) if mapping.text in (mapping.liked, mapping.disliked) else comments
        liked, disliked = words(mapping.liked), words(mapping.disliked)
        comments = list(map(own_words.with_likes, rest, liked, disliked))
    if mapping.title not in (None, mapping.text):
        comments = list(map(own_words.with_title, words(mapping.title), comments))
    return comments


def _totals_and_headers(chunk: Chunk, mapping: Mapping, texts: list[str]) -> dict[int, Reason]:
    """Rows of totals, and the headers that files joined end to end leave among the data."""
    table, found = chunk.table, {}
    if table.is_own_export or table.format not in ("csv", "excel"):
        return {}
    for index, (text, cells) in enumerate(zip(texts, chunk.rows, strict=True)):
        if text == mapping.text or _TOTALS.match(text) or _TOTALS.match(str(cells[0])):
            filled = list(filter(None, tidy_cells(list(map(cell_text, cells)))))
            if table.has_header and set(filled[1:] or filled) <= set(table.columns):
                found[index] = Reason.REPEATED_HEADER
            elif _is_totals(filled):
                found[index] = Reason.TOTALS
    return found


def _footnotes(chunk: Chunk, texts: list[str]) -> dict[int, Reason]:
    """Only alone in a row below the table, as "Nguồn: yếu" may be said of a power supply."""
    if chunk.table.format not in ("csv", "excel") or chunk.table.is_own_export:
        return {}
    last_first = reversed(range(len(texts)))
    last_full = next((at for at in last_first if not is_blank(chunk.rows[at][1:])), len(texts))
    below = range(last_full + 1, len(texts))
    return {at: Reason.FOOTNOTE for at in below if _FOOTNOTE.match(texts[at])}


def _is_totals(filled: list[str]) -> bool:
    label, *figures = filled
    # "Trung bình" and "average" are also what a customer says of a product.
    opinion = label.lower() in ("trung bình", "average") and not re.search(
        r"\d[.,]\d", str(figures)
    )
    return bool(_TOTALS.match(label)) and not opinion and all(map(_FIGURE.fullmatch, figures))
