"""Complaints as rows of weighted terms, so that the product of two says how alike they are."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from scipy import sparse

from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words
from sentiment_core.topics.issue_words import IssueWords, terms_in

Rows: TypeAlias = sparse.csr_array

_PAIR_WEIGHT = 0.5
_FEWEST_QUOTES, _FEWEST_USES = 1000, 5
"""Below these, how often a term is used here says nothing about how common it is."""
_VAGUE = """
    tệ kém tồi dở chán xấu lỗi dỏm lởm rác tốt ổn ok oke hàng shop app không chưa chẳng chả quá rất
    hơi khá lắm cực chút xíu tí bị được có là thì mà và với của cho nên cần phải cũng còn vẫn cứ đã
    đang sẽ lại nữa luôn hay hơn này đó kia cái các những một khi để vì như gì sao nó mình tôi em ạ
    nhé nha thấy vậy thế rồi về chất_lượng sản_phẩm dịch_vụ trải_nghiệm thất_vọng hài_lòng mong_đợi
    kỳ_vọng khách_hàng vấn_đề cải_thiện nâng_cao tăng_cường bình_thường vô_cùng cực_kỳ thực_sự
    thật_sự nói_chung hình_như cảm_thấy cảm_giác đôi_khi đôi_lúc thỉnh_thoảng thường_xuyên liên_tục
    có_thể khó_chịu bất_tiện chức_năng tính_năng sử_dụng điện_thoại ứng_dụng hiệu_quả tự_nhiên
    tình_trạng xuất_hiện hiện_tượng
"""
_VAGUE_WORDS = frozenset(_VAGUE.split())
_VAGUE_PLAIN = frozenset(strip_accents(_VAGUE).split())


def vectors(quotes: Sequence[str], counted: int, words: IssueWords) -> Rows:
    """A term weighs less if training, or the first `counted` of these quotes, use it often."""
    columns: dict[str, int] = {}
    own = [[columns.setdefault(t, len(columns)) for t in telling_terms(quote)] for quote in quotes]
    places = np.array([column for some in own for column in some], int)
    starts = np.cumsum([0, *map(len, own)])
    wordings = set(map(tuple, own[:counted]))
    uses = np.bincount([column for some in wordings for column in some], minlength=len(columns))
    shares = uses.clip(_FEWEST_USES) / max(len(wordings), _FEWEST_QUOTES)
    shares += [words.usage(term).share for term in columns]
    weights = np.log1p(1 / shares) * [_PAIR_WEIGHT if " " in term else 1 for term in columns]
    shape = (len(quotes), len(columns))
    return unit(sparse.csr_array((weights[places], places, starts), shape=shape))


def unit(rows: Rows) -> Rows:
    return sparse.diags_array(1 / np.sqrt((rows * rows).sum(1).clip(1e-9))) @ rows


@lru_cache(maxsize=50_000)
def telling_terms(quote: str) -> tuple[str, ...]:
    """Without bare verdicts and words that fit any complaint, so that vague ones are like none."""
    syllables = search_words(quote)
    listed = _VAGUE_PLAIN if quote.isascii() else _VAGUE_WORDS
    vague = {at for at, word in enumerate(syllables) if word in listed}
    for at, pair in enumerate(pairwise(syllables)):
        if strip_accents("_".join(pair)) in _VAGUE_PLAIN:
            vague |= {at, at + 1}
    return tuple(terms_in(word for at, word in enumerate(syllables) if at not in vague))
