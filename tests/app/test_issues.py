from dataclasses import replace
from datetime import date, timedelta
from secrets import token_hex

import pytest

from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.insights import issues
from langnghe.insights.timeline import Timeline

LATE = [
    "Giao hàng quá chậm, đợi mãi mới tới",
    "Rất thất vọng. Shop giao hàng chậm quá trời luôn. Không mua nữa",
    "Giao hàng chậm",
    "Tệ, giao hàng rất chậm",
]
THIN = "Áo đẹp, giao hàng nhanh, rất ưng, mỗi tội vải hơi mỏng"
SEEDED = "Mình rất thất vọng về sản phẩm này vì giá quá đắt, sẽ không bao giờ mua lại lần nào nữa"
FINE = "Đóng gói cẩn thận, rất hài lòng"


def rows(texts, day=1, product="Áo"):
    when = (date(2024, 1, 1) + timedelta(day)).isoformat()
    return [
        {
            "id": token_hex(8),
            "content": text,
            "date": when,
            "product": product,
        }
        for n, text in enumerate(texts)
    ]


def reworded(texts):
    return [text + " " * (n > 0) + "!" * n for n, text in enumerate(texts)]


def ranking(workspace, label="negative", **filters):
    timeline = Timeline.of(workspace, Filters(**filters))
    return {each.issue.code: each for each in issues.rank(workspace, timeline, label)}


@pytest.mark.both_databases
def test_issues_are_counted_as_listed_and_copies_do_not_outrank(workspace, import_rows):
    import_rows(rows([*LATE, THIN, *[SEEDED] * 9, *[FINE] * 5]))
    found = ranking(workspace)
    late, thin, dear = found.values()
    assert [late.issue.code, thin.issue.code, dear.issue.topic] == [
        *("late-delivery", "thin-fabric", "price")
    ]
    assert (late.comments, thin.comments, dear.comments) == (4, 1, 9)
    assert late.cost == pytest.approx((6 - 9) / 15 - (6 - 13) / 19)
    assert thin.cost == dear.cost == 0
    loved = ranking(workspace, "positive")
    assert loved["packaging.praise"].comments == 5
    with workspace.db.read() as connection:
        for each in [*found.values(), *loved.values()]:
            assert comments.count(connection, each.behind) == each.comments
        assert not comments.count(connection, replace(dear.behind, skip_noise=True))

    late, _, dear = issues.describe(workspace, list(found.values()))
    assert len({quote.text for quote in late.quotes}) == 3
    assert all("chậm" in quote.text[quote.start : quote.end] for quote in late.quotes)
    assert [(quote.text, quote.copies) for quote in dear.quotes] == [(SEEDED, 9)]


@pytest.mark.both_databases
def test_an_issue_has_a_trend_and_a_place(workspace, import_rows):
    import_rows(
        rows([FINE] * 40 + reworded([THIN] * 12), 1)
        + rows([FINE] * 40, 60)
        + rows(reworded(LATE * 3), 60, "Quần")
        + rows([FINE], 31)
    )
    found = ranking(workspace, since=date(2024, 2, 2), until=date(2024, 3, 10))
    assert found["late-delivery"].trend[1:] == (12, 0, "new")
    late, thin = issues.describe(workspace, list(ranking(workspace).values()))
    assert (late.places, thin.places) == ([("product", "Quần", 12)], [])
    assert thin.ranked.trend[1:] == (0, 12, "falling")
