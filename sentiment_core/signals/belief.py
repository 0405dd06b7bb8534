"""Which cues in a comment tell of something that happened, as against one denied or feared."""

import re
from collections.abc import Iterator
from functools import cache

from sentiment_core.signals.cues import CUES, Cue, Reason
from sentiment_core.signals.grammar import BRIDGES, NEGATIONS
from sentiment_core.signals.wordlists import Finder, entries
from sentiment_core.signals.words import Clause

SUM = re.compile(r"\b\d+(?: \d{3})? ?(?:000 ?đ?|k|tr\d*|triệu|trieu|nghìn|ngàn|vnd)\b")
_SUM_TAKEN = re.compile(rf"\b(trừ|tru|lừa|bị mất|bi mat|hoàn|nuốt) (?:mất |hết )?{SUM.pattern}")

_REACH = 7
"""How many syllables before a cue can change its sense."""
_CONTEXT = Finder(
    {
        ",".join(NEGATIONS) + ", tránh, đỡ, hạn chế, chưa (bao giờ|từng|thấy|hề)": "denies",
        """sợ, lo, lo (lắng|ngại), tưởng, cứ nghĩ, e ngại, nếu, lỡ, nhỡ, hy vọng, hi vọng, mong,
        nghe (nói|bảo|đồn), thấy (bảo|nói), kẻo, phòng khi, (bạn|người) (bảo|nói|kêu), cảnh giác,
        (chống|ngừa|ngăn|phòng|phân biệt), (chỗ|nơi|shop|bên|loại|hãng) khác, neu, cu tuong
        """: "imagines",
        """trị, để trị, chữa, giảm, hết, bớt, dịu, cải thiện, phục hồi, (dành|hợp|tốt) (cho|với),
        cho da,
        (da|môi|tóc) (mình|em|tôi|tui|) (rất|khá|cực|cũng|nhạy cảm|) (dễ|hay|đang|vốn|thường),
        giam, (đang|vốn|từng) bị, (ai|bạn nào|người|da nào) (bị|hay|dễ), trước (đây|kia|đó|khi),
        cơ địa, tiền sử, (lúc|hồi|đợt) trước, dễ bị
        """: "treats",
        "(không|chưa|chẳng|chả) biết (có|là|đây có), xem có, liệu, có khi nào, có phải": "doubts",
        "như, cảm giác, giống, (chẳng|chả|không|) khác (gì|nào), nghi, nhu": "likens",
        """nhưng, mà, thì, cũng, nên, rồi, xong, vì, lại, còn, vẫn, toàn, chỉ, đã, chứ, ai ngờ,
        hoá ra, (không|chẳng|chả) (ngờ|hiểu|biết|hợp|nói|dùng được|nên mua|nên dùng),
        (không|đừng) (mua|tải), không những, không chỉ, (không|chưa) (hết|giảm|đỡ), đáng sợ,
        phát sợ, sợ (quá|luôn|thật), chất liệu, (dữ|tài) liệu, giá trị, chống (nắng|ồn|nước),
        (văn|trong) phòng, giảm giá, nhung, ma, thi, hết (cả|tiền|sạch), xong, roi,
        (mua|dùng|xài|ăn|uống) (hết|xong), như (cc|l|lol|cứt|shit)
        """: "resets",
    }
)
_PAYMENT = Finder(
    {"(chuyển|nạp|trừ|trả|rút) tiền, thanh toán, chuyển khoản, ck, nạp, bị trừ, đặt cọc": True}
)
_DENIED_THROUGH = BRIDGES | entries("""
    là, hoặc, và, bao, giờ, cảm, giác, hiện, tượng, tình, trạng, dấu, hiệu, gì, lo, sợ, bán, mua,
    hàng, da, khô, căng, nhờn, bết, bí, rát, ngứa, đỏ, kích, dị, ứng, nổi, lên, mụn, cay, mắt,
    khiến, mình, la, hoac, va, kho, cang, rat, kich, ung, hang
""")
_OUTCOMES = Finder(
    {
        """(giảm|đỡ|bớt|dịu|xẹp|khỏi) (hẳn|rõ|liền|ngay|nhanh|mụn|ngứa|sưng|đỏ|viêm),
        hết (hẳn|mụn|ngứa|sưng|viêm), cải thiện (rõ|hẳn|nhiều|lên)
        """: True,
        """(không|chưa|chẳng|chả) (thấy|hề|có|) (giảm|đỡ|bớt|hết|khỏi|cải thiện), ngưng, ngừng,
        dừng, (uống|bôi) thuốc, mới (giảm|đỡ|bớt|hết|khỏi), (quảng cáo|ghi|để|bảo) (là|) (giảm|hết)
        """: False,
    }
)
_QUESTION_STARTS = entries("có, co")
_QUESTION_ENDS = entries("không, khong, chưa")
_PARTICLES = entries("ạ, a, vậy, shop, nhỉ, ta, ah")


