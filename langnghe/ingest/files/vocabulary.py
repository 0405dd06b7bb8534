"""What exports call their columns: phrases between commas, without accents or capitals."""

from typing import NamedTuple


class Role(NamedTuple):
    names: str
    """A column with just one of these names has the role. The best name comes first."""
    hints: str = ""
    """A longer name that holds one of these may have it, if the column's cells agree."""
    vetoes: str = ""
    """A name that holds one of these is about something else, whatever else it holds."""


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

ROLES = {
    "text": Role(
        names="""review text, review content, review body, comment text, comment content,
            noi dung danh gia, noi dung binh luan, noi dung nhan xet, noi dung phan hoi,
            noi dung review, noi dung comment, comment, content, text, noi dung, binh luan,
            nhan xet, review, body, feedback, gop y, y kien, cam nhan, comments, reviews, cmt,
            message, sentence, van ban, full text, text original, text display, buyer review,
            customer review, user review, customer feedback, review comment,
            danh gia cua khach hang, danh gia cua nguoi mua, phan hoi cua khach hang,
            phan hoi khach hang, y kien khach hang, y kien dong gop, nhan xet cua khach hang,
            chi tiet danh gia""",
        hints="""comment, comments, content, text, review, reviews, feedback, message, noi dung,
            binh luan, nhan xet, gop y, y kien, cam nhan, danh gia, phan hoi, chia se, trai nghiem,
            ghi chu, description, snippet, caption, data""",
        vetoes=f"""{_REPLY}, {_COUNT}, {_PICTURE}, id, url, link, translated, translation, language,
            name, shop, author, email, address, dia chi, dien thoai, ho ten, ho va ten, parent,
            product description, mo ta san pham, post text, post content, bai viet, bai dang""",
    ),
    "title": Role(
        names="""review title, tieu de danh gia, comment title, title comment, title review,
            tieu de, title, headline, subject, review summary, summary""",
    ),
    "date": Role(
        names="""review submit date and time, review date, review time, review created at,
            ngay danh gia, thoi gian danh gia, ngay binh luan, thoi gian binh luan, ngay nhan xet,
            comment date, comment time, created at, created time, create time, created date,
            date created, created, ctime, posted at, posted, published at date, published at,
            publish at, published, submitted at, submit time, review datetime utc, ngay dang,
            thoi gian dang, post time, published date, ngay tao, thoi gian tao, ngay gui, at, date,
            datetime, ngay, ngay gio, ngay thang, thoi gian, thoi diem, dau thoi gian, time,
            timestamp, mtime, updated at, updated, last modified""",
        hints="date, time, datetime, timestamp, ngay, thoi gian, at, created, epoch",
        vetoes=_ANOTHER_TIME,
    ),
    "time": Role(
        names="gio binh luan, gio danh gia, gio, review time, time, hour, thoi gian",
        hints="time, gio",
        vetoes=_ANOTHER_TIME,
    ),
    "rating": Role(
        names="""rating star, star rating, review rating, review score, so sao, so sao danh gia,
            sao danh gia, stars, star, n star, rating, sao, diem danh gia, xep hang, rate, score,
            im rating, product rating, user rating, overall rating, ratings, diem so, diem,
            muc do hai long, danh gia""",
        hints="rating, rate, star, stars, sao, diem, hai long, danh gia, satisfied",
        vetoes=f"""{_REPLY}, {_COUNT}, shop, avg, average, mean, trung binh, tb, id, parent,
            sentiment""",
    ),
    "brand": Role(
        names="""brand, brand name, thuong hieu, ten thuong hieu, nhan hieu, nhan hang, app name,
            ten ung dung, ung dung, app, package name, app id, company, cong ty, ngan hang, bank,
            bank name, shop name, ten shop, shop, store name, store, ten cua hang, cua hang,
            gian hang, seller name, seller, nha ban, place name, business name, restaurant name,
            restaurant, nha hang, hotel name, hotel, khach san, dia diem""",
        hints="brand, thuong hieu",
        vetoes="id, url, link",
    ),
    "product": Role(
        names="""product name, ten san pham, product title, item name, item title, product,
            san pham, ten sp, ten hang, ten hang hoa, mat hang, ten sach, book title,
            product items name, item, sp, ten mon, mon, product id, ma san pham, ma sp, id san pham,
            item id, ma hang, asin, sku, seller sku""",
        hints="product name, ten san pham, item name, san pham nao, san pham da mua",
    ),
    "variant": Role(
        names="""variant, phan loai hang, ten phan loai hang, phan loai san pham, bien the,
            variation, variant name, variation name, product variant, model name,
            product items model name, sku info, sku name, sku specification, phan loai, option,
            options, mau sac, color, size""",
        hints="variant, variation, phan loai hang",
    ),
    "source": Role(
        names="""source, nguon, platform, nen tang, kenh, kenh ban, kenh ban hang, channel, san,
            san tmdt, marketplace, review source, nguon danh gia, site, website""",
    ),
    "link": Role(
        names="""review link, review url, comment url, comment link, link danh gia, link binh luan,
            permalink, permalink url, link, url, lien ket, duong dan, source url, post url,
            product url, product link, link san pham""",
        hints="url, link",
        vetoes=f"{_PICTURE}, profile, author, user, reviewer",
    ),
    "order": Role(
        names="""reference, ma don hang, ma don, so don hang, id don hang, order id, order code,
            order number, order no, order sn, don hang, order""",
        hints="ma don, order id, order number",
    ),
    "review_id": Role(
        names="""review id, id review, cmtid, comment id, ma danh gia, ma binh luan, id danh gia,
            id binh luan, rating id, review rate id, feedback id, cid, id""",
    ),
    "author": Role(
        names="""author id, user id, customer id, reviewer id, buyer id, profile id, ma khach hang,
            ma kh, from id, created by id, uid, author, author name, author username, author title,
            username, user, reviewer, reviewer name, review name, customer name, customer,
            buyer name, buyer, buyer username, profile name, nickname, reviewer nickname,
            ten khach hang, khach hang, nguoi danh gia, ten nguoi danh gia, nguoi binh luan,
            nguoi mua, ten nguoi mua, nguoi dung, ten nguoi dung, ten dang nhap, tai khoan,
            ho va ten, ho ten, from name, created by name, full name, ten khach, name, ten, email,
            email address, dia chi email""",
        hints="author, username, user name, reviewer name, ho ten, ho va ten, ten cua ban",
        vetoes=f"{_REPLY}, {_COUNT}, {_PICTURE}, url, link, language, portrait, is",
    ),
    "reply": Role(
        names="""developer reply text, reply content, reply text, reply, seller reply, shop reply,
            owner reply, developer response, owner response, seller response, owner answer,
            response from owner text, phan hoi cua shop, phan hoi cua nguoi ban, phan hoi tu shop,
            shop phan hoi, shop tra loi, noi dung tra loi, da tra loi, da phan hoi, answered,
            replied""",
        hints="""reply, replied, developer response, owner response, seller response,
            hotel response, property response, management response, response from, response text,
            owner answer, phan hoi cua, phan hoi tu, tra loi cua, tra loi tu, shop phan hoi,
            shop tra loi, ban phan hoi, ban tra loi, trang thai phan hoi, trang thai tra loi""",
        vetoes=f"""{_COUNT}, {_PICTURE}, id, url, link, to, can, rate, ty le, ti le, cua khach,
            tu khach, nguoi mua, nguoi dung, cua ban, customer, buyer, user, anh chi, quy khach""",
    ),
    "liked": Role(
        names="""review positive, positive review, positive text, positive comment, review pos,
            liked text, review liked, liked, pros, review pros, positives, positive, uu diem,
            diem cong, diem thich, dieu thich, thich, khen, diem manh""",
        hints="""thich dieu gi, thich gi, thich nhat, ban thich, hai long dieu gi, hai long nhat,
            khien ban hai long, uu diem, you like, liked, pros""",
    ),
    "disliked": Role(
        names="""review negative, negative review, negative text, negative comment, review neg,
            disliked text, review disliked, disliked, cons, review cons, negatives, negative,
            nhuoc diem, khuyet diem, diem tru, diem khong thich, dieu khong thich, khong thich,
            chua thich, che, diem yeu""",
        hints="""khong thich, chua thich, chua hai long, khong hai long, chua vua y, nhuoc diem,
            dislike, disliked, not like, like least, t you like, cons""",
    ),
    "label": Role("label, labels, nhan, sentiment, cam xuc, polarity, class, target"),
    "new_name": Role("new name, ten moi, ten hien thi"),
    "row_number": Role("stt, so thu tu, index, unnamed 0, no, row"),
}
