"""Text typed or pasted only to reach the length for which a shop pays coins."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, groupby

from sentiment_core.signals.compounds import SUBJECTS
from sentiment_core.signals.cues import CUES
from sentiment_core.signals.gist import VERDICTS
from sentiment_core.signals.wordlists import Finder, entries
from sentiment_core.signals.words import Clause
from sentiment_core.text.spelling import is_syllable

_EXCUSES = Finder(
    {
        """(nhận|lấy|kiếm|săn|hốt|nhặt) xu, (mang|) (tính|tc) (chất|) (nhận|lấy|kiếm|minh hoạ),
        mang (tính chất|tc|t c), mang tính (tượng trưng|tham khảo), (cho|) đủ (50|100|) (ký|kí) tự,
        (viết|gõ|ghi) (thêm|đại|) cho đủ, (hình|ảnh|video|clip) (không|chả|chẳng) liên quan
        """: True
    }
)
# The rest of an excuse, which is taken off with it as far as these words run on either side.
_AROUND_EXCUSES = entries("""
    hình, ảnh, hinh, anh, video, vid, clip, và, va, với, chỉ, chi, là, la, có, mang, tính, tinh,
    chất, chat, minh, hoạ, hoa, nhận, nhan, lấy, lay, kiếm, xu, xử, su, để, de, cho, đủ, thôi,
    thoi, thui, hoi, ạ, a, nha, nhà, nhé, nhe, nè, á, ah, mọi, người, cả, viết, thêm, chữ, đánh,
    giá, bình, luận, mình, em, này, trên, dưới, thông, cảm, đừng, ý, quan, tâm, liên, đến, tới
""")
_JUDGEMENTS = f"""{VERDICTS}, đẹp, xinh, xấu, thơm, hôi, rẻ, đắt, mắc, bền, mềm, mịn, mỏng, dày,
mát, êm, sạch, nhanh, chậm, chật, rộng, ngắn, lỗi, hỏng, hư, rách, lag, đơ, mượt, nóng, khô, dính,
    như ý, hiệu quả, dễ (thương|hiểu), cute, (rất|khá|quá|cũng) (hay|được), hay (quá|lắm), 5 sao,
    không được, dep, tot, xau, te, thom, thich, great, love, like, best, bad
"""
_GOODS = """
    hàng, shop, tiki, shopee, lazada, hãng, giao, ship, shipper, gói, hộp, chai, giá, tiền, mua,
    nhận được, (vào|hoàn|đổi) (được|trả), dùng, xài, sài, chất, mùi, màu, vải, size, form, áo, quần,
    giày, túi, da, mụn, môi, son, kem, thấm, máy, pin, bin, sạc, loa, mic, camera, chụp, màn, nút,
    phím, nhựa, game, wifi, sóng, chip, ram, rom, ios, android, iphone, samsung, oppo, xiaomi,
    redmi, vivo, realme, nokia, note, app, áp, ap, bug, cài, tải, otp, phí, vay, thẻ, hồ sơ,
    mở khoá, nồi, quạt, đèn, sách, bìa, cuốn, quyển, truyện, đọc, lối viết, văn phong, nhân vật,
    quán, món, vị, ăn, uống, hang, dung, mau, vai, product, quality, delivery, book, food, service,
    price, phone
