"""Tells a column's role from its name, in Vietnamese or English, however it is spelled."""

import re
import unicodedata
from collections import Counter
from enum import IntEnum
from functools import cache, lru_cache

from langnghe.ingest.files.vocabulary import ROLES

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACCENT = re.compile(r"[\u0300-\u036f]")
# A remark in brackets, or the ".label" that the App Store's feed puts after every name.
_REMARK = re.compile(r"(?<=.)(?:\([^()]*\)|\[[^\[\]]*\]|\.label$)")
# What APIs put around each record.
_WRAPPERS = re.compile(r"^(?:(?:attributes|node|fields|_source|snippet|topLevelComment)[./])+")
_PREFIX_END = re.compile(r"[._/:-]+| ")
QUESTION = re.compile(r"\?|\b(?:bạn|anh/chị|quý khách|your?)\b", re.IGNORECASE)
# What a form asks about the person, not about the shop.
_PERSONAL = "name, ten, email, address, dia chi, dien thoai, sdt, link"
# Names that are as often a cell's value, and so are no sign of a header.
_ALSO_VALUES = """positive, negative, liked, disliked, thich, khong thich, chua thich, khen, che,
    reply, replied, answered, da tra loi, da phan hoi"""
# The words of which a longer name for the text column is made.
_TEXT_NAME = re.compile(
    r"(?:(?:cac|danh sach|noi dung|list of|customer|user|raw|clean) )*"
    r"(?:danh gia|binh luan|nhan xet|phan hoi|gop y|y kien|reviews?|comments?|feedback|text|data)"
    r"(?: (?:cua|tu|khach|hang|nguoi|dung|mua|ban|san pham))*"
)
_UNRANKED = 1000


class Match(IntEnum):
    VETOED = -1
    NONE = 0
    HINT = 1
    EXACT = 2


def unaccented(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).lower().replace("đ", "d")


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(text)))


def squashed(text: str) -> str:
    """Equal for "Sound Max" and "soundmax"."""
    return fold(text).replace(" ", "")


@cache
def _listed(phrases: str) -> list[str]:
    return [fold(phrase) for phrase in phrases.split(",") if phrase]


_RANKS = {
    role: {squashed(name): place for place, name in enumerate(_listed(known.names))}
    for role, known in ROLES.items()
}


@lru_cache(maxsize=4096)
def _words(name: str) -> str:
    return fold(_CAMEL_HUMP.sub(" ", _REMARK.sub(" ", _WRAPPERS.sub("", name[:300]))))


def mentions(name: str, phrases: str) -> bool:
    """Whether it holds one of the phrases, which have commas between them."""
    words = f" {_words(name)} "
    return any(f" {phrase} " in words for phrase in _listed(phrases))


def is_question(name: str) -> bool:
    return bool(QUESTION.search(name)) or _words(name).count(" ") > 6


def rank(name: str, role: str) -> int:
    """The place of a name among those of a role; any other name comes last."""
    if role in ("product", "brand", "source"):
        name = name.removeprefix("parent.")
    return _RANKS[role].get(_words(name).replace(" ", ""), _UNRANKED)


@lru_cache(maxsize=4096)
def match_name(name: str, role: str) -> Match:
    if rank(name, role) != _UNRANKED:
        return Match.EXACT
    hinted, vetoed = mentions(name, ROLES[role].hints), mentions(name, ROLES[role].vetoes)
    # A form's question may mention anything: "Bạn có góp ý gì cho shop?" is not the shop's reply.
    if hinted and role in ("text", "rating") and is_question(name):
        return Match.HINT
    if role == "text" and QUESTION.search(name) and not mentions(name, _PERSONAL):
        vetoed = vetoed and match_name(name, "reply") > Match.NONE
    return Match.VETOED if vetoed else Match.HINT if hinted else Match.NONE


def exact_roles(name: str) -> set[str]:
    joined = _words(name).replace(" ", "") if len(name) < 80 else ""
    return {role for role, ranks in _RANKS.items() if joined in ranks}


def named_roles(cells: list[str]) -> set[str]:
    """The roles that a row would name, were it the header."""
    names = [cell for cell in cells if fold(cell[:30]) not in _listed(_ALSO_VALUES)]
    roles = {role for name in names for role in exact_roles(name)}
    if any(len(name) < 60 and _TEXT_NAME.fullmatch(fold(name)) for name in names):
        roles.add("text")
    return roles


def without_shared_prefix(names: list[str]) -> list[str]:
    """`h_rating` is `rating` among other `h_` columns. `reply_text` never is `text`."""
    names = [_WRAPPERS.sub("", name) for name in names]
    prefixes = Counter(
        name[: end.end()] for name in names for end in _PREFIX_END.finditer(name[:60], 1)
    )
    shared = [
        prefix
        for prefix, count in prefixes.items()
        if count > max(1, len(names) / 2)
        and not exact_roles(prefix) - {"text"}
        and match_name(prefix, "text") != Match.VETOED
    ]
    prefix = max(shared, key=len, default="")
    return [name if exact_roles(name) else name.removeprefix(prefix) for name in names]
