"""The buttons, times and names between the comments of a page that was copied line by line."""

import re

from db.reviews.spacing import single_spaced
from langnghe.ingest.files.people import OPINION, is_full_name

_TIME = (
    r"(?:\d++|một|an?) ?(?:giây|phút|giờ|ngày|tuần|tháng|năm"
    r"|(?:second|minute|hour|day|week|month|year)s?|[mhdwy]\b)(?: trước| ago)?|vừa xong|just now"
)
_BUTTON = (
    r"phản hồi|trả lời|chia sẻ|\(?đã chỉnh sửa\)?|tác giả|(?:fan|người hâm mộ) cứng|theo dõi"
    r"|gửi tin nhắn|nhắn tin|xem bản dịch|phù hợp nhất|người đóng góp nhiều nhất|quản trị viên"
    r"|(?:xem|ẩn)(?: tất cả| thêm)?(?: \d++)? (?:phản hồi|câu trả lời|bình luận)(?: khác| trước)?"
    r"|\d++ (?:phản hồi|câu trả lời|bình luận|lượt thích|repl(?:y|ies)|likes?)|xem thêm"
    r"|viết (?:bình luận|câu trả lời|phản hồi)(?: công khai)?"
    r"|reply|share|\(?edited\)?|author|top fan|follow|see translation|most relevant|see more"
    r"|(?:view|hide)(?: all)?(?: \d++)?(?: more| previous)? (?:repl(?:y|ies)|comments?)"
)
# A customer may write these too, so they are no sign of a page.
_WEAK = r"yêu thích|thích|like|love|haha|ẩn|hide|\d++(?:[.,]\d)?k?|[·•]"
_SIGN = re.compile(f"{_BUTTON}|{_TIME}", re.IGNORECASE)
_LABELS = re.compile(rf"(?:(?>{_BUTTON}|{_TIME}|{_WEAK})[\s·•|.…]*+)++|@[\w.-]+", re.IGNORECASE)


def _is_label(line: str) -> bool:
    return len(line) < 80 and bool(_LABELS.fullmatch(line.replace("\xa0", " ")))


def is_copied_page(lines: list[str]) -> bool:
    signs = sum(bool(_is_label(line) and _SIGN.search(single_spaced(line))) for line in lines)
    return signs >= max(2, sum(map(bool, lines)) / 8)


def without_page_labels(lines: list[str]) -> list[str]:
    def is_author(line: str, below: str) -> bool:
        words = line.split()
        if not (1 < len(words) < 6 and line.istitle() and "".join(words).isalpha()):
            return False
        above_a_comment = bool(below) and not _is_label(below)
        return not OPINION.search(line) and (above_a_comment or is_full_name(line))

    return [
        "" if _is_label(line) or is_author(line, below) else line
        for line, below in zip(lines, [*lines[1:], ""], strict=True)
    ]
