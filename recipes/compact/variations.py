"""Other ways that a customer might have typed the same thing. None changes its label."""

import re
from random import Random

from sentiment_core.text.spelling import strip_accents

_SUBJECT = re.compile(r"\b(sản phẩm|sp|shop|tiki|áo|sách|son|vải|shipper)\b", re.IGNORECASE)
_OTHER_SUBJECTS = re.split(
    r",\s*",
    """app, ứng dụng, ngân hàng, nhân viên, dịch vụ, quán, nhà hàng, món này, khách sạn, phòng,
    tài xế, xe, bác sĩ, phòng khám, khoá học, giáo viên, thầy, trung tâm, máy, điện thoại, màn hình,
    loa, tổng đài, mạng, siêu thị, cửa hàng, thợ, phim, game, tour, spa, phần mềm, hệ thống""",
)
# Chat spellings that cleaning must leave alone, because each is also a word or has two meanings.
_CHAT = {
    "không": ("hong", "hông", "khong", "kg", "ko", "0"),
    "mình": ("m", "e", "t"),
    "em": ("e",),
    "quá": ("qua", "qá"),
    "rồi": ("roi", "rui"),
    "vậy": ("v", "dị"),
    "bình": ("bt",),
    "được": ("duoc", "đươc"),
    "thích": ("thick",),
    "nhưng": ("nhung", "mà", "cơ mà"),
    "lắm": ("lam", "lun"),
}
_SOUNDS = (
    ("ph", "f"),
    ("qu", "w"),
    ("gi", "z"),
    ("iê", "i"),
    ("ng$", "g"),
    ("nh$", "h"),
    ("ch$", "k"),
    ("^v", "z"),
    ("^s", "x"),
    ("^x", "s"),
    ("^tr", "ch"),
    ("i", "j"),
)


def _chat(word: str, chance: Random) -> str:
    if word in _CHAT and chance.random() < 0.6:
        return chance.choice(_CHAT[word])
    if chance.random() < 0.15:
        return strip_accents(word)
    return re.sub(*chance.choice(_SOUNDS), word) if chance.random() < 0.6 else word


def vary(text: str, chance: Random) -> str:
    if chance.random() < 0.15:
        text = _SUBJECT.sub(lambda _: chance.choice(_OTHER_SUBJECTS), text)
    if chance.random() < 0.12:
        text = re.sub(r"\w+", lambda word: _chat(word[0].lower(), chance), text)
    if chance.random() < 0.25:
        text = strip_accents(text)
    if chance.random() < 0.12:
        text = re.sub(r"[,.!\n]+", " ", text)
    # Some sources end every review with a full stop, which must not become a clue.
    if chance.random() < 0.5:
        text = text.rstrip(". ") + chance.choice(("", "", ".", ".", "!"))
    return text


def vary_words(words: list[str], chance: Random) -> list[str]:
    """The same changes word by word, so that remarks keep their places. A dropped one is empty."""
    if chance.random() < 0.12:
        words = [_chat(word, chance) if word.isalpha() else word for word in words]
    if chance.random() < 0.17:
        words = list(map(strip_accents, words))
    if chance.random() < 0.15:
        words = ["" if word in ",.!?" else word for word in words]
    return words


def keyboard_mash(chance: Random) -> str:
    keys = chance.choice(
        ("jdjsksnxndkh", "asdfghjkl", "qwertyuiopasdfghjklzxcvbnm", "hgfjvbcdy", "0123456789")
    )
    lengths = [chance.randint(3, chance.choice((8, 14, 30))) for _ in range(chance.randint(1, 4))]
    return " ".join("".join(chance.choices(keys, k=length)) for length in lengths)
