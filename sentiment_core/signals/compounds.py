"""Joins syllables into words by dictionary, several times faster than the segmenter's tagger."""

from functools import cache

from sentiment_core.signals import grammar
from sentiment_core.signals.wordlists import entries
from sentiment_core.signals.words import Clause
from sentiment_core.text.segmentation import _MODEL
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
# The words of shopping and of apps that the dictionary lacks or that must win an overlap.
_TRADE_WORDS = _SMALL_WORDS | entries("""
    sản phẩm, chất lượng, sử dụng, (giao|đơn|cửa|khách|ngân|chính) hàng, đóng gói, nhân viên,
    đăng (nhập|ký|kí|xuất), cập nhật, ứng dụng, tài khoản, mật khẩu, giao (dịch|diện), tổng đài,
    chuyển (khoản|tiền), thanh toán, xác (thực|minh|nhận), sinh trắc (học|), khuôn mặt, vân tay,
    nhận diện, định danh, căn cước, số dư, tin nhắn, nhắn tin, thông báo, phiên bản, tính năng,
    trải nghiệm, người dùng, hỗ trợ, tư vấn, phục vụ, chăm sóc, bảo (hành|trì|mật), khuyến (mãi|mại),
    điện thoại, màn hình, cảm (ứng|biến), tai nghe, cấu hình, hiệu năng, tầm giá, phân khúc,
    kích ứng, dị ứng, tẩy trang, sữa rửa mặt, chống nắng, dưỡng ẩm, cấp ẩm, kiềm dầu, nâng tông,
    nhạy cảm, lỗ chân lông, bết dính, nhờn rít, dịu nhẹ, hạn sử dụng, hoá đơn, mô tả, quảng cáo,
    không (gian|khí|dây), (hàng|chân) không!, (bún|giò|nem) chả, chả (cá|giò|lụa|mực|ram),
    dễ (chịu|thương|dàng), khó (chịu|khăn), tự (động|nhiên), bắt (buộc|mắt), thiết bị, chuẩn bị,
    an toàn, hoàn toàn, giá (cả|thành), thái độ, liên (tục|kết|hệ), thất vọng, nhiệt tình, ưng ý,
    hợp (lý|lí), vừa (vặn|phải|ý), như ý, chú ý, lưu ý, đồng ý, góp ý, chắc chắn, địa chỉ, chỉ số,
    hình ảnh, thời gian, lừa đảo, hài lòng, tuyệt vời, ủng hộ, đánh giá, thế giới di động, nội dung,
    siêu thị, mùi vị, trong suốt, nổi (tiếng|bật), lý do, lí do, cá nhân, đường chỉ, chỉ thừa
""")
_LONGEST = 4


@cache
def _dictionary() -> tuple[frozenset[str], frozenset[str]]:
    """underthesea's compounds, with accents and without.

    Those with a small word in them are left out: "có tiếng" and "không nên" are seldom one word.
    """
    from importlib.metadata import distribution

    import joblib

    listed = joblib.load(str(distribution("underthesea").locate_file(f"{_MODEL}/dictionary.bin")))
    spell = cache(respell)
    compounds = frozenset(
        " ".join(map(spell, syllables))
        for syllables in map(str.split, listed)
        if len(syllables) == 2 and _SMALL_WORDS.isdisjoint(syllables)
    )
    return compounds, frozenset(strip_accents("\n".join(compounds)).split("\n"))


def join_compounds(clause: Clause) -> list[str]:
    """The clause's words, with a space between the syllables of a compound."""
    accented, plain = _dictionary()
    dictionary = plain if all(map(str.isascii, clause)) else accented
    words: list[str] = []
    at = 0
    while at < len(clause):
        for size in range(min(_LONGEST, len(clause) - at), 1, -1):
            if " ".join(clause[at : at + size]) in _TRADE_WORDS:
                break
        else:
            is_compound = " ".join(clause[at : at + 2]) in dictionary
            size = 2 if is_compound and " ".join(clause[at + 1 : at + 3]) not in _TRADE_WORDS else 1
        words.append(" ".join(clause[at : at + size]))
        at += size
    return words
