"""Guesses which column holds what, and refuses a table that holds something other than reviews."""

from typing import Any

from langnghe.ingest.files import own_export, roles
from langnghe.ingest.files.listings import names_listing
from langnghe.ingest.files.mapping import COLUMN_FIELDS, VARIANT_LABEL, Mapping, find_column
from langnghe.ingest.files.names import Match, is_question, mentions
from langnghe.ingest.files.people import OPINION
from langnghe.ingest.files.profiles import Profile, is_value, profiles
from langnghe.ingest.files.table import Table
from sentiment_core.errors import UserError

# Columns of accounts, stock lists, timetables and address books.
_OFFICE_NAMES = """so tien, thanh tien, tong tien, don gia, gia ban, gia nhap, chi phi, khoan chi,
    tien chi, tien thu, thu chi, so du, ghi no, ghi co, chung tu, hoa don, luong co ban, ton kho,
    don vi tinh, dvt, vnd, amount, price, cost, debit, credit, balance, invoice, salary, stock,
    deadline, due date, han chot, han hoan thanh, tien do, cong viec, chuc vu"""
# A column with one of these in its name says itself that it holds opinions.
_OPINION_NAMES = """review, reviews, comment, comments, cmt, feedback, danh gia, binh luan,
    nhan xet, gop y, y kien, cam nhan, phan hoi, khieu nai, phan anh, complaint"""


def guess_mapping(table: Table, **given: Any) -> Mapping:
    """Fields in `given` are kept, and None among them means that there is no such column."""
    if given.get("text") is None:
        given.pop("text", None)
    for field in COLUMN_FIELDS:
        if given.get(field) is not None:
            given[field] = find_column(table, given[field])
    kept = dict.fromkeys(find_column(table, name) for name in given.get("details", ()))
    given["details"] = tuple(kept)
    if table.is_own_export:
        for role, name in own_export.COLUMNS.items():
            given.setdefault(role, name if name in table.columns else None)
        return Mapping(**given)

    columns = {column.name: column for column in profiles(table)}
    for column in columns.values():
        column.names_listing = names_listing(column, list(columns.values()))
    chosen = _likes(list(columns.values()), given) | given
    if table.format == "text":
        chosen.setdefault("text", table.columns[0])
    for role, pick in roles.PICKERS.items():
        if role not in chosen:
            found = pick([c for name, c in columns.items() if name not in chosen.values()])
            chosen[role] = found.name if found else None
    if chosen["text"] is None:
        raise UserError(
            "No column of {name} looks like comments. Choose the one that holds them: {columns}.",
            name=table.name,
            columns=", ".join(table.columns),
        )
    if "text" not in given and not chosen["rating"]:
        _refuse_other_records(table, columns[chosen["text"]])
    if not chosen["date"]:
        chosen["time"] = None
    elif not chosen["variant"] and columns[chosen["date"]].share(VARIANT_LABEL.search):
        chosen["variant"] = chosen["date"]
    # A product's link is shared by many reviews, so an id finds the review better.
    link = columns.get(chosen["reference"])
    if chosen["review_id"] and (link is None or (link.holds_links and link.variety < 0.5)):
        chosen["reference"] = chosen["review_id"]
    return Mapping(**chosen | given)


def _likes(columns: list[Profile], given: dict[str, Any]) -> dict[str, Any]:
    """Hotel sites and forms ask for the two apart, with or without a comment beside them."""
    free = [c for c in columns if c.name == given.get("text") or c.name not in given.values()]
    found = {role: roles.answers(role, free) for role in ("liked", "disliked")}
    likes = {role: given.get(role, column and column.name) for role, column in found.items()}
    has_answers = any(column.filled for column in free if column.name in likes.values())
    others = [column for column in free if column.name not in likes.values()]
    text = roles.text([c for c in others if "text" in c.roles or not (c.roles or c.holds_choices)])
    has_both, is_given = all(likes.values()), bool(given.keys() & likes.keys())
    # One of them, with no other text beside it, is simply the comment.
    if not has_answers or not (has_both or text or is_given):
        return dict.fromkeys(likes)
    has_comment = text and (text.match("text") > Match.NONE or not has_both)
    return likes if has_comment else likes | {"text": likes["liked"] or likes["disliked"]}


def _refuse_other_records(table: Table, text: Profile) -> None:
    if not text.filled or text.share(OPINION.search) >= 0.25:
        return
    if text.share(is_value) == 1 and len(table.columns) > 1:
        raise UserError(
            'Column "{column}" of {name} holds numbers, dates or links, not comments. Choose the '
            "column that holds them: {columns}.",
            name=table.name,
            column=text.name,
            columns=", ".join(table.columns),
        )
    sign = next((name for name in table.columns if mentions(name, _OFFICE_NAMES)), None)
    if sign and not (mentions(text.name, _OPINION_NAMES) or is_question(text.name)):
        raise UserError(
            '{name} does not look like customers\' comments: it has a column "{sign}", and '
            '"{column}" holds entries such as "{example}". If they are comments, choose that '
            "column yourself.",
            name=table.name,
            sign=sign,
            column=text.name,
            example=text.filled[0][:60],
        )
