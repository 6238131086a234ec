"""A document's issuer, product name and effective date, from what its file prints. Nothing is guessed."""

from tools.document.blocks import Content
from tools.document.identity import Identity
from tools.structure.identity.clues import Clues
from tools.structure.identity.effective_date import find_effective_date
from tools.structure.identity.issuer import find_issuer
from tools.structure.identity.title import find_title

__all__ = ["identify", "title_of"]


def identify(content: Content) -> Identity:
    """What the file states in fields of its own, such as front matter, stands. The rest is looked for."""
    clues = Clues(content)
    title = find_title(clues)
    return Identity(
        title=title,
        issuer=content.issuer or find_issuer(clues, title),
        effective_date=content.effective_date or find_effective_date(clues, title),
        aliases=content.aliases,
        is_policy=clues.is_policy,
    )


def title_of(content: Content) -> str:
    return find_title(Clues(content))
