"""The numbered steps of a procedure, which often start in bold and are no headings."""

import re
from collections.abc import Sequence

from tools.readers.pdf.headings.body import Body, PrintedHeading
from tools.text.numbering.headings import clause_number

STEP_LINES = 3
# What follows the bold words when they start an instruction. A defined term goes on with "is" or "means".
_INSTRUCTION = re.compile(r"[가-힣,]|\s*[>→]|\s(?!is |are |means )[a-z]|.*(?:세요|십시오)")


def without_steps(body: Body, found: Sequence[PrintedHeading]) -> list[PrintedHeading]:
    """Drop the numbered lines that read on as instructions, and short runs that count from 1 again and again."""
    runs: list[list[PrintedHeading]] = []
    latest = 0
    for heading in found:
        match = clause_number(heading.title)
        is_sentence = _rest(body, heading) or (heading.title.endswith(".") and not body.is_large(heading.start))
        if match and is_sentence and (number := match[1].rstrip(".")).isdecimal():
            if not runs or int(number) <= latest:
                runs.append([])
            runs[-1].append(heading)
            latest = int(number)
    short = [run for run in runs if len(run) > 1 and run[-1].start - run[0].start <= STEP_LINES * (len(run) - 1)]
    steps = {heading.start for run in short if len(short) > 1 for heading in run if "—" not in _line(body, heading)}
    steps |= {heading.start for run in runs for heading in run if _opens_instruction(body, heading)}
    return [heading for heading in found if heading.start not in steps]


def _line(body: Body, heading: PrintedHeading) -> str:
    return body.lines[heading.last].text


def _rest(body: Body, heading: PrintedHeading) -> str:
    return _line(body, heading)[heading.split :]


def _opens_instruction(body: Body, heading: PrintedHeading) -> bool:
    is_closed = _line(body, heading)[: heading.split].rstrip().endswith((".", ":", "—"))
    return not is_closed and bool(_INSTRUCTION.match(_rest(body, heading)))
