"""A reply in words, the same on the page and in the terminal."""

from db.analysis.issues import Issue
from langnghe.asking.answers import Finding, Reply
from langnghe.language import terms, wording
from langnghe.language.wording import _

_NAMED = 3


def name_of(finding: Finding) -> str:
    if isinstance(finding.about, Issue):
        name = terms.issue(finding.about)
        return _("Praise: {name}", name=name) if finding.about.label == "positive" else name
    if isinstance(finding.about, bool):
        return _("Yes") if finding.about else _("No")
    return finding.about or _("Other mentions")


def size_of(finding: Finding) -> str:
    count = wording.comment_count(finding.comments)
    if finding.among is None:
        return count
    share = wording.small_percent(finding.comments / finding.among)
    return _("{count}, {share} of its own", count=count, share=share)


def _quoted(words: list[str]) -> str:
    return wording.listed([f"“{word}”" for word in words])


def verdict(reply: Reply) -> tuple[str, str]:
    """The answer in a line, and what it rests on."""
    if not reply.passages:
        if reply.unspoken:
            words = _quoted(reply.unspoken)
            return _("No answer."), _("No comment speaks of {words}.", words=words)
        return _("No answer."), _("No comment under these filters says.")
    telling = [each for each in reply.findings if each.about is not None] or reply.findings
    first = "; ".join(
        f"{wording.shortened(name_of(each))} ({wording.number(each.comments)})"
        for each in telling[:_NAMED]
    )
    count = wording.comment_count(reply.comments)
    if reply.left_out:
        basis = _(
            "No comment has the whole subject, so this leaves out {words} and counts {count}.",
            words=_quoted(reply.left_out),
            count=count,
        )
        return f"{first}.", basis
    if reply.question.subject:
        return f"{first}.", _("From the {count} on this subject.", count=count)
    return f"{first}.", _("From {count}.", count=count)
