from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langnghe.ingest.files import inspect_mapping

VIETNAM = ZoneInfo("Asia/Ho_Chi_Minh")


def dated(*cells, name="Ngày đánh giá"):
    return [["Nội dung", name], *(["Áo đẹp lắm", cell] for cell in cells)]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2025-03-14", "2025-03-14 00:00:00"),
        ("2025-03-14T01:30:00Z", "2025-03-14 08:30:00"),
        ("2025-03-14T01:30:00.123+0000", "2025-03-14 08:30:00"),
        ("2025-03-14 01:30:00 UTC", "2025-03-14 08:30:00"),
        ("2025-03-13T18:30:00-07:00", "2025-03-14 08:30:00"),
        ("2025/03/14 2:30:15 CH GMT+7", "2025-03-14 14:30:15"),
        ("14/03/2025 12:05:00 SA", "2025-03-14 00:05:00"),
        ("14/03/2025 12:05 CH", "2025-03-14 12:05:00"),
        ("3/14/2025 2:30 PM", "2025-03-14 14:30:00"),
        ("14.03.25", "2025-03-14 00:00:00"),
        ("08:30 14/03/2025", "2025-03-14 08:30:00"),
        ("14/03/2025 - 08h30", "2025-03-14 08:30:00"),
        ("14-03-2025T08:30", "2025-03-14 08:30:00"),
        ("1741915800", "2025-03-14 08:30:00"),
        ("1741915800.0", "2025-03-14 08:30:00"),
        ("1741915800123", "2025-03-14 08:30:00"),
        ("45730", "2025-03-14 00:00:00"),
        ("45730,5", "2025-03-14 12:00:00"),
        ("20250314", "2025-03-14 00:00:00"),
        ("14 tháng 3, 2025", "2025-03-14 00:00:00"),
        ("14 thg 3 2025", "2025-03-14 00:00:00"),
        ("Thứ Sáu, ngày 14 tháng 03 năm 2025 lúc 20:15", "2025-03-14 20:15:00"),
        ("March 14, 2025 at 8:30 a.m.", "2025-03-14 08:30:00"),
        ("14-Mar-25", "2025-03-14 00:00:00"),
        ("14-Thg3-25", "2025-03-14 00:00:00"),
        ("Fri Mar 14 08:30:00 2023", "2023-03-14 08:30:00"),
        ("08:30 March 14, 2025", "2025-03-14 08:30:00"),
        ("Fri, 14 Mar 2025 01:30:00 GMT", "2025-03-14 08:30:00"),
        ("Fri Mar 14 01:30:00 +0000 2025", "2025-03-14 08:30:00"),
        ("Đã đánh giá vào 14/03/2025", "2025-03-14 00:00:00"),
        ("2025-03-14 08:30 | Phân loại hàng: 10-12-14kg", "2025-03-14 08:30:00"),
        ("30/11/-0001", None),
        ("0000-00-00 00:00:00", None),
        ("1970-01-01", None),
        ("31/02/2025", None),
        ("31/12/9999", None),
        ("0", None),
        ("1e99", None),
        ("không rõ", None),
    ],
)
def test_forms(read, cell, expected):
    result = read(dated(cell, "2025-01-01"))
    assert result.times[0] == expected
    assert result.all("approximate") == [False, False]


@pytest.mark.parametrize(
    ("cell", "day"),
    [
        ("2 tuần trước", "2025-12-27"),
        ("một năm trước", "2025-01-10"),
        ("năm năm trước", "2021-01-10"),
        ("Đã chỉnh sửa 3 ngày trước", "2026-01-07"),
        ("Đánh giá vào 1 tháng trước", "2025-12-11"),
        ("13 giờ trước", "2026-01-09"),
        ("a week ago", "2026-01-03"),
        ("Hôm qua lúc 21:10", "2026-01-09"),
        ("3d", "2026-01-07"),
        ("14 tháng 3", "2025-03-14"),
    ],
)
def test_relative_dates_count_back_and_are_approximate(read, cell, day):
    result = read(dated(cell))
    assert result.times[0].startswith(day)
    assert result.all("approximate") == [True]
    assert inspect_mapping(result.table, result.mapping).relative_dates


