import pymupdf
import pytest

from graphs.calls import ask, ingest


def page_with(text, **options):
    page = pymupdf.open().new_page(width=300, height=200)
    page.insert_text((45, 100), text, **options)
    return page


async def test_an_answer_from_a_scanned_page_is_marked_and_names_the_page(collection, tmp_path):
    text = "The excess for a repair visit is $60."
    scan = page_with(text, render_mode=3)
    scan.insert_image(scan.rect, pixmap=page_with(text).get_pixmap())
    scan.parent.save(tmp_path / "scan.pdf")
    report = await ingest(tmp_path / "scan.pdf", collection=collection)
    assert "page 1 of scan.pdf" in report.warnings[0]
    reply = await ask("What is the excess for a repair visit?", collection=collection)
    assert (reply["status"], reply["citations"][0]["doubt"]) == ("partial", "ocr")
    assert "Read by OCR, so figures may be wrong" in reply["final_answer"]
    assert "Page 1 of scan.pdf may have been misread" in reply["warnings"][0]


@pytest.mark.parametrize("ending", ["png", "jpg"])
async def test_a_photo_is_a_scan_and_without_ocr_data_names_the_command(collection, monkeypatch, tmp_path, ending):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    photo = tmp_path / f"photo.{ending}"
    page_with("The excess is $60.").get_pixmap().save(photo)
    (error,) = (await ingest(photo, collection=collection)).errors
    assert f"page 1 of photo.{ending}. Run `gakju fetch-ocr`" in error
    assert [file.status for file in (await ingest(tmp_path, collection=collection)).files] == ["skipped"]