"""
_EVERYDAY = entries(
    "thời gian, thông tin, địa chỉ, liên hệ, cá nhân, thành công, tự nhiên, hình ảnh"
)
# Words that show a comment to be a review. The value is whether the word judges.
_OPINIONS = Finder({",".join([*SUBJECTS - _EVERYDAY, _GOODS]): False, _JUDGEMENTS: True})
_PASTED = Finder(
    {
        """soạn (tin|), cú pháp, (quý|qúy) khách, thuê bao, gói cước, viettel tb,
        (gửi|gui) (191|999|9123), chi tiết (lh|liên hệ|gọi), truy cập link, bảng nhớ tạm, gboard,
        (chạm|nhấn) (vào|và giữ) một, đoạn đã (ghim|sao chép), mã (giới thiệu|mời),
        (nhập|săn) (mã|voucher), fanpage, tuyển (dụng|ctv), cần pass,
        (cách làm|nguyên liệu|bước 1), phụ huynh, các em, (tb|lh) 198,
        (bộ|thủ|chủ) (trưởng|tướng|tịch), chính phủ, tổng thống, hlv, đội tuyển, ubnd, hội nghị,
        (anh|em) (yêu|nhớ) (em|anh), tình yêu, trái tim, bài tập, học kỳ, xin pass, mb data, dv
        """: True
    }
)
_HELD_KEY = re.compile(r"(.)\1+")
_ONE_KEY = re.compile(r"[.,…][\s.,…]*|([^\W_])\1{9,}", re.IGNORECASE)
_LONGEST_VERDICT = 6
_SHORTEST_PASTE = 12
_LONG = 30
"""Words from which a text with next to nothing about a purchase is taken for a pasted one."""


@lru_cache(maxsize=50_000)
def _is_mash(word: str) -> bool:
    """Fingers run over a keyboard give long runs of consonants, or words longer than any real."""
    letters = _HELD_KEY.sub(r"\1", word)
    if len(word) < 5 or is_syllable(letters) or sum(map(str.isdigit, word)) * 3 > len(word):
        return False
    if any(_OPINIONS.find([letters])) or not re.search("[a-z]", word):
        return False
    return len(word) > 19 or len(letters) == 1 or bool(re.search("[b-df-hj-np-tv-xz]{5}", letters))


def _without_excuses(clause: Clause) -> list[Clause]:
    parts: list[Clause] = []
    kept_from = 0
    for start, end, _ in _EXCUSES.find(clause):
        while start > kept_from and clause[start - 1] in _AROUND_EXCUSES:
            start -= 1
        parts.append(clause[kept_from:start])
        kept_from = max(kept_from, end)
        while kept_from < len(clause) and clause[kept_from] in _AROUND_EXCUSES:
            kept_from += 1
    return [*parts, clause[kept_from:]]


def without_padding(clauses: list[Clause]) -> list[Clause]:
    """The clauses less "hình ảnh chỉ mang tính chất nhận xu" and keyboard mash."""
    said: list[Clause] = []
    for part in chain.from_iterable(map(_without_excuses, clauses)):
        said += [list(run) for is_mash, run in groupby(part, _is_mash) if not is_mash]
    return said


def _letters(words: Iterable[str]) -> int:
    return sum(map(len, words))


def _is_pasted(words: list[str], opinions: int) -> bool:
    if len(words) < _SHORTEST_PASTE or 2 * sum(map(is_syllable, words)) < len(words):
        return False  # The lists know nothing of other languages.
    marks = sum(1 for _ in _PASTED.find(words))
    return marks > opinions or len(words) >= _LONG * (1 + 2 * opinions)


def is_filler(text: str, clauses: list[Clause], said: list[Clause]) -> bool:
    """Whether there is a sign of padding or pasting, and no opinion beside it."""
    if _ONE_KEY.fullmatch(text):
        return True
    # A word or two of verdict stands before or after what was pasted, however long that is.
    edges = (clause for clause in said[:2] + said[-1:] if len(clause) <= _LONGEST_VERDICT)
    if any(judges for clause in edges for _, _, judges in _OPINIONS.find(clause)):
        return False
    words = list(chain.from_iterable(said))
    opinions = sum(1 for _ in _OPINIONS.find(words))
    is_padded = not opinions and (
        2 * _letters(words) < _letters(chain.from_iterable(clauses))
        or len(words) >= 4 * max(2, len(set(words)))
    )
    return (is_padded or _is_pasted(words, opinions)) and not any(CUES.find(words))
