"""The words that code puts into a comparison, in each language."""

from dataclasses import dataclass

from tools.text.language import language_of


@dataclass(frozen=True)
class ComparisonPhrases:
    header: tuple[str, str, str]
    not_found: str
    not_found_means: str
    not_verified: str
    unsure: str
    unsure_means: str
    agree: str
    sheet: str
    point: str
    verdict: str


KOREAN = ComparisonPhrases(
    header=("문서", "특약·조항", "내용"),
    not_found="찾지 못함",
    not_found_means="해당 조항을 찾지 못했다는 뜻이며, 보장하지 않는다는 뜻은 아닙니다.",
    not_verified="찾지 못함(근거가 확인되지 않은 문장은 뺐습니다)",
    unsure="확인 필요",
    unsure_means="확인 필요: 가장 가까운 조항이지만, 질문의 답이 아니거나 다른 칸과 다른 내용을 다룰 수 있습니다.",
    agree="인용한 조항의 내용은 모두 같습니다.",
    sheet="상품 비교",
    point="항목",
    verdict="비교",
)

ENGLISH = ComparisonPhrases(
    header=("Document", "Rider and article", "What it says"),
    not_found="not found",
    not_found_means="No such provision was found. That does not mean that there is no cover.",
    not_verified="not found (a sentence that failed the checks was left out)",
    unsure="Unsure",
    unsure_means="Unsure: the nearest provision, which may not be the answer, or not on the same point as the others.",
    agree="The quoted provisions all say the same.",
    sheet="Comparison",
    point="Point",
    verdict="Verdict",
)


def comparison_phrases(question: str) -> ComparisonPhrases:
    return KOREAN if language_of(question) == "ko" else ENGLISH
