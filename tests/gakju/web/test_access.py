"""Reaching the page: over a bad connection, by keyboard, on a phone, in either language."""

import json

from playwright.sync_api import expect

from tests.support.answers import WITHDRAWAL
from tests.support.web_page import ask, highlighted_words, highlights

ADD_WIDE_TABLE = """async () => document.querySelector(".prose")
    .append((await import("./js/prose.js")).table(Array(2).fill(Array(8).fill("보험가입금액"))))"""
OVERFLOWING = """() => [...document.querySelectorAll("html, .scrolls, .table, #cited, #ask, header")]
    .filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.id || element.tagName)"""


def test_a_lost_server_is_reported_and_half_an_answer_is_not_kept(visit):
    page = visit()
    page.route("**/api/status", lambda route: route.abort(), times=1)
    page.reload()
    page.locator("#notices", has_text="서버에 연결할 수 없습니다").get_by_role("button", name="다시 시도").click()
    expect(page.locator("#notices")).to_be_empty()

    cut_short = json.dumps({"type": "draft", "offset": 0, "text": "철회할 수 있습니다."}) + '\n{"type": "ans'
    page.route("**/api/ask", lambda route: route.fulfill(body=cut_short), times=1)
    turn = ask(page, WITHDRAWAL)
    expect(turn).to_contain_text("서버에 연결할 수 없습니다")
    expect(turn).not_to_contain_text("철회할 수 있습니다")

    page.route("**/pages/*", lambda route: route.abort(), times=1)
    turn.get_by_role("button", name="다시 시도").click()
    expect(page.locator(".turn")).to_contain_text("15일")
    page.locator("#view").get_by_role("button", name="다시 시도").click()
    expect(highlights(page).first).to_be_visible()


def test_the_keyboard_alone_asks_opens_a_footnote_and_comes_back(visit):
    page = visit()
    expect(page.locator("#question")).to_be_focused()
    page.keyboard.insert_text(WITHDRAWAL)
    page.dispatch_event("#question", "keydown", {"key": "Enter", "isComposing": True})
    expect(page.locator("#question")).to_have_value(WITHDRAWAL)
    page.keyboard.press("Enter")
    expect(highlights(page).first).to_be_visible()
    expect(page.locator("#question")).to_be_focused()

    for _ in range(4):  # past the thumbs and the copy button
        page.keyboard.press("Shift+Tab")
    mark = page.locator(".footnotes .mark").last
    expect(mark).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("tab", name="본문", selected=True)).to_be_focused()
    expect(page.locator(".reader mark").first).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()
    expect(mark).to_be_focused()
    page.keyboard.press("/")
    expect(page.locator("#question")).to_be_focused()
    expect(page.locator("#question")).to_be_empty()


def test_on_a_phone_one_panel_shows_at_a_time_and_nothing_overflows(visit, policy_pdf):
    page = visit(viewport={"width": 320, "height": 640}, is_mobile=True, has_touch=True, locale="kok-IN")
    expect(page.locator("html")).to_have_attribute("lang", "en")  # Konkani's code only begins like Korean's
    page.locator("#scope").tap()
    page.get_by_role("checkbox", name="구름손해보험").tap()
    assert page.evaluate(OVERFLOWING) == []
    page.locator("#close-menu").tap()
    turn = ask(page, "항공편 결항 한도는 얼마인가요?")
    expect(page.locator("#viewer")).to_be_hidden()
    assert page.evaluate(OVERFLOWING) == []
    turn.locator("table", has_text="25만원").locator(".mark").first.tap()
    assert "25만원" in highlighted_words(page, policy_pdf)
    assert page.evaluate(OVERFLOWING) == []
    expect(page.locator("#main")).to_have_js_property("inert", True)
    page.locator("#close-viewer").tap()
    expect(page.locator("#main")).to_have_js_property("inert", False)
    page.evaluate(ADD_WIDE_TABLE)
    expect(page.locator(".prose > .table th").last).to_be_hidden()
    assert page.evaluate(OVERFLOWING) == []


def test_language_and_theme_change_in_place_and_are_remembered(visit):
    page = visit()
    ask(page, WITHDRAWAL)
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.get_by_role("button", name="English").click()
    page.get_by_role("button", name="dark theme").click()
    expect(page.locator(".footnotes")).to_have_attribute("aria-label", "Footnotes")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert page.evaluate(background) != light
