"""The topics and issues that `compact` knows."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

TOPICS = (
    *("quality", "price", "delivery", "packaging", "service", "as_described", "size_fit"),
    *("promotions", "app", "login", "payments", "performance", "battery", "camera", "screen"),
    *("scent", "taste", "skin", "network", "room", "cleanliness", "location", "facilities"),
    *("content", "other"),
)


class Issue(NamedTuple):
    id: str
    topic: str
    vi: str
    en: str


@cache
def issues() -> dict[str, Issue]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return {row[0]: Issue(*row) for row in rows}
