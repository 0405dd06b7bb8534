"""The small words of Vietnamese, by what they do in a phrase.

A syllable without accents is listed only where it seldom means anything else.
"""

from sentiment_core.signals.wordlists import entries

NEGATIONS = entries("""
    không, chẳng, chả, chưa, đừng, chớ, éo, đéo, đếch, hổng, hông, hong, khong, chang, kg, kô,
    đâu (có|phải)!, not, never, cannot
""")
# These reverse only the next word: "thiếu chuyên nghiệp", "ít bị lên mụn".
LESSENERS = entries("ít, đỡ, bớt, giảm, tránh, hạn chế, thiếu, mất, it, thieu")
# A negation reaches through these to the word that matters: "không hề gây kích ứng".
BRIDGES = entries("""
    hề, có, bị, phải, thể, thấy, được, gây, làm, quá, còn, bao giờ, cảm thấy, cảm giác, để lại, cho,
    nên, hay, mấy, sao, tài nào, thể nào, hiện tượng, tình trạng, hẳn, từng, thực sự, thật sự, ai,
    phải (là|do|vì), (hẳn|còn) là!, he, co, bi, phai, the, thay, duoc, gay, lam, qua, con, nen
""")
ALTERNATIVES = entries("hay, hoặc, hay là, hoac")
# One thought ends here and the next begins.
CONNECTIVES = entries("""
    và, nhưng, mà, thì, là, nên, vì, do, bởi, nếu, tuy, dù, chứ, rồi, xong, còn, để, khi, lúc, hoặc,
    tuy nhiên, mặc dù, cho nên, vậy mà, thế mà, tại vì, bởi vì, mỗi tội, ngoài ra, với lại, sau khi,
    sau đó, trong khi, nói chung, tóm lại, thế là, thành ra, kiểu, cơ mà, có điều, hay là, tại sao,
    phải (là|do|vì), (hẳn|còn) là!, va, nhung, ma, thi, la, nen, vi, neu, roi, luc, hoac
""")
# Pronouns, particles and words of time or stance, which make a phrase no more telling.
ASIDES = entries("""
    tôi, mình, tui, tớ, tao, t, m, e, a, em, anh, chị, bạn, họ, nó, ta, mày, ad, mọi người,
    các bạn, người ta, chúng tôi, chúng ta, ai, ạ, à, á, ah, ak, ơi, nhé, nha, nhen, nhá, nè, nhỉ,
    hả, ha, hihi, haha, huhu, hic, ừ, ôi, luôn, lắm, thôi, nữa, đâu, đấy, đó, đây, này, kia, ấy, í,
    ý, vậy, thế, gì, nào, sao, cả, đã, đang, sẽ, vẫn, cũng, cứ, đều, chỉ, vừa, từng, thật, cái,
    những, các, mọi, mỗi, một, mấy, vài, thấy, nghĩ, mong, chắc, giờ, nay, bây giờ, hôm nay,
    hôm qua, hiện tại, lúc nào, khi nào, thật sự, thực sự, cảm thấy, cảm giác, cảm nhận, hy vọng,
    hi vọng, có lẽ, có vẻ, có thể, hình như, như vậy, như thế, thế nào, làm sao, làm gì, tất cả,
    gần đây, dạo này, lần đầu, lần sau, đầu tiên, ban đầu, một chút, một số, chút, xíu, tí, link,
    so với, đối với, hầu như, đặc biệt, nhất là, cảm ơn, cám ơn, trời ơi, vui lòng, tự dưng,
    thỉnh thoảng, đôi khi, nhiều khi, hôm (sau|trước), (trước|sau) (đây|này), đôi lúc, lâu lâu,
    thi thoảng, cuối cùng, ít nhất, ngược lại, nhìn chung, công nhận, trộm vía, bản thân, chủ yếu,
    ví dụ, ai (dè|ngờ), thật ra, đề nghị, hãy, toi, minh, nhe, lam, luon, nua, nay, vay, gi, nao,
    cung, se, van, cai, cac, thay, mot, oi
""")
DEGREES = entries("""
    rất, quá, hơi, khá, cực, siêu, cực kỳ, cực kì, vô cùng, khá là, rất là, tương đối, hơn, nhất,
    rat, qua, hoi, kha, cuc
""")
# These join the words of a phrase, and cannot stand at either end of it.
LINKS = DEGREES | entries("""
    có, của, cho, với, về, ở, tại, trong, trên, dưới, từ, đến, tới, bằng, như, theo, lại, hay, phải,
    hề, thể, bao giờ, toàn, mới, sau, trước, cùng, thêm, khác, nhiều, cần, muốn, thường xuyên,
    thường, khỏi, đi, bên, việc, sự, co, cua, voi, ve, o, tren, tu, den, nhu, lai, phai, moi,
    nhieu, the
""")
# These can open a phrase but not close it: "bị trừ tiền".
OPENERS = entries("bị, gây, làm, tự, bắt, dễ, khó, bi")
# These say nothing until their object comes.
UNFINISHED = entries("""
    nhận, biết, hiểu, nói, bảo, kêu, gửi, hiện, đạt, trừ, báo, mang, đem, lấy, tạo, giúp, gặp, đưa,
    khiến, đúng, giống, đáng, mức, số, phần, con, loại, lớp, độ, thứ, đủ, thèm, chịu, dám, điểm, bỏ,
    người, nhan, biet, hieu, noi, tru
""")
ABLE = entries("được, nổi, duoc")
