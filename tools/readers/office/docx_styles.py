"""What a Word document's styles and lists say of a paragraph or a run: its number, its heading level, its look."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from tools.readers.office.counters import BULLET, Level, ListCounter
from tools.readers.omissions import Look

SERIES = {
    "decimalEnclosedCircle": "①", "decimalEnclosedParen": "⑴", "decimalZero": "01", "ganada": "가", "chosung": "ㄱ",
    "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I",
}  # fmt: skip
LOOKS: dict[str, Look] = {"vanish": "hidden", "strike": "struck", "dstrike": "struck"}
BODY_LEVEL = 9  # the outline level of ordinary text
_HEADING_STYLE = re.compile(r"heading (\d)", re.IGNORECASE)  # a built-in style has this name in every language


def value_of(parent: Element, path: str) -> str | None:
    found = parent.find(path)
    return None if found is None else found.get("val")


def is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "off")


class Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get("styleId"): style for style in styles.iterfind("style")}
        self._lists = {each.get("numId"): each for each in numbering.iterfind("num")}
        self._definitions = {each.get("abstractNumId"): each for each in numbering.iterfind("abstractNum")}
        self._linked = {value_of(each, "styleLink"): each for each in self._definitions.values()}
        self._levels: dict[str | None, dict[int, Level]] = {}
        self._counters: defaultdict[Element, ListCounter] = defaultdict(ListCounter)

    def look_of(self, run: Element) -> Look:
        properties = run.find("rPr")
        if properties is None:
            return "plain"
        styled = (each for style in self._lineage(value_of(properties, "rStyle")) for each in style.iterfind("rPr/*"))
        settings = {each.tag: each for each in reversed([*properties, *styled])}
        for tag, look in LOOKS.items():
            if is_on(settings.get(tag)):
                return look
        return "raised" if "vertAlign" in settings and settings["vertAlign"].get("val") == "superscript" else "plain"

    def level_of(self, paragraph: Element) -> int | None:
        """Its level as a heading, from 1."""
        for source in self._sources(paragraph):
            if (outline := value_of(source, "pPr/outlineLvl")) is not None:
                return int(outline) + 1 if int(outline) < BODY_LEVEL else None
            if named := _HEADING_STYLE.fullmatch(value_of(source, "name") or ""):
                return int(named[1])
        return None

    def next_label(self, paragraph: Element) -> str:
        """Count the paragraph in its list, if it is in one, and return the number or bullet that Word shows."""
        list_id, depth = (self._setting(paragraph, f"pPr/numPr/{name}") for name in ("numId", "ilvl"))
        if list_id not in self._lists:
            return ""
        definition = self._definitions[value_of(self._lists[list_id], "abstractNumId")]
        if link := value_of(definition, "numStyleLink"):
            definition = self._linked.get(link, definition)
        counter = self._counters[definition]  # lists of one definition count on from one another
        if list_id not in self._levels:
            self._levels[list_id] = _levels_of(self._lists[list_id], definition, counter)
        return counter.next_label(self._levels[list_id], int(depth or 0))

    def _setting(self, paragraph: Element, path: str) -> str | None:
        return next(filter(None, (value_of(source, path) for source in self._sources(paragraph))), None)

    def _sources(self, paragraph: Element) -> list[Element]:
        return [paragraph, *self._lineage(value_of(paragraph, "pPr/pStyle"))]

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        """The style, and then those that it is based on."""
        seen = set()
        while style_id and style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = value_of(self._styles[style_id], "basedOn")


def _levels_of(own: Element, definition: Element, counter: ListCounter) -> dict[int, Level]:
    """The levels of a list that is met for the first time. Those that it starts again are reset in `counter`."""
    levels = {int(each.get("ilvl", 0)): _level(each) for each in (*definition.iter("lvl"), *own.iter("lvl"))}
    for override in own.iterfind("lvlOverride"):
        depth, start = int(override.get("ilvl", 0)), value_of(override, "startOverride")
        if start and depth in levels:
            levels[depth] = replace(levels[depth], start=int(start))
            counter.counts.pop(depth, None)
    return levels


def _level(level: Element) -> Level:
    form, pattern = value_of(level, ".//numFmt") or "", value_of(level, "lvlText") or ""
    if form in ("bullet", "none"):
        return Level(BULLET if form == "bullet" else re.sub(r"%\d", "", pattern))
    return Level(pattern, SERIES.get(form, "1"), int(value_of(level, "start") or 0))
