"""Titles of what follows a policy's last article with no 별표 label: tables that bind, and notices that do not."""

import re

from tools.text.names import letters

LONGEST_TITLE = 60
_NOTE = re.compile(r"\([^()]*\)\s*$")
_TABLE = re.compile(
    r"(?:(?:분류|등급|급수|지급|기준|평가|판정|비율|요율|구분|급별|산정|코드|일람|보장)표"
    r"|지급기준|한도금액)\d?$"
)
_NOTICE = re.compile(
    r"(?:개인|신용|고객|금융)정보.*(?:안내문?|방침|동의서|안내말씀)$|(?:민원|분쟁).*사례|색인$|(?:가입자|계약자)유의사항$"
    r"|^privacy(?:notice|policy|statement)$"
)


def names_table(title: str) -> bool:
    """Whether the title is that of a table on which payment depends, such as 재해분류표."""
    return len(title) <= LONGEST_TITLE and bool(_TABLE.search(letters(_NOTE.sub("", title))))


def names_notice(title: str) -> bool:
    """Whether the title is that of a privacy notice, an index or the like, which is printed with the terms."""
    return len(title) <= LONGEST_TITLE and bool(_NOTICE.search(letters(title)))
