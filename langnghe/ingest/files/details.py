"""Which of a file's other columns may be kept with its reviews. None that identifies a person."""

import re

from langnghe.ingest.files.mapping import COLUMN_FIELDS, Mapping
from langnghe.ingest.files.names import mentions
from langnghe.ingest.files.people import is_full_name, is_given_name
from langnghe.ingest.files.profiles import Profile, is_value, profiles
from langnghe.ingest.files.table import Table

# Columns that describe a group of reviews, and so are worth keeping.
_DETAILS = """version, phien ban, build, device, thiet bi, dong may, os, he dieu hanh, browser,
    branch, chi nhanh, co so, cua hang, store, outlet, region, khu vuc, vung, mien, tinh thanh,
    thanh pho, quan huyen, city, province, district, country, quoc gia, territory, language,
    ngon ngu, category, danh muc, nganh hang, room type, loai phong, traveler type, trip type,
    loai khach, van chuyen, carrier, campaign, chien dich"""
# Never kept, whatever else the name holds.
_CONTACTS = """email, e mail, mail, phone, mobile, tel, sdt, dt, dien thoai, zalo, facebook,
    contact, lien he, address, dia chi, ip, id, uid, imei, serial, cccd, cmnd, passport, stk,
    ngay sinh, birthday, ho ten, ho va ten, full name, first name, last name, username, nickname,
    nhan vien, nv, staff, employee, agent, manager, quan ly, phu trach, truong, chu, owner,
    assignee, tai xe, driver, shipper, by"""
# Names a person, unless it says which detail of theirs it holds, as "reviewer country" does.
_PEOPLE = "name, ten, nguoi, khach, kh, customer, user, author, reviewer, buyer, account, tai khoan"
_LONGEST_VALUE = 60
_CONTACT = re.compile(
    r"@\w|://|www\.|\.(?:com|vn|me)/|(?<![\d.])(?:\+?84|0)(?:[ .()-]{0,2}[\dx*]){9}|\*\*"
    r"|^[35789]\d{8}$"  # A phone number whose zero Excel has dropped.
)
_STREET_ADDRESS = re.compile(r"(?:số )?\d+[a-z]?(?:/\d+[a-z]?)*,? [^\W\d]+ [^\W\d]", re.IGNORECASE)


def detail_columns(table: Table, mapping: Mapping) -> list[str]:
    """The columns to offer for `Mapping.details`, in the file's order."""
    used = {getattr(mapping, field) for field in COLUMN_FIELDS}
    return [
        column.name
        for column in profiles(table)
        if column.name not in used
        and column.named
        and column.filled
        and (mentions(column.name, _DETAILS) or (_has_groups(column) and not table.is_own_export))
        and column.share(lambda cell: len(cell) > _LONGEST_VALUE or cell[0] in "[{") < 0.2
        and not _is_personal(column)
    ]


def _has_groups(column: Profile) -> bool:
    """A few short phrases that repeat, under a name that we do not know."""
    return (
        not column.roles - {"brand", "variant", "source"}
        and column.variety <= 0.5
        and 1 < len(column.distinct) <= 50
        and column.share(is_value) < 0.2
    )


def _is_personal(column: Profile) -> bool:
    if mentions(column.name, _CONTACTS) or any(map(_CONTACT.search, column.distinct)):
        return True
    full_names = column.share(is_full_name)
    addresses = column.share(_STREET_ADDRESS.match)
    if mentions(column.name, _DETAILS):
        # Branches are called after their streets, and streets after people, but they repeat.
        return column.variety > 0.8 and max(full_names, addresses) > 0.7
    capitalised = column.share(lambda cell: " " in cell and cell.istitle() and cell[-1].isalpha())
    personal = full_names + addresses + capitalised + column.share(is_given_name)
    return mentions(column.name, _PEOPLE) or personal > 0.3
