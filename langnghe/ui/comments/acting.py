"""Does what a person asks of comments, and says so with the way back."""

from functools import partial

from db.reviews.comments import Comment
from langnghe.inbox import comment_edits
from langnghe.inbox.comment_edits import Edit, Which
from langnghe.language.wording import _, if_any
from langnghe.ui import address, cached, outcome, person, visit
from langnghe.ui.comments import history_view
from sentiment_core import UserError


def on_one(comment: Comment, edit: Edit, place: str, key: str | None = None) -> bool:
    """With its copies. It then stays in its list, so that no other slides under the pointer."""
    staying(place)[comment.id] = comment
    return on_many(with_copies(comment), edit, place, key)


def with_copies(*shown: Comment) -> dict[int, int | None]:
    copies: dict[int, int | None] = {id: None for comment in shown for id in comment.copies}
    return copies | {comment.id: comment.match_key for comment in shown}


def staying(place: str) -> dict[int, Comment]:
    """The comments that stay in a list though they no longer match, until its view changes."""
    view = {key: values for key, values in address.held().items() if not key.endswith("comment")}
    return visit.once(f"staying-{place}", view, dict)


def on_many(which: Which, edit: Edit, place: str, key: str | None = None) -> bool:
    try:
        done = comment_edits.act(cached.workspace(), person.current(), which, edit, key)
    except UserError as error:
        outcome.refuse(error, place)
        return False
    if done.changed:
        words = _("Comments updated: {count}.", count=done.changed)
        what = " · ".join(history_view.describe(*change) for change in edit.changes())
        outcome.note(f"{words} {what}", partial(undo, done.action), place)
    else:
        outcome.note(_("It was already so. Nothing was changed."), None, place)
    return True


def undo(action: int) -> str:
    done = comment_edits.undo(cached.workspace(), person.current(), action)
    left = if_any("Left as someone has changed them since: {count}.", done.skipped)
    if left and not done.changed:
        return left
    return (_("Undone.") + " " + left).rstrip()
