"""The words that code puts above a list, in each language."""

from dataclasses import dataclass

from tools.text.language import Language


@dataclass(frozen=True)
class ListPhrases:
    riders: str
    named_for: str
    mentioning: str
    nearest: str
    no_riders: str
    see_exclusions: str
    inherited: str
    cited: str
    riders_exclude: str
    like_riders: str
    whole: str
    editions: str
    kinds: dict[str, str]
    concerns: dict[str, str]
    before: str
    after: str
    more_clauses: str
    more_changes: str
    only_renumbered: str
    no_change: str
    none_on_subject: str
    one_edition: str
    no_such_edition: str
    undated: str


PHRASES: dict[Language, ListPhrases] = {
    "ko": ListPhrases(
        riders="{name}: 특약 {count}개",
        named_for="{name}: 이름이 '{subject}'에 해당하는 약관 {count}개",
        mentioning="{name}: 보상 조항에 '{subject}' 관련 내용이 나오는 약관 {count}개",
        nearest="{name}: 질문과 가장 가까운 특약 {count}개",
        no_riders="해당하는 특약을 찾지 못했습니다: {names}",
        see_exclusions="가입 여부는 보험증권에서 확인하세요. 특약마다 한도와 면책 사유가 따로 있습니다.",
        inherited="{rider}에서 준용하는 조항",
        cited="위 조항이 인용하는 조항(인용된 항과 호만 적용됩니다)",
        riders_exclude="{name}: 면책 사유를 따로 정한 특약 {count}개",
        like_riders="{name}: 내용이 다를 수 있는 비슷한 특약",
        whole="해당 조항을 빠짐없이 원문 그대로 옮겼습니다. 개별 사례에 대한 판단은 아닙니다.",
        editions="{name}: {old} → {new}, 달라진 조항 {count}개",
        kinds={"added": "신설", "removed": "삭제", "changed": "변경"},
        concerns={"amount": "금액", "period": "기간", "exclusion": "면책"},
        before="이전",
        after="이후",
        more_clauses="이 조항에서 달라진 문장 {count}개는 줄였습니다",
        more_changes="나머지 {count}개 조항은 ‘달라진 점’(gakju diff)에서 볼 수 있습니다.",
        only_renumbered="번호나 문장의 위치만 바뀐 조항은 {count}개입니다.",
        no_change="{name}: {old} → {new}, 문구가 달라진 조항이 없습니다.",
        none_on_subject="달라진 조항 가운데 '{subject}'에 관한 것은 찾지 못했습니다. 아래는 전체 변경 내용입니다.",
        one_edition="{name}의 약관은 한 판({editions})만 저장되어 있습니다. 비교할 판을 추가하세요.",
        no_such_edition="{name}의 저장된 판({editions})에는 말씀하신 판이 없습니다. 그 판을 추가하세요.",
        undated="시행일을 모르거나 같은 판이 있어 앞뒤가 바뀌었을 수 있습니다. 시행일을 정하세요(gakju docs set).",
    ),
    "en": ListPhrases(
        riders="{name}: riders ({count})",
        named_for="{name}: terms named for '{subject}' ({count})",
        mentioning="{name}: terms whose benefit article speaks of '{subject}' ({count})",
        nearest="{name}: riders closest to the question ({count})",
        no_riders="No such rider was found in {names}.",
        see_exclusions="These are the riders on offer; the schedule says which are held. Each has its own limits.",
        inherited="{rider} also follows this article",
        cited="Cited above (only the paragraphs and items that are cited apply)",
        riders_exclude="{name}: riders with exclusions of their own ({count})",
        like_riders="{name}: similar riders, which may differ",
        whole="These articles are given whole, word for word. They are not a ruling on your case.",
        editions="{name}: {old} → {new}, articles that differ ({count})",
        kinds={"added": "Added", "removed": "Removed", "changed": "Changed"},
        concerns={"amount": "amount", "period": "period", "exclusion": "exclusion"},
        before="Before",
        after="After",
        more_clauses="Changed sentences of this article that are not shown: {count}",
        more_changes="What changed (gakju diff) shows the other {count}.",
        only_renumbered="Articles that were only renumbered or rearranged: {count}.",
        no_change="{name}: {old} → {new}, no article's wording differs.",
        none_on_subject="No change was found that speaks of '{subject}'. These are all the changes.",
        one_edition="Only one edition of {name} is stored ({editions}). Add the one to compare it with.",
        no_such_edition="That edition of {name} is not among those stored ({editions}). Add it.",
        undated="The editions' dates are unknown or equal, so their order may be wrong. Set them (gakju docs set).",
    ),
}
