"""A question is not lost: not by a double click, a refusal or a look at another thread."""

import re
import threading

from playwright.sync_api import expect

from tests.support.answers import WITHDRAWAL
from tests.support.web_page import ask, send


def test_a_question_outlives_a_double_click_and_leaving_its_thread(model, visit):
    planned = threading.Event()
    model.on("SearchPlan", lambda request: planned.wait(60) and "not a plan")
    page = visit()
    page.fill("#question", f"010-1234-5678 고객인데 {WITHDRAWAL}")
    page.dblclick("#send")
    expect(page.locator(".draft .label")).to_contain_text("아직 답변이 아닙니다")
    expect(page.locator(".draft blockquote").first).to_contain_text(re.compile("15일.*구름손해보험", re.S))
    assert "고객인데" in page.title() and "1234" not in page.title() + page.inner_text("body")

    page.get_by_role("button", name="새 질문").click()
    expect(page.locator("#send")).to_be_visible()
    page.locator("#threads a", has_text="고객인데").click()
    expect(page.locator("#stop")).to_be_visible()
    planned.set()
    expect(page.locator(".turn .footnotes")).to_be_visible()
    expect(page.locator(".turn")).to_have_count(1)


def test_a_refused_question_goes_back_to_its_box_and_the_history_keeps_its_length(visit):
    def listed(route):
        query = dict(pair.split("=") for pair in route.request.url.split("?")[1].split("&"))
        numbers = range(45)[int(query["offset"]) :][: int(query["limit"])]
        threads = [{"thread_id": str(n), "title": f"q{n}", "updated_at": "2026-01-01"} for n in numbers]
        route.fulfill(json={"threads": threads})

    page = visit()
    page.route("**/api/threads?*", listed)
    page.reload()
    page.get_by_role("button", name="더 보기").click()
    expect(page.locator("#threads a")).to_have_count(45)
    send(page, "가" * 2001)
    expect(page.locator("#notices")).to_have_text("질문이 2001자입니다. 2000자 이내로 줄여 주세요.")
    expect(page.locator("#question")).to_have_value("가" * 2001)
    with page.expect_response("**/api/threads?*"):
        send(page, WITHDRAWAL)
    expect(page.locator(".footnotes")).to_be_visible()
    expect(page.locator("#threads a")).to_have_count(45)


def test_a_failure_with_only_a_general_code_gets_the_pages_words_first(visit):
    failure = {"error": "Cannot write the file. Set GAKJU_HOME.", "code": "failed", "values": {}}
    page = visit()
    page.route("**/api/ask", lambda route: route.fulfill(status=500, json=failure))
    box = ask(page, WITHDRAWAL).locator(".error-box")
    expect(box).to_contain_text(re.compile("^처리하지 못했습니다"))
    expect(box.locator(".detail")).to_have_text(failure["error"])
