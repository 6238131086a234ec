"""Scripted replies that read the samples' contents from what the model is really sent."""

import json
import re

LEVELS = ("level_1", "level_2", "level_3", "kwan", "jo")
BLANK = dict.fromkeys(LEVELS, "")


def pages_shown(request):
    return {int(n): text for n, text in re.findall(r'<page number="(\d+)".*?>(.*?)</page>', request.user, re.S)}


def find_contents(request):
    pages = [number for number, text in pages_shown(request).items() if text.count("....") > 5]
    return {"reason": "Titles with leader dots.", "toc_pages": pages, "confidence": 0.9}


def read_contents(request):
    previous = re.search("<previous_entry>(.*)</previous_entry>", request.user)
    entry = json.loads(previous[1]) if previous else BLANK
    entries = []
    for size, title, page in re.findall(r"^\d+\|\d+\|.*?\|([\d.]+)\|[01]\|(.+) \.{4} (\d+)$", request.user, re.M):
        article = re.match(r"제\d+([관조])", title)
        level = {"관": "kwan", "조": "jo"}[article[1]] if article else "level_1" if float(size) > 10 else "level_2"
        above = {name: entry[name] for name in LEVELS[: LEVELS.index(level)]}
        entry = BLANK | above | {level: title, "page": page}
        entries.append(entry)
    return {"status": 200 if entries else 404, "entries": entries}


def script_contents(openai):
    openai.on("ContentsPages", find_contents)
    openai.on("ContentsEntries", read_contents)
    return openai
