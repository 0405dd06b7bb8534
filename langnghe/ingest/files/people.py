"""Recognises people in cells: by their Vietnamese names, and by the words of their opinions."""

import re

from langnghe.ingest.files.names import fold

OPINION = re.compile(
    r"\b(?:rất|quá|lắm|hơi|không|ko|k|chưa|nhưng|mình|tôi|shop|ạ|nha|tốt|đẹp|ngon|ổn|ok|thích|ưng"
    r"|nhanh|chậm|tệ|xấu|dở|kém|lỗi|đắt|rẻ|hài lòng|thất vọng|rat|khong|tot|dep|hai long|that vong"
    r"|i|not|very|too|good|great|bad|love|nice|poor)\b|[?!]",
    re.IGNORECASE,
)
_FULL_NAME = re.compile(
    r"(?:nguyen|tran|le|pham|hoang|huynh|phan|vu|vo|dang|bui|do|ho|ngo|duong|ly|truong|dinh"
    r"|anh|chi|co|chu|ong|mr|mrs|ms)(?: [a-z]+){1,3}"
)
_GIVEN_NAME = re.compile(
    r"(?:an|anh|binh|chi|cuong|dung|duc|giang|ha|hai|hanh|hieu|hoa|hoang|hung|huong"
    r"|huy|khanh|lan|linh|long|mai|minh|my|nam|nga|ngoc|nhung|phuong|quan|quynh|son|tam|thanh"
    r"|thao|thu|thuy|trang|trung|tu|tuan|van|vy|yen)"
)


def is_full_name(cell: str) -> bool:
    return bool(_FULL_NAME.fullmatch(fold(cell)))


def is_given_name(cell: str) -> bool:
    """Such as "lan" and "Thu Hà", but not "Áo nam"."""
    words = fold(cell).split()
    named = len(words) == 1 or (len(words) == 2 and cell.istitle())
    return named and bool(_GIVEN_NAME.fullmatch(words[-1]))
