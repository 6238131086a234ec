"""The words that code puts into an answer, in each language."""

from dataclasses import dataclass

from tools.text.language import language_of


@dataclass(frozen=True)
class Phrases:
    headings: dict[str, str]
    roles: dict[str, str]
    inference: str
    from_web: str
    from_picture: str
    by_ocr: str
    misread: str
    check_pages: str
    omitted: str
    disagree: str
    prefer_newer: str
    unanswered: str
    quoted_only: str
    partial: str
    left_out: str
    preview: str
    loose_match: str
    candidates: str
    read_as: str
    cannot_answer: str
    reasons: dict[str, str]
    absent_words: str
    found: str
    nothing: str
    try_next: str
    tips: tuple[str, ...]
    greeting: str


KOREAN = Phrases(
    headings={"summary": "핵심 답변", "details": "상세 분석", "relations": "관계 분석", "insight": "비즈니스 인사이트"},
    roles={
        "exclusion": "보상하지 않는 경우",
        "exception": "예외",
        "detail": "관련 조항",
        "definition": "용어의 뜻",
        "table": "관련 표",
        "inherited": "준용되는 조항",
    },
    inference="추론(문서에 직접 적혀 있지는 않음)",
    from_web="웹 자료(문서의 내용이 아님)",
    from_picture="모델이 그림에서 읽은 내용",
    by_ocr="OCR로 읽음, 숫자가 틀릴 수 있음",
    misread="제대로 읽지 못한 쪽",
    check_pages="잘못 읽었을 수 있는 쪽을 근거로 했습니다. 금액과 날짜를 원본에서 확인하세요: {pages}",
    omitted="(이 밖에 {count}개 항목이 더 있습니다)",
    disagree="자료마다 내용이 다릅니다. 어느 문서가 적용되는지 확인하세요.",
    prefer_newer="같은 문서의 개정판이라면 더 최근 자료인 {title}({date})의 내용을 우선합니다.",
    unanswered="현재 문서에서 확인하지 못한 내용",
    quoted_only="질문과 가장 가까운 부분을 원문 그대로 옮겼습니다. 개별 사례에 대한 판단은 아닙니다.",
    partial="검증을 모두 통과하지는 못해, 근거가 확인된 문장만 남겼습니다. "
    "빠진 조건이 있을 수 있으니 원문을 확인하세요.",
    left_out="모델이 한 번에 읽을 수 있는 분량을 넘어, 관련 조항 일부를 읽지 못했습니다. "
    "빠진 조건이 있을 수 있으니 원문을 확인하세요.",
    loose_match="확실한 답을 찾지 못했습니다. 아래는 질문과 가장 가까운 조항이며, 답이 아닐 수 있습니다.",
    candidates="핵심 답변 후보",
    read_as="입력하신 “{question}”을(를) 위와 같이 고쳐 읽었습니다.",
    preview="답변을 쓰는 동안, 질문과 가장 가까운 조항을 먼저 보여 드립니다. 질문의 답이 아닐 수 있습니다.",
    cannot_answer="## 답변 불가\n\n현재 문서에서는 확인할 수 없습니다.",
    reasons={
        "only_shared_words": "질문과 낱말이 겹치는 부분은 있지만, 질문에 답하는 내용은 찾지 못했습니다.",
        "other_language": "질문과 문서의 언어가 다릅니다. 이런 질문에는 모델이 필요합니다"
        "(OPENAI_API_KEY, OPENAI_BASE_URL 또는 GAKJU_EMBEDDINGS=local).",
        "unsupported": "작성된 답변의 근거를 문서에서 확인하지 못했습니다.",
    },
    absent_words="문서에 나오지 않는 말",
    found="찾은 내용",
    nothing="관련된 부분을 찾지 못했습니다.",
    try_next="이렇게 찾아보세요",
    tips=("문서에 쓰인 용어나 특약·조항 이름을 넣어 다시 질문하기", "다른 문서에 있는 내용이라면 그 문서를 추가하기"),
    greeting="안녕하세요. 문서에 대해 물어보시면 근거가 되는 조항과 쪽수를 함께 알려 드립니다.",
)

ENGLISH = Phrases(
    headings={"summary": "Key answer", "details": "Details", "relations": "Relations", "insight": "In practice"},
    roles={
        "exclusion": "Not covered",
        "exception": "Exception",
        "detail": "Related provision",
        "definition": "Definition",
        "table": "Related table",
        "inherited": "Also applies",
    },
    inference="Inference (not stated in the documents)",
    from_web="From the web (not the documents' terms)",
    from_picture="As a model read the picture",
    by_ocr="Read by OCR, so figures may be wrong",
    misread="From a page that was not read whole",
    check_pages="This rests on pages that may have been misread. Check amounts and dates on them: {pages}",
    omitted="(and {count} more in this list)",
    disagree="The sources disagree. Check which one applies to you.",
    prefer_newer="If they are editions of one document, prefer the newer: {title} ({date}).",
    unanswered="Not found in the documents",
    quoted_only="These are the passages closest to the question, word for word. They are not a ruling on your case.",
    partial="Not every check passed, so only supported sentences are shown. A condition may be missing.",
    left_out="Some related provisions did not fit in what the model can read. A condition may be missing.",
    loose_match="Not sure. These are the closest provisions, and they may not be the answer.",
    candidates="Key answer: candidates",
    read_as="You typed “{question}”, which was read as above.",
    preview="While the answer is written, here are the closest provisions. They may not answer the question.",
    cannot_answer="## No answer\n\nThe documents do not say.",
    reasons={
        "only_shared_words": "Some passages share words with the question, but none was found that answers it.",
        "other_language": "The question is in another language than the documents. That needs a model "
        "(OPENAI_API_KEY, OPENAI_BASE_URL or GAKJU_EMBEDDINGS=local).",
        "unsupported": "An answer was written, but the documents do not support it.",
    },
    absent_words="Words that the documents never use",
    found="What was found",
    nothing="Nothing related was found.",
    try_next="Searches to try",
    tips=("Ask again in the document's own terms, or name the section", "Add the document that covers this subject"),
    greeting="Hello. Ask about your documents, and I will answer with the article and page.",
)


def phrases_for(question: str) -> Phrases:
    return KOREAN if language_of(question) == "ko" else ENGLISH
