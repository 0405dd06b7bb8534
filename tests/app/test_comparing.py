"""Compare: the order of all names, our brands against the rivals, and share of voice."""

from datetime import date, timedelta

import pytest

from db.analysis.filters import Filters
from langnghe.export.report import gather
from langnghe.inbox import overview_edits
from langnghe.ingest import renaming
from langnghe.insights import breakdown, issues, rivals
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Timeline
from langnghe.language import wording
from langnghe.records.figures import list_issues

pytestmark = pytest.mark.both_databases

LATE, DEAR, GOOD = "giao hàng quá chậm", "giá quá đắt", "hàng rất đẹp"


def reviews(brand, texts, days=60):
    last = date(2025, 4, 30)
    return [
        {"content": text, "brand": brand, "product": f"{brand} 1", "id": f"{brand}-{n}"}
        | {"date": last - timedelta(n * days // len(texts))}
        for n, text in enumerate(texts)
    ]


def test_the_surely_bad_come_before_one_angry_comment():
    tallies = {
        "busy": Tally(50, 0, 950),
        "only neutral": Tally(0, 3, 0),
        "one": Tally(1, 0, 0),
        "loved": Tally(0, 0, 40),
        "bad": Tally(20, 0, 10),
    }
    assert list(breakdown.worst_first(tallies)) == ["bad", "one", "busy", "loved", "only neutral"]


def test_where_we_do_better_and_worse(workspace, import_rows, stored):
    rows = reviews("An", [LATE] * 20 + [DEAR] + [GOOD] * 19)
    import_rows(rows + reviews("Bình", [DEAR] * 15 + [GOOD] * 25) + reviews("Chi", [GOOD] * 20))
    assert rivals.standing(workspace, Filters(), 5) is None

    overview_edits.mark_as_ours(workspace, ["An"])
    renaming.rename(workspace, "brand", {"An": "An Việt"})
    assert rivals.our_names(workspace, "brand") == {"An Việt"}
    assert rivals.our_names(workspace, "product") == {"An 1"}
    ours, theirs, [worse], [better] = rivals.standing(workspace, Filters(), 5)
    assert (ours.comments, theirs.comments) == (40, 60)
    assert (worse.issue.code, worse.ours, worse.theirs) == ("late-delivery", 20 / 40, 0)
    assert (better.issue.code, better.ours, better.theirs) == ("price-too-high", 1 / 40, 15 / 60)
    assert [len(stored(**vars(gap.behind))) for gap in (worse, better)] == [20, 15]
    assert rivals.standing(workspace, Filters(("An Việt",)), 5) is None

    found = issues.complaints_by_name(workspace, Filters(), "brand", 1)
    assert found == {(worse.issue, "An Việt"): 20}


def test_a_rivals_problems_count_only_when_asked_for(workspace, import_rows):
    def named(**chosen):
        return [found.issue for found in list_issues(workspace, Filters(**chosen))]

    rows = reviews("An", [LATE] * 9 + [GOOD] * 31) + reviews("Bình", [DEAR] * 20 + [GOOD] * 20)
    import_rows(rows + reviews("", ["hộp bị móp"]))
    assert named() == ["price-too-high", "late-delivery", "box-crushed"]

    overview_edits.mark_as_ours(workspace, ["An"])
    assert named() == ["late-delivery", "box-crushed"]
    assert named(brands=("Bình",)) == named(products=("Bình 1",)) == ["price-too-high"]
    for filters in (Filters(), Filters(("An",))):
        with wording.speaking("en"):
            report = gather(workspace, filters)
        said = {section.title: str(section) for section in (*report.brief, *report.details)}
        assert {title for title in said if DEAR in said[title]} == set()
        assert "Bình" in said["Brand"]
        assert "Late delivery" in said["Where we do worse"]


def test_share_of_voice_needs_names_that_were_collected_over_the_same_dates(workspace, import_rows):
    def has_voice():
        return breakdown.collected_alike(workspace, Timeline.of(workspace, Filters()), "brand")

    import_rows(reviews("An", [GOOD] * 60) + reviews("Bình", [GOOD] * 12))
    assert has_voice()
    import_rows(reviews("Chi", [GOOD] * 30, days=3))
    assert not has_voice()
