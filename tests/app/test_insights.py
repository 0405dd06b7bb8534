"""Topics, changes and comparison, each against a plain pandas calculation."""

import random
from datetime import date, timedelta

import pandas as pd
import pytest

from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.charts import drawings
from langnghe.ingest import renaming
from langnghe.ingest.files import open_table
from langnghe.ingest.importing import undo_import
from langnghe.insights import changes, topics, worsened
from langnghe.insights.breakdown import tallies_by
from langnghe.insights.changes import Move
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period, Timeline
from langnghe.jobs.runner import JobRunner
from langnghe.language import sentences, wording
from langnghe.pipeline import topic_editing
from sentiment_core import Analyzer, UserError

pytestmark = pytest.mark.both_databases

PRAISE = ["giao hàng nhanh, rất hài lòng", "đóng gói cẩn thận, hàng rất đẹp", "tuyệt vời"]
COMPLAINTS = ["giao hàng quá chậm, thất vọng", "giá quá đắt, đóng gói rất tệ", "quá tệ"]
MARCH = Period(date(2025, 3, 1), date(2025, 3, 31))
APRIL = Period(date(2025, 4, 1), date(2025, 4, 30))


def reviews(period, count, happy, **fields):
    chance = random.Random(f"{period}{fields}")
    return [
        {
            "review_id": f"r{chance.getrandbits(40)}",
            "content": chance.choice(PRAISE if n < happy * count else COMPLAINTS),
            "date": period.first + timedelta(chance.randrange(period.days)),
        }
        | fields
        for n in range(count)
    ]


def net(frame):
    return frame.sentiment.map({"positive": 1, "negative": -1}).mean()


def move_in(workspace):
    return Move.between(Timeline.of(workspace, Filters()), MARCH, APRIL)


def verdict(workspace):
    with wording.speaking("en"):
        return sentences.what_changed(workspace, move_in(workspace))


@pytest.fixture
def frame(import_rows, stored):
    """Tea gets worse, coffee stays as it was, and some reviews stand under both."""
    rows = reviews(MARCH, 100, 0.8, product="Trà") + reviews(APRIL, 120, 0.3, product="Trà")
    rows += reviews(MARCH, 100, 0.7, product="Cà phê") + reviews(APRIL, 90, 0.7, product="Cà phê")
    import_rows(rows + [row | {"product": "Cà phê"} for row in rows[:220:20]])
    frame = pd.DataFrame(stored())
    return frame.assign(month=pd.to_datetime(frame.posted_at + 7 * 3600, unit="s").dt.month)


def test_topics_and_their_impact(workspace, frame):
    ranked = topics.rank_topics(workspace, Filters(), Timeline.of(workspace, Filters()).total())
    assert {"delivery", "packaging", "price"} <= {row.topic for row in ranked}
    assert [row.impact for row in ranked] == sorted((row.impact for row in ranked), reverse=True)
    for topic, tally, impact in ranked:
        about = frame.topics.str.get(topic)
        assert (tally.comments, tally.negative) == (about.count(), (about == "negative").sum())
        complains = (about == "negative") & (frame.sentiment == "negative")
        assert impact == pytest.approx(net(frame[~complains]) - net(frame))


def test_complaints_by_time_and_by_product(workspace, frame):
    late = frame[frame.topics.str.get("delivery") == "negative"]
    span = Period(MARCH.first, APRIL.last)
    by_time = topics.complaints_by_time(workspace, Filters(), span, "month")
    assert [by_time["delivery", month] for month in (MARCH, APRIL)] == list(
        late.groupby("month").size()
    )
    by_name = topics.complaints_by_name(workspace, Filters(), "product", ["Trà", "Cà phê"])
    for product, count in late.products.explode().value_counts().items():
        assert by_name["delivery", product] == count


