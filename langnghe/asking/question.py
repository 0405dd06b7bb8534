"""The words of a question that a comment with the answer would share."""

from itertools import pairwise

from langnghe.asking.wordlists import Finder
from sentiment_core import UserError
from sentiment_core.text.words import search_words

Term = tuple[str, ...]
"""A syllable, or two in a row, which is how most Vietnamese words are written."""

LONGEST_QUESTION = 300

# Without accents, "đâu" and "mấy" are also "đầu" and "máy", so those forms are not listed.
_IS_ASKING = Finder(
    {
        """ai, gì, gi, nào, nao, đâu, mấy, sao, là, la, có, co, à, ạ, hả, nhỉ, vậy, nhé, hay, thì,
        (vì|tại|làm|ra) sao, bao (lâu|nhiêu|giờ|xa), (khi|lúc|thế|cách) nào, như thế nào, ở đâu,
        (cái|điều|chuyện|vấn đề) gì, có phải, phải không, cho (mình|tôi|em|) hỏi, lý do, về,
        (khách|khách hàng|người dùng|người mua|mọi người) (nói|nghĩ|thấy|đánh giá|nhận xét|), khach,
        what, which, who, when, where, why, how (long|much|many|), do, does, did, is, are, was""": (
            True
        ),
        "khách sạn, (1|2|3|4|5) sao, sao (kê|chép), chăm sóc khách hàng, tự do, la hét": False,
    }
)


def terms_of(question: str) -> list[Term]:
    if len(question) > LONGEST_QUESTION:
        raise UserError(
            "The question is longer than {limit} characters. Ask one short thing at a time.",
            limit=LONGEST_QUESTION,
        )
    words = search_words(question)
    if not words:
        raise UserError("The question has no words. Type what you want to know.")
    asking = {
        at
        for start, end, is_asking in _IS_ASKING.find(words)
        for at in range(start, end)
        if is_asking
    }
    kept = [at for at in range(len(words)) if at not in asking]
    # At the end these make a yes-or-no question; elsewhere they deny, and must be matched.
    if kept and words[kept[-1]] in ("không", "khong", "chua" if question.isascii() else "chưa"):
        kept.pop()
    if not kept:
        raise UserError("The question does not say what it is about. Name a product or a subject.")
    pairs = [(words[a], words[b]) for a, b in pairwise(kept) if b == a + 1]
    return list(dict.fromkeys([*((words[at],) for at in kept), *pairs]))
