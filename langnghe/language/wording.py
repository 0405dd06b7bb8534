"""Words, numbers and dates in the visitor's language."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel import dates, lists, numbers

from langnghe.insights.timeline import Period
from langnghe.language.translation import LANGUAGES, translate
from sentiment_core import UserError

# Day first in both languages, as the app's users write it.
_LOCALES = {"vi": "vi", "en": "en_GB"}
LANGUAGE_COOKIE = "langnghe-language"
MONTHS_FROM_DAYS = 200
NO_FIGURE = "–"
DATE_LIMITS = date(1990, 1, 1), date(2100, 1, 1)

_ILLEGIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

_format_date = lru_cache(4096)(dates.format_date)
_format_number = lru_cache(4096)(numbers.format_decimal)
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Fixes the language, as reports and messages must: they are written with no visitor."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def language() -> str:
    return _spoken.get() or _visitors_language()


def _visitors_language() -> str:
    import streamlit as st  # Late, so that a report from the command line starts without it.

    picked = st.query_params.get("lang") or st.session_state.get("language")
    picked = picked or st.context.cookies.get(LANGUAGE_COOKIE)
    for code, name in LANGUAGES.items():
        if picked in (code, name):
            return code
    return "vi" if (st.context.locale or "vi").lower().startswith("vi") else "en"


def _(message: str, /, **values: object) -> str:
    """Whole numbers among the values get the language's digit grouping."""
    written = {name: number(v) if isinstance(v, int) else v for name, v in values.items()}
    return translate(language(), message).format(**written)


def explain_error(error: UserError) -> str:
    return translate(language(), error.template).format(**error.values)


def number(value: float, pattern: str = "#,##0") -> str:
    return _format_number(value, pattern, locale=_LOCALES[language()])


def stars(average: float | None) -> str:
    return "—" if average is None else f"{number(average, '0.0')} ★"


def percent(share: float | None) -> str:
    return NO_FIGURE if share is None else number(share, "0%")


def small_percent(share: float) -> str:
    """With a decimal where whole ones would hide a difference."""
    return number(share, "0.#%" if share < 0.03 else "0%")


def points(net: float | None) -> str:
    """Net sentiment, or a change in a rate, on a scale of 100."""
    if net is None:
        return NO_FIGURE
    return f"{round(net * 100):+}" if round(net * 100) else "0"


def if_any(message: str, count: int) -> str:
    """A message with its `{count}`, or nothing if that is zero."""
    return _(message, count=count) if count else ""


def comment_count(count: int) -> str:
    return _("1 comment") if count == 1 else _("{count} comments", count=count)


def day(value: date) -> str:
    pattern = "dd/MM/y" if language() == "vi" else "d MMM y"
    return _format_date(value, pattern, locale=_LOCALES[language()])


def moment(seconds: int, zone: ZoneInfo, approximate: bool = False) -> str:
    local = datetime.fromtimestamp(seconds, zone)
    if approximate:
        return _("around {date}", date=day(local))
    # Midnight is how a date without a time is stored.
    return day(local) + (f" {local:%H:%M}" if local.hour or local.minute else "")


def period(value: Period) -> str:
    return day(value.first) if value.days == 1 else f"{day(value.first)} – {day(value.last)}"


def short_day(value: date, with_year: bool = False) -> str:
    patterns = ("dd/MM", "MM/y") if language() == "vi" else ("d MMM", "MMM y")
    return _format_date(value, patterns[with_year], locale=_LOCALES[language()])


def axis_date_format(span: Period) -> str:
    """For Plotly and Vega. In figures for Vietnamese, because their month names are English."""
    by_day, by_month = ("%d/%m", "%m/%Y") if language() == "vi" else ("%-d %b", "%b %Y")
    return by_month if span.days > MONTHS_FROM_DAYS else by_day


def listed(items: Sequence[str]) -> str:
    return lists.format_list(items, locale=_LOCALES[language()])


def shortened(text: str, length: int = 45) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def legible(text: str) -> str:
    """With a space for each code that shows nothing, most of which XML, and so SVG, forbids."""
    return _ILLEGIBLE.sub(" ", text)


def duration(seconds: float) -> str:
    return dates.format_timedelta(
        max(round(seconds), 1), threshold=1.5, locale=_LOCALES[language()]
    )
