"""Whose terms: products and their editions, the customer's contract, comparisons and what changed."""

import csv
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.bicycle_insurers import CARROT, EARLIER_CARROT
from tests.support.web_page import ask, upload

LIMIT = "자전거 도난 보상한도는 얼마인가요?"


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path()


def test_the_samples_come_with_two_editions_and_questions_to_try(visit, collection):
    page = visit(collection)
    page.get_by_role("button", name="예시 문서로 시작").click()
    expect(page.locator("#documents")).to_contain_text("2개 판")
    page.get_by_role("button", name="청약 철회는").click()
    expect(page.locator(".turn")).to_contain_text("15일")


def test_a_question_back_has_buttons_and_its_answer_names_the_terms(visit, bicycle_insurers):
    page = visit(bicycle_insurers)
    choices = ask(page, LIMIT).locator(".choices button")
    choices.filter(has_text="한화손해보험").click()
    answer = page.locator(".turn").nth(1)
    expect(answer.locator(".asked")).to_contain_text("한화손해보험 자전거보험")
    expect(answer.locator("h2")).to_have_text(LIMIT)
    expect(answer.locator(".footnotes")).to_contain_text("한화손해보험 자전거보험")
    expect(page.locator(".reader mark", has_text="90만원")).to_be_visible()
    expect(page.get_by_role("tab")).to_have_text(["본문", "목차"])
    expect(choices.first).to_be_disabled()

    rows = ask(page, f"캐롯과 한화의 {LIMIT}").locator("tbody tr")
    expect(rows.filter(has_text="캐롯손해보험")).to_contain_text("70만원")
    expect(rows.filter(has_text="한화손해보험")).to_contain_text("90만원")

    riders = ask(page, "한화손보에는 어떤 특약이 있어요?")
    expect(riders.locator(".caption")).to_contain_text("한화손해보험 자전거보험")
    expect(riders.locator(".caveat")).to_have_count(0)


def test_a_contract_holds_for_its_conversation_and_comes_back_with_it(visit, bicycle_insurers):
    page = visit(bicycle_insurers)
    page.click("#contract")
    page.get_by_role("combobox", name="상품").select_option(label="캐롯손해보험 자전거보험")
    page.get_by_label("계약일").fill("2025-03-01")
    page.get_by_role("checkbox", name="골절진단").check()
    page.get_by_role("button", name="적용").click()
    turn = ask(page, LIMIT)
    expect(turn.locator(".asked")).to_contain_text("2024-01-01 시행판 · 2025-03-01 계약 · 골절진단 특별약관")
    expect(turn.locator(".badge").first).to_have_text("미가입 특약")
    expect(turn).to_contain_text("50만원")

    page.get_by_role("button", name="새 질문").click()
    expect(page.locator("#contract")).to_have_text("계약 정보")
    page.get_by_role("checkbox", name="캐롯").uncheck()
    page.get_by_role("checkbox", name="한화").check()
    page.go_back()
    expect(page.locator("#contract")).to_have_text("2025-03-01 계약 · 골절진단 특별약관")
    expect(page.locator("#scope")).to_have_text("캐롯손해보험 자전거보험")


def test_a_products_editions_are_listed_under_it_and_show_what_changed(visit, bicycle_insurers):
    page = visit(bicycle_insurers)
    product = page.locator("#documents > li", has_text="캐롯")
    expect(product.locator(".editions .name span")).to_have_text(["2026-01-01 시행판", "2024-01-01 시행판"])
    product.get_by_role("button", name="달라진 점").click()
    change = page.locator(".changes > li", has_text="금액")
    expect(change.locator("del, ins")).to_contain_text(["50만원", "70만원"])
    change.locator(".link").first.click()
    expect(page.locator("#viewer-title")).to_contain_text("2024-01-01")
    expect(page.locator(".reader mark")).to_contain_text("50만원")
    with ZipFile(downloaded(page, "신구조문대비표")) as book:
        assert any("70만원".encode() in book.read(name) for name in book.namelist())
    page.get_by_role("button", name="질문으로 돌아가기").click()
    expect(page.locator("#question")).to_be_visible()


def test_a_comparison_has_a_citation_or_not_found_in_each_cell(visit, bicycle_insurers):
    page = visit(bicycle_insurers)
    page.click("#compare")
    board = page.locator("#board")
    board.get_by_label("비교할 항목").fill("골절 진단비")
    board.get_by_role("checkbox", name="DB").check()
    board.get_by_role("button", name="비교", exact=True).click()
    expect(board.get_by_role("alert")).to_have_text("문서를 2~10개 고르세요.")
    board.get_by_role("checkbox", name="한화").check()
    board.get_by_role("button", name="비교", exact=True).click()
    expect(board.locator("td")).to_contain_text(["골절 진단비", "찾지 못함", "골절진단 특별약관"])
    expect(board.locator(".legend").last).to_contain_text("보장하지 않는다는 뜻이 아닙니다")
    board.locator(".mark").first.click()
    expect(page.locator("#viewer-title")).to_contain_text("한화손해보험")
    page.route("**/api/compare", lambda route: route.abort())  # the file is the table shown, not a new comparison
    _, row, *_ = csv.reader(downloaded(page, "CSV").read_text(encoding="utf-8-sig").splitlines())
    assert row[:2] == ["골절 진단비", "찾지 못함"]


def test_a_documents_identity_is_corrected_and_the_edits_undone(visit, collection):
    page = visit(collection, locale="en-US")
    upload(page, "kettle.txt", b"Descale the kettle every month.")
    page.get_by_role("button", name="Edit: kettle").press("Enter")
    page.get_by_label("Insurer or maker").fill("Brisa")
    page.get_by_label("In effect from").fill("03/04/2026")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("“03/04/2026” is not one clear date")
    page.get_by_label("In effect from").fill("April 2026")
    page.keyboard.press("Enter")
    expect(page.locator("#documents .name")).to_have_text("Brisa kettle2026-04-01 · kettle.txt")
    page.get_by_role("button", name="Edit: Brisa kettle").press("Enter")
    page.get_by_role("button", name="Undo all edits").click()
    expect(page.locator("#documents .name")).to_have_text("kettlekettle.txt")


def test_another_edition_of_the_same_name_is_kept_too_and_can_be_parted_and_joined(visit, collection):
    def edition(year, text):
        return f"---\ntitle: 자전거보험\nissuer: 캐롯손해보험\neffective_date: {year}-01-01\n---\n{text}".encode()

    def make_an_edition_of(product):
        page.get_by_role("button", name="수정: 캐롯손해보험 자전거보험 · 2024").press("Enter")
        page.get_by_label("같은 상품의 다른 판").select_option(label=product)
        page.get_by_role("button", name="저장").click()

    page = visit(collection)
    products = page.locator("#documents > li:has(.row)")
    upload(page, "약관.md", edition(2024, EARLIER_CARROT))
    expect(products).to_have_count(1)
    upload(page, "약관.md", edition(2026, CARROT))
    expect(page.get_by_role("dialog")).to_contain_text("2024-01-01 시행판입니다. 바꾸면")
    page.get_by_role("button", name="둘 다 두기").click()
    expect(page.locator("#uploads .warned")).to_contain_text("같은 상품의 다른 판이어서")
    expect(products).to_contain_text("2개 판")
    make_an_edition_of("없음 (별도 상품)")
    expect(products).to_have_count(2)
    make_an_edition_of("캐롯손해보험 자전거보험")
    expect(products).to_have_count(1)
