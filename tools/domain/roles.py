"""What a section does in a policy, as its title says. Regulators' standard terms fix most of these titles."""

import re
from functools import lru_cache

from tools.document.model import Role
from tools.text.names import name_key
from tools.text.numbering.headings import title_words

_TITLES: dict[Role, re.Pattern[str]] = {
    "exclusion": re.compile(
        r"(?:보상|지급|보장)하지(?:않|아니)|면책(?:사항|사유)$|exclusions?$|^exclusions?|exceptions?(?:$|to|applicable)|notcovered"
    ),
    "detail": re.compile(
        r"세부규정|지급보험금의?계산|보험금의계산|지급한도|보상한도|손해의범위|종류와한도|^자기부담금$|limitsofliability"
    ),
    "benefit": re.compile(
        r"지급사유$|보상하는손해$|보[상장]내용$|^보험금의?지급$|^연금의지급$|whatiscovered|whatwecover|scopeofcover"
    ),
    "definitions": re.compile(r"정의(?:$|및|와)|용어의?(?:풀이|해설)|definitions?$|glossary|^meaningof"),
}


@lru_cache(maxsize=16_384)
def role_of(title: str) -> Role | None:
    key = name_key(title_words(title))
    return next((role for role, pattern in _TITLES.items() if pattern.search(key)), None)
