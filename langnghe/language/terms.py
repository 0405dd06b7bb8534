"""What the stored codes for topics, issues, statuses and reasons are called."""

from functools import cache

from db.analysis.filters import Status
from db.analysis.segments import DETAIL, Kind
from langnghe.insights.timeline import Grain
from langnghe.language.wording import _, language
from sentiment_core.topics import catalogue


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


def issue(code: str) -> str:
    found = catalogue.issues().get(code)
    return (found.vi if language() == "vi" else found.en) if found else code


def comment_kind(code: str) -> str:
    return {
        "opinion": _("Opinion"),
        "question": _("Question"),
        "request": _("Suggestion"),
        "advert": _("Advert"),
        "filler": _("Filler"),
    }[code]


def reason(code: str) -> str:
    return {
        "harm": _("Health or safety"),
        "fraud": _("Fraud or fakes"),
        "money": _("Lost money"),
        "threat": _("Threat of law, press or boycott"),
    }[code]


def statuses() -> dict[Status, str]:
    return {"new": _("New"), "handling": _("Handling"), "done": _("Done")}


def kind(code: Kind) -> str:
    """A kept column has the name that its file gave it, which is not fit for Markdown."""
    ours = {"brand": _("Brand"), "product": _("Product"), "source": _("Source")}
    return ours.get(code) or code.removeprefix(DETAIL)


def detail(column: str, value: str) -> str:
    return f"{column}: {name(value)}"


def date_orders() -> dict[bool, str]:
    """What 03/04 is, by whether the day comes first."""
    return {True: _("3 April"), False: _("4 March")}


def grains() -> dict[Grain, str]:
    return {"day": _("Day"), "week": _("Week"), "month": _("Month")}


def name(shown: str) -> str:
    """A brand, product or source, which some comments do not have."""
    return shown or _("(not given)")
