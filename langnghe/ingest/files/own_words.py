"""What the customer wrote: without what a site or crawler put in, and with its other parts."""

import html
import re
from functools import lru_cache

from langnghe.ingest.files.cells import MISSING, tidy_text
from langnghe.ingest.files.names import fold
from langnghe.ingest.files.stars import read_stars

_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_WRITTEN_AS_HTML = re.compile(
    r"<br ?/?>|<a [^<>]*href=.?http|^<(?:p|div|span)\b[^<>]*>|&(?:quot|amp|lt|gt|nbsp|#\d+);", re.I
)
_LINE_BREAK = re.compile(r" ?(?:<br ?/?>|</(?:p|div|li)>)[ \n]?", re.IGNORECASE)
# Only what sites format with. Any other tag was typed by the customer, and stays.
_TAG = re.compile(r"</?(?:a|b|i|u|p|em|strong|span|div|font|ul|ol|li|wbr)(?: [^<>]*)?/?>", re.I)

_TRANSLATED = re.compile(r"\([^()]{0,20}(?:translated|dịch)[^()]{0,20}\)", re.IGNORECASE)
_ORIGINAL = re.compile(r"\((?:original|[^()]{0,20}gốc|nguyên (?:bản|văn))\)", re.IGNORECASE)

_BUTTON_ENDS = ("hêm", "ore", "bớt", "gọn", "ess")
_BUTTON = re.compile(
    r"(?:(?:\.{3}|…)\s?(?:(?:xem|đọc|hiển thị)\sthêm|(?:see|read|show)\smore|(?-i:Thêm|More))"
    r"|(?<!\w)(?-i:Xem\sthêm|Đọc\sthêm|Ẩn\sbớt|Thu\sgọn|(?:See|Read|Show)\s(?:more|less)))$",
    re.IGNORECASE,
)
_NO_COMMENT = frozenset(
    {
        "Đánh giá này không có bình luận nào",
        "Khách không để lại bình luận nào",
        "Người dùng không để lại bình luận",
        "There are no comments available for this review",
        "This review has no comments",
    }
)
_OPENING_SCORE = re.compile(
    r"(10(?:[.,]0)?|\d(?:[.,]\d)?)(?:/10)?(?:\s+[-–|]?\s*+|$)(?!sao|điểm|đ\b|star)", re.IGNORECASE
)
_NOTHING = re.compile(
    r"(?:(?:hau nhu|gan nhu|noi chung|minh|toi|hien tai) )?(?:khong|ko|k|kg|chua|chang|cha)"
    r"(?: co| thay)?(?: (?:dieu |diem |van de |y kien )?(?:gi|j|nao))?"
    r"(?: de| dang)?(?: che| phan nan| khong thich| khong hai long)?(?: ca| het| luon)?(?: a)?"
    r"|no(?:ne|thing)?(?: really| at all| much)?(?: to (?:complain about|dislike))?"
    r"|no (?:negative|positive|complaints?)|n a|na|nil"
)
# The titles that shops fill in from the stars.
_STAR_TITLE = re.compile(
    r"(?:(?:cuc k[iy]|rat|vo cung) )?(?:khong )?hai long|binh thuong"
    r"|(?:(?:very|extremely) )?(?:dis|un)?satisfied"
    r"|(?:(?:danh gia|rated) )?(?:[1-5](?: [05])?|one|two|three|four|five|mot|hai|ba|bon|nam)"
    r" ?(?:sao|stars?)|[1-5](?: [05])?"
)
_SIGNS = "★☆⭐🌟\ufe0f*.!?… "


def without_additions(cells: list[str], sample: list[str]) -> list[str]:
    """A `<b>` is the customer's own, unless its cell or the column's sample is plainly HTML."""
    is_html = sum(map(_is_html, sample)) > len(sample) / 20
    return [
        _as_shown(cell, is_html)
        if "<" in cell or "&" in cell or "Google" in cell or cell.endswith(_BUTTON_ENDS)
        else ("" if len(cell) < 50 and cell.rstrip(".") in _NO_COMMENT else cell)
        for cell in cells
    ]


def _is_html(cell: str) -> bool:
    return ("<" in cell or "&" in cell) and bool(_WRITTEN_AS_HTML.search(cell))


def _as_shown(text: str, is_html: bool) -> str:
    if is_html or _is_html(text):
        text = _TAG.sub("", _LINE_BREAK.sub("\n", text))
    text = _ENTITY.sub(lambda found: html.unescape(found[0]).replace("\xa0", " "), text)
    if label := next((found for found in _TRANSLATED.finditer(text) if "Google" in found[0]), None):
        before, after = text[: label.start()].strip(), text[label.end() :]
        text = before or _ORIGINAL.split(after, maxsplit=1)[-1]
    return tidy_text(_BUTTON.sub("", text.strip()))


def open_with_scores(texts: list[str], ratings: list[str] | None) -> bool:
    """Whether nearly every text starts with its score, as crawls of Foody do."""

    def is_score(text: str, cell: str) -> bool:
        if not (found := _OPENING_SCORE.match(text)):
            return False
        if ratings is None:
            return len(found[1]) > 1 and len(texts) > 2
        stars = read_stars(cell)
        return stars is not None and stars.value == float(found[1].replace(",", "."))

    cells = ratings or [""] * len(texts)
    scored = [is_score(text, cell) for text, cell in zip(texts, cells, strict=True) if text]
    return sum(scored) > max(1, 0.7 * len(scored))


def without_score(text: str) -> str:
    return text[found.end() :] if (found := _OPENING_SCORE.match(text)) else text


def says_nothing(answer: str) -> bool:
    return len(answer) < 60 and (not answer.strip(" .-/") or bool(_NOTHING.fullmatch(fold(answer))))


def with_likes(text: str, liked: str, disliked: str) -> str:
    """Each answer keeps its question, without which "bữa sáng" is neither praise nor complaint."""
    complaint = "" if says_nothing(disliked) else f"Điểm trừ: {disliked}"
    # "Không có gì" under what they liked is no praise, but "không có gì để chê" is.
    praised = not says_nothing(liked) or re.search("chê|phàn nàn|complain", liked)
    return "\n".join(filter(None, (text, f"Điểm cộng: {liked}" if praised else "", complaint)))


@lru_cache(maxsize=1024)
def is_real_title(title: str) -> bool:
    if title.lower() in MISSING or not title.strip(_SIGNS):
        return False
    return not _STAR_TITLE.fullmatch(fold(title[:100]))


def with_title(title: str, text: str) -> str:
    if not is_real_title(title) or title.rstrip(".…! ").casefold() in text.casefold():
        return text
    return f"{title}\n{text}" if text else title
