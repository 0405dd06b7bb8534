"""Why it moved, and what is said of each topic."""

from langnghe.insights.changes import Move
from langnghe.language.wording import _
from langnghe.ui import address
from langnghe.ui.figures import changes_view, figure_page, topics_view

workspace, timeline = figure_page.begin()
views = {"changes": _("What changed"), "topics": _("Topics")}
has_move = address.get("campaign") or Move.latest(timeline)
view, tab = address.tab(views, default="changes" if has_move else "topics")
with tab:
    (changes_view if view == "changes" else topics_view).draw(workspace, timeline)
