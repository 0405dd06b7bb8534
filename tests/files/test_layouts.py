import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langnghe.ingest.files import Reason, open_table, rows_with_text, tidy_text
from sentiment_core.errors import UserError

WORDS = ["áo", "đẹp", "quá", "tệ,", "giao;", '"xịn"', "😍", "\n", "\t", "5", "10/10", "a|b", "ư"]
TEXT = st.lists(st.sampled_from(WORDS), max_size=8).map(lambda words: " ".join(["Hàng", *words]))


@given(
    reviews=st.lists(st.tuples(TEXT | st.just(""), st.integers(1, 5)), max_size=8),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    accents=st.sampled_from(["NFC", "NFD"]),
    above=st.sampled_from(
        [[], [["Báo cáo tháng 3"], []], [["Ngày xuất", "01/04/2025"], ["Shop", "A"]]]
    ),
    below=st.sampled_from([[], [["", "", ""]], [["Tổng cộng", "12", ""]]]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_however_a_csv_is_saved(
    read, reviews, separator, ending, encoding, accents, above, below, quoting
):
    reviews = [("Hàng tốt", 5), *reviews]
    lines = []
    body = [[text, stars, "14/03/2025"] for text, stars in reviews]
    for row in [*above, ["Nội dung", "Số sao", "Ngày"], *body, *below]:
        stream = io.StringIO()
        csv.writer(stream, delimiter=separator, quoting=quoting).writerow(row)
        lines.append(stream.getvalue().removesuffix("\r\n"))
    result = read(unicodedata.normalize(accents, ending.join(lines)).encode(encoding))
    assert [(r.text, r.rating) for r in result.reviews] == [(t.strip(), s) for t, s in reviews]
    assert [row.reason for row in result.rejected] == [Reason.TOTALS for r in below if r[0]]


@given(st.text('ab5 ,;\t"\n\r\0{[é', max_size=80), st.sampled_from(["a.csv", "a.txt", "a.json"]))
def test_any_text_is_accounted_for_or_refused(read, text, name):
    try:
        result = read(text, name)
    except UserError as error:
        assert name in str(error)
        return
    rows = list(rows_with_text(result.table, result.mapping))
    assert len(rows) == len(result.reviews) + result.empty + len(result.rejected)
    assert [text for _, text in rows if text] == result.texts
    assert all(len(cells) == len(result.table.columns) for cells, _ in rows)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Đẹp\nGiao chậm\n", ["Đẹp", "Giao chậm"]),
        ("ok\ngood\nreview\ntốt\n", ["ok", "good", "review", "tốt"]),
        ("Áo đẹp, giao nhanh\nVải mỏng, hơi chật\n", ["Áo đẹp, giao nhanh", "Vải mỏng, hơi chật"]),
        ("comment\nĐẹp,rẻ\nTệ,đắt\n", ["Đẹp,rẻ", "Tệ,đắt"]),
        ("Đánh giá của khách hàng\nĐẹp\n", ["Đẹp"]),
        ("Báo cáo tháng 3\n\nNội dung\nĐẹp\n", ["Đẹp"]),
        ("5,Áo đẹp\n1,Quá tệ\n", ["Áo đẹp", "Quá tệ"]),
        ("Áo đẹp,\nQuá tệ,1\nTạm ổn,3\nBền lắm,5\n", ["Áo đẹp", "Quá tệ", "Tạm ổn", "Bền lắm"]),
        ("chưa chấm,Vải dày mà mặc rất mát\n1,Tệ\n3,Ổn\n", ["Vải dày mà mặc rất mát", "Tệ", "Ổn"]),
        ("Mức,Điều mà bạn không ưng ở đây\n1,Quá tệ\n3,Hơi ồn\n", ["Quá tệ", "Hơi ồn"]),
        ("text,rating\n,(1-5)\nÁo đẹp,5\nQuá tệ,1\nTổng số đánh giá: 2\n", ["Áo đẹp", "Quá tệ"]),
        ("Áo đẹp;4,5\nQuá tệ;1,5\n", ["Áo đẹp", "Quá tệ"]),
        ("Đánh giá tháng 3\n\n5,Áo đẹp\n1,Quá tệ\n", ["Áo đẹp", "Quá tệ"]),
        (",0,1\n0,Áo đẹp,5\n1,Quá tệ,1\n", ["Áo đẹp", "Quá tệ"]),
        ("sep=;\ntext;rating\nĐẹp, rẻ;5\n", ["Đẹp, rẻ"]),
        ('rating, text\n5, "Đẹp, rẻ"\n', ["Đẹp, rẻ"]),
        ("text,text,\nÁo rất đẹp,x,y\n", ["Áo rất đẹp"]),
        ("text,rating\n'=đẹp,5\n'tạm',3\n", ["=đẹp", "'tạm'"]),
        ("text,rating\nnull,5\nNA,4\n123,3\nTrung bình,3\n", ["null", "NA", "123", "Trung bình"]),
    ],
)
def test_no_review_is_taken_for_a_header_nor_a_header_for_a_review(read, content, texts):
    assert read(content).texts == texts


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('Đẹp,5\n\n"Xịn" lắm\n"Tạm"\n- rẻ;bền\n', ["Đẹp,5", '"Xịn" lắm', '"Tạm"', "- rẻ;bền"]),
        ('"Chưa đóng ngoặc\nDòng hai\n', ['"Chưa đóng ngoặc', "Dòng hai"]),
        ("Đẹp\tlắm\nRẻ\nBền\n", ["Đẹp\tlắm", "Rẻ", "Bền"]),
        ('"Đẹp\nmà rẻ"\nBền\n', ["Đẹp\nmà rẻ", "Bền"]),
        ('5\t"Đẹp\nmà rẻ"\n1\tQuá tệ\n', ["Đẹp\nmà rẻ", "Quá tệ"]),
        ("Nội dung\tSố sao\nĐẹp\t5\n", ["Đẹp"]),
        ("| Nội dung | Số sao |\n| :--- | ---: |\n| Đẹp | 5 |\n", ["Đẹp"]),
        ("Sản phẩm, nội dung, giá\nĐều ổn\nRẻ\n", ["Sản phẩm, nội dung, giá", "Đều ổn", "Rẻ"]),
        ("10/10\n", ["10/10"]),
    ],
)
def test_pasted_text_is_a_comment_a_line_unless_it_is_cells(read, content, texts):
    assert read(content, "pasted.txt").texts == texts


