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


def _headline(reply: Reply) -> str:
    if reply.comments == 1:  # Too little to call anything the commonest, and often a chance match.
        return _("Only one comment seems to answer, so read it and judge.")
    if not (telling := [each for each in reply.findings if each.about is not None][:_NAMED]):
        return _("It comes up in {count}.", count=wording.comment_count(reply.comments))
    first, *rest = telling
    name, count = wording.shortened(name_of(first)), wording.comment_count(first.comments)
    if reply.question.kind == "whether":
        others = wording.comment_count(rest[0].comments) if rest else _("no comment")
        if first.about:
            return _(
                "The answer is yes in {count}, and no in {others}.", count=count, others=others
            )
        return _("The answer is no in {count}, and yes in {others}.", count=count, others=others)
    if reply.question.kind in ("brand", "product"):
        opening = _("{name} comes first, with {count}.", name=name, count=count)
    elif reply.question.kind == "what":
        opening = _("The main point is “{name}”, in {count}.", name=name, count=count)
    else:
        opening = _("The commonest answer is {name}, in {count}.", name=name, count=count)
    if not rest:
        return opening
    named = [f"{wording.shortened(name_of(e))} ({wording.number(e.comments)})" for e in rest]
    return f"{opening} " + _("It is followed by {others}.", others=wording.listed(named))


def verdict(reply: Reply) -> tuple[str, str]:
    """The answer in a line, and what it rests on."""
    if not reply.passages:
        if reply.lacking:
            words = _quoted(reply.lacking)
            return _("No answer."), _("No comment speaks of {words}.", words=words)
        return _("No answer."), _("No comment under these filters says.")
    first = _headline(reply)
    count = wording.comment_count(reply.comments)
    if reply.lacking:
        basis = _(
            "No comment has the whole subject, so this leaves out {words} and counts {count}.",
            words=_quoted(reply.lacking),
            count=count,
        )
        return first, basis
    if reply.comments == 1:
        return first, ""
    if reply.question.subject:
        return first, _("From the {count} on this subject.", count=count)
    return first, _("From {count}.", count=count)
