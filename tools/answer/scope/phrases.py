"""What an answer says about whose terms it rests on, in each language."""

from dataclasses import dataclass

from tools.query.editions import Doubt
from tools.text.language import language_of


@dataclass(frozen=True)
class ScopePhrases:
    which_product: str
    how_to_choose: str
    missing: str
    related: str
    how_to_add: str
    unchosen: str
    unidentified: str
    only_match: str
    one_of_several: str
    agreed: str
    stayed: str
    edition: str
    newest: str
    named_edition: str
    in_force: str
    earlier_differs: str
    doubts: dict[Doubt, str]
    not_held: str
    not_held_mark: str
    unknown_riders: str


KOREAN = ScopePhrases(
    which_product="상품에 따라 답이 다를 수 있습니다. 어느 상품에 대한 질문인가요?",
    how_to_choose="번호나 이름으로 답해 주세요. 목록에 없는 상품의 이름을 말해도 되고, "
    '"전부"라고 하면 나란히 비교합니다.',
    missing="{names}의 문서는 등록되어 있지 않습니다.",
    related="같은 회사의 문서로는 {labels}만 있습니다.",
    how_to_add="그 문서를 추가하거나, 이미 추가했다면 문서의 보험사와 상품명을 확인해 주세요(gakju docs set).",
    unchosen="질문에 나온 상품이 선택한 문서에 들어 있지 않습니다: {labels}. 그 문서를 선택하고 다시 질문해 주세요.",
    unidentified="어느 회사의 문서인지 알 수 없어, 아래 내용이 {names}의 것인지는 확인하지 못했습니다.",
    only_match="상품을 말씀하지 않아, 이 내용을 찾은 {labels} 기준으로 답합니다. 다른 상품이면 이름을 알려 주세요.",
    one_of_several="{labels} 기준의 답입니다. 다른 상품은 내용이 다를 수 있으니 어느 상품인지 알려 주세요.",
    agreed="확인한 {count}개 상품의 내용이 같습니다: {labels}.",
    stayed="앞서 말씀하신 {labels}에서만 찾았습니다. 다른 상품에 대한 질문이면 그 이름을 넣어 주세요.",
    edition="{date} 시행판",
    newest="{label}의 가장 최근 판인 {edition} 기준입니다.",
    named_edition="{label}의 {edition} 기준입니다.",
    in_force="{label}의 {edition} 기준입니다(계약 시점 {when}).",
    earlier_differs="{editions}에서는 이 부분의 내용이 다릅니다. 가입한 날짜를 알려 주시면 그때의 약관으로 답합니다.",
    doubts={
        "undated": "{label}의 시행일을 알 수 없어, 이 약관({edition})이 해당 계약에 적용되는지 확인하지 못했습니다.",
        "too_early": "계약 시점({when})이 {label}의 등록된 판 중 가장 이른 {edition}보다 앞섭니다. "
        "그때의 약관은 다를 수 있습니다.",
        "changed_meanwhile": "계약 시점({when}) 사이에 {label}의 내용이 바뀌었습니다. "
        "아래는 {edition} 기준이니 정확한 가입일을 알려 주세요.",
        "not_chosen": "아래는 선택한 {label} {edition} 기준이며, 계약 시점({when})에는 다른 판이 시행 중이었습니다.",
    },
    not_held="가입하지 않은 특약입니다: {names}. 이 특약의 보장은 받을 수 없으며, "
    "아래에 인용한 그 내용은 가입한 경우에만 적용됩니다.",
    not_held_mark="가입하지 않은 특약",
    unknown_riders="말씀하신 특약을 약관에서 찾지 못했습니다: {names}. 보험증권의 특약 이름을 확인해 주세요.",
)

ENGLISH = ScopePhrases(
    which_product="The answer depends on the product. Which one do you mean?",
    how_to_choose='Reply with a number or a name, also one that is not listed, or with "all" to compare them.',
    missing="No document of {names} is stored.",
    related="Of that company there is only {labels}.",
    how_to_add="Add that document, or if it is there, check its issuer and title (gakju docs set).",
    unchosen="The question names a product that is not among the chosen documents: {labels}. Choose it and ask again.",
    unidentified="The documents' issuer is not known, so what follows may not be that of {names}.",
    only_match="No product was named. This is from {labels}, where it was found. Name another if you mean that.",
    one_of_several="This is from {labels}. Other products may differ, so say which one you mean.",
    agreed="The {count} products that were checked agree: {labels}.",
    stayed="Only {labels}, named earlier, was searched. For another product, put its name in the question.",
    edition="edition of {date}",
    newest="This is from the newest edition of {label}: {edition}.",
    named_edition="This is from {label}, {edition}.",
    in_force="This is from {label}, {edition} (contract date {when}).",
    earlier_differs="An earlier edition differs on this point: {editions}. Give the contract's date to see it.",
    doubts={
        "undated": "It is not known when {label} took effect, so these terms ({edition}) may not be the contract's.",
        "too_early": "The contract ({when}) is older than the first stored edition of {label}: {edition}. "
        "Its terms may differ.",
        "changed_meanwhile": "The terms of {label} changed during {when}. This is from the {edition}. "
        "Give the exact date.",
        "not_chosen": "This is from the chosen {edition} of {label}. Another edition was in force at {when}.",
    },
    not_held="This rider is not held: {names}. It gives no cover here, "
    "and what is quoted from it applies only to its holders.",
    not_held_mark="rider not held",
    unknown_riders="The policy has no rider of this name: {names}. Check the names on the schedule.",
)


def scope_phrases(question: str) -> ScopePhrases:
    return KOREAN if language_of(question) == "ko" else ENGLISH
