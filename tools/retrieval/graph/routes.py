"""How a passage was reached, in words for the reader."""

from collections.abc import Sequence

from tools.retrieval.weights import Way
from tools.text.language import language_of

_WORDS: dict[Way, tuple[str, str]] = {
    "exclusion": ("{}에 적용되는 면책 조항", "exclusions to {}"),
    "cited_exclusion": ("{}에서 인용한 면책 조항", "exclusions cited in {}"),
    "inherited_exclusion": ("{}의 준용규정에 따라 적용되는 면책 조항", "exclusions that {} takes from the main terms"),
    "exception": ("{}의 예외를 정한 조항", "sets aside {}"),
    "detail": ("{}의 세부 조건", "details of {}"),
    "benefit": ("{}의 적용을 받는 조항", "subject to {}"),
    "cited": ("{}에서 인용", "cited in {}"),
    "table": ("{}에서 인용한 표", "table cited in {}"),
    "definition": ("‘{}’의 정의", "definition of ‘{}’"),
    "inherited": ("준용: {}", "applies through {}"),
    "set_aside": (
        "{}에 가입하지 않았을 때의 규정. 가입했다면 그 특약이 정한 부분은 적용되지 않음",
        "for those without {}, which sets it aside as far as it says",
    ),
    "not_inherited": ("{}에는 준용되지 않음", "does not apply to {}"),
    "mentioned": ("{}에서 언급", "mentioned in {}"),
}


def route(way: Way, via: Sequence[str], reached_text: str) -> str:
    """In the language of the text that was reached."""
    korean, english = _WORDS[way]
    return (korean if language_of(reached_text) == "ko" else english).format(" → ".join(via))
