"""What exactly is wrong, and what customers love."""

from langnghe.language.wording import _
from langnghe.ui import address
from langnghe.ui.figures import reading_page
from langnghe.ui.issues import own_issues, ranking

workspace, timeline = reading_page.begin()
views = {
    "fix": (_("To fix"), ranking.draw_complaints),
    "rising": (_("New or rising"), ranking.draw_rising),
    "loved": (_("Loved"), ranking.draw_praise),
    "manage": (_("Add and manage"), own_issues.draw),
}
view, tab = address.tab({code: name for code, (name, _draw) in views.items()})
with tab:
    views[view][1](workspace, timeline)