def test_the_parts_of_a_move(workspace, frame):
    move, before, after = move_in(workspace), frame[frame.month == 3], frame[frame.month == 4]
    assert move.size == pytest.approx(net(after) - net(before))

    def pulls(part, sharing):
        """Each opinion's distance from the earlier net, split among what shares it."""
        part = part[part.sentiment != "neutral"]
        groups = part.apply(sharing, axis="columns")
        pull = (part.sentiment.map({"positive": 1, "negative": -1}) - net(before)) / len(part)
        split = pd.DataFrame({"group": groups, "pull": pull / groups.str.len()}).explode("group")
        return split.groupby("group").pull.sum()

    def expected(sharing):
        return pulls(after, sharing).sub(pulls(before, sharing), fill_value=0).to_dict()

    groups = changes.by_group(workspace, move, "product")
    parts = {group: groups.real[group] + groups.mix[group] for group in groups.real}
    assert parts == pytest.approx(expected(lambda c: c.products) | {None: 0})
    assert sum(parts.values()) == pytest.approx(move.size)

    def lost_to(code, part):
        """Twice the share of opinions that are negative, each split among its issues."""
        named = part[part.sentiment == "negative"].remarks.map(
            lambda said: {r.issue.code for r in said if r.issue.is_named}
        )
        return 2 * sum(1 / len(n) for n in named if code in n) / (part.sentiment != "neutral").sum()

    by_issue = changes.by_issue(workspace, move)
    lost = {step.issue.code: step.part for step in by_issue.steps}
    assert lost["late-delivery"] < 0
    assert lost == pytest.approx({c: lost_to(c, before) - lost_to(c, after) for c in lost})

    with wording.speaking("en"):
        for fall in (
            drawings.group_waterfall(move, groups),
            drawings.issue_waterfall(move, by_issue),
        ):
            *steps, last = (int(bar.figure) for bar in fall.marks)
            assert sum(steps) == last == round(100 * net(after))
        assert fall.marks[1].figure == wording.points(by_issue.steps[0].part)
    found = verdict(workspace)
    assert (found.heading, found.is_real) == ("Getting worse.", True)
    assert found.sentences[0].startswith("More complaints of “")
    assert found.issues == [step.issue for step in by_issue.steps[:2]]
    assert "comes from Trà" in found.sentences[2]


def test_a_fall_that_copies_made_is_not_blamed_on_their_issue(workspace, import_rows):
    pasted = "Giao hàng quá chậm, tôi chờ cả tháng trời mới nhận được, mọi người đừng mua ở đây nữa"
    seeded = [row | {"content": pasted} for row in reviews(APRIL, 40, 0, source="x")]
    import_rows(
        reviews(MARCH, 50, 1) + reviews(APRIL, 50, 1) + [r | {"source": ""} for r in seeded]
    )
    move = move_in(workspace)
    assert changes.by_issue(workspace, move) == ([], pytest.approx(move.size))
    assert "word for word" in verdict(workspace).sentences[0]


def test_a_brand_that_enters_the_data_is_a_change_in_the_mix(workspace, import_rows):
    old = reviews(MARCH, 200, 0.4, brand="Cũ") + reviews(APRIL, 200, 0.4, brand="Cũ")
    import_rows(old + reviews(APRIL, 300, 0.95, brand="Mới"))
    groups = changes.by_group(workspace, move_in(workspace), "brand")
    assert sum(groups.real.values()) == pytest.approx(0)
    said, details, is_real, *_ = verdict(workspace)
    assert (said, is_real) == ("Up, but mostly from a change in the mix.", False)
    assert "Mới" in details[1]


@pytest.mark.parametrize(
    ("count", "heading"),
    [(6, "Too few comments to be sure."), (12, "Lower, but it may be chance.")],
)
def test_a_fall_in_few_comments_is_not_stated_as_a_fact(workspace, import_rows, count, heading):
    import_rows(reviews(MARCH, count, 0.7) + reviews(APRIL, count, 0.4))
    assert verdict(workspace).heading == heading


def timeline_of(*stretches):
    """Each is some days, and the negative and positive comments of each of them."""
    days = [Tally(bad, 0, good) for count, bad, good in stretches for _ in range(count)]
    by_day = {MARCH.first + timedelta(n): tally for n, tally in enumerate(days)}
    return Timeline(Filters(), by_day, Tally(), 0)


@pytest.mark.parametrize(
    ("stretches", "days", "has_fallen"),
    [
        ([(400, 1, 1)], 30, False),
        ([(300, 1, 4), (90, 2, 2)], 90, True),
        ([(300, 1, 4), (60, 4, 1), (30, 1, 4)], 30, False),
        ([(60, 4, 4), (23, 0, 9), (7, 5, 4)], 7, True),
        ([(60, 1, 4), (20, 4, 1), (10, 1, 4)], 30, True),
    ],
    ids=["level", "a slow fall", "recovered", "a bad week in a good month", "a bad month"],
)
def test_the_period_that_a_page_is_judged_by(stretches, days, has_fallen):
    move = Move.latest(timeline_of(*stretches))
    assert (move.later.days, move.is_clear_fall) == (days, has_fallen)


