"""The text that is embedded for each language side of a passage."""

import hashlib
from typing import Literal

from tools.document.model import Passage
from tools.text.language import language_of

Side = Literal["ko", "en"]
SIDES: tuple[Side, ...] = ("ko", "en")

HEADINGS_EMBEDDED = 3  # the innermost: contract, 관 and article


def side_texts(passage: Passage) -> dict[Side, str]:
    """A side that has nothing to say is left out."""
    content = passage.page_content
    caption = "" if passage.caption in content or passage.caption in passage.path else passage.caption
    shown = f"{passage.entity.title}\n{passage.entity.details}" if passage.entity else ""
    body = _joined(caption, content, shown)
    own = _joined(" > ".join(passage.path[-HEADINGS_EMBEDDED:]), body) if body else ""
    texts: dict[Side, str]
    if language_of(content or body) == "en":
        texts = {"ko": passage.contextualize_text, "en": passage.translation_text or own}
    else:
        texts = {"ko": _joined(passage.contextualize_text, own), "en": passage.translation_text}
    return {side: text for side, text in texts.items() if text.strip()}


def text_hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def side_hashes(passage: Passage) -> list[bytes | None]:
    """In the order of SIDES."""
    texts = side_texts(passage)
    return [text_hash(texts[side]) if side in texts else None for side in SIDES]


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, map(str.strip, parts)))
