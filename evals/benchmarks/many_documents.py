"""What a question of 2,000 characters costs as a collection grows.

    python -m evals.benchmarks.many_documents

The documents are small invented policies of the listed insurers, so that choosing among them is most of the work. Each
figure is the median CPU time of a warm process with its database, on questions that no cache has seen.
"""

import asyncio
import json
import statistics
import tomllib
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from evals.benchmarks.harness import cpu_seconds, scratch_database
from graphs import calls
from tools.domain.insurers import BUILT_IN
from tools.query.query import MAX_QUESTION_CHARACTERS

REPEATS = 5
KINDS = ("해외여행보험", "운전자보험", "실손의료비보험", "치아보험", "암보험")
SYLLABLES = "가나다라마바사아자차카타파하고노도로모보소오조"
POLICY = """---
issuer: {issuer}
title: {title}
---
# {title} 보통약관
## 제1조(청약의 철회)
계약자는 보험증권을 받은 날부터 15일 이내에 청약을 철회할 수 있습니다.
# 휴대품손해 특별약관
## 제1조(보상하는 손해)
회사는 도난당한 휴대품을 1개당 {limit}만원 한도로 보상합니다.
"""
STORY = "가족과 {}번째 여행을 갔다가 숙소 앞에서 가방 하나를 도난당했고 현지 경찰서에 신고한 뒤 귀국했습니다. "
ASKING = "휴대품 1개당 한도가 얼마예요?"

_unused = count()


def main() -> None:
    with scratch_database() as home:
        asyncio.run(_measure(home))


async def _measure(home: Path) -> None:
    issuer, title = next(_products())
    for what, write, sizes in (("documents", _write_documents, (50, 500)), ("sources", _write_records, (50, 5_000))):
        for size in sizes:
            (folder := home / f"{what}-{size}").mkdir()
            write(folder, size)
            if (await calls.ingest(folder, collection=folder.name)).failed:
                raise SystemExit(f"Some of the {what} could not be ingested.")
        for label, name in (("names a product", f"{issuer} {title}"), ("names none", "")):
            few, many = [await _median_seconds(f"{what}-{size}", name) for size in sizes]
            print(f"{label:16} {sizes[0]} {what}: {few:.3f} s   {sizes[1]:,}: {many:.3f} s   {many / few:.2f} times")


def _products() -> Iterator[tuple[str, str]]:
    """Issuers and titles, no two alike."""
    table = tomllib.loads(BUILT_IN.read_text(encoding="utf-8"))
    issuers = [name for name, entry in table.items() if entry.get("line") == "general"]
    brands = (a + b + c for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES)
    return ((issuer, f"{brand} {kind}") for issuer, brand, kind in zip(cycle(issuers), brands, cycle(KINDS)))


def _write_documents(folder: Path, size: int) -> None:
    for number, (issuer, title) in enumerate(islice(_products(), size)):
        text = POLICY.format(issuer=issuer, title=title, limit=10 + number % 40)
        (folder / f"policy_{number}.md").write_text(text, encoding="utf-8")


def _write_records(folder: Path, size: int) -> None:
    records = (
        {
            "source": f"{issuer} {title}.pdf",
            "text": f"도난당한 휴대품을 1개당 {10 + number % 40}만원 한도로 보상합니다.",
        }
        for number, (issuer, title) in enumerate(islice(_products(), size))
    )
    (folder / "records.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")


async def _median_seconds(collection: str, name: str) -> float:
    """The first question only warms the process."""
    times = []
    for _ in range(REPEATS + 1):
        story = "".join(STORY.format(next(_unused)) for _ in range(50))
        question = f"{story[: MAX_QUESTION_CHARACTERS - len(name) - len(ASKING) - 3]}. {name} {ASKING}"
        start = cpu_seconds()
        output = await calls.ask(question, collection=collection)
        times.append(cpu_seconds() - start)
        if output["error"] or (name and len(output["scope"]["sources"]) != 1):
            raise SystemExit(f"The run did not take the path being timed: {output['error'] or output['scope']}")
    return statistics.median(times[1:])


if __name__ == "__main__":
    main()
