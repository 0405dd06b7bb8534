"""What exports call their columns, without accents or capitals, best name first."""

import re


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in text.split(","))


# A column with just this name has this role.
NAMES = {
    "text": _phrases(
        """review text, review content, review body, comment text, comment content, noi dung danh
        gia, noi dung binh luan, noi dung nhan xet, noi dung phan hoi, noi dung review, noi dung
        comment, comment, content, text, noi dung, binh luan, nhan xet, review, body, feedback,
        gop y, y kien, cam nhan, comments, reviews, cmt, message, sentence, van ban, full text,
        text original, text display,
        buyer review, customer review, user review, customer feedback, review comment, danh gia
        cua khach hang, danh gia cua nguoi mua, phan hoi cua khach hang, phan hoi khach hang,
        y kien khach hang, y kien dong gop, nhan xet cua khach hang, chi tiet danh gia"""
    ),
    "title": _phrases(
        """review title, tieu de danh gia, comment title, title comment, title review, tieu de,
        title, headline, subject, review summary, summary"""
    ),
    "date": _phrases(
        """review submit date and time, review date, review time, review created at, ngay danh gia,
        thoi gian danh gia, ngay binh luan, thoi gian binh luan, ngay nhan xet, comment date,
        comment time, created at, created time, create time, created date, date created, created,
        ctime, posted at, posted, published at date, published at, publish at, published,
        submitted at, submit time, review datetime utc, ngay dang, thoi gian dang,
        post time, published date, ngay tao, thoi gian tao, ngay
        gui, at, date, datetime, ngay, ngay gio, ngay thang, thoi gian, thoi diem, dau thoi gian,
        time, timestamp, mtime, updated at, updated, last modified"""
    ),
    "time": _phrases("gio binh luan, gio danh gia, gio, review time, time, hour, thoi gian"),
    "rating": _phrases(
        """rating star, star rating, review rating, review score, so sao, so sao danh gia, sao danh
        gia, stars, star, n star, rating, sao, diem danh gia, xep hang, rate, score, im rating,
        product rating, user rating, overall rating, ratings, diem so, diem, muc do hai long,
        danh gia"""
    ),
    "brand": _phrases(
        """brand, brand name, thuong hieu, ten thuong hieu, nhan hieu, nhan hang, app name, ten ung
        dung, ung dung, app, package name, app id, company, cong ty, ngan hang, bank, bank name,
        shop name, ten shop, shop, store name, store, ten cua hang, cua hang, gian hang, seller
        name, seller, nha ban, place name, business name, restaurant name, restaurant, nha hang,
        hotel name, hotel, khach san, dia diem"""
    ),
    "product": _phrases(
        """product name, ten san pham, product title, item name, item title, product, san pham,
        ten sp, ten hang, ten hang hoa, mat hang, ten sach, book title, product items name, item,
        sp, ten mon, mon, product id, ma san pham, ma sp, id san pham, item id, ma hang, asin, sku,
        seller sku"""
    ),
    "variant": _phrases(
        """variant, phan loai hang, ten phan loai hang, phan loai san pham, bien the, variation,
        variant name, variation name, product variant, model name, product items model name,
        sku info, sku name, sku specification, phan loai, option, options, mau sac, color, size"""
    ),
    "source": _phrases(
        """source, nguon, platform, nen tang, kenh, kenh ban, kenh ban hang, channel, san, san tmdt,
        marketplace, review source, nguon danh gia, site, website"""
    ),
    "link": _phrases(
        """review link, review url, comment url, comment link, link danh gia, link binh luan,
        permalink, permalink url, link, url, lien ket, duong dan, source url, post url, product
        url, product link, link san pham"""
    ),
    "order": _phrases(
        """reference, ma don hang, ma don, so don hang, id don hang, order id, order code, order
        number, order no, order sn, don hang, order"""
    ),
    "review_id": _phrases(
        """review id, id review, cmtid, comment id, ma danh gia, ma binh luan, id danh gia, id binh
        luan, rating id, review rate id, feedback id, cid, id"""
    ),
    "author": _phrases(
        """author id, user id, customer id, reviewer id, buyer id, profile id, ma khach hang, ma kh,
        from id, created by id, uid, author, author name, author username, author title, username,
        user, reviewer, reviewer name, review name, customer name, customer, buyer name, buyer,
        buyer username, profile name, nickname, reviewer nickname, ten khach hang, khach hang,
        nguoi danh gia, ten nguoi danh gia, nguoi binh luan, nguoi mua, ten nguoi mua, nguoi dung,
        ten nguoi dung, ten dang nhap, tai khoan, ho va ten, ho ten, from name, created by name,
        full name, ten khach, name, ten, email, email address, dia chi email"""
    ),
    "reply": _phrases(
        """developer reply text, reply content, reply text, reply, seller reply, shop reply, owner
        reply, developer response, owner response, seller response, owner answer, response from
        owner text, phan hoi cua shop, phan hoi cua nguoi ban, phan hoi tu shop, shop phan hoi,
        shop tra loi, noi dung tra loi, da tra loi, da phan hoi, answered, replied"""
    ),
    "liked": _phrases(
        """review positive, positive review, positive text, positive comment, review pos, liked
        text, review liked, liked, pros, review pros, positives, positive, uu diem, diem cong, diem
        thich, dieu thich, thich, khen, diem manh"""
    ),
    "disliked": _phrases(
        """review negative, negative review, negative text, negative comment, review neg, disliked
        text, review disliked, disliked, cons, review cons, negatives, negative, nhuoc diem, khuyet
        diem, diem tru, diem khong thich, dieu khong thich, khong thich, chua thich, che, diem
        yeu"""
    ),
    "label": _phrases("label, labels, nhan, sentiment, cam xuc, polarity, class, target"),
    "new_name": _phrases("new name, ten moi, ten hien thi"),
    "row_number": _phrases("stt, so thu tu, index, unnamed 0, no, row"),
}

