import csv

from playwright.sync_api import expect

from tests.support.office import docx, zipped
from tests.support.web_page import ask, upload

DROP = """async (name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch(name)).blob()], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
NOTE_PROGRESS = """() => {
    window.seen = new Set();
    const note = (records) => records.forEach((record) => record.addedNodes.forEach((n) => seen.add(n.textContent)));
    new MutationObserver(note).observe(document.getElementById("uploads"), { childList: true, subtree: true });
}"""


def test_a_dropped_pdf_shows_its_progress_then_its_outline_and_gives_its_csv(visit, collection, manual_pdf):
    page = visit(collection, locale="en-US")
    expect(page.get_by_role("button", name="Choose a file")).to_be_visible()
    expect(page.locator("#question")).to_be_hidden()
    page.evaluate(NOTE_PROGRESS)
    page.route("**/app/purifier.pdf", lambda route: route.fulfill(path=manual_pdf))
    page.evaluate(DROP, "purifier.pdf")
    expect(page.locator("#uploads")).to_contain_text("Ready to ask · 6 pages")
    assert any("6 / 6" in line for line in page.evaluate("[...seen]"))

    page.get_by_role("button", name="3.3 Error codes").click()
    expect(page.locator(".reader tbody tr").nth(1).locator("td")).to_contain_text(["E2", "The fan is blocked"])
    page.get_by_role("button", name="Back").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert download.value.suggested_filename == "purifier_parsed.csv"
    assert "3.3 Error codes" in [row["title"] for row in rows]


def test_a_section_is_found_and_keeps_its_place_after_a_link_and_between_text_and_page(visit):
    page = visit()
    page.set_viewport_size({"width": 1280, "height": 260})
    page.locator("#documents .name", has_text="구름손해보험").click()
    page.get_by_label("조항 제목으로 찾기").fill("휴대품 제3조")
    expect(page.locator(".found .entry")).to_contain_text("지급보험금의 계산")
    page.get_by_label("조항 제목으로 찾기").fill("도난사고")
    page.locator(".found .entry").click()
    reader, link = page.locator(".reader"), page.locator(".reader").get_by_role("link", name="제7조")
    link.evaluate("link => link.scrollIntoView({ block: 'center' })")
    read = reader.evaluate("reader => reader.scrollTop")
    link.click()
    expect(page.locator(".reader h3")).to_have_text("제7조(보험금의 청구)")
    page.get_by_role("button", name="돌아가기").click()
    expect(link).to_be_visible()
    expect(reader).to_have_js_property("scrollTop", read)
    page.get_by_role("tab", name="원본").click()
    expect(page.get_by_role("img", name="11쪽")).to_be_visible()
    page.get_by_role("tab", name="본문").click()
    expect(reader).to_have_js_property("scrollTop", read)
    assert read > 0
    page.get_by_role("button", name="11쪽").click()
    page.get_by_role("button", name="다음 쪽").click()
    expect(page.get_by_role("img", name="12쪽")).to_be_visible()


def test_office_files_come_from_a_zip_and_a_footnote_opens_the_sheets_row(visit, collection):
    page = visit(collection)
    files = {
        "규정.docx": docx("<w:p><w:r><w:t>주전자는 매달 씻습니다.</w:t></w:r></w:p>"),
        "가격.csv": "제품,가격\n주전자,3만원\n오븐,20만원",
        "손상.docx": "x",
    }
    upload(page, "묶음.zip", zipped(files))
    expect(page.locator("#uploads p")).to_contain_text(["문서 2개", "손상.docx: 손상되었거나"])
    turn = ask(page, "오븐 가격은?")
    expect(turn.locator(".lead-in .whose").first).to_have_text("가격")
    expect(turn.locator(".footnotes")).to_contain_text("3행")
    expect(page.locator(".reader mark", has_text="20만원")).to_be_visible()


def test_a_colleagues_replacement_or_deletion_never_shows_or_asks_other_words(visit, api, collection):
    def store(name, text):
        api.post("/api/docs", params={"collection": collection, "replace": True}, files={"file": (name, text)})

    store("kettle.md", "# Descaling\n\nDescale the kettle every month.")
    store("oven.md", "# Descaling\n\nDescale the oven every year.")
    page = visit(collection, locale="en-US")
    page.locator("#documents .name", has_text="kettle.md").click()
    entry = page.locator(".outline .entry")
    expect(entry).to_have_text("Descaling")
    store("kettle.md", "# Boiling\n\nBoil the kettle twice.")
    entry.click()
    expect(entry).to_have_text("Boiling")

    page.locator("#documents .row", has_text="kettle.md").get_by_role("checkbox").check()
    api.delete("/api/docs/kettle", params={"collection": collection})
    turn = ask(page, "When do I descale it?")
    expect(turn.locator(".error-box")).to_contain_text("kettle.md has been deleted")
    expect(turn.get_by_role("button")).to_have_count(0)


def test_leaving_during_an_upload_is_asked_about_and_a_file_that_cannot_be_read_says_why(visit, collection):
    page = visit(collection)
    is_asked = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    held = []
    page.route("**/api/docs?*replace*", lambda route: held.append(route))
    with page.expect_request("**/api/docs?*replace*"):
        upload(page, "kettle.txt", b"Descale the kettle every month.")
    assert page.evaluate(is_asked)
    held[0].abort()
    expect(page.locator("#uploads .failed")).to_be_visible()
    assert not page.evaluate(is_asked)

    page.unroute_all()
    upload(page, "약관.pdf", b"not a PDF")
    upload(page, "약관.hwp", b"anything")
    upload(page, "약관.doc", b"anything")
    upload(page, "약관.txt", b"")
    newest_first = ["빈 파일입니다", "읽을 수 없는 형식", "손상되었거나 DRM", "PDF 파일이 아닙니다"]
    expect(page.locator("#uploads").get_by_role("alert")).to_contain_text(newest_first)
    expect(page.locator("#documents")).to_have_text("아직 문서가 없습니다.")


def test_markup_in_a_file_its_name_or_a_question_stays_text(visit, collection):
    markup = "<img src=x onerror=alert(1)> [9] **bold** [link](javascript:alert(1))"
    page = visit(collection, locale="en-US")
    upload(page, "<i>kettle.txt", f"Descale the kettle every month {markup}".encode())
    turn = ask(page, "<img src=x> Descale the kettle?")
    expect(turn.locator("h2")).to_contain_text("<img src=x>")
    expect(turn.locator("blockquote")).to_contain_text(markup)
    turn.locator(".prose .mark").click()
    expect(page.locator("#cited")).to_contain_text(markup)
    expect(page.locator("#documents")).to_contain_text("<i>kettle.txt")
    expect(page.locator("img, i, #main a, #viewer a")).to_have_count(0)
    link = "async url => (await import('./js/dom.js')).webLink(url).tagName"
    assert [page.evaluate(link, url) for url in ("javascript:alert(1)", "https://example.org")] == ["SPAN", "A"]


def test_an_old_answer_warns_once_its_document_is_replaced_or_deleted(visit, collection):
    page = visit(collection, locale="en-US")
    upload(page, "kettle.txt", b"Descale the kettle every month.")
    ask(page, "When do I descale the kettle?").locator(".prose .mark").click()
    expect(page.locator("#cited blockquote")).to_have_text("Descale the kettle every month.")
    expect(page.locator("#cited .warning")).to_have_count(0)

    upload(page, "kettle.txt", b"Descale the kettle every year.")
    expect(page.get_by_role("dialog")).to_contain_text("If this file is another edition, keep both")
    page.get_by_role("dialog").get_by_role("button", name="Replace").click()
    expect(page.locator("#cited .warning")).to_contain_text("has since been replaced")
    expect(page.locator("#view")).to_be_empty()
    page.reload()
    page.locator(".prose .mark").click()
    expect(page.locator("#cited .warning")).to_contain_text("has since been replaced")

    page.get_by_role("checkbox", name="kettle").check()
    for choice in ("Cancel", "Delete"):
        page.get_by_role("button", name="Delete: kettle").press("Enter")
        page.get_by_role("dialog").get_by_role("button", name=choice).click()
    expect(page.locator("#cited .warning")).to_contain_text("deleted")
    expect(page.locator("#cited blockquote")).to_have_text("Descale the kettle every month.")
    upload(page, "oven.txt", b"Clean the oven every year.")
    expect(page.locator("#uploads .done", has_text="oven")).to_be_visible()
    expect(page.get_by_role("checkbox", name="oven")).not_to_be_checked()  # the deleted one's tick narrows nothing
