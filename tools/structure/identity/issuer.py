"""The insurer or maker whose document it is."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tools.domain.insurers import Insurer, find_insurers, insurer_at, insurers_called
from tools.structure.identity.clues import Clues
from tools.text.names import letters

SITE_WEIGHT = 2  # a web address counts as this many mentions
LEAST_MENTIONS = 2
LEAD = 2  # times the mentions of the next company: policies list the companies of their group

_HOST = re.compile(r"(?<![a-z\d.-])(?:[a-z\d-]{1,40}\.){1,4}(?:com|kr|net)\b", re.IGNORECASE)
_FORM = r"(?:주식회사|\(주\)|㈜)"
_KOREAN_INSURER = r"[A-Z가-힣]{2,8}?(?:손해보험|화재|해상|생명)"
_INSURER_WITH_FORM = re.compile(
    rf"(?<!\w)({_KOREAN_INSURER})(?:해상|화재)?(?:보험)?\s?{_FORM}|(?<!\w){_FORM}\s?({_KOREAN_INSURER})"
    r"|\b(?!The |Thank |And )((?:[A-Z][\w&]{1,20} ){1,4}(?:Insurance|Assurance)(?: Company| Co\.)?"
    r"(?: Limited| Ltd| plc| Inc| Company))\b"
)
_COMPANY_LINE = re.compile(
    rf"{_FORM}\s?([\w ]{{2,20}})|([\w ]{{2,20}}?)\s?{_FORM}"
    r"|((?:[A-Z][\w&]{1,20},? ){1,4}(?:Co\., ?Ltd|Ltd|Inc|Limited)\.?)"
)


def find_issuer(clues: Clues, title: str) -> str:
    """The one company that the surest place names. Where a short name leaves a choice, the text decides, or nobody."""
    unlisted = _named_with_legal_form(clues)
    if unlisted and not insurers_called(unlisted) and (not clues.is_korean or unlisted in "\n".join(clues.cover)):
        return unlisted
    mentions = _mentions(clues.text)
    for named in _candidates(clues, title, mentions):
        companies = {each for each in named if each.line or not clues.is_policy}  # a maker there is the policyholder
        if insurer := _leader(Counter({each: mentions[each] for each in companies})) or _only(companies, clues):
            return _as_printed(insurer, clues, title)
    return unlisted


def _candidates(clues: Clues, title: str, mentions: Counter[Insurer]) -> Iterator[set[Insurer]]:
    """The companies that each place may mean, from the surest place to the least."""
    imprint = clues.imprint
    yield set(_mentions(title))
    yield set(_mentions("\n".join([*clues.cover, *imprint.running_heads])))
    in_title = _by_short_name([title], clues, mentions)
    yield {insurer for insurer in in_title if mentions[insurer]}
    if clues.is_policy and clues.is_korean and (leader := _leader(mentions)):
        yield {leader}
    yield in_title  # only now, since it may name a partner: KB국민카드 회원 단체보험
    yield set(_mentions(clues.file_stem))
    yield _by_short_name([clues.file_stem], clues, mentions)
    yield _by_short_name(
        [line for line in (*clues.cover, *imprint.running_heads) if insurers_called(line)], clues, mentions
    )
    yield set(_mentions(imprint.author))


def _mentions(text: str) -> Counter[Insurer]:
    """By full name or by web address."""
    named = (mention for mention in find_insurers(text) if not (mention.is_short or mention.is_everyday))
    counts = Counter(insurer for mention in named for insurer in mention.insurers)
    for insurer in filter(None, map(insurer_at, _HOST.findall(text))):
        counts[insurer] += SITE_WEIGHT
    return counts


def _by_short_name(names: Iterable[str], clues: Clues, mentions: Counter[Insurer]) -> set[Insurer]:
    """Only in a Korean policy does DB mean the insurer. Anywhere else the text must name the company in full."""
    found: set[Insurer] = set()
    for name in names:
        for mention in find_insurers(name):
            is_first_word = not letters(name[: mention.start]).removeprefix("무배당").strip("무0123456789")
            if is_first_word or not mention.is_everyday:
                found.update(mention.insurers)
    if clues.is_policy and clues.is_korean:
        return found
    return {insurer for insurer in found if mentions[insurer] >= LEAST_MENTIONS}


def _leader(mentions: Counter[Insurer]) -> Insurer | None:
    ranked = mentions.most_common(2)
    least = max(LEAST_MENTIONS, LEAD * ranked[1][1] if len(ranked) > 1 else 0)
    return ranked[0][0] if ranked and ranked[0][1] >= least else None


def _only(companies: set[Insurer], clues: Clues) -> Insurer | None:
    """Life insurers call their main terms 주계약, and general insurers 보통약관."""
    life, general = len(re.findall("주계약|주보험", clues.text)), clues.text.count("보통약관")
    if len(companies) > 1 and life != general:
        companies = {insurer for insurer in companies if insurer.line == ("life" if life > general else "general")}
    return next(iter(companies)) if len(companies) == 1 else None


def _as_printed(insurer: Insurer, clues: Clues, title: str) -> str:
    """A document from before the company was renamed keeps the old name."""
    text = "\n".join([title, *clues.cover, *clues.imprint.running_heads, clues.text, clues.file_stem])
    if not insurer.former or insurer.name in text:
        return insurer.name
    printed = {letters(text[each.start : each.end]) for each in find_insurers(text) if insurer in each.insurers}
    old = {name for name in printed if not any(name in letters(now) for now in (insurer.name, *insurer.names))}
    return next((name for name in insurer.former if letters(name).startswith(tuple(old))), insurer.name)


def _named_with_legal_form(clues: Clues) -> str:
    """A company that the table need not list: one that has a line of the cover, or the insurer that a policy names."""
    if clues.is_policy:
        text = "\n".join([*clues.cover, clues.text])
        names = Counter("".join(match.groups("")) for match in _INSURER_WITH_FORM.finditer(text))
        return next((name for name, _ in names.most_common(1)), "")
    lines = {"".join(match.groups("")).strip() for match in map(_COMPANY_LINE.fullmatch, clues.cover) if match}
    return lines.pop() if len(lines) == 1 else ""