# Names that are as often a cell's value, and so are no sign of a header.
ALSO_VALUES = _phrases(
    """positive, negative, liked, disliked, thich, khong thich, chua thich, khen, che, reply,
    replied, answered, da tra loi, da phan hoi"""
)

# A longer name that holds one of these may have this role, if its cells agree.
HINTS = {
    "text": _phrases(
        """comment, comments, content, text, review, reviews, feedback, message, noi dung, binh
        luan, nhan xet, gop y, y kien, cam nhan, danh gia, phan hoi, chia se, trai nghiem, ghi chu,
        description, snippet, caption, data"""
    ),
    "date": _phrases("date, time, datetime, timestamp, ngay, thoi gian, at, created, epoch"),
    "time": _phrases("time, gio"),
    "rating": _phrases("rating, rate, star, stars, sao, diem, hai long, danh gia, satisfied"),
    "brand": _phrases("brand, thuong hieu"),
    "product": _phrases("product name, ten san pham, item name, san pham nao, san pham da mua"),
    "variant": _phrases("variant, variation, phan loai hang"),
    "link": _phrases("url, link"),
    "order": _phrases("ma don, order id, order number"),
    "author": _phrases(
        "author, username, user name, reviewer name, ho ten, ho va ten, ten cua ban"
    ),
    "liked": _phrases(
        """thich dieu gi, thich gi, thich nhat, ban thich, hai long dieu gi, hai long nhat, khien
        ban hai long, uu diem, you like, liked, pros"""
    ),
    "disliked": _phrases(
        """khong thich, chua thich, chua hai long, khong hai long, chua vua y, nhuoc diem, dislike,
        disliked, not like, like least, t you like, cons"""
    ),
    "reply": _phrases(
        """reply, replied, developer response, owner response, seller response, hotel response,
        property response, management response, response from, response text, owner answer, phan
        hoi cua, phan hoi tu, tra loi cua, tra loi tu, shop phan hoi, shop tra loi, ban phan hoi,
        ban tra loi, trang thai phan hoi, trang thai tra loi"""
    ),
}

_REPLY = """reply, replies, replied, response, answer, developer, owner, seller, tra loi, nguoi ban,
    cua shop, tu shop, shop phan hoi, nha ban, cua cua hang"""
_COUNT = "count, total, number of, so luong, luot, tong so, likes, like, helpful, thumbs"
_PICTURE = "image, images, img, photo, photos, avatar, picture, video, videos, thumbnail, hinh anh"
_ANOTHER_TIME = f"""{_REPLY}, crawl, crawled, crawling, scrape, scraped, scraping,
    collect, collected, collection, fetch, fetched, retrieved, retrieval, extracted, export,
    exported, import, imported, download, downloaded, ingested, inserted, purchase, purchased,
    bought, order, ordered, paid, payment, delivery, delivered, shipped, shipping, received, joined,
    birth, birthday, expiry, editable, release, released, version, visit, visited, stay, parent,
    thu thap, cao, lay du lieu, quet, xuat, ngay mua, gian mua, gio mua, ban mua, mua hang, dat,
    tao don, giao, nhan hang, thanh toan, sinh, tham gia, het han, su dung, phien ban, used, usage,
    duration, da dung, bao hanh, warranty"""

