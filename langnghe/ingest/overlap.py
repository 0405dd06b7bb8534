"""How a whole file stands to each earlier import, for rows that say too little by themselves."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from db.engines.database import Connection
from db.reviews import rows
from db.reviews.imports import Import
from db.reviews.rows import DAY, Row
from db.reviews.spacing import single_spaced
from langnghe.ingest.evidence import make_rows
from langnghe.ingest.files import Batch

# The words of what thousands of customers type alike.
_STOCK = frozenset(
    """
    sản phẩm sp hàng shop giao ship vận chuyển đóng gói chất lượng giá cả dịch vụ phục nhân viên app
    ứng dụng tốt đẹp nhanh chậm lâu ok oke ổn tuyệt vời tệ kém rẻ hợp lý lí cẩn thận kỹ kĩ chắc chắn
    hài lòng ưng ý thích ngon nhiệt tình thân thiện đúng mô tả như hình mẫu thời gian rất quá lắm
    khá cũng không ko k và thì là sẽ ủng hộ tiếp lần sau cảm ơn nên mua đáng tiền dùng xài sử được
    tạm bình thường nha nhé ạ luôn mọi người mình đã nhận có với chóng thất vọng dễ tiện lợi
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"\w+")
_FEWEST_WORDS = 5
_LONG = 25
# With so many words of its own, a text needs no other witness.
_UNMISTAKABLE = 10
# Files overlap if they share this many words of their own, in this share of the smaller's rows.
_SHARED_WORDS, _SHARED_ROWS = 4, 0.02
# They are strangers if both have this many long texts on the same days, and share few of them.
_ON_SAME_DAYS, _FEW = 5, 0.1


def distinctiveness(text: str) -> int:
    """The number of its words beyond the stock ones, or 0 if two people may say it."""
    words = _WORD.findall(text.lower())
    own = sum(word not in _STOCK for word in words)
    return own if len(words) >= _FEWEST_WORDS and own > 1 else 0


def contents(batch: Iterable[Row]) -> int:
    """Adds up, over a file's batches, to a number that its format and order do not change."""
    # Not `rows.checksum`: the sums that imports have stored count each text's own spacing.
    return sum(zlib.crc32((row.text or str(row.mark or row.rating)).encode()) for row in batch)


@dataclass(frozen=True)
class Overlap:
    sharing: set[int]
    """Imports with which it shares distinctive texts."""
    twins: set[int]
    """Those with just the same texts."""
    strangers: set[int]
    """Those that tell of the same days in other words, as a rival's reviews do."""
    unmistakable: set[tuple[int, int]]
    """Each import with the checksum of a long text that it and the file both have just once."""


class WholeFile:
    """`batches` reads it afresh. That is slow, so it is done only if a row needs it, and once."""

    def __init__(self, zone: ZoneInfo, batches: Callable[[], Iterable[Batch]]) -> None:
        self.zone, self.batches = zone, batches
        self._overlaps: dict[frozenset[int], Overlap] = {}

    def overlap(self, connection: Connection, others: Mapping[int, Import]) -> Overlap:
        # Another import may begin while this one runs.
        if (ids := frozenset(others)) not in self._overlaps:
            self._overlaps = {ids: _survey(connection, self, others)}
        return self._overlaps[ids]


def _survey(connection: Connection, file: WholeFile, others: Mapping[int, Import]) -> Overlap:
    # First the file: each of its texts that is also stored, by id, and its long texts by day.
    total, size = 0, 0
    times, by_day = Counter[int](), Counter[range]()
    long: dict[int, bool] = {}
    distinctive: dict[int, int] = {}
    checksums: dict[int, int] = {}
    for reviews, _, _ in file.batches():
        batch = make_rows(reviews, b"", 0, file.zone)
        total, size = total + contents(batch), size + len(batch)
        forms = ({*map(single_spaced, (each.text, *each.former_texts))} for each in reviews)
        said = Counter(text for own in forms for text in own)
        for id, text in rows.texts_like(connection, said).items():
            times[id] += said[text]
            long[id], distinctive[id] = len(text) >= _LONG, distinctiveness(text)
            checksums[id] = rows.checksum(text)
        dated = (row for row in batch if row.posted_at and len(row.text) >= _LONG)
        by_day.update(day for day, _ in {(_days_of(row), row.text) for row in dated})

    # Then, by import, what it has in common with the file.
    words, shared, shared_long = Counter[int](), Counter[int](), Counter[int]()
    unmistakable = set()
    telling = [id for id in times if long[id] or distinctive[id]]
    for text_id, import_id, theirs in rows.times_said(connection, telling):
        shared_long[import_id] += long[text_id]
        if theirs == times[text_id] == 1 and distinctive[text_id]:
            words[import_id] += distinctive[text_id]
            shared[import_id] += 1
            if distinctive[text_id] >= _UNMISTAKABLE:
                unmistakable.add((import_id, checksums[text_id]))

    def is_sharing(other: Import) -> bool:
        if other.is_first_format and rows.distinct_texts(connection, other.id) <= times.keys():
            return True  # It has no `contents`, and this may be its file.
        fewest = _SHARED_ROWS * min(size, other.counts.rows)
        return words[other.id] >= _SHARED_WORDS and shared[other.id] >= fewest

    def is_stranger(other: Import) -> bool:
        if by_day.total() < _ON_SAME_DAYS or shared_long[other.id] >= _FEW * by_day.total():
            return False
        theirs = Counter[range]()
        for day, span, approximate, count in rows.long_texts_by_day(connection, other.id, _LONG):
            theirs[_days(day, span, approximate)] += count
        alongside = min(_during(by_day, theirs), _during(theirs, by_day))
        return alongside >= _ON_SAME_DAYS and shared_long[other.id] < _FEW * alongside

    sharing = {id for id, other in others.items() if is_sharing(other)}
    twins = {id for id, other in others.items() if other.reading.contents == total}
    strangers = {id for id in others.keys() - sharing - twins if is_stranger(others[id])}
    return Overlap(sharing, twins, strangers, unmistakable)


def _days_of(row: Row) -> range:
    return _days(((row.posted_at or 0) + row.utc_offset) // DAY, row.span, row.approximate)


def _days(day: int, span: int, approximate: bool) -> range:
    return range(day - span // DAY * approximate, day + 1)


def _during(counted: Counter[range], others: Iterable[range]) -> int:
    covered = set[int]().union(*others)
    return sum(count for days, count in counted.items() if not covered.isdisjoint(days))
