"""The overview's figures, against plain pandas and against known values."""

import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pandas as pd
import pytest

from db.analysis import zone_change
from db.analysis.filters import Filters
from db.reviews import comments
from db.team import labels
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period, Timeline
from sentiment_core import LABELS

pytestmark = pytest.mark.both_databases

TEXTS = ["sản phẩm rất tốt", "quá tệ, thất vọng", "shop còn màu đen không", "hàng đẹp lắm"]


@pytest.fixture
def frame(import_rows, stored):
    chance = random.Random(1)
    start = datetime(2025, 1, 1)
    import_rows(
        [
            {
                "content": chance.choice(TEXTS),
                "brand": chance.choice(["An", "Bình"]),
                "date": start + timedelta(minutes=chance.randrange(170_000)) if n % 10 else "",
            }
            for n in range(600)
        ]
    )
    frame = pd.DataFrame(stored())
    moments = pd.to_datetime(frame.posted_at, unit="s", utc=True)
    return frame.assign(local=moments.dt.tz_convert("Asia/Ho_Chi_Minh").dt.tz_localize(None))


def tally_of(frame):
    return Tally(*(int((frame.sentiment == label).sum()) for label in LABELS))


def test_totals_include_the_undated_until_dates_are_chosen(workspace, frame):
    assert Timeline.of(workspace, Filters()).total() == tally_of(frame)
    february = Filters(brands=("An",), since=date(2025, 2, 1), until=date(2025, 2, 28))
    timeline = Timeline.of(workspace, february)
    an = frame[frame.brand == "An"]
    assert timeline.total() == tally_of(an[an.local.dt.month == 2])
    assert timeline.current().before() == Period(date(2025, 1, 4), date(2025, 1, 31))
    january = an[(an.local.dt.month == 1) & (an.local.dt.day >= 4)]
    assert timeline.within(timeline.current().before()) == tally_of(january)


@pytest.mark.parametrize(("grain", "code"), [("day", "D"), ("week", "W-SUN"), ("month", "M")])
def test_the_trend_and_the_comments_behind_each_point(workspace, frame, grain, code):
    timeline = Timeline.of(workspace, Filters())
    trend = timeline.trend(timeline.span(), grain)
    expected = [tally_of(part) for _, part in frame.groupby(frame.local.dt.to_period(code))]
    assert list(trend.values()) == expected
    with workspace.db.read() as connection:
        for period, tally in trend.items():
            behind = Filters(since=period.first, until=period.last, label="negative")
            assert comments.count(connection, behind) == tally.negative


def test_days_are_cut_in_the_workspaces_zone(workspace, import_rows):
    import_rows([{"content": TEXTS[0], "date": "2025-03-14T18:30:00Z"}])
    assert list(Timeline.of(workspace, Filters()).by_day) == [date(2025, 3, 15)]
    with workspace.db.write() as connection:
        zone_change.change_zone(connection, ZoneInfo("Europe/Paris"))
    assert list(Timeline.of(workspace, Filters()).by_day) == [date(2025, 3, 14)]


def test_a_date_with_no_time_keeps_its_day_in_another_zone(workspace, import_rows, stored):
    rows = [
        {"content": "giao hàng rất chậm", "date": d} for d in ("2025-03-14", "2025-03-14 02:00")
    ]
    import_rows(rows)
    with workspace.db.write() as connection:
        zone_change.change_zone(connection, ZoneInfo("UTC"))
    assert stored()[0].posted_at == datetime(2025, 3, 14, tzinfo=UTC).timestamp()
    for day in (date(2025, 3, 13), date(2025, 3, 14)):
        assert len(stored(since=day, until=day, topic="delivery")) == 1
    assert import_rows(rows).counts.added == 0


def test_a_correction_wins_in_figures_and_in_order(workspace, import_rows, stored):
    import_rows([{"content": text} for text in TEXTS[:2]])
    praise, complaint = stored()
    with workspace.db.write() as connection:
        assert comments.page(connection, Filters(), "worst", 5) == [complaint, praise]
        labels.correct(connection, {praise.id: "negative"})
        labels.correct(connection, {complaint.id: "neutral"})
        assert comments.page(connection, Filters(), "worst", 1)[0].id == praise.id
    assert Timeline.of(workspace, Filters()).total() == Tally(negative=1, neutral=1)


def test_the_chart_opens_past_a_long_and_nearly_empty_beginning():
    end = date(2025, 12, 21)
    busy = {end - timedelta(n): Tally(positive=50) for n in reversed(range(84))}
    timeline = Timeline(Filters(), {date(2023, 1, 1): Tally(positive=9)} | busy, Tally(), 0)
    assert timeline.focus().last == end
    assert 60 <= timeline.focus().days <= 91
    assert Timeline(Filters(), busy, Tally(), 0).focus().days == 84
    steady = {end - timedelta(n): Tally(positive=5) for n in reversed(range(1000))}
    thin = {end - timedelta(n): Tally(positive=1) for n in reversed(range(1000, 1800, 10))}
    assert 900 < Timeline(Filters(), thin | steady, Tally(), 0).focus().days <= 1000


def test_a_few_late_comments_do_not_become_the_latest_period():
    end, today = date(2025, 12, 21), date(2027, 1, 2)
    busy = {end - timedelta(n): Tally(5, 0, 5) for n in reversed(range(84))}

    def with_late(count):
        late = {date(2026, 6, 1): Tally(positive=1), today: Tally(negative=count)}
        return Timeline(Filters(), busy | late, Tally(), 0)

    assert with_late(1).current() == (end - timedelta(29), end)
    assert with_late(40).current().last == today


def test_net_sentiment_and_its_uncertainty():
    tally = Tally(negative=2, neutral=5, positive=8)
    assert tally.net == pytest.approx(0.6)
    # Wilson's interval for 8 of 10 is 0.4902 to 0.9433.
    assert tally.net_interval == pytest.approx((-0.0197, 0.8866), abs=1e-3)
    assert Tally(neutral=3).net is None
    assert not tally.differs_from(Tally(negative=5, positive=5))
    assert Tally(negative=20, positive=80).differs_from(Tally(negative=50, positive=50))


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("dong goi", ["ĐÓNG GÓI kỹ, 10/10"]),
        ("hỏng", ["máy bị hỏng rồi"]),
        ("hong", ["máy bị hỏng rồi", "màu hồng (đẹp) 100%"]),
        ("10/10", ["ĐÓNG GÓI kỹ, 10/10"]),
        ("(đẹp", ["màu hồng (đẹp) 100%"]),
        ('"hỏng*', ["máy bị hỏng rồi"]),
        ("may hong", ["máy bị hỏng rồi"]),
        ("ko co gi", ["không có gì"]),
        ("%", ["màu hồng (đẹp) 100%"]),
        ("' OR 1=1 --", []),
    ],
)
def test_search(import_rows, stored, search, found):
    texts = ["ĐÓNG GÓI kỹ, 10/10", "máy bị hỏng rồi", "màu hồng (đẹp) 100%", "không có gì"]
    import_rows([{"content": text} for text in texts])
    assert [comment.text for comment in stored(search=search)] == found
