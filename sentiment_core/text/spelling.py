"""One spelling for each Vietnamese word, however it was typed."""

import re
import unicodedata
from functools import lru_cache

from sentiment_core.text.abbreviations import MEANINGS

# Each of these has one meaning. Those with several are in `abbreviations`.
_CHAT = {
    "không": "ko khg hk hok hem khum kô khôg k0 hơm",
    "được": "dc đc dx đx đuợc đươc đuoc",
    "sản phẩm": "sp spham",
    "mình": "mik mjk mìh",
    "mọi người": "mn mng",
    "người": "ng",
    "với": "vs",
    "cũng": "cx cg cug cũg",
    "rồi": "r rùi ròi gòi",
    "vậy": "z zậy dzậy zay",
    "gì": "j ji",
    "quá": "wa wá qá qa",
    "biết": "bit bít bik bjt",
    "bình thường": "bth bthg bthuong",
    "như thế nào": "ntn",
    "nhưng": "nhg nhưg",
    "nhưng mà": "nhma nma nhmà",
    "thích": "thik thjk thíc thix",
    "lắm": "lém",
    "luôn": "lun",
    "nhiều": "nhìu",
    "siêu": "siu",
    "yêu": "iu",
    "xinh": "xink xjnh",
    "đẹp": "đệp đep",
    "ok": "oke okie oki okay okey okee okela okla ôkê",
    "cảm ơn": "tks thanks thank thks thx camon",
    "nhân viên": "nv nvien",
    "điện thoại": "đt dthoai đthoai",
    "nhắn tin": "ib inbox",
    "trả lời": "rep trl",
    "quảng cáo": "qc",
    "chất lượng": "clg cluong",
    "bao giờ": "bjo bgio",
    "trước": "trc",
    "phải": "fai pải",
    "sữa rửa mặt": "srm",
    "size": "sz",
    "shop": "sốp sop",
    "chăm sóc khách hàng": "cskh",
    "hôm nay": "hnay",
}
CHAT_SPELLINGS = {short: word for word, shorts in _CHAT.items() for short in shorts.split()}

_TONES = "\u0300\u0301\u0303\u0309\u0323"
_MARKS = "\u0300-\u036f"
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|gi|qu|tr|[bcdghklmnprstvx])?"
    "(?:uy[aeu]?|[iy]eu?|uo[iu]?|o[ae][ioy]?|ua[y]?|a[iouy]?|e[ou]?|i[au]?|oi?|u[eiu]?|y)"
    "(?:n[gh]?|ch?|[mpt])?"
)
# Decomposed, "ưu" looks like a stretched u, but it is a rhyme of its own: lưu, hữu, cứu.
_REPEATED = re.compile(rf"(?!u\u031b[{_TONES}]?u(?!\u031b))([a-zđ])[{_MARKS}]*(?:\1[{_MARKS}]*)+")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_EARLY_TONE = re.compile(rf"(?:(o)([{_TONES}])([ae])|(u)([{_TONES}])(y))$")
_LATE_TONE = re.compile(rf"(?:(o)([ae])|(?<![qQ])(u)(y))([{_TONES}])$")
_WITHOUT_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("đ"): "d", ord("Đ"): "D"}
_DOUBLED_ON_PURPOSE = frozenset(
    re.findall(
        r"\w+",
        """app see too book coop room boot noon soon been keep deep meet teen root hook
        xoong boong moóc soóc hoóc voọc đoòng uu buu cuu huu luu muu suu tuu truu""",
    )
)


def strip_accents(text: str) -> str:
    return unicodedata.normalize("NFD", text).translate(_WITHOUT_ACCENTS)


plain_word = lru_cache(maxsize=20_000)(strip_accents)


@lru_cache(maxsize=20_000)
def is_syllable(word: str) -> bool:
    """Whether a lower-case word, accents aside, has the shape of a Vietnamese syllable."""
    return _SYLLABLE.fullmatch(strip_accents(word)) is not None


@lru_cache(maxsize=20_000)
def with_early_tone(word: str) -> str:
    """The other accepted spelling: hóa for hoá."""
    letters = _LATE_TONE.sub(r"\1\3\5\2\4", unicodedata.normalize("NFD", word))
    return unicodedata.normalize("NFC", letters)


def _one_letter(run: re.Match[str]) -> str:
    """The accents may sit on any letter of a stretch: quáaa, quaaá."""
    return run[1] + max(run[0].split(run[1]), key=len)


def respell(word: str) -> str:
    """A lower-case word unstretched, written out and with its tone where PhoBERT has it (hoá)."""
    if len(word) > 1 and not word.strip("k"):
        return "haha"  # "kkk" is laughter, though "k" is "không".
    letters = unicodedata.normalize("NFD", word)
    single = _REPEATED.sub(_one_letter, letters)
    letters = _STRETCHED.sub(r"\1\1", letters)
    is_vietnamese = is_syllable(single) or single in CHAT_SPELLINGS or single in MEANINGS
    if is_vietnamese and unicodedata.normalize("NFC", letters) not in _DOUBLED_ON_PURPOSE:
        letters = single
    letters = _EARLY_TONE.sub(r"\1\3\2\4\6\5", letters)
    word = unicodedata.normalize("NFC", letters)
    return CHAT_SPELLINGS.get(word, word)
