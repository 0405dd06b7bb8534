"""Made-up comments on which a converted model is compared with its original."""

from itertools import product

_OPENINGS = (
    "",
    "Sản phẩm đẹp, đóng gói cẩn thận.",
    "Giao hàng chậm hơn hẹn ba ngày,",
    "Mình mua cho mẹ dùng thử,",
    "App hay bị văng lúc chuyển tiền,",
    "Nhân viên tư vấn nhiệt tình nhưng",
    "Vải hơi mỏng, đường may tạm được,",
    "Quán đông, chờ món khá lâu, bù lại",
    "Shop giao sai màu mà nhắn tin không trả lời 😡",
    "sp xài ok, pin trâu 👍",
)
_ENDINGS = (
    "rất hài lòng",
    "quá thất vọng",
    "cũng bình thường thôi",
    "chưa dùng nên chưa biết thế nào",
    "lần sau sẽ ủng hộ tiếp",
    "không bao giờ quay lại nữa",
    "giá hơi cao so với chất lượng",
    "không có gì để chê",
    "dùng được hai hôm thì hỏng",
    "tiền nào của nấy",
    "cho mình hỏi có đổi size được không?",
    "mùi thơm dễ chịu, không bị kích ứng",
    "mong bên mình sớm khắc phục",
    "đáng đồng tiền",
    "không giống hình lắm",
    "the quality is good",
    "terrible service, never again",
    "hình ảnh chỉ mang tính chất nhận xu",
    "nước dùng đậm đà, phần ăn đầy đặn",
    "tạm chấp nhận được, 3 sao",
)
# Most pairs are mixed, so many fall near a boundary, where rounding would show.
PROBES = [f"{opening} {ending}".strip() for opening, ending in product(_OPENINGS, _ENDINGS)]
