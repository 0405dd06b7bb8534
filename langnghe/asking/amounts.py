"""Durations, prices and other amounts as customers state them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

NUMBERS = {"một": "1", "hai": "2", "ba": "3", "bốn": "4", "sáu": "6", "bảy": "7", "mười": "10"}
_UNITS = {
    "duration": {
        "giây": "giây, s",
        "phút": "phút, phut, ph, p, minutes",
        "giờ": "giờ, gio, tiếng, tieng, h, hours",
        "ngày": "ngày, ngay, hôm, bữa, days",
        "đêm": "đêm",
        "buổi": "buổi",
        "tuần": "tuần, tuan, weeks",
        "tháng": "tháng, thang, months",
        "năm": "năm",
    },
    "money": {
        "nghìn đồng": "k, nghìn, ngàn, nghin, ngan, cành, ka",
        "trăm nghìn": "trăm",
        "triệu đồng": "triệu, trieu, tr, củ",
        "đồng": "đồng, dong, vnđ, vnd, đ, d",
    },
    "amount": {"%": "%, trăm, percent"}
    | {
        unit: unit
        for unit in [
            *("lần", "cái", "miếng", "trang", "ml", "kg", "cân", "ký", "g", "cm", "m", "mét"),
            *("km", "gb", "mbps", "chai", "lọ", "hũ", "tuýp", "hộp", "gói", "bộ", "đôi", "cuốn"),
        ]
    },
}
_UNIT_OF = {
    kind: {typed: unit for unit, listed in units.items() for typed in listed.split(", ")}
    for kind, units in _UNITS.items()
}
_NUMBER = r"\d{1,9}(?:[.,]\d{1,3}){0,3}"
_STATED = {
    kind: re.compile(
        rf"(?<![\w/:.,])(?:(?P<low>{_NUMBER})(?: ?(?:-|–|~|đến|tới) ?| (?=\d\b))(?=\d))?"
        rf"(?:(?P<high>{_NUMBER}) ?|(?P<word>{'|'.join(NUMBERS)}|nửa|vài|cả) (?=\w\w\w))"
        rf"(?P<unit>{'|'.join(sorted(units, key=len, reverse=True))})(?!\w)"
        + {
            "duration": r"|\b(?P<next>(?:ngày )?hôm sau|trong ngày|(?:hôm )?qua đặt)\b",
            "money": r"|(?<![\w.,])(?P<thousands>\d{1,3})[.,]?000\b(?![.,]\d| ?(?:đi|di|sao|l|m))",
            "amount": rf"|\b(?P<counted>{'|'.join(units)}) (?:thứ |(?<=lần ))"
            rf"(?P<nth>\d\d?|{'|'.join(NUMBERS)})\b",
        }[kind],
        re.IGNORECASE,
    )
    for kind, units in _UNIT_OF.items()
}
# These say when, and not how long: "thứ 7 ngày 3", "lúc 7h", "7 giờ sáng", "ngày 5 tháng 3".
_MOMENT = re.compile(
    rf"\b(?:thứ (?:\d|{'|'.join(NUMBERS)}) \w+|(?:lúc|hồi) \d\d? ?(?:giờ|h)\b"
    r"|\d\d? ?(?:giờ|h) (?:sáng(?! màn)|trưa|chiều|tối(?! đa| thiểu)|đêm|khuya)\b"
    r"|(?:ngày|hôm|mùng|mồng) \d\d? tháng \d\d?(?: năm)?|tháng \d\d? năm\b)",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    start: int
    end: int
    name: str
    """Equal for "2 tiếng", "2h" and "hai giờ"."""
    unit: str


def is_asked_by(kind: str) -> bool:
    return kind in _UNITS


def units_in(kind: str, words: Iterable[str]) -> frozenset[str]:
    """Those that a question asks in, as "mấy phút" does."""
    known = _UNIT_OF.get(kind, {})
    return frozenset(known[word] for word in words if word in known)


def stated(kind: str, text: str) -> Iterator[Amount]:
    moments = [range(*each.span()) for each in _MOMENT.finditer(text)] if kind == "duration" else []
    for found in _STATED[kind].finditer(text) if is_asked_by(kind) else ():
        if any(found.end() - 1 in moment for moment in moments):
            continue
        parts = {name: said.lower() for name, said in found.groupdict().items() if said}
        if "next" in parts:
            number, unit = "trong" if parts["next"] == "trong ngày" else "1", "ngày"
        elif "nth" in parts:  # "Chai thứ ba" makes three bottles.
            number, unit = NUMBERS.get(parts["nth"], parts["nth"]), parts["counted"]
        elif "thousands" in parts:
            number, unit = parts["thousands"], "nghìn đồng"
        else:
            number = parts.get("high") or NUMBERS.get(parts["word"], parts["word"])
            unit = _UNIT_OF[kind].get(parts["unit"], parts["unit"])
            if unit == "đồng" and (thousands := re.fullmatch(r"(\d{1,3})[.,]?000", number)):
                number, unit = thousands[1], "nghìn đồng"
            elif unit == "đồng" and len(number) < 4:  # "10đ" is ten points.
                continue
            number = f"{parts['low']}–{number}" if "low" in parts else number
        yield Amount(*found.span(), f"{number} {unit}", unit)
