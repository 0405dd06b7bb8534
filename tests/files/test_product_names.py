import pytest

from langnghe.ingest.files import open_table
from langnghe.ingest.renaming import read_new_names, rename
from sentiment_core import UserError

NAMES = {"100230059": "Sữa rửa mặt", "00123": "Son môi", "Áo thun nam": "Áo thun"}


@pytest.fixture
def new_names(workspace, save):
    rename(workspace, "product", dict.fromkeys([*NAMES, "SP9", "sp9"], ""))
    return lambda text: read_new_names(workspace, open_table(save(text)))


@pytest.mark.parametrize(
    "text",
    [
        "Tên cũ,Tên mới\n100230059.0,Sữa rửa mặt\n123,Son môi\náo  thun\xa0nam,Áo thun",
        "100.230.059;Sữa rửa mặt;\n00123;Son môi;\nÁo thun nam;Áo thun;\nSP9;#N/A;",
        "STT,Tên mới,Mã\n1,Sữa rửa mặt,100230059\n2,Son môi,00123\n3,Áo thun,Áo thun nam",
    ],
)
def test_products_are_found_however_a_spreadsheet_spells_them(new_names, text):
    assert new_names(text) == NAMES


def test_a_product_that_is_unknown_or_like_two_others_is_kept_as_written(new_names):
    assert new_names("Mã,Tên mới\nSp9,Mũ\nsp9,Túi\n007,Ví") == {
        "Sp9": "Mũ",
        "sp9": "Túi",
        "007": "Ví",
    }


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("1.0023E+08,Son", "rounded"), ("00123,Son\n123,Kem", "two names"), ("00123,", "it has 1")],
)
def test_what_cannot_be_settled_is_refused(new_names, rows, cause):
    with pytest.raises(UserError, match=cause):
        new_names(f"Mã sản phẩm,Tên mới\n{rows}")