def test_what_got_worse_is_found_over_the_time_that_shows_it(workspace, import_rows):
    end = APRIL.last
    week, year = (Period(end - timedelta(days - 1), end) for days in (7, 365))
    old_months = Period(year.first, end - timedelta(200))
    rows = reviews(week.before(), 60, 0.8, brand="Bận") + reviews(week, 60, 0.3, brand="Bận")
    rows += reviews(week.before(), 60, 0.5, brand="Ổn") + reviews(week, 60, 0.6, brand="Ổn")
    rows += reviews(week.before(), 12, 1, brand="Ít") + reviews(week, 12, 0.55, brand="Ít")
    quiet = reviews(year.before(), 30, 0.9, brand="Vắng") + reviews(
        old_months, 30, 0.4, brand="Vắng"
    )
    import_rows(rows + [row | {"product": code} for row in quiet for code in ("A1", "A2")])
    found = worsened.clearest(workspace, Timeline.of(workspace, Filters()), 9)
    assert [fall.name for fall in found] == ["Bận", "Vắng", "Ít"]
    assert [(fall.move.later.days, fall.is_sure) for fall in found[:2]] == [(7, True), (180, True)]
    for fall in found:  # By its link, and by choosing it with no dates.
        for filters in (fall.filters, fall.filters.during(None, None)):
            assert Move.latest(Timeline.of(workspace, filters))[1:] == fall.move[1:]
    chosen = Timeline.of(
        workspace, Filters(since=year.first, until=old_months.last + timedelta(99))
    )
    assert [fall.name for fall in worsened.clearest(workspace, chosen, 9)] == ["Vắng"]


def test_merged_products_count_a_review_once_and_later_imports_follow(
    workspace, frame, import_rows, stored
):
    counts = frame.products.explode().value_counts().to_dict()
    assert {
        name: t.comments for name, t in tallies_by(workspace, Filters(), "product").items()
    } == counts
    renaming.rename(workspace, "product", dict.fromkeys(["Trà", "Cà phê", "SP09"], "Đồ uống"))
    import_rows([{"content": "ngon tuyệt vời", "product": "SP09"}])
    [(name, tally)] = tallies_by(workspace, Filters(), "product").items()
    assert (name, tally.comments) == ("Đồ uống", len(frame) + 1)
    renaming.rename(workspace, "product", {"Trà": ""})
    assert len(stored(products=("Trà",))) == counts["Trà"]


@pytest.mark.parametrize(
    "lines",
    ["mã,tên mới\nSP1,Áo\nSP2,Mũ", "SP1;Áo\nSP2;Mũ\nSP3;Túi", "tên,mã\nÁo,SP1\nMũ,SP2"],
    ids=["header", "no header", "columns swapped"],
)
def test_new_names_from_a_file(workspace, import_rows, tmp_path, lines):
    import_rows([{"content": "hàng rất tốt", "product": code} for code in ("SP1", "SP2")])
    (tmp_path / "names.csv").write_text(lines, encoding="utf-8")
    found = renaming.read_new_names(workspace, open_table(tmp_path / "names.csv"))
    assert (found["SP1"], found["SP2"]) == ("Áo", "Mũ")


def test_an_own_topic_applies_to_old_and_new_comments(workspace, import_rows, stored):
    import_rows([{"content": text} for text in ("doi tra qua te, that vong", "hàng rất đẹp")])
    wanted = topic_editing.split_phrases("đổi trả, hoàn tiền,, ??")
    assert topic_editing.preview(workspace, Analyzer.load("compact"), wanted)[:2] == (2, 1)
    with JobRunner(workspace) as runner:
        runner.finish(topic_editing.add_topic(workspace, "Đổi: trả", wanted).id)
    import_rows([{"content": "hoàn tiền rất nhanh, tuyệt vời"}])
    assert [c.topics["Đổi trả"] for c in stored(topic="Đổi trả")] == ["negative", "positive"]
    with pytest.raises(UserError, match="already"):
        topic_editing.add_topic(workspace, "Price", wanted)


def test_copies_are_noise_only_while_there_are_several(workspace, import_rows, stored):
    pasted = "Sản phẩm này thật sự rất tuyệt vời, mình sẽ giới thiệu cho tất cả bạn bè cùng mua"
    import_rows([{"content": text} for text in (pasted, pasted, "tốt", "tốt", "tốt")])
    assert stored(view="noise") == []
    third = import_rows(
        [{"content": pasted, "rating": 5}, {"content": "hình ảnh chỉ mang tính chất nhận xu"}]
    )
    assert len(stored(view="noise")) == 4
    assert Timeline.of(workspace, Filters(skip_noise=True)).total().comments == 3
    undo_import(workspace, third.id)
    assert Timeline.of(workspace, Filters(skip_noise=True)).total().comments == 5


def test_the_inbox(workspace, import_rows, stored):
    texts = ["quá tệ", "quá tệ, uống xong bị ngộ độc phải nhập viện", "hàng rất đẹp"]
    import_rows(
        [{"content": text, "rating": stars} for text, stars in zip(texts, (5, 1, 5), strict=True)]
    )
    bare, harm, praise = stored()
    assert stored(view="hidden") == [bare]
    assert "harm" in harm.reasons
    with workspace.db.read() as connection:
        assert comments.page(connection, Filters(), "worst", 3) == [harm, bare, praise]
