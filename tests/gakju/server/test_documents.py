import csv
import io
import struct

import openpyxl
import pymupdf
import pytest

from tests.support.office import zipped
from tests.support.server import lines_of

POLICY = "/api/docs/gureum_travel"
NOTE = "메모 #1.md", "# 환불\n\n환불은 7일 안에 신청합니다.".encode()


@pytest.fixture
def samples(http, sample_collection):
    http.params = {"collection": sample_collection}
    return http


@pytest.fixture
def empty(http, collection):
    http.params = {"collection": collection}
    return http


def test_an_upload_streams_its_progress_and_can_be_removed(empty, manual_pdf):
    file = "../../manual.pdf", manual_pdf.read_bytes()
    *progress, last = lines_of(
        empty.post("/api/docs", files={"file": file}, headers={"Accept": "application/x-ndjson"})
    )

    codes = {"Reading manual.pdf": {"code": "reading", "values": {"name": "manual.pdf"}}}
    assert {"type": "progress", "task": "Reading manual.pdf", "done": 6, "total": 6, "codes": codes} in progress
    assert (last["document"]["doc_id"], last["document"]["status"]) == ("manual", "added")
    assert [document["pages"] for document in empty.get("/api/docs").json()["documents"]] == [6]
    assert empty.delete("/api/docs/manual").json()["source"] == "manual.pdf"
    assert empty.get("/api/docs").json()["documents"] == []


def test_another_file_of_the_same_name_replaces_only_when_asked(empty):
    first = empty.post("/api/docs", files={"file": NOTE}).json()
    second = empty.post("/api/docs", files={"file": (NOTE[0], b"Another text.")}).json()
    third = empty.post("/api/docs", files={"file": (NOTE[0], b"A third text.")}, data={"replace": "true"}).json()

    assert first["doc_id"] == third["doc_id"] == "메모 #1" != second["doc_id"]
    assert third["status"] == "replaced"
    assert empty.get("/api/docs/메모 %231/pages/1").status_code == 404


def test_an_uploaded_archive_stores_its_documents_and_names_those_that_fail(empty):
    archive = zipped({"broken.docx": "x", "fees.csv": "Age,Fee\n40,10", "note.txt": "Refunds take a week."})

    upload = empty.post("/api/docs", files={"file": ("all.zip", archive)}).json()

    assert (upload["doc_id"], [file["status"] for file in upload["files"]]) == ("fees", ["failed", "added", "added"])
    assert upload["warnings"][0].startswith("broken.docx is damaged")
    [row] = empty.get("/api/docs/fees/sections").json()["sections"]
    assert (row["title"], row["page_start"]) == ("Row 2", None)


@pytest.mark.parametrize("accept", ["application/json", "application/x-ndjson"])
@pytest.mark.parametrize(
    ("name", "reason"), [("a.pdf", "is not a PDF"), ("a.hwp", "not a Hangul document"), ("a.pptx", "Save it as PDF")]
)
def test_a_bad_upload_is_refused_with_its_reason(empty, accept, name, reason):
    response = empty.post("/api/docs", files={"file": (name, b"words")}, headers={"Accept": accept})

    assert response.status_code == 400
    assert reason in response.json()["error"]


def test_the_samples_are_one_request_away_and_their_folder_is_not_told(empty, policy_pdf):
    empty.post("/api/samples").raise_for_status()
    listing = empty.get("/api/docs")

    assert [document["doc_id"] for document in listing.json()["documents"]] == ["brisa_manual", "gureum_travel"]
    assert str(policy_pdf.parent) not in listing.text


def test_a_documents_riders_are_listed_with_their_sections(samples):
    riders = samples.get(f"{POLICY}/riders").json()["riders"]
    assert [rider["name"] for rider in riders[:2]] == ["휴대품손해 특별약관", "항공기 지연 특별약관"] and len(
        riders
    ) == 5
    assert samples.get(f"{POLICY}/sections/{riders[1]['section']}").json()["title"] == "항공기 지연 특별약관"


def test_a_sections_references_lead_to_the_sections_that_they_name(samples):
    sections = samples.get(f"{POLICY}/sections").json()["sections"]
    theft = next(section for section in sections if section["title"] == "제4조(도난 사고의 신고)")

    read = samples.get(f"{POLICY}/sections/{theft['n']}").json()

    assert "text" not in theft
    assert read["page_label"] == str(read["boxes"][0]["page"] - 4)
    [link] = read["links"]
    target = sections[link["section"] - 1]
    assert read["text"][link["start"] : link["end"]] == target["title"] == "제7조(보험금의 청구)"
    assert "보통약관" in target["path"][0]


def test_a_page_comes_whole_or_clipped_and_is_not_sent_twice(samples):
    whole, half = samples.get(f"{POLICY}/pages/10"), samples.get(f"{POLICY}/pages/10", params={"clip": "0,0,1,0.5"})
    (width, height), (half_width, half_height) = (struct.unpack(">II", png.content[16:24]) for png in (whole, half))

    assert half_height / half_width == pytest.approx(height / width / 2, rel=0.01)
    assert samples.get(f"{POLICY}/pages/10", headers={"If-None-Match": whole.headers["etag"]}).status_code == 304


