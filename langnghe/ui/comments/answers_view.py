"""Answers and matching passages, each marked in the comment that it comes from."""

from zoneinfo import ZoneInfo

import streamlit as st

from langnghe.asking.answers import Reply
from langnghe.asking.retriever import Passage
from langnghe.language import sentiments, wording
from langnghe.language.wording import _
from langnghe.models import job_requests
from langnghe.ui import plain
from langnghe.ui.comments import comment_card
from langnghe.workspace import Workspace
from sentiment_core.models import catalog

_SHOWN, _QUOTES_SHOWN = 8, 2
_MARK = f"background: {sentiments.tint(sentiments.ACCENT, 0.3)}"


def _quotation(passage: Passage, start: int, end: int, zone: ZoneInfo) -> None:
    copies = wording.comment_count(passage.copies) if passage.copies > 1 else ""
    facts = comment_card.facts_html(passage.comment, zone, copies)
    st.html(facts + plain.highlighted(passage.comment.text, [(start, end, _MARK)]))


def draw_passages(passages: list[Passage], zone: ZoneInfo) -> None:
    for passage in passages[:_SHOWN]:
        with st.container(border=True):
            _quotation(passage, *passage.sentence, zone)


def draw_reply(reply: Reply, zone: ZoneInfo) -> None:
    if not reply.groups:
        plain.finding(_("No answer."), [_("These comments come closest, but none answers it.")])
        draw_passages(reply.passages, zone)
        return
    st.caption(_("Quoted from the {count} comments that match best.", count=reply.read))
    for group in reply.groups[:_SHOWN]:
        with st.container(border=True):
            said_by = _("said by {count}", count=group.said_by)
            plain.finding(f"“{group.quotes[0].answer.text}”", [f"· {said_by}"])
            shown, rest = group.quotes[:_QUOTES_SHOWN], group.quotes[_QUOTES_SHOWN:]
            for answer, passage in shown:
                _quotation(passage, answer.start, answer.end, zone)
            if rest:
                with st.expander(_("{count} more", count=len(rest)), type="compact"):
                    for answer, passage in rest:
                        _quotation(passage, answer.start, answer.end, zone)
    with st.expander(_("The closest comments")):
        draw_passages(reply.passages, zone)


def offer_reader(workspace: Workspace) -> None:
    record = catalog.READER
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(
            _(
                "To pick out the exact answers, the app needs a reading model: {name} "
                "({licence}). It is downloaded once, and your comments stay on this computer.",
                name=record.name,
                licence=record.licence,
            ),
            width="stretch",
        )
        if st.button(_("Download ({size} MB)", size=record.size_mb), icon=":material/download:"):
            job_requests.use_reader(workspace, record.name)
            st.rerun()