WRITERS = [
    lambda t: t.isoformat(),
    lambda t: f"{t.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
    lambda t: f"{t:%Y-%m-%d %H:%M:%S}",
    lambda t: f"{t:%d/%m/%Y %H:%M:%S}",
    lambda t: f"{t.day}-{t.month}-{t.year} {t.hour}:{t:%M:%S}",
    lambda t: f"{t:%d/%m/%Y %I:%M:%S} {'CH' if t.hour > 11 else 'SA'}",
    lambda t: f"{t:%H:%M:%S} {t.day} tháng {t.month}, {t.year}",
    lambda t: int(t.timestamp()),
    lambda t: int(t.timestamp()) * 1000,
    lambda t: (t.replace(tzinfo=None) - datetime(1899, 12, 30)).total_seconds() / 86400,
]
TIMES = st.integers(1_100_000_000, 1_760_000_000)


@given(st.lists(st.tuples(TIMES, st.sampled_from(WRITERS)), min_size=1, max_size=20))
def test_any_mixture_of_forms(read, cells):
    written = [write(datetime.fromtimestamp(seconds, VIETNAM)) for seconds, write in cells]
    assert read(dated(*written)).all("posted_at") == [seconds for seconds, _ in cells]


@given(st.lists(st.text("0123456789/-.:+ eETZh", max_size=25) | st.text(max_size=20), max_size=30))
def test_an_unreadable_date_costs_only_the_date(read, cells):
    assert len(read(dated("2025-01-01", *cells), date="Ngày đánh giá").reviews) == len(cells) + 1


def test_a_day_on_which_the_clocks_change(read):
    result = read(dated("30/03/2025 12:00"), zone=ZoneInfo("Europe/Berlin"))
    assert result.all("posted_at") == [datetime(2025, 3, 30, 10, tzinfo=UTC).timestamp()]


@pytest.mark.parametrize("above", ["03/04/2025", "2025-03-04"])
def test_the_last_row_can_settle_the_order_of_a_long_column(read, above):
    result = read(dated(*[above] * 31_000, "03/04/2025", "03/25/2025"))
    assert set(result.times[:-1]) == {"2025-03-04 00:00:00"}


def test_without_evidence_day_first_is_assumed_and_can_be_flipped(read):
    assumed, flipped = read(dated("03/04/2025")), read(dated("03/04/2025"), day_first=False)
    assert (assumed.times, flipped.times) == (["2025-04-03 00:00:00"], ["2025-03-04 00:00:00"])
    assert inspect_mapping(assumed.table, assumed.mapping).day_order_assumed
    assert not inspect_mapping(flipped.table, flipped.mapping).day_order_assumed


@pytest.mark.parametrize("swapped", [True, False])
def test_dates_that_excel_swapped_are_put_back_and_no_others(read, swapped):
    early = [datetime(2025, *((day, 3) if swapped else (3, day))) for day in (1, 5, 9, 12)]
    result = read(dated(*early, "14/03/2025", "28/03/2025"), "a.xlsx")
    assert result.times == [f"2025-03-{day:02} 00:00:00" for day in (1, 5, 9, 12, 14, 28)]


@pytest.mark.parametrize("name", ["reviews.csv", "reviews.xlsx"])
def test_date_and_time_in_two_columns(read, name):
    rows = [
        ["Bình luận", "Ngày", "Giờ"],
        ["Rất ổn", "14/03/2025", "17:06"],
        ["Tạm được", datetime(2025, 3, 15), "5:06 CH"],
        ["Hơi chật", "16/03/2025", 0.75],
        ["Quá tệ", "17/03/2025", ""],
        ["Bền", "", "10:00"],
        ["Đẹp", "", "10:00:05"],
    ]
    assert read(rows, name).times == [
        "2025-03-14 17:06:00",
        "2025-03-15 17:06:00",
        "2025-03-16 18:00:00",
        "2025-03-17 00:00:00",
        None,
        None,
    ]


@pytest.mark.parametrize(
    "name", ["crawl_time", "scrapedAt", "Ngày mua", "Ngày đặt hàng", "purchased_at", "repliedAt"]
)
def test_another_date_is_never_taken_for_the_reviews(read, name):
    assert read(dated("2025-03-14", name=name)).times == [None]