def test_a_bad_row_costs_only_itself_and_is_reported_by_its_line(read):
    result = read(
        'text,rating\n"Hai\ndòng",5\n"Quên đóng ngoặc,4\nThừa, một ô,3\n\n"Xịn" ghê,5\n'
        f"text,rating\n{'dài ' * 5001},1\n,2\n\u200b,2\nThiếu ô\nTổng,20\n"
    )
    assert result.texts == ["Hai\ndòng", '"Quên đóng ngoặc', '"Xịn" ghê', "", "", "Thiếu ô"]
    assert result.rejected == [
        (5, Reason.EXTRA_CELLS),
        (8, Reason.REPEATED_HEADER),
        (9, Reason.TOO_LONG),
        (13, Reason.TOTALS),
    ]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text.encode("cp1252", "replace"),
        lambda text: (text + "Đổi tiền,1").encode().decode("cp1252", "replace").encode(),
    ],
)
def test_lost_accents_are_named_with_the_remedy(read, damage):
    with pytest.raises(UserError, match=r"accents.*CSV UTF-8"):
        read(damage("text,rating\nSản phẩm rất tốt,5\nChất lượng kém,1\n"))


def test_question_marks_are_not_lost_accents(read):
    texts = ["sao vay?ship lau the???", "k?o", "ok?", "hang loi ?? doi dc ko?"]
    assert read("\n".join(texts), "a.txt").texts == texts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("padding", range(4))
def test_a_long_file_is_recognised_wherever_its_head_is_cut(save, encoding, padding):
    line = "ệ😊" * 300
    path = save(("x" * padding + "\n" + f"{line}\n" * 300).encode(encoding), "a.txt")
    assert open_table(path).sample["column_1"][-1] == line


@pytest.mark.parametrize("text", ["Màu vẫn ổn mà", "😍😍", "à"])
def test_valid_utf_8_is_never_taken_for_windows_1258(read, text):
    assert read(text, "a.txt").texts == [text]


def test_another_encoding_far_down_a_file_is_refused_not_garbled(read):
    top = "text,rating\n" + f"{'Hàng đẹp ' * 30},5\n" * 2000
    with pytest.raises(UserError, match="another encoding"):
        read(top.encode() + "Hàng đe\u0323p,5\n".encode("cp1258"))


def test_typed_text_is_tidied_like_a_files():
    assert tidy_text(" đe\u0323p\r\nlắm\0\ud83d ") == "đẹp\nlắm"


def test_an_exporters_remarks_above_a_lone_column_are_no_comments(read):
    rows = [["# Exported: 2025-10-08"], ["# Page: Tiệm Mây"], ["Comments"], ["Cắt đẹp"], ["Ổn"]]
    assert read(rows, "a.xlsx").texts == ["Cắt đẹp", "Ổn"]


@pytest.mark.parametrize("name", ["reviews.csv", "reviews.xlsx"])
def test_notes_under_the_table_are_no_reviews(read, name):
    reviews = [["Nguồn: yếu, hay sập", 1], ["Nguồn: chập chờn"], ["Áo đẹp", 5], ["Giao chậm"]]
    notes = [[], ["Nguồn: Shopee"], ["(Ngày xuất: 14/03/2025)"]]
    result = read([["Nội dung", "Số sao"], *reviews, *notes], name)
    assert result.texts == [row[0] for row in reviews]
    assert result.rejected == [(7, Reason.FOOTNOTE), (8, Reason.FOOTNOTE)]
    assert read([["Nội dung"], ["Áo đẹp"], ["Nguồn: yếu"]], name).texts == ["Áo đẹp", "Nguồn: yếu"]
