"""The answer when the documents do not say."""

from collections.abc import Sequence

from tools.answer.render.markdown import escape, place_of, source_label
from tools.answer.render.phrases import Phrases
from tools.document.evidence import SearchResult

MAX_PLACES = 3


def decline(
    phrases: Phrases, found: Sequence[SearchResult], reason: str, absent_words: Sequence[str], instead: Sequence[str]
) -> str:
    """Says why, where the nearest passages are, and what to try.

    `instead` are cited sentences on what the documents do say, such as that only dogs are insured.
    """
    places = list(dict.fromkeys(map(source_label, found)))[:MAX_PLACES]
    titles = list(dict.fromkeys(filter(None, (escape(place_of(passage)) for passage in found))))
    tips = [f'{phrases.tips[0]}: "{titles[0]}"' if titles else phrases.tips[0], *phrases.tips[1:]]
    blocks = [
        f"{phrases.cannot_answer} {phrases.reasons.get(reason, '')}".strip(),
        f"{phrases.absent_words}: {escape(', '.join(absent_words))}" if absent_words else "",
        f"### {phrases.found}",
        "\n\n".join(instead) or "\n".join(f"- {place}" for place in places) or phrases.nothing,
        f"### {phrases.try_next}",
        "\n".join(f"- {tip}" for tip in tips),
    ]
    return "\n\n".join(filter(None, blocks))