# A name that holds one of these is about something else, whatever else it holds.
VETOES = {
    "text": _phrases(
        f"""{_REPLY}, {_COUNT}, {_PICTURE}, id, url, link, translated, translation, language, name,
        shop, author, email, address, dia chi, dien thoai, ho ten, ho va ten, parent,
        product description, mo ta san pham, post text, post content, bai viet, bai dang"""
    ),
    "date": _phrases(_ANOTHER_TIME),
    "time": _phrases(_ANOTHER_TIME),
    "rating": _phrases(
        f"{_REPLY}, {_COUNT}, shop, avg, average, mean, trung binh, tb, id, parent, sentiment"
    ),
    "brand": _phrases("id, url, link"),
    "link": _phrases(f"{_PICTURE}, profile, author, user, reviewer"),
    "author": _phrases(f"{_REPLY}, {_COUNT}, {_PICTURE}, url, link, language, portrait, is"),
    "reply": _phrases(
        f"""{_COUNT}, {_PICTURE}, id, url, link, to, can, rate, ty le, ti le, cua khach, tu khach,
        nguoi mua, nguoi dung, cua ban, customer, buyer, user, anh chi, quy khach"""
    ),
}

# Columns that describe a group of reviews, and so are worth keeping.
DETAILS = _phrases(
    """version, phien ban, build, device, thiet bi, dong may, os, he dieu hanh, browser, branch,
    chi nhanh, co so, cua hang, store, outlet, region, khu vuc, vung, mien, tinh thanh, thanh pho,
    quan huyen, city, province, district, country, quoc gia, territory, language, ngon ngu,
    category, danh muc, nganh hang, room type, loai phong, traveler type, trip type, loai khach,
    van chuyen, carrier, campaign, chien dich"""
)
# Never kept, whatever else the name holds.
CONTACTS = _phrases(
    """email, e mail, mail, phone, mobile, tel, sdt, dt, dien thoai, zalo, facebook, contact, lien
    he, address, dia chi, ip, id, uid, imei, serial, cccd, cmnd, passport, stk, ngay sinh,
    birthday, ho ten, ho va ten, full name, first name, last name, username, nickname, nhan vien,
    nv, staff, employee, agent, manager, quan ly, phu trach, truong, chu, owner, assignee, tai xe,
    driver, shipper, by"""
)
# Names a person, unless it says which detail of theirs it holds, as "reviewer country" does.
PEOPLE = _phrases(
    "name, ten, nguoi, khach, kh, customer, user, author, reviewer, buyer, account, tai khoan"
)

# A column with one of these describes a whole place or product, so a "title" beside it does too.
LISTING_COLUMNS = _phrases(
    "total score, reviews count, place id, category name, location lat, postal code, price"
)
# What a form asks about the person, not about the shop.
PERSONAL_QUESTIONS = _phrases("name, ten, email, address, dia chi, dien thoai, sdt, link")

# Columns of accounts, stock lists, timetables and address books.
OFFICE_COLUMNS = _phrases(
    """so tien, thanh tien, tong tien, don gia, gia ban, gia nhap, chi phi, khoan chi, tien chi,
    tien thu, thu chi, so du, ghi no, ghi co, chung tu, hoa don, luong co ban, ton kho, don vi
    tinh, dvt, vnd, amount, price, cost, debit, credit, balance, invoice, salary, stock, deadline,
    due date, han chot, han hoan thanh, tien do, cong viec, chuc vu"""
)
# A column with one of these in its name says itself that it holds opinions.
OPINION_COLUMNS = _phrases(
    """review, reviews, comment, comments, cmt, feedback, danh gia, binh luan, nhan xet, gop y,
    y kien, cam nhan, phan hoi, khieu nai, phan anh, complaint"""
)

# Words of someone who gives an opinion, which names and accounts lack.
OPINION = re.compile(
    r"\b(?:rất|quá|lắm|hơi|không|ko|k|chưa|nhưng|mình|tôi|shop|ạ|nha|tốt|đẹp|ngon|ổn|ok|thích|ưng"
    r"|nhanh|chậm|tệ|xấu|dở|kém|lỗi|đắt|rẻ|hài lòng|thất vọng|rat|khong|tot|dep|hai long|that vong"
    r"|i|not|very|too|good|great|bad|love|nice|poor)\b|[?!]",
    re.IGNORECASE,
)
