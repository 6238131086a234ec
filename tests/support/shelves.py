"""A shelf of invented products under real insurers' names, for reading questions with no database."""

from tools.query.conversation import Conversation, read_turn
from tools.query.focus import AllowedShelf
from tools.query.shelf import Edition, Product, Shelf
from tools.query.subjects import Headings


def product(name, issuer, title, **fields):
    fields.setdefault("has_contracts", True)
    return Product(f"{issuer} {title}".strip(), (Edition(f"{name}.pdf", page_count=20),), (title,), issuer, **fields)


SHELF = Shelf(
    [
        product("carrot", "캐롯손해보험", "캐롯 해외여행보험"),
        product("hana", "하나손해보험", "해외여행보험"),
        product("db", "DB손해보험", "프로미 든든 해외여행보험"),
        product("samsung", "삼성화재", "해외여행보험"),
        product("samsung_life", "삼성생명", "실손의료비보험(갱신형)"),
        product("kb_driver", "KB손해보험", "KB안심운전자보험(25.06)"),
        product("kb_medical", "KB손해보험", "다이렉트 간편가입 실손의료비보험"),
        product("kb_pet", "KB손해보험", "반려동물보험", aliases=("댕댕이 플랜",)),
        product("kb_life", "KB라이프생명", "더블 스텝업 연금보험"),
        product("hanwha", "한화손해보험", "한화 다이렉트 7700운전자보험"),
        product("gureum", "구름손해보험", "골프보험"),
        product("A사_약관", "", "상해보험"),
        product("manual_2", "", "Brisa Care Manual", has_contracts=False),
    ],
    categories=("table",),
)
RIDERS = (
    "여행중휴대품손해분실제외\n여행중항공기및수하물지연\n여행중배상책임\n여행중식중독\n여권분실재발급\n벌금\n뺑소니상해"
)
HEADINGS = Headings(riders=RIDERS, sections=f"{RIDERS}\n청약의철회\n보험금의청구")


def after(*questions, last=None, chosen=(), shelf=SHELF):
    """The conversation after these questions."""
    conversation = last or Conversation()
    for question in questions:
        allowed = AllowedShelf(shelf, frozenset(f"{name}.pdf" for name in chosen))
        conversation = read_turn(question, conversation, allowed, lambda _: HEADINGS)
    return conversation


def asked(conversation):
    """The names of the products in its focus."""
    return " ".join(source.removesuffix(".pdf") for source in conversation.focus.sources)
