"""A reply: its findings with their counts, and quotes that open their comments."""

from collections.abc import Sequence

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.issues import Issue
from langnghe.asking import phrasing
from langnghe.asking.answers import Finding, Passage, Reply
from langnghe.asking.question import Question
from langnghe.asking.reader_answers import Group
from langnghe.language import sentiments, wording
from langnghe.language.wording import _
from langnghe.models import job_requests
from langnghe.ui import cached, plain
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace
from sentiment_core.models import catalog

_FULLY_QUOTED, _GROUPS_SHOWN = 3, 5
_MARK = f"background: {sentiments.tint(sentiments.ACCENT, 0.3)}"


def draw_reply(reply: Reply, asked: Question) -> None:
    verdict, basis = phrasing.verdict(reply)
    plain.finding(verdict, [basis])
    if reply.passages and asked.kind in ("brand", "product") and reply.question.kind == "what":
        st.caption(_("These comments name no different brands or products, so none is ranked."))
    most = max((finding.comments for finding in reply.findings), default=1)
    for at, finding in enumerate(reply.findings):
        with st.container(border=True, gap="xsmall"):
            _heading(finding, most, f"finding-{at}")
            _quotations(finding.passages[: None if at < _FULLY_QUOTED else 1], f"quote-{at}")
    if reply.closest:
        st.caption(
            _("These speak of only a part of the subject, and are not counted.")
            if reply.findings
            else _("These come closest. To look more widely, remove a word from the subject.")
        )
        with st.container(border=True, gap="xsmall"):
            _quotations(reply.closest, "closest")


def _heading(finding: Finding, most: int, key: str) -> None:
    side = finding.about.label if isinstance(finding.about, Issue) else None
    colour = sentiments.COLOURS[side] if side else sentiments.ACCENT
    bar = f"width: {finding.comments / most:.1%}; background: {colour}"
    listed = len(finding.behind.ids) or finding.comments
    with st.container(horizontal=True, vertical_alignment="center", key=f"footer-{key}"):
        st.html(
            f'<div class="ln-finding"><b>{plain.as_html(phrasing.name_of(finding))}</b>'
            f' · {phrasing.size_of(finding)}</div><div class="ln-share" style="{bar}"></div>'
        )
        is_whole = listed == finding.comments
        label = _("See all") if is_whole else _("See the closest {count}", count=listed)
        drilling.button(label, finding.behind, key)


def _quotations(passages: Sequence[Passage], key: str) -> None:
    for at, passage in enumerate(passages):
        comment, quote = passage.comment, passage.quote
        facts = [comment.brand, *map(wording.shortened, comment.products[:1])]
        if comment.posted_at is not None:
            zone = cached.workspace().zone
            facts.append(wording.moment(comment.posted_at, zone, comment.approximate))
        if passage.copies > 1:
            facts.append(wording.comment_count(passage.copies))
        line = plain.as_html(" · ".join(filter(None, facts)))
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.html(
                '<div class="ln-quotation">'
                + plain.highlighted(quote.text, [(quote.start, quote.end, _MARK)])
                + f'<div class="ln-facts"><span class="ln-quiet">{line}</span></div></div>'
            )
            drilling.button(_("Open"), Filters(ids=(comment.id,)), f"{key}-{at}")


def draw_readers(groups: Sequence[Group]) -> None:
    if groups:
        st.subheader(_("The words that the reading model picks out"))
    for at, group in enumerate(groups[:_GROUPS_SHOWN]):
        with st.container(border=True, gap="xsmall"):
            said_by = _("said by {count}", count=group.said_by)
            plain.finding(f"“{group.quotes[0].answer.text}”", [f"· {said_by}"])
            marked = [passage._replace(start=a.start, end=a.end) for a, passage in group.quotes]
            _quotations(marked[:2], f"read-{at}")


def offer_reader(workspace: Workspace) -> None:
    record = catalog.READER
    with st.expander(_("Add a reading model (optional)"), type="compact"):
        st.markdown(
            _(
                "A reading model also picks out the exact words that answer: {name} "
                "({licence}). It is downloaded once, and your comments stay on this computer.",
                name=record.name,
                licence=record.licence,
            )
        )
        if st.button(_("Download ({size} MB)", size=record.size_mb), icon=":material/download:"):
            job_requests.use_reader(workspace, record.name)
            st.rerun()
