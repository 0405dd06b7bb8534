"""Tidies texts and names, and decides when a title belongs with its review."""

import re
from functools import lru_cache
from unicodedata import normalize

from langnghe.ingest.files.names import fold

# How programs write "nothing". A customer may type these too, so a comment is never tested.
MISSING = frozenset(
    {"", "-", "nan", "null", "none", "n/a", "<na>", "undefined", "\\n"}
    | {"#n/a", "#ref!", "#name?", "#value!", "#div/0!", "#error!"}
)
# JSON and terminals can give half of an emoji, which no database or file can hold.
SURROGATE = re.compile("[\ud800-\udfff]")
VARIANT_LABEL = re.compile(r"(?:phân loại hàng|phân loại|phan loai hang|variation)\s*:\s*", re.I)

# The titles that shops fill in from the stars.
_STAR_TITLE = re.compile(
    r"(?:(?:cuc k[iy]|rat|vo cung) )?(?:khong )?hai long|binh thuong"
    r"|(?:(?:very|extremely) )?(?:dis|un)?satisfied"
    r"|(?:(?:danh gia|rated) )?(?:[1-5](?: [05])?|one|two|three|four|five|mot|hai|ba|bon|nam)"
    r" ?(?:sao|stars?)|[1-5](?: [05])?"
)
_SIGNS = "★☆⭐🌟\ufe0f*.!?… "
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u3164 \t\n\xa0"


def clean(cells: list[str]) -> list[str]:
    """Composed accents, \\n for line breaks, no NUL and no space at the ends."""
    joined = "".join(cells)
    if "\0" in joined or "\r" in joined:
        cells = [c.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n") for c in cells]
    if joined.isascii():
        return list(map(str.strip, cells))
    return [normalize("NFC", cell).strip() if cell.strip(_INVISIBLE) else "" for cell in cells]


def tidy_text(text: str) -> str:
    """Typed text in the form that the same words have when they are read from a file."""
    return clean([SURROGATE.sub("", text)])[0]


def name_or_none(cell: str) -> str | None:
    if cell.lower() in MISSING:
        return None
    # pandas writes the id 12 as 12.0 once its column has a gap.
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdigit() else cell


@lru_cache(maxsize=1024)
def is_real_title(title: str) -> bool:
    if title.lower() in MISSING or not title.strip(_SIGNS):
        return False
    return not _STAR_TITLE.fullmatch(fold(title[:100]))


def with_title(title: str, text: str) -> str:
    if not is_real_title(title) or title.rstrip(".…! ").casefold() in text.casefold():
        return text
    return f"{title}\n{text}" if text else title
