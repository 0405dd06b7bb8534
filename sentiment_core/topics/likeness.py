"""Complaints as rows of weighted terms, whose products say how alike they are, and clusters."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words
from sentiment_core.topics.issue_words import IssueWords, terms_in

Rows: TypeAlias = sparse.csr_array
Labels = NDArray[np.intp]

ALIKE, SAME, JOINS = 0.2, 0.4, 0.3
"""The likeness within a first cluster, of two that merge, and of a row to a cluster's centre."""
_FEWEST_IN_A_CLUSTER, _ROUNDS = 3, 2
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
    return _unit(sparse.csr_array((weights[places], places, starts), shape=shape))


def _unit(rows: Rows) -> Rows:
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


def centres(rows: Rows, labels: Labels) -> Rows:
    return _unit(_membership(labels) @ rows)


def clusters(rows: Rows) -> list[NDArray[np.intp]]:
    """The places of each one's rows. Most rows are in none."""
    labels = _linked(rows, ALIKE)
    for _ in range(_ROUNDS):
        labels = _regrouped(rows, labels)
    return [np.flatnonzero(labels == label) for label in np.unique(labels[labels >= 0])]


def _linked(rows: Rows, alike: float) -> Labels:
    """Average linkage: clusters whose rows are at least this alike on the whole."""
    if rows.shape[0] < 2:
        return np.zeros(rows.shape[0], np.intp)
    apart = 1 - squareform((rows @ rows.T).toarray(), checks=False)
    labels: Labels = fcluster(linkage(apart.clip(0), "average"), 1 - alike, "distance") - 1
    return labels


def _membership(labels: Labels) -> Rows:
    """A row for each label from 0 up, with a one for each of its members."""
    inside = np.flatnonzero(labels >= 0)
    shape = (labels.max() + 1, len(labels))
    return sparse.csr_array((np.ones(len(inside)), (labels[inside], inside)), shape=shape)


def _regrouped(rows: Rows, labels: Labels) -> Labels:
    """Joins clusters that say the same, and gives each row to the nearest, or -1 to none.

    A cluster's centre shows what its members share, which single pairs of short quotes do not.
    """
    members = _membership(labels)
    members = members[np.flatnonzero(members.sum(1) >= _FEWEST_IN_A_CLUSTER)]
    if not members.shape[0]:
        return np.full_like(labels, -1)
    members = _membership(_linked(_unit(members @ rows), SAME)) @ members
    sums, own = members @ rows, members.T.toarray()
    # A row is left out of its own cluster, or it would always vouch for itself.
    shared, itself = (rows @ sums.T).toarray(), (rows * rows).sum(1)[:, None]
    squares = (sums * sums).sum(1) - own * (2 * shared - itself)
    likeness = (shared - own * itself) / np.sqrt(squares.clip(1e-9))
    return np.where(likeness.max(1) >= JOINS, likeness.argmax(1), -1)
