"""A draft of the reply to a comment, from our templates or the brand's own. Nothing is sent."""

import csv
import re
import textwrap
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from db.analysis.issues import Issue
from db.reviews.comments import Comment
from db.team import reply_templates
from langnghe.ingest.files import tidy_text
from langnghe.workspace import Workspace
from sentiment_core import UserError

LONGEST_TEMPLATE = 2_000
_PRODUCT_CHARS = 50
# Where a listing's name ends and its selling points begin.
_TAGS, _SELLING_POINTS = re.compile(r"\[.*?\]|【.*?】"), re.compile(r"\s[-–|]\s|,\s|\(")


class Draft(NamedTuple):
    text: str
    template: str
    situation: str
    """What a rewritten template would be kept for."""
    issue: Issue | None


@cache
def built_in() -> dict[str, str]:
    with Path(__file__).with_name("replies.tsv").open(encoding="utf-8", newline="") as file:
        return {row["situation"]: row["template"] for row in csv.DictReader(file, delimiter="\t")}


def draft(workspace: Workspace, comment: Comment) -> Draft:
    with workspace.db.read() as connection:
        templates = built_in() | reply_templates.of_brand(connection, comment.brand)
    situations, issue = _situations(comment)
    template = next(templates[each] for each in situations if each in templates)
    values = {"{product}": _product(comment), "{brand}": comment.brand or "bên mình"}
    text = re.sub("{product}|{brand}", lambda found: values[found[0]], template)
    return Draft(text, template, situations[0], issue)


def _situations(comment: Comment) -> tuple[list[str], Issue | None]:
    """From the most particular to the most general, with the issue that the first is about."""
    if comment.reasons:
        return [f"urgent.{comment.reasons[0]}"], None
    if comment.kind == "request":
        return ["request"], None
    complaints = [remark.issue for remark in comment.remarks if remark.issue.label == "negative"]
    if not complaints:
        if comment.kind == "question":
            return ["question"], None
        return ["complaint" if comment.is_worrying else "praise"], None
    issue = next(iter(comment.issues), complaints[0])
    if comment.kind == "question":
        return [f"question.{issue.code}", issue.code, f"topic.{issue.topic}", "question"], issue
    if comment.sentiment == "positive" and comment.urgency < 0.5:
        return ["mixed"], None
    return [issue.code, f"topic.{issue.topic}", "complaint"], issue


def _product(comment: Comment) -> str:
    listed = _TAGS.sub("", comment.products[0]) if comment.products else ""
    name = textwrap.shorten(_SELLING_POINTS.split(listed)[0], _PRODUCT_CHARS, placeholder="")
    # Some exports give only the product's number.
    return name if any(map(str.isalpha, name)) else "sản phẩm"


def rewrite(workspace: Workspace, brand: str, situation: str, typed: str) -> Callable[[], None]:
    """An empty template goes back to ours. Returns the function that takes this back."""
    if len(template := tidy_text(typed)) > LONGEST_TEMPLATE:
        raise UserError("A template can have at most {most} letters.", most=LONGEST_TEMPLATE)
    with workspace.db.write() as connection:
        before = reply_templates.of_brand(connection, brand).get(situation, "")
        reply_templates.put(connection, brand, situation, template)

    def undo() -> None:
        with workspace.db.write() as connection:
            if reply_templates.of_brand(connection, brand).get(situation, "") != template:
                raise UserError("Someone has changed it again since, so it stays as it is.")
            reply_templates.put(connection, brand, situation, before)

    return undo
