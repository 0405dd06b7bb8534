"""Finding problems that the catalogue lacks, and putting later complaints under them."""

from random import Random

import pytest

from sentiment_core.topics import discovery, issue_words
from sentiment_core.topics.catalogue import issues
from sentiment_core.topics.discovery import Complaint, assign, discover, may_be_new

QR = [
    "mã QR trên hộp dẫn sai trang",
    "quét mã QR trên hộp lại ra trang web lạ",
    "quét qr ngoài vỏ hộp toàn nhảy sang trang khác",
    "mã QR in trên hộp dẫn tới trang cá độ",
    "mã qr trên hộp ko ra trang của hãng",
    "mã QR trên vỏ hộp mở ra một trang không liên quan",
]
SPOON = [
    "thìa múc kem ngắn quá",
    "cái thìa đi kèm ngắn quá",
    "thìa múc kem quá ngắn",
    "cái thìa nhựa múc kem bé tí",
    "thìa múc kem ngắn ngủn khó dùng",
]
VAGUE = ["chất lượng kém", "sản phẩm quá tệ", "chat luong kem", "dịch vụ không tốt", "hàng lỗi"]


def complaints(quotes, issue=None):
    return [Complaint(at, quote, "packaging", issue) for at, quote in enumerate(quotes)]


def grouped(given):
    return [sorted(given[at].text for at in group.members) for group in discover(given)]


def unrelated(count):
    chance = Random(0)
    return [
        " ".join("".join(chance.choices("bcdghklmnpstvx", k=6)) for _ in range(4))
        for _ in range(count)
    ]


def test_a_few_wordings_of_a_problem_are_found_among_thousands_largest_first():
    quotes = [*QR, *SPOON, *unrelated(2000)]
    Random(0).shuffle(quotes)
    assert grouped(complaints(quotes)) == [sorted(QR), sorted(SPOON)]


def test_a_group_is_named_by_a_short_typical_quote_and_has_its_members_topic():
    given = complaints([*SPOON, "thìa múc kem ngắn quá nên lần nào cũng phải thò cả tay vào hũ"])
    given[0] = given[0]._replace(topic="skin")
    [group] = discover(given)
    assert group.name in {"thìa múc kem ngắn quá", "thìa múc kem quá ngắn"}
    assert group.topic == "packaging"
    assert sorted(group.examples) == sorted(it.text for it in given)


def test_a_problem_that_most_complaints_have_is_one_group():
    assert grouped(complaints([*QR * 100, *unrelated(100)])) == [sorted(QR * 100)]


def test_too_few_comments_make_no_issue_however_often_they_say_it():
    assert discover(complaints(SPOON[:4])) == []
    assert discover([Complaint(at % 2, quote, "other") for at, quote in enumerate(QR * 3)]) == []


def test_vague_complaints_make_no_issue_and_join_none():
    assert discover(complaints(VAGUE * 20)) == []
    assert assign(VAGUE, {"spoon": [f"{SPOON[0]}, chất lượng kém"]}) == [None] * len(VAGUE)


def test_one_shared_syllable_is_not_a_problem():
    quotes = ["máy chủ không phản hồi", "độ tương phản thấp", "ảnh bị phản chiếu"]
    assert discover(complaints([*quotes, "phản xạ không kịp", "áo phản quang bong ra"])) == []


def test_a_new_problem_is_taken_back_from_the_nearest_catalogue_issue():
    assert grouped(complaints(QR, "qr-scan-fails")) == [sorted(QR)]


def test_a_catalogue_issue_keeps_its_own_complaints():
    quotes = ["giao hàng chậm", "giao hàng quá chậm", "giao hàng lâu", "ship chậm", "giao chậm"]
    assert discover(complaints(quotes * 3, "late-delivery")) == []
    assert not may_be_new("không quét được mã QR", "qr-scan-fails")
    assert may_be_new(QR[0], "qr-scan-fails")


@pytest.mark.parametrize("habit", ["kg", "khg0", "hổng"])
def test_complaints_of_different_catalogue_issues_are_not_grouped_by_a_habit_of_speech(habit):
    known = {
        "{} đăng nhập được": "cannot-log-in",
        "{} cho vay": "credit-refused",
        "{} xem giao dịch": "history-incomplete",
        "{} báo": "notifications-missing",
        "vào {} được": "cannot-open-app",
        "{} quét": "qr-scan-fails",
    }
    assert discover([Complaint(it, it.format(habit), "app", known[it]) for it in known]) == []


