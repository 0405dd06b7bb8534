"""Complaints as rows of weighted terms, so that the product of two says how alike they are."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from scipy import sparse

from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words
from sentiment_core.topics.issue_words import IssueWords, Usage, terms_in

Rows: TypeAlias = sparse.csr_array

PAIR_WEIGHT = 0.5
PADDING = 2.0
FEWEST_QUOTES = 1000
LOCAL = 1.0
TELLING = 0.25
_UNSEEN_AGREEMENT, _UNSEEN_WEIGHT = 0.3, 5

_VAGUE_PAIRS = frozenset(
    strip_accents(
        """chất lượng,sản phẩm,dịch vụ,trải nghiệm,thất vọng,hài lòng,mong đợi,kỳ vọng,khách hàng,
        vấn đề,cải thiện,nâng cao,tăng cường,bình thường,vô cùng,cực kỳ,thực sự,thật sự,nói chung,
        hình như,cảm thấy,cảm giác,đôi khi,đôi lúc,thỉnh thoảng,thường xuyên,liên tục,có thể,
        khó chịu,bất tiện,chức năng,tính năng,sử dụng,điện thoại,ứng dụng,hiệu quả,tự nhiên"""
    )
    .replace("\n        ", "")
    .split(",")
)
_VAGUE_WORDS = frozenset(
    """tệ kém tồi dở chán xấu lỗi dỏm lởm rác tốt ổn ok oke hàng shop app
    không chưa chẳng chả quá rất hơi khá lắm cực chút xíu tí bị được có là thì mà và với của cho
    nên cần phải cũng còn vẫn cứ đã đang sẽ lại nữa luôn hay hơn này đó kia cái các những một
    khi để vì như gì sao nó mình tôi em ạ nhé nha thấy vậy thế rồi về
    khong qua rat bi duoc thi va voi cua te""".split()
)


def vectors(quotes: Sequence[str], counted: int, words: IssueWords) -> Rows:
    """A term weighs less if training, or the first `counted` of these quotes, use it often."""
    columns: dict[str, int] = {}
    own = [[columns.setdefault(t, len(columns)) for t in _terms(quote)] for quote in quotes]
    places = np.array([column for some in own for column in some], int)
    starts = np.cumsum([0, *map(len, own)])
    usages = list(map(words.usage, columns))
    here = np.bincount(places[: starts[counted]], minlength=len(columns))
    shares = LOCAL * here.clip(5) / max(counted, FEWEST_QUOTES) + [usage.share for usage in usages]
    weights = np.log1p(1 / shares) * np.array(list(map(_agreement, usages))) ** TELLING
    weights *= [PAIR_WEIGHT if " " in term else 1 for term in columns]
    rows = sparse.csr_array((weights[places], places, starts), shape=(len(quotes), len(columns)))
    return _scaled(rows, PADDING)


def centres(sums: Rows) -> Rows:
    return _scaled(sums, 1e-9)


def _scaled(rows: Rows, padding: float) -> Rows:
    return sparse.diags_array(1 / np.sqrt((rows * rows).sum(1) + padding**2)) @ rows


def _terms(quote: str) -> list[str]:
    """Without bare verdicts and words that fit any complaint, so that vague ones are like none."""
    syllables = search_words(quote)
    vague = {at for at, word in enumerate(syllables) if word in _VAGUE_WORDS}
    for at, pair in enumerate(pairwise(syllables)):
        if strip_accents(" ".join(pair)) in _VAGUE_PAIRS:
            vague |= {at, at + 1}
    return terms_in(word for at, word in enumerate(syllables) if at not in vague)


def _agreement(usage: Usage) -> float:
    """The chance that two of training's complaints with this term have the same issue."""
    counts = usage.by_issue.values()
    total = sum(counts)
    agreeing = sum(count * (count - 1) for count in counts) / max(total - 1, 1)
    return (agreeing + _UNSEEN_WEIGHT * _UNSEEN_AGREEMENT) / (total + _UNSEEN_WEIGHT)
