"""Hides the ways to reach a customer in a comment that is about to be passed around."""

import re

MASK = "•••"

_GAP = r"(?:[^\S\r\n]|[._\-–()\u200b]){0,3}"
_PHONE = re.compile(
    rf"""
    (?<!\d)
    (?!\d\d[.-]\d\d?[.-](?:19|20)\d\d(?!\d))                # a date and its hour: 09.12.2025 10h
    (?!(?:(?<=\d[.,])\d{{3}}|84)(?:\.\d{{3}}){{2,}}(?!\d))  # a price: 1.090.000.000.000
    (?:\(?(?:\+[ ]?|00)?84{_GAP}(?:0{_GAP})?|\(?(?:0|\b[oO]){_GAP})
    (?:
        [35789](?:{_GAP}\d){{8}}                            # a mobile
        | (?:2{_GAP}\d|1{_GAP}[2689])(?:{_GAP}\d){{8}}      # a landline, or a mobile before 2018
    )
    (?!\d)
    """,
    re.VERBOSE,
)
# Capitals run into a number make an order code (SPXVN0912345678), but for these.
_CODE_PREFIX = re.compile(r"[A-Z]{2}$")
_CALL_PREFIX = re.compile(r"(?:S?[DĐ]T|ZALO|ZL|LH|TEL|PHONE|HOTLINE|CALL|SMS|MOMO|SO|GOI)$")
_EMAIL = re.compile(
    r"""
    (?<![\w.+-])[\w.+-]+
    (?:
        @(?:[\w-]+\.)+[a-z]{2,}
        | [ ]?(?:@|\(at\)|\[at\])[ ]?(?:g?mail|yahoo|outlook|hotmail|icloud)\b
          (?:[ ]?[.,][ ]?(?:com|vn)\b)*
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def _mask_phone(number: re.Match[str]) -> str:
    before = number.string[max(0, number.start() - 8) : number.start()]
    is_code = (
        number[0].isdigit() and _CODE_PREFIX.search(before) and not _CALL_PREFIX.search(before)
    )
    if is_code:
        return number[0]
    # A bracket around the whole number is the sentence's, and its other half stays.
    return f"({MASK}" if number[0].startswith("(") and ")" not in number[0] else MASK


def mask_contacts(text: str) -> str:
    """The text with its phone numbers and e-mail addresses replaced by dots."""
    return _PHONE.sub(_mask_phone, _EMAIL.sub(f"{MASK}@{MASK}", text))
