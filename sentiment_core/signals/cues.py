"""The wordings that make a complaint urgent, each with its reason and its weight from 0 to 1."""

from typing import Literal, NamedTuple

from sentiment_core.signals.wordlists import Finder

Reason = Literal["harm", "fraud", "money", "threat", "detail"]


class Cue(NamedTuple):
    reason: Reason | None
    """None for a wording that only looks like a cue, and hides the one inside it."""
    weight: float = 0.0
    is_symptom: bool = False
    """Something that a customer may have had before, and bought the product to treat."""
    needs_payment: bool = False
    """Counts only in a comment that also says that money was paid or moved."""


_FOUND = "(có|thấy|dính|lẫn|toàn|nguyên|phát hiện|ra) (cả|) (con|xác|)"
_DEVICE = "(pin|bin|sạc|máy|nồi|bếp|bình|điện thoại)"
_MONEY = "(tiền|số dư|tiền trong tài khoản)"
_NOT = "(không|chưa|chẳng|chả|éo|đéo)"

_HARM = {
    f"""ngộ độc, trúng độc, (nhập|nằm) viện, (đi|vào|phải) cấp cứu, sốc phản vệ,
    (bé|con|người) (bị|) co giật, điện giật, giật điện, (rò|hở|chập) điện, rò rỉ điện, phát nổ,
    cháy nổ, bốc (cháy|khói|lửa), (xì|sì) khói, (toé|xẹt|sẹt) (lửa|điện), {_DEVICE} (bị|) nổ!,
    {_DEVICE} bị (nổ|cháy), nổ (pin|bin), cháy nhà, suýt (cháy|chết),
    {_FOUND} (ruồi|giòi!|dòi!|sâu!|gián!|giun!|sán!|đỉa!|côn trùng|dị vật|chuột chết|thạch sùng),
    con (ruồi|giòi!|dòi!|gián|giun|sâu!|thằn lằn), dị vật,
    (có|lẫn) mảnh (thuỷ tinh|kim loại|sành|chai), (phân|cứt) (chuột|gián), tiêu chảy,
    tào tháo (đuổi|rượt), (nôn|ói) (mửa|ra máu), (gây|bị) tai nạn
    """: Cue("harm", 0.9),
    """(bị|gây|làm) (bỏng!|phỏng), (bỏng|phỏng) (da!|rát!|rộp), (da|tay|môi) (bị|) phồng rộp,
    chảy máu, đứt tay, khó thở, đau bụng, bị (nôn|ói!|ngất!), đi ngoài (liên tục|cả ngày|cả đêm),
    nhiễm trùng, mưng mủ, mề đay, phải (đi|) (khám|bác sĩ|bệnh viện|da liễu),
    sưng (mặt|mắt|môi|đỏ|tấy|vù|húp|phù), bị sưng!, (mặt|mắt|môi) sưng, (bị|gây|như) dị ứng,
    phát ban!, nổi (mẩn|mẫn|ban đỏ|rôm), viêm da
    """: Cue("harm", 0.75, is_symptom=True),
    f"""(bị|đã|lên|nổi|nấm|có) mốc!, mốc (meo|xanh|trắng|đen), ôi thiu, (bị|mùi|đã) (thiu!|ôi!),
    (phồng|phù) (pin|bin), (pin|bin) (bị|) (phồng!|phù!), (mùi|bị) khét,
    (có|lẫn|nguyên|thấy) (sợi|cọng) tóc, (sợi|cọng) tóc trong, (nhiều|đầy) (ruồi|gián!),
    hết hạn sử dụng, (hàng|đồ|sữa|bánh|sản phẩm|đã|bị|giao) (hết|quá) (hạn sử dụng|date|hsd),
    mất vệ sinh, (hàng|đồ|sữa|bánh|sản phẩm|kem|son|thuốc) (đã|bị|) (hết|quá) hạn, thịt (thối|ôi)!,
    {_FOUND} (mọt|bọ)!
    """: Cue("harm", 0.6),
    """kích ứng, (mẩn|mẫn) (đỏ|ngứa), (nổi|lên|mọc) (đầy|nhiều|thêm|rất nhiều|) mụn,
    mụn (thì|) (lên|mọc|nổi) (nhiều|đầy|thêm|khắp), nhiều mụn hơn, (có thêm|càng nhiều) mụn,
    bùng mụn, breakout, break out, ngứa rát, (đỏ|nóng|đau|bị) rát!, rát (da|mặt|mắt|môi|đỏ)!,
    bị ngứa, ngứa (da|mặt|ngáy), buồn nôn, (gây|bị|đau đầu|hoa mắt) chóng mặt, dị ứng, rụng tóc,
    tróc da, (da|mặt) (bị|) (ửng đỏ|đỏ ửng)
    """: Cue("harm", 0.5, is_symptom=True),
    """ngứa, rát, ửng đỏ, cay mắt, xót (da|mắt), châm chích, (bỏng|phỏng) tay!,
    (đau|nhức) (tai|mắt)!
    """: Cue("harm", 0.25, is_symptom=True),
    "nổ": Cue("harm", 0.3),  # Mostly said in exasperation.
}
_FRAUD = {
    """(hàng|đồ|son|sách|sản phẩm|kem|sữa|thuốc|tem|bán|giao|là) (giả!|nhái|fake|fa ke|pha ke|lậu!),
    (hàng|sách) in lậu, bán hàng giả, chiếm đoạt, bị (hack|hắc tài khoản),
    (đánh|ăn|lấy) cắp (tiền|thông tin|dữ liệu), (lộ|bán|rò rỉ) (thông tin|dữ liệu) (cá nhân|khách),
    (lộ|rò rỉ) (thông tin|dữ liệu), (bị|) (tráo|đánh tráo) (hàng|máy|linh kiện|ruột), rút ruột,
    bị lừa (mất|hết|tiền), lừa (tiền!|lấy), giao dịch lạ, hộp rỗng
    """: Cue("fraud", 0.7),
    f"""lừa (đảo|đao|gạt|lọc|bịp), scam, giả mạo, gian lận, bịp bợm, fake, ăn (cướp|chặn!|cắp),
    cướp tiền, quỵt, {_NOT} (phải|) (là|) (hàng|) (chính hãng|auth|real),
    {_NOT} phải (là|) hàng thật
    """: Cue("fraud", 0.5),
    """lừa (dối|khách|người), lừa, nhái, (thật|real) hay (giả|fake), treo đầu dê, làm giả!,
    gian dối!, dối trá, bịp, quảng cáo (sai sự thật|láo), hàng (dựng!|đã qua sử dụng),
    (bị bóc|mất) seal
    """: Cue("fraud", 0.3),
}
_LOST_MONEY = {
    f"""(tự|tự động|tự ý|tự nhiên|tự dưng) (bị|) (trừ|rút|mất) (tiền|phí),
    (trừ|mất) tiền (oan|vô lý), (trừ|thu) (tiền|phí|) (2|hai|3|ba) lần, mất (hết|sạch|trắng) tiền,
    bị mất tiền, mất trắng!, {_MONEY} (bị mất|biến mất|bốc hơi|không cánh mà bay|bị treo|bị giam),
    (nuốt|giam!|treo) tiền,
    {_NOT} (được|nhận được|thấy|chịu|cho|đồng ý|) (hoàn|trả lại|hoàn lại|hoàn trả|trả) tiền,
    vẫn (bị|) trừ tiền, {_NOT} (nhận|lấy lại|rút) (được|) tiền, {_NOT} thấy tiền,
    tiền (vẫn|thì|) {_NOT} (về|vào|tới|đến), tiền (thì|) (đã|vẫn|bị) trừ, {_NOT} cho rút tiền,
    rút tiền không được
    """: Cue("money", 0.65),
    f"""trừ (hết|mất|lố|) tiền, (bị|tự|tự động) trừ (phí|), mất tiền, phí ẩn!, ngâm tiền,
    tiền mất tật mang, (tính|thu) (sai|dư|thừa|lố|thêm) tiền, (khoá|đóng băng|phong toả) tài khoản,
    thối thiếu, tài khoản bị (khoá|đóng băng|phong toả), (giao|gửi) thiếu, thiếu hàng,
    (đòi|trả) lại tiền,
    (từ chối|{_NOT} được|{_NOT} chịu|{_NOT} cho) (bảo hành|đổi trả|trả hàng|hoàn hàng)
    """: Cue("money", 0.4),
    """(yêu cầu|đề nghị|muốn|đòi|làm ơn) (shop|) (trả hàng|) hoàn (lại|) tiền, hoàn tiền (lại|cho)
    """: Cue("money", 0.25),
    f"""{_NOT} (được|thấy|chịu|) (hoàn trả|hoàn lại|hoàn), {_NOT} nhận được (hàng|),
    {_NOT} (thấy|) (giao hàng|hàng|cộng), bị treo
    """: Cue("money", 0.5, needs_payment=True),
}
_THREAT = {
    """(khởi|đi|sẽ|đâm đơn|thưa) kiện, kiện (ra toà|shop|ngân hàng|công ty), ra toà, luật sư,
    (báo|trình báo|nhờ|gửi|ra|lên) (công an|cảnh sát|cơ quan chức năng|ngân hàng nhà nước|nhnn),
    quản lý thị trường, bảo vệ (quyền lợi|) người tiêu dùng, bộ công thương, tố (cáo|giác),
    (nhờ|gửi|báo|cho|lên|mời) (báo chí|nhà báo|vtv|truyền thông|đài truyền hình),
    (sẽ|cho|đưa) (lên|đăng) báo!, (công an|pháp luật|báo chí|cơ quan chức năng) (vào cuộc|can thiệp)
    """: Cue("threat", 0.7),
    """tẩy chay, (bóc|đăng|lên|viết bài) phốt, vi phạm pháp luật, (sẽ|làm đơn|gửi đơn) khiếu nại,
    (sẽ|) (đăng|bêu|tung) (bài|) lên (mạng|facebook|fb|tiktok|group|nhóm), cảnh báo mọi người
    """: Cue("threat", 0.5),
}
_DETAIL = {
    f"""{_NOT} (thể|) (đăng nhập|đăng ký|đăng kí|vào|mở|chuyển|thanh toán|xác thực|quét),
    {_NOT} (thể|) (sạc|kết nối),
    (đăng nhập|vào|mở|chuyển tiền|sạc|kết nối) không được, {_NOT} (gửi|nhận) (được|) (mã|otp),
    (báo|mã|bị) lỗi, (bị|tự) (văng|thoát|out|tắt|khoá|đơ|reset|khởi động), (sập|tắt|mất) nguồn,
    không lên (nguồn|màn hình|pin), treo (máy|logo), (sọc|chết|liệt|loạn|đơ) (màn|cảm ứng),
    mất (sóng|tiếng|dữ liệu), (tụt|hao|tuột) pin, nóng máy, máy nóng,
    (vỡ|bể|nứt|gãy|rách|móp|thủng), bị (vỡ|gãy|rách|hỏng|hư|đổ|chảy|rè|bung|trầy|xước), rò rỉ,
    (giao|gửi) (sai|nhầm|lộn), (sai|nhầm) (màu|size|mẫu|hàng), (thiếu|mất) (trang|quà|phụ kiện),
    (hết|cận|quá) (hạn|date),
    {_NOT} (ai|thấy|được|) (trả lời|phản hồi|giải quyết|xử lý|nghe máy|bắt máy),
    (gọi|lên) tổng đài, (đi|đem|mang|gửi) bảo hành, khiếu nại, mã (đơn|giao dịch|vận đơn),
    hoàn tiền, đổi trả
    """: Cue("detail", 0.08),
}
_LOOKALIKES = f"""
    {_FOUND} gián (đoạn|tiếp), (nhiều|đầy) gián đoạn,
    mụn (sưng|viêm) (đỏ|tấy|da|), chuẩn bị, (bùng|năng|máy|tiếng|cú|pháo) nổ,
    nổ (hũ|máy|đơn|ra|địa chỉ), vãi nhái, có sâu (sắc|lắng|hơn), con lừa,
    đánh lừa (thị giác|vị giác), (trừ|mất) tiền ship, chống (hàng|) giả,
    ngứa (mắt|tai|mồm|miệng|đòn), (cười|cười đến|cười muốn) đau bụng, đau bụng kinh, mất tiền mua,
    (hàng|đồ) giả (da|cổ), là giả (da|sử|vờ), fake (ip|gps|vpn),
    (tiết kiệm|đỡ) mất tiền, (trừ|mất) tiền điện,
    (chưa|không) hoàn (toàn|hảo|thiện|thành|tất|chỉnh), (chưa|không) mở (ra|hộp), vỡ (ảnh|hình|nét)
"""

CUES = Finder(_DETAIL | _THREAT | _LOST_MONEY | _FRAUD | _HARM | {_LOOKALIKES: Cue(None)})
