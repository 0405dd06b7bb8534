"""The labels that a workspace already has: a person's corrections, and customers' stars."""

from typing import Literal

from db.team import labels
from db.team.labels import Judged
from langnghe.models.labelled import Labelled, label_of_stars
from langnghe.workspace import Workspace
from sentiment_core import Label, UserError
from sentiment_core.training.examples import Example

Source = Literal["corrections", "stars"]

MOST_STARRED = 20_000
_SURE = 0.9


def by_stars(comment: Judged) -> Label | None:
    """Three stars say nothing reliable: most come with a complaint, and many with praise."""
    label = None if comment.rating is None else label_of_stars(comment.rating)
    return None if label == "neutral" else label


def doubt(comment: Judged) -> float:
    """How sure the model is of the opposite of the stars."""
    opposite = {"negative": comment.positive, "positive": comment.negative, "neutral": 0.0}
    return opposite[by_stars(comment) or "neutral"]


def by_trusted_stars(comment: Judged) -> Label | None:
    """Five stars over a plain complaint would teach the model to miss hidden complaints.

    A question or a plain fact comes with stars too, so they cannot overrule neutral.
    """
    is_trusted = comment.label != "neutral" and doubt(comment) < _SURE
    return by_stars(comment) if is_trusted else None


def read_stored(workspace: Workspace, source: Source) -> Labelled:
    with workspace.db.read() as connection:
        corrected = labels.corrections(connection)
        starred = labels.latest(connection, MOST_STARRED, True) if source == "stars" else []
    rows: list[tuple[str, str]] = list(corrected)
    meanings: dict[str, Label | None] = {label: label for _, label in corrected}
    known = {text for text, _ in corrected}
    starred = [comment for comment in starred if comment.text not in known]
    for comment in starred:
        if label := by_trusted_stars(comment):
            rows.append((comment.text, value := f"{comment.rating:.0f}★"))
            meanings[value] = label
    if source == "stars" and len(rows) == len(corrected):
        raise UserError("No stored comment has 1-2 or 4-5 stars. Import a file that has stars.")
    if not rows:
        raise UserError("No label has been checked or corrected yet. Check some first.")
    neutral = (c for c in starred if c.label == "neutral")
    kept = tuple(Example(c.text, (c.negative, c.neutral, c.positive)) for c in neutral)
    return Labelled(source, rows, meanings, 0, kept)
