"""The demo shows what the product finds, and each of its bars opens the comments that it counts."""

import time
from dataclasses import replace
from datetime import datetime

from db.analysis.filters import Filters
from db.reviews import paging
from langnghe import demo
from langnghe.charts import drawings
from langnghe.insights import breakdown, changes, issues, topics
from langnghe.insights.timeline import Timeline
from langnghe.jobs.runner import JobRunner
from langnghe.language import terms, wording
from langnghe.models import model_choice


def test_the_demo_and_the_comments_behind_its_bars(workspace):
    with JobRunner(workspace) as runner:
        runner.finish(model_choice.switch(workspace, "compact").id)
        today = datetime.now(workspace.zone).date()
        runner.finish(demo.load_demo(workspace).id)

    def listed(filters):
        with workspace.db.read() as connection:
            return paging.page_and_count(connection, filters, "worst", 1000, 0).page

    def ids(filters):
        return {comment.id for comment in listed(filters)}

    everything = Filters()
    timeline = Timeline.of(workspace, everything)
    assert timeline.span().last >= today
    assert max(comment.posted_at for comment in listed(everything)) <= time.time()
    ranked = issues.rank(workspace, timeline)
    rising = {each.issue.code: each for each in ranked if each.is_rising}
    assert rising["late-delivery"].figures.written.positive >= 3
    assert "gift-missing" in rising

    with wording.speaking("en"):
        found = [terms.issue(each.issue) for each in ranked if each.issue.is_newly_found]
        assert any("ống hút" in name.lower() for name in found)

        move, total = changes.Move.latest(timeline), timeline.total()
        steps = drawings.issue_waterfall(move, changes.by_issue(workspace, move)).marks[1:-1]
        for bar in steps:
            period = move.earlier if bar.end > bar.start else move.later
            assert set() < ids(bar.behind) < ids(Filters(label="negative").during(*period)), bar.row
        unnamed = next(bar.behind for bar in steps if bar.row == "No issue named")
        for each in ranked:
            assert not ids(unnamed) & ids(each.behind)
        named = ids(replace(unnamed, rest=replace(unnamed.rest, of="issues")))
        assert named | ids(unnamed) == ids(replace(unnamed, rest=None))

        groups = changes.by_group(workspace, move, "product")
        *parts, mix = drawings.group_waterfall(move, groups).marks[1:-1]
        assert sum(len(ids(bar.behind)) for bar in parts) == move.after.comments
        assert mix.behind is None

        by_topic = topics.rank_topics(workspace, everything, total)
        for bar in drawings.topic_mentions(everything, by_topic).marks:
            assert len(ids(bar.behind)) == bar.end - bar.start, bar.tip
        tallies = breakdown.tallies_by(workspace, everything, "source")
        for cell in drawings.complaint_map(
            issues.complaints_by_name(workspace, everything, "source", drawings.HEAT_ROWS),
            tallies,
            drawings.issue_row,
            lambda name: (name, everything.only("source", name)),
        ).marks:
            assert len(ids(cell.behind)) == round(cell.share * tallies[cell.column].comments)
