"""A comment as plain words, and as clauses of those words."""

import re
import unicodedata

from sentiment_core.signals.grammar import NEGATIONS
from sentiment_core.signals.wordlists import entries
from sentiment_core.text.cleaning import clean
from sentiment_core.text.spelling import is_syllable

Clause = list[str]

_WORD = re.compile(r"[^\W_]+")
# The prompts of Shopee's and Lazada's review forms, which end up in the text before a colon.
_LABELS = entries("""
    chất lượng (sản phẩm|âm thanh|hình ảnh|), đúng (với|) mô tả, tính năng (nổi bật|), màu sắc,
    chất liệu, hương (thơm|vị), mùi hương, bao bì (mẫu mã|), mẫu mã, lợi ích, làm đẹp, mẹo,
    kinh nghiệm sử dụng, công dụng, kết cấu, thiết kế, hiệu quả, âm thanh, chống ồn, đệm tai,
    (giảm|khử) tiếng ồn, độ (bền|êm tai|tuổi sử dụng|bền màu|che phủ|thoải mái|vừa vặn|tươi),
    (dành cho|phù hợp với|phù hợp|) (loại|) da, kích (thước|cỡ), (thời lượng|dung lượng) pin,
    đối tượng (sử dụng|độc giả), khả năng (giữ màu|thấm hút|kết nối), (ưu|nhược) điểm
""")
_LONGEST_LABEL = max(label.count(" ") + 1 for label in _LABELS)
# Some crawlers lose the colon: "Chất liệuthun". A stretched last letter is no answer.
_GLUED_LABEL = re.compile(
    r"(?:Chất lượng sản phẩm|Đúng với mô tả|Tính năng nổi bật|Màu sắc|Chất liệu)"
    r"(?<=(\w))(?!\1+\b)(?=\w)"
)


def _drop_label(clause: Clause) -> None:
    for size in range(min(len(clause), _LONGEST_LABEL), 0, -1):
        if " ".join(clause[-size:]) in _LABELS:
            del clause[-size:]
            return


def split_clauses(text: str) -> tuple[list[str], list[Clause]]:
    """All the words, and the clauses that they form once a review form's prompts are left out."""
    words: list[str] = []
    clauses: list[Clause] = [[]]
    previous = ""
    text = _GLUED_LABEL.sub(r"\g<0>: ", unicodedata.normalize("NFC", text))
    for token, _, _ in clean(text):
        lower = token.lower()
        parts = [lower] if lower.isalnum() else _WORD.findall(lower)
        if token == ":":
            _drop_label(clauses[-1])
        # Shops join sentences with nothing between them, and only the capital shows it.
        is_new_sentence = (
            token != lower and previous.islower() and previous not in NEGATIONS
        ) and is_syllable(lower)
        if clauses[-1] and (is_new_sentence or not parts):
            clauses.append([])
        words += parts
        clauses[-1] += parts
        previous = token
    return words, [clause for clause in clauses if clause]


def search_words(text: str) -> list[str]:
    """Syllables and numbers in lower case and standard spelling, with their accents."""
    return split_clauses(text)[0]
