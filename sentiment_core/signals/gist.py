"""What a phrase says, whatever its wording, and how much a manager learns from it."""

from functools import lru_cache

from sentiment_core.signals.compounds import SUBJECTS
from sentiment_core.signals.grammar import ABLE, BRIDGES, DEGREES, LINKS, NEGATIONS, OPENERS
from sentiment_core.signals.wordlists import Finder, entries
from sentiment_core.text.spelling import strip_accents

VERDICTS = """
    tệ, tệ hại, tồi, tồi tệ, dở, chán, kém, rác, ngu, lỏ, lởm, dởm, vớ vẩn, kinh khủng, thất vọng,
    bực, bực mình, ức chế, khó chịu, phiền, phiền phức, mệt, buồn, tiếc, ghét, sai lầm, hối hận,
    tốt, ok, ổn, ổn áp, tạm, tuyệt, tuyệt vời, hoàn hảo, xuất sắc, đỉnh, good, nice, very, thích,
    ưng, ưng ý, hài lòng, yêu, mê, xịn, bình thường, trung bình, cc, cl, lol, lồn, cứt, vl, vcl,
    vãi, ủng hộ, khuyên, chê, khen, mong đợi, kỳ vọng, ngon, cân nhắc, hối tiếc, khen ngợi,
    chấp nhận, kì vọng, đáng, xứng đáng
"""
# Every review is about these, so they add nothing to what is said beside them.
_GIVEN = """
    sản phẩm, hàng, app, ap, áp, ứng dụng, máy, điện thoại, ngân hàng, bank, shop, chất lượng,
    trải nghiệm, dịch vụ, dùng, sử dụng, xài, sài, mua, làm ăn, khách hàng, người dùng, khách,
    hoàn toàn, đánh giá, lần, nhiều lần, thời gian, mức, con, hết, suốt, hoài, mãi, liên tục, ra,
    lên, đúng, biết, hiểu, nói, ngày, tháng, tuần, năm, tiếp, tiếp tục, người, loại, ngay, mang,
    đem, ý định, rõ rệt, tùm lum, nhu cầu, xem lại, mở ra, gặp, bao giờ
"""
_SAME = {
    "vô": "vào",
    "bin": "pin",
    "lâu": "chậm",
    "lẹ, nhanh chóng": "nhanh",
    "update, nâng cấp": "cập nhật",
    "chụp (hình|ảnh)": "chụp",
    "hao, tuột, sụt": "tụt",
    "lác, lắc, giật, giật lag": "lag",
    "giao hàng, ship": "giao",
    "hư, hư hỏng": "hỏng",
    "tiện lợi, thuận tiện, tiện ích, tiện dụng": "tiện",
    "dễ dàng": "dễ",
    "chuyển khoản, ck": "chuyển tiền",
    "(mua|quay|ghé) lại": "quay lại",
    "trừ phí": "thu phí",
    "mượt mà": "mượt",
}
_SUBJECTS = Finder({",".join(SUBJECTS): True})
_NOT = "-"
_VERDICT = "!"
_SMALL = LINKS | ABLE | BRIDGES | DEGREES | (OPENERS - entries("dễ, khó, tự"))
_MEANINGS = Finder(
    {",".join(_SMALL): "", _GIVEN: "", VERDICTS: _VERDICT, ",".join(NEGATIONS): _NOT} | _SAME
)


@lru_cache(maxsize=10_000)
def gist(phrase: str) -> frozenset[str]:
    """The syllables that carry meaning: "vô app không được" and "không vào được" have the same."""
    syllables = phrase.split()
    for start, end, meaning in reversed(list(_MEANINGS.find(syllables))):
        syllables[start:end] = meaning.split()
    return frozenset(syllables)


@lru_cache(maxsize=10_000)
def tellingness(phrase: str) -> float:
    """1 for what happened, less for a mere subject or a bare verdict, 0 for nothing at all."""
    syllables, meaning = phrase.split(), gist(phrase)
    if not meaning - {_NOT, _VERDICT}:
        is_failure = _NOT in meaning and not ABLE.isdisjoint(syllables)
        return 0.2 if _VERDICT in meaning else 0.7 * is_failure
    if sum(end - start for start, end, _ in _SUBJECTS.find(syllables)) == len(syllables):
        return 0.3
    return 1.0 if len(syllables) > 2 else 0.75


def are_alike(one: str, other: str) -> bool:
    """Whether two phrases say nearly the same, or one adds little to the other."""
    if one.isascii() or other.isascii():
        one, other = strip_accents(one), strip_accents(other)
    smaller, larger = sorted((gist(one), gist(other)), key=len)
    shared = len(smaller & larger)
    return shared >= min(3, len(smaller)) and 2 * shared >= len(larger)
