"""Records what this version promises: `python -m tests.releases.record`. Run it once, as a release is made."""

import os
import subprocess
from importlib.metadata import version
from pathlib import Path

from starlette.testclient import TestClient

from evals.benchmarks.harness import scratch_database
from evals.benchmarks.scripted_openai import ScriptedOpenAI
from evals.samples import EARLIER_POLICY_PDF, POLICY_PDF
from gakju.server.app import app
from gakju.twins import blocking
from graphs import calls
from tests.releases.interface import describe
from tests.support.ingest import records_file
from tests.support.server import lines_of
from tools.core.settings import get_settings
from tools.document.model import SourceFile
from tools.ingest import IngestOptions
from tools.ingest.relations.imports import import_files
from tools.store.database.connection import connection_url
from tools.store.database.private.programs import programs_folder
from tools.store.identities import IdentityEdit, edit_identity
from tools.store.keys import add_key

RECORD = {"_id": "r1", "text": "우산 보장은 바람에 부러진 우산을 3만원 한도로 보상합니다.", "page": 2}
RELATION = {
    "evidence": "부러진 우산을 3만원 한도로", "source": "우산 보장", "source_type": "coverage", "predicate": "limited_to",
    "target": "3만원", "target_type": "amount", "confidence": 0.9,
}  # fmt: skip


def postgres(program, *arguments):
    subprocess.run([programs_folder(get_settings().gakju_cache) / program, *arguments], check=True, capture_output=True)


def local_client():
    return TestClient(app, base_url="http://localhost", client=("127.0.0.1", 1))


def store_some_of_everything(folder):
    """Files are given as uploads are, so that the dump holds no path."""
    ingest = blocking(calls.ingest_found)
    ingest([SourceFile(POLICY_PDF.name, POLICY_PDF.read_bytes())], IngestOptions())
    with local_client() as http:
        answer = lines_of(http.post("/api/ask", json={"query": "청약 철회를 할 수 있나요?"}))[-1]
        verdict = {"helpful": False, "comment": "기간이 궁금해요"}
        http.post("/api/feedback", json={key: answer[key] for key in ("thread_id", "message_id")} | verdict)
    (folder / "rules.csv").write_text("subject_type,predicate,object_type\nitem,clears,obstacle")
    (folder / "relations.csv").write_text("source,predicate,target\nbomb,clears,rock")
    import_files([folder / "rules.csv", folder / "relations.csv"], collection="records")
    ingest(
        [SourceFile(each.name, each.read_bytes()) for each in (EARLIER_POLICY_PDF, POLICY_PDF)], IngestOptions("agency")
    )
    ingest([SourceFile("fees.csv", "품목,수수료\n우산,500원".encode())], IngestOptions("agency"))
    edit_identity("fees", IdentityEdit(aliases=["요금표"]), collection="agency")
    add_key("kim", "reader", ["agency"])
    with ScriptedOpenAI() as model:
        os.environ["OPENAI_BASE_URL"] = model.url
        get_settings.cache_clear()
        model.on("Enrichment", {"translation": "A broken parasol is covered.", "context": "맥락", "entity": None})
        model.on("StatedRelations", {"relations": [RELATION]})
        ingest([records_file(RECORD)], IngestOptions("records", enrich=True, extract_relations=True))


if __name__ == "__main__":
    release = Path(__file__).with_name(version("gakju"))
    release.mkdir()  # never over an earlier record
    (release / "interface.txt").write_text("\n".join(describe()) + "\n", encoding="utf-8")
    with scratch_database() as home:
        store_some_of_everything(home)
        postgres("pg_dump", "--format=custom", f"--file={release / 'gakju.dump'}", connection_url())
