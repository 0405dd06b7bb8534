"""Joins syllables into words by dictionary, several times faster than the segmenter's tagger."""

from functools import cache

from sentiment_core.signals import grammar
from sentiment_core.signals.wordlists import entries
from sentiment_core.signals.words import Clause
from sentiment_core.text.segmentation import word_model_file
from sentiment_core.text.spelling import respell, strip_accents

_SMALL_WORDS = (
    grammar.NEGATIONS
    | grammar.BRIDGES
    | grammar.CONNECTIVES
    | grammar.ASIDES
    | grammar.LINKS
    | grammar.OPENERS
    | grammar.ABLE
)
SUBJECTS = entries("""
    sản phẩm, chất lượng, sử dụng, (giao|đơn|cửa|khách|ngân) hàng, đóng gói, nhân viên, hệ thống,
    đăng (nhập|ký|kí|xuất), cập nhật, ứng dụng, tài khoản, mật khẩu, giao (dịch|diện), tổng đài,
    chuyển (khoản|tiền), thanh toán, xác (thực|minh|nhận), sinh trắc (học|), khuôn mặt, vân tay,
    nhận diện, định danh, căn cước, số dư, tin nhắn, nhắn tin, thông (báo|tin), phiên bản,
    tính năng, trải nghiệm, người dùng, hỗ trợ, tư vấn, phục vụ, chăm sóc, bảo (hành|mật),
    khuyến (mãi|mại), điện thoại, màn hình, cảm (ứng|biến), tai nghe, cấu hình, hiệu năng, tầm giá,
    phân khúc, (nước|bông|) tẩy trang, sữa rửa mặt, (kem|) chống nắng, lỗ chân lông, hạn sử dụng,
    hoá đơn, mô tả, quảng cáo, không (gian|khí), thiết (bị|kế), giá (cả|thành), thái độ,
    liên (kết|hệ), địa chỉ, chỉ số, hình ảnh, thời gian, đánh giá, thế giới di động, nội dung,
    siêu thị, mùi vị, lý do, lí do, cá nhân, đường chỉ, yêu cầu, vấn đề, kiểm tra, giải quyết,
    xử (lý|lí), cài đặt, số điện thoại, thẻ tín dụng, mùi hương, âm thanh, chất (liệu|vải),
    tác giả, cuốn sách, mặt nạ, trường hợp, tự động, vận chuyển, kết (nối|hợp), thành công,
    tự nhiên, rửa mặt, da (dầu|nhạy cảm|hỗn hợp), chức năng
""")
"""Words that name what a comment is about and say nothing of it."""
# These win over the dictionary, which lacks many of them and has no sense of which is common.
_TRADE_WORDS = (
    _SMALL_WORDS
    | SUBJECTS
    | entries("""
    chính hãng, bảo trì, kích ứng, dị ứng, dưỡng ẩm, cấp ẩm, kiềm dầu, nâng tông, nhạy cảm,
    bết dính, nhờn rít, dịu nhẹ, không dây, (hãng hàng|hút chân) không, (bún|giò|nem) chả,
    chả (cá|giò|lụa|mực|ram), dễ (chịu|thương|dàng), khó (chịu|khăn), bắt (buộc|mắt), chuẩn bị,
    trang bị, an toàn, hoàn toàn, liên tục, thất vọng, nhiệt tình, ưng ý, hợp (lý|lí),
    vừa (vặn|phải|ý), như ý, chú ý, lưu ý, đồng ý, góp ý, chắc chắn, lừa đảo, hài lòng, tuyệt vời,
    ủng hộ, trong suốt, chỉ thừa, nổi (tiếng|bật|mụn|mẩn), khỏi (chê|bàn), mong (đợi|muốn|manh),
    cần thiết, đơn giản, y chang, trả (sau|trước), bực mình, quá (trình|khứ|đáng|tải|hạn),
    (tích|tiêu) cực, để (ý|dành), xe hơi, đã khát,
    (tải|mua|cài|khởi động|đăng nhập|quay|trả|gửi|nhập|thử|làm|xem|hoàn|đổi|ghé) lại, phải chăng
    """)
)
_NEVER_JOINED = entries("""
    không, chẳng, chả, chưa, đừng, có, được, thì, là, mà, và, nhưng, nên, nếu, vì, khi, rất, hơi,
    cực, quá, bị, với, cũng, đã, này, nào, gì, sao, mình, tôi, hay, hơn, như, cho, của, còn, một,
    cái, rồi, để, vậy, đó, thấy, đến, về, ở, phải, lắm, nữa, đâu, ai, lúc, cả
""")
_LONGEST = 4


@cache
def _dictionary() -> tuple[frozenset[str], frozenset[str]]:
    """underthesea's compounds, with accents and without.

    In a review "có tiếng" and "hay không" are seldom one word, so their kind is left out.
    """
    import joblib

    listed = joblib.load(word_model_file("dictionary"))
    spell = cache(respell)
    compounds = frozenset(
        " ".join(map(spell, syllables))
        for syllables in map(str.split, listed)
        if 1 < len(syllables) <= _LONGEST
        and _NEVER_JOINED.isdisjoint(syllables)
        and not _SMALL_WORDS.issuperset(syllables)
    )
    return compounds, frozenset(strip_accents("\n".join(compounds)).split("\n"))


def _size_at(clause: Clause, at: int, known: frozenset[str]) -> int:
    for size in range(min(_LONGEST, len(clause) - at), 1, -1):
        if " ".join(clause[at : at + size]) in known:
            return size
    return 0


def join_compounds(clause: Clause) -> list[str]:
    """The clause's words, with a space between the syllables of a compound."""
    accented, plain = _dictionary()
    dictionary = plain if all(map(str.isascii, clause)) else accented
    trade_sizes = [_size_at(clause, at, _TRADE_WORDS) for at in range(len(clause))]
    words: list[str] = []
    at = 0
    while at < len(clause):
        size = trade_sizes[at] or _size_at(clause, at, dictionary) or 1
        if not trade_sizes[at] and trade_sizes[at + size - 1]:
            size = 1
        words.append(" ".join(clause[at : at + size]))
        at += size
    return words
