"""Tells a column's role from its name, in Vietnamese or English, however it is spelled."""

import re
import unicodedata
from collections import Counter
from enum import IntEnum
from functools import lru_cache

from langnghe.ingest.files.vocabulary import HINTS, NAMES, PERSONAL_QUESTIONS, VETOES

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACCENT = re.compile(r"[\u0300-\u036f]")
# A remark in brackets, or the ".label" that the App Store's feed puts after every name.
_REMARK = re.compile(r"(?<=.)(?:\([^()]*\)|\[[^\[\]]*\]|\.label$)")
# What APIs put around each record.
_WRAPPERS = re.compile(r"^(?:(?:attributes|node|fields|_source|snippet|topLevelComment)[./])+")
_PREFIX_END = re.compile(r"[._/:-]+| ")
_QUESTION = re.compile(r"\?|\b(?:bạn|anh/chị|quý khách|your?)\b", re.IGNORECASE)
_RANKS = {
    role: {"".join(name.split()): rank for rank, name in enumerate(names)}
    for role, names in NAMES.items()
}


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


@lru_cache(maxsize=4096)
def _words(name: str) -> str:
    return fold(_CAMEL_HUMP.sub(" ", _REMARK.sub(" ", _WRAPPERS.sub("", name[:300]))))


def mentions(name: str, phrases: tuple[str, ...]) -> bool:
    words = f" {_words(name)} "
    return any(f" {phrase} " in words for phrase in phrases)


def is_question(name: str) -> bool:
    return bool(_QUESTION.search(name)) or _words(name).count(" ") > 6


def rank(name: str, role: str) -> int:
    """The place of a name among those of a role; any other name comes last."""
    if role in ("product", "brand", "source"):
        name = name.removeprefix("parent.")
    return _RANKS[role].get(_words(name).replace(" ", ""), len(NAMES[role]))


@lru_cache(maxsize=4096)
def match_name(name: str, role: str) -> Match:
    if rank(name, role) < len(NAMES[role]):
        return Match.EXACT
    hinted, vetoed = (mentions(name, phrases.get(role, ())) for phrases in (HINTS, VETOES))
    # A form's question may mention anything: "Bạn có góp ý gì cho shop?" is not the shop's reply.
    if hinted and role in ("text", "rating") and is_question(name):
        return Match.HINT
    if role == "text" and _QUESTION.search(name) and not mentions(name, PERSONAL_QUESTIONS):
        vetoed = vetoed and match_name(name, "reply") > Match.NONE
    return Match.VETOED if vetoed else Match.HINT if hinted else Match.NONE


def exact_roles(name: str) -> set[str]:
    joined = _words(name).replace(" ", "") if len(name) < 80 else ""
    return {role for role, ranks in _RANKS.items() if joined in ranks}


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