def _with_sums_as_money(clause: Clause) -> Clause:
    """So that "bị trừ 50k" reads as "bị trừ tiền"."""
    return _SUM_TAKEN.sub(r"\1 tiền", " ".join(clause)).split()


def _is_asked(clause: Clause, start: int, end: int) -> bool:
    """As in "có gây kích ứng không ạ"."""
    if len(clause) > end + _REACH or _QUESTION_STARTS.isdisjoint(
        clause[max(0, start - _REACH) : start]
    ):
        return False
    after = [word for word in clause[end:] if word not in _PARTICLES]
    return bool(after) and after[-1] in _QUESTION_ENDS


def _belief(cue: Cue, clause: Clause, start: int, end: int) -> float:
    """How far the clause says that this did happen: not when denied, feared, asked or treated."""
    # A customer who wonders whether the goods are fake has a reason to.
    doubted = 0.5 if cue.reason == "fraud" else 0.0
    before = clause[max(0, start - _REACH) : start + (clause[start] in ("bị", "bi"))]
    belief = 1.0
    for _, after, context in _CONTEXT.find(before):
        if context == "resets":
            belief = 1.0
        elif context == "likens":
            belief = min(belief, 0.5)
        elif context == "doubts":
            belief = min(belief, doubted)
        elif context == "denies":
            between = sum(word not in _DENIED_THROUGH for word in before[after:])
            if between <= cue.is_symptom and clause[start] not in NEGATIONS:
                belief = 0.0
        # "Nếu không hoàn tiền tôi sẽ kiện" is a threat for all its "if".
        elif cue.is_symptom or (context == "imagines" and cue.reason != "threat"):
            belief = 0.0
    return min(belief, doubted) if _is_asked(clause, start, end) else belief


def _was_relieved(clauses: list[Clause]) -> bool:
    """Whether the comment says that a condition got better, and not by giving the product up."""
    found = {outcome for clause in clauses for _, _, outcome in _OUTCOMES.find(clause)}
    return found == {True}


def believed_cues(clauses: list[Clause]) -> Iterator[tuple[Reason, str, float]]:
    """Each with its reason, its wording and its weight."""
    has_paid = cache(lambda: any(any(_PAYMENT.find(clause)) for clause in clauses))
    was_relieved = cache(lambda: _was_relieved(clauses))
    list_is_denied = False
    for clause in map(_with_sums_as_money, clauses):
        continues_list, list_is_denied = list_is_denied, False
        for start, end, cue in CUES.find(clause):
            if not cue.reason or (cue.needs_payment and not has_paid()):
                continue
            belief = _belief(cue, clause, start, end)
            if cue.is_symptom:
                # A comma does not end "không gây kích ứng, nổi mụn".
                if (continues_list and len(clause) <= end + 1 and start == 0) or was_relieved():
                    belief = 0.0
                list_is_denied = not belief and len(clause) <= end + 1
            if belief:
                yield cue.reason, " ".join(clause[start:end]), cue.weight * belief
