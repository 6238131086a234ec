"""A few small bicycle policies of different insurers, one of them in two editions."""

import asyncio

import pytest

from tests.support.policies import BICYCLE_POLICY

CARROT = BICYCLE_POLICY.replace("# 골절 특별약관", "# 골절진단 특별약관")
EARLIER_CARROT = CARROT.replace("70만원", "50만원").replace("2. 지진으로 생긴 사고\n", "")
HANWHA = CARROT.replace("70만원", "90만원").replace("# 도난 특별약관", "# 자전거 도난손해 특별약관")
DB = CARROT[: CARROT.index("# 골절진단 특별약관")]


@pytest.fixture(scope="session")
def bicycle_insurers(database, tmp_path_factory):
    """The name of their collection. Tests share it, so none may change it."""
    from graphs.calls import ingest

    folder = tmp_path_factory.mktemp("bicycle_insurers")
    for name, issuer, year, text in (
        ("carrot", "캐롯손해보험", 2026, CARROT),
        ("carrot_2024", "캐롯손해보험", 2024, EARLIER_CARROT),
        ("hanwha", "한화손해보험", 2026, HANWHA),
        ("db", "DB손해보험", 2026, DB),
    ):
        front = f"---\ntitle: 자전거보험\nissuer: {issuer}\neffective_date: {year}-01-01\n---\n"
        (folder / f"{name}.md").write_text(front + text, encoding="utf-8")
    report = asyncio.run(ingest(folder, collection="bicycle insurers"))
    assert not report.failed, report.files
    return report.collection
