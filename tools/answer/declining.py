"""The answer when the documents do not say."""

from collections.abc import Sequence

from tools.answer.markdown import escape, place_of, source_label
from tools.answer.wording import Wording
from tools.evidence import SearchResult

MAX_PLACES = 3


def decline(wording: Wording, found: Sequence[SearchResult], reason: str, absent_words: Sequence[str]) -> str:
    """Says why, where the nearest passages are, and what to try. It quotes nothing, since nothing here is an answer."""
    places = list(dict.fromkeys(map(source_label, found)))[:MAX_PLACES]
    titles = list(dict.fromkeys(filter(None, (escape(place_of(passage)) for passage in found))))
    tips = [f'{wording.tips[0]}: "{titles[0]}"' if titles else wording.tips[0], *wording.tips[1:]]
    blocks = [
        f"{wording.cannot_answer} {wording.reasons.get(reason, '')}".strip(),
        f"{wording.absent_words}: {escape(', '.join(absent_words))}" if absent_words else "",
        f"### {wording.found}",
        "\n".join(f"- {place}" for place in places) or wording.nothing,
        f"### {wording.try_next}",
        "\n".join(f"- {tip}" for tip in tips),
    ]
    return "\n\n".join(filter(None, blocks))