def test_no_group_is_named_as_its_catalogue_issue_already_is():
    endings = ["", " zợ", " nà", " hic", " haiz", " chời"]
    quotes = [f"hổng đăng nhập đặng{ending}" for ending in endings]
    assert len(discover(complaints(quotes))) == 1
    assert discover(complaints(quotes[:1], "cannot-log-in") + complaints(quotes)[1:]) == []


def test_the_model_and_discovery_together_tell_a_new_problem_from_a_known_one(analyzer):
    known = ["app không quét được mã QR", "giao hàng quá chậm", "vải quá mỏng"] * 5
    said = analyzer.predict([*QR, *known])
    given = [
        Complaint(at, remark.text, remark.topic, remark.issue)
        for at, each in enumerate(said)
        for remark in each.remarks
        if remark.sentiment == "negative"
    ]
    [group] = discover(given)
    assert {given[at].comment for at in group.members} <= set(range(len(QR)))
    assert {it.issue for it in given if it.comment >= len(QR)} == {
        *("qr-scan-fails", "late-delivery", "thin-fabric")
    }


def test_later_complaints_join_the_issue_that_they_are_like():
    examples = {"qr": QR[:3], "spoon": SPOON[:1], "empty": []}
    quotes = [QR[3], "THÌA MÚC KEM hơi ngắn", "ma qr tren hop dan sai trang", "hộp bị móp", ""]
    assert assign(quotes, examples) == ["qr", "spoon", "qr", None, None]
    assert [assign([quote], examples)[0] for quote in quotes] == assign(quotes, examples)
    assert assign(quotes, {}) == [None] * len(quotes)
    assert assign([], examples) == []


def test_a_group_gathers_its_members_from_later_batches(monkeypatch):
    monkeypatch.setattr(discovery, "BATCH", 50)
    given = complaints([*QR, *unrelated(200), *QR, *unrelated(20), QR[0]])
    assert grouped(given) == [sorted([*QR, *QR, QR[0]])]


@pytest.mark.parametrize("seed", range(20))
def test_any_text_gives_groups_that_share_no_complaint(seed):
    chance = Random(seed)
    parts = [*QR, *VAGUE, "", " ", "😡", "123", "\x00", "\t\n", "_", "漢字", "<b>", "İ", "a" * 300]
    quotes = [" ".join(chance.choices(parts, k=chance.randint(0, 2))) for _ in range(seed * 4)]
    groups = discover(complaints(quotes))
    members = [at for group in groups for at in group.members]
    assert len(members) == len(set(members))
    for group in groups:
        assert {group.name, *group.examples} <= {quotes[at] for at in group.members}


def test_the_shipped_words_cover_the_catalogue():
    first = (issue_words.COMPACT_FOLDER / issue_words.FILE).read_text(encoding="utf-8")
    assert issues().keys() <= set(first.partition("\n")[0].split("\t"))


def test_saved_words_fit_their_own_issue_and_leave_out_what_one_person_said(tmp_path):
    quotes = [("vải mỏng", "thin"), ("Vải mỏng, gọi Lan", "thin"), ("vải nóng", "hot")]
    issue_words.save(quotes + [("giao chậm", "late")] * 50, tmp_path)
    words, terms = issue_words.IssueWords(tmp_path), issue_words.terms_of("vải mỏng")
    assert words.fit(terms, "thin") > words.fit(terms, "hot") > words.fit(terms, "late") == 0
    assert words.usage("lan").by_issue == {}


def test_a_group_is_named_by_a_whole_complaint_and_not_by_its_bare_subject():
    quotes = [
        "máy chiếu",
        "cái máy chiếu",
        "máy chiếu bị mờ quá",
        "máy chiếu quá mờ và cũ",
        "máy chiếu hay bị hỏng",
        "máy chiếu bị mờ, không thấy gì",
    ]
    [group] = discover([Complaint(at, quote, "facilities") for at, quote in enumerate(quotes)])
    assert group.name in quotes[2:]
