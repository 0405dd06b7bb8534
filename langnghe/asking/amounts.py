"""Durations, prices and other amounts as customers state them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBERS = {"một": "1", "hai": "2", "ba": "3", "bốn": "4", "sáu": "6", "bảy": "7", "mười": "10"}
_UNITS = {
    "duration": {
        "giây": "giây, s",
        "phút": "phút, phut, ph, p",
        "giờ": "giờ, gio, tiếng, tieng, h",
        "ngày": "ngày, ngay, hôm, bữa, đêm, buổi",
        "tuần": "tuần, tuan",
        "tháng": "tháng, thang",
        "năm": "năm",
    },
    "money": {
        "nghìn đồng": "k, nghìn, ngàn, nghin, ngan, cành, ka",
        "trăm nghìn": "trăm",
        "triệu đồng": "triệu, trieu, tr, củ",
        "đồng": "đồng, dong, vnđ, vnd, đ, d",
    },
    "amount": {
        unit: unit
        for unit in [
            *("lần", "cái", "miếng", "trang", "ml", "kg", "cân", "ký", "g", "cm", "m", "mét"),
            *("km", "gb", "mbps", "%"),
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
        rf"(?:(?P<high>{_NUMBER}) ?|(?P<word>{'|'.join(_NUMBERS)}|nửa|vài|cả) (?=\w\w\w))"
        rf"(?P<unit>{'|'.join(sorted(units, key=len, reverse=True))})(?!\w)"
        + {
            "duration": r"|\b(?P<next>(?:ngày )?hôm sau|trong ngày|(?:hôm )?qua đặt)\b",
            "money": r"|(?<![\w.,])(?P<thousands>\d{1,3})[.,]?000\b(?![.,]\d)",
        }.get(kind, ""),
        re.IGNORECASE,
    )
    for kind, units in _UNIT_OF.items()
}


class Amount(NamedTuple):
    start: int
    end: int
    name: str
    """Equal for "2 tiếng", "2h" and "hai giờ"."""


def is_asked_by(kind: str) -> bool:
    return kind in _UNITS


def stated(kind: str, text: str) -> Iterator[Amount]:
    for found in _STATED[kind].finditer(text) if is_asked_by(kind) else ():
        parts = {name: said.lower() for name, said in found.groupdict().items() if said}
        if "next" in parts:
            name = "trong ngày" if parts["next"] == "trong ngày" else "1 ngày"
        elif "thousands" in parts:
            name = f"{parts['thousands']} nghìn đồng"
        else:
            high = parts.get("high") or _NUMBERS.get(parts["word"], parts["word"])
            unit = _UNIT_OF[kind].get(parts["unit"], parts["unit"])
            if unit == "đồng" and (thousands := re.fullmatch(r"(\d{1,3})[.,]?000", high)):
                high, unit = thousands[1], "nghìn đồng"
            name = f"{parts['low'] + '–' if 'low' in parts else ''}{high} {unit}"
        yield Amount(*found.span(), name)