def test_the_csv_has_a_row_for_each_section(samples):
    rows = csv.DictReader(io.StringIO(samples.get(f"{POLICY}/csv").content.decode("utf-8-sig")))
    sections = samples.get(f"{POLICY}/sections", params={"text": True}).json()["sections"]

    assert [(row["title"], int(row["char_count"])) for row in rows] == [(s["title"], len(s["text"])) for s in sections]


@pytest.mark.parametrize(
    ("path", "params", "status", "reason"),
    [
        ("/api/docs/gureum/sections", {}, 404, "Did you mean gureum_travel"),
        ("/api/docs/%00/csv", {}, 404, "has no document"),
        (f"{POLICY}/sections/{10**30}", {}, 404, "has no section"),
        (f"{POLICY}/pages/19", {}, 404, "1 to 18"),
        (f"{POLICY}/pages/0", {}, 422, "path.n"),
        (f"{POLICY}/pages/1", {"clip": "0,0,nan,1"}, 400, "clip"),
        ("/api/docs", {"collection": "a\nb"}, 400, "cannot name a collection"),
    ],
)
def test_a_bad_request_gets_one_line(samples, path, params, status, reason):
    response = samples.get(path, params=params)

    assert response.status_code == status
    assert reason in response.json()["error"]


def test_parse_run_has_its_three_outcomes(http, collection, sample_collection):
    with pymupdf.open() as plain:
        plain.new_page().insert_text((72, 72), "A letter with no headings, which goes on for a line or so.")
        for file in (("letter.pdf", plain.tobytes()), ("note.jsonl", b'{"text": "A record."}')):
            http.post("/api/docs", files={"file": file}, data={"collection": collection}).raise_for_status()

    def parse(doc_id, collection):
        return http.post("/api/parse/run", json={"doc_id": doc_id, "collection": collection}).json()

    done, failed = parse("brisa_manual", sample_collection), parse("note", collection)

    assert done["status"] == 200
    assert 0 < done["toc_count"] <= len(done["sections"]) == len(done["csv"].splitlines()) - 1
    assert parse("letter", collection) == {"status": 204, "reason": "no_toc_found"}
    assert failed["status"] == 500
    assert "PDF" in failed["error"]


def test_parse_run_takes_an_engine(http, sample_collection):
    job = {"doc_id": "brisa_manual", "collection": sample_collection, "engine": "layout"}

    assert http.post("/api/parse/run", json=job).json()["engine"] == "layout"


@pytest.mark.parametrize(
    ("job", "status", "reason"),
    [
        ({"doc_id": "nope"}, 404, "has no document"),
        ({"doc_id": ""}, 400, "doc_id is missing"),
        ({"engine": "llm"}, 400, "needs a model"),
        ({"engine": "fast"}, 422, "layout"),
    ],
)
def test_parse_run_does_not_blame_the_server_for_a_bad_request(http, sample_collection, job, status, reason):
    response = http.post("/api/parse/run", json={"doc_id": "brisa_manual", "collection": sample_collection} | job)

    assert (response.status_code, list(response.json())) == (status, ["error", "code", "values"])
    assert reason in response.json()["error"]


def test_a_documents_identity_is_edited(empty):
    empty.post("/api/docs", files={"file": ("a.md", NOTE[1])})
    edited = empty.patch("/api/docs/a", json={"issuer": "디비손보", "effective_date": "2026년 4월"}).json()

    assert (edited["label"], edited["effective_date"]) == ("DB손해보험 환불", "2026-04-01")
    assert empty.get("/api/docs").json()["documents"] == [edited]
    assert empty.patch("/api/docs/a", json={"effective_date": None}).json()["edited"] == ["effective_date", "issuer"]
    assert "not one clear date" in empty.patch("/api/docs/a", json={"effective_date": "어제"}).json()["error"]
    assert empty.patch("/api/docs/a", json={"isuer": "DB"}).status_code == 422


def test_a_citation_of_a_file_that_was_replaced_opens_nothing(empty):
    empty.post("/api/docs", files={"file": ("a.md", NOTE[1])})
    cited = {"version": empty.get("/api/docs/a/sections").json()["version"]}
    assert empty.get("/api/docs/a/sections/1", params=empty.params.merge(cited)).status_code == 200

    empty.delete("/api/docs/a")
    empty.post("/api/docs", files={"file": ("a.md", b"# Other\n\nOther words.")})

    for path in ("sections", "sections/1", "pages/1"):
        assert empty.get(f"/api/docs/a/{path}", params=empty.params.merge(cited)).status_code == 410


def test_two_documents_are_compared_as_json_and_as_a_table(empty):
    empty.post("/api/docs", files={"file": ("a.md", NOTE[1])})
    empty.post("/api/docs", files={"file": ("b.md", NOTE[1].replace(b"7", b"9"))})
    both = empty.params.merge({"old": "a", "new": "b.md"})

    difference = empty.get("/api/diff", params=both).json()
    table = empty.get("/api/diff", params=both.merge({"format": "xlsx"}))

    assert [(change["removed"], change["added"]) for change in difference["changes"]] == [(["7일"], ["9일"])]
    assert difference["new"]["doc_id"] == "b"
    assert "9일" in openpyxl.load_workbook(io.BytesIO(table.content)).active["E2"].value
    assert empty.get("/api/diff", params=both.merge({"old": "c"})).status_code == 404
