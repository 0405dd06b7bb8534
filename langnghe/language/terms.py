"""What the stored codes for topics, issues, statuses and reasons are called."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from db.analysis.filters import Status
from db.analysis.issues import Issue
from db.analysis.segments import DETAIL, Kind
from langnghe.insights.timeline import Grain
from langnghe.language.wording import _, language, shortened
from sentiment_core.results import URGENT
from sentiment_core.text.masking import mask_contacts
from sentiment_core.topics import catalogue

_LONGEST_QUOTE = 80


def topic(code: str) -> str:
    """A user's own topic is called what they called it."""
    return _built_in_topics(language()).get(code, code)


@cache
def _built_in_topics(in_language: str) -> dict[str, str]:
    return {
        "quality": _("Product quality"),
        "price": _("Price and fees"),
        "delivery": _("Delivery"),
        "packaging": _("Packaging"),
        "service": _("Customer service"),
        "as_described": _("As described and genuine"),
        "size_fit": _("Size and fit"),
        "app": _("App"),
        "promotions": _("Offers and gifts"),
        "login": _("Login and verification"),
        "payments": _("Payments, cards and loans"),
        "performance": _("Speed and lag"),
        "battery": _("Battery and charging"),
        "camera": _("Camera"),
        "screen": _("Screen"),
        "scent": _("Scent"),
        "taste": _("Taste"),
        "skin": _("Effect on skin"),
        "network": _("Network and signal"),
        "room": _("Room"),
        "cleanliness": _("Cleanliness"),
        "location": _("Location"),
        "facilities": _("Facilities"),
        "content": _("Content"),
        "other": _("Other matters"),
    }


def issue(found: Issue) -> str:
    if found.name:
        return found.name
    if found.quote:
        words = shortened(" ".join(mask_contacts(found.quote).split()), _LONGEST_QUOTE)
        return words[:1].upper() + words[1:]
    if known := catalogue.issues().get(found.code):
        return known.vi if language() == "vi" else known.en
    if found.label == "positive" or found.origin == "phrases" or found.topic == "other":
        return topic(found.topic)
    return _("{topic}: other complaints", topic=topic(found.topic))


def issue_unquoted(found: Issue) -> str:
    """For a message that leaves the computer, and so must hold no customer's words."""
    if found.quote and not found.name:
        return _("{topic}: a discovered issue", topic=topic(found.topic))
    return issue(found)


def comment_kind(code: str) -> str:
    return {
        "opinion": _("Opinion"),
        "question": _("Question"),
        "request": _("Suggestion"),
        "advert": _("Advert"),
        "filler": _("Filler"),
    }[code]


def warning_signs(reasons: Sequence[str], urgency: float) -> list[str]:
    """An urgent comment with no particular reason is called just that."""
    names = {
        "harm": _("Health or safety"),
        "fraud": _("Fraud or fakes"),
        "money": _("Lost money"),
        "threat": _("Threat of law, press or boycott"),
    }
    return [names[reason] for reason in reasons] or ([_("Urgent")] if urgency >= URGENT else [])


def statuses() -> dict[Status, str]:
    return {"new": _("New"), "handling": _("Handling"), "done": _("Done")}


def kind(code: Kind) -> str:
    """A kept column has the name that its file gave it, which is not fit for Markdown."""
    ours = {"brand": _("Brand"), "product": _("Product"), "source": _("Source")}
    return ours.get(code) or column(code.removeprefix(DETAIL))


def column(title: str) -> str:
    """One that its file did not name is stored as `column_1`."""
    unnamed = re.fullmatch(r"column_(\d+)", title)
    return _("Column {number}", number=unnamed[1]) if unnamed else title


def detail(title: str, value: str) -> str:
    return f"{column(title)}: {name(value)}"


def date_orders() -> dict[bool, str]:
    """What 03/04 is, by whether the day comes first."""
    return {True: _("3 April"), False: _("4 March")}


def grains() -> dict[Grain, str]:
    return {"day": _("Day"), "week": _("Week"), "month": _("Month")}


def name(shown: str) -> str:
    """A brand, product or source, which some comments do not have."""
    return shown or _("(not given)")


def marked(shown: str, ours: Collection[str]) -> str:
    return "★ " * (shown in ours) + name(shown)
