import json
import re
import threading

from playwright.sync_api import expect

from evals.benchmarks.scripted_openai import ANY, TEXT, Fail, Hang
from evals.benchmarks.scripted_replies import verdicts
from tests.support.answers import WITHDRAWAL, writing
from tests.support.ingest import column
from tests.support.people import REFUND
from tests.support.tavily import WEB_PAGE
from tests.support.web_page import ask, highlighted_words, highlights, send
from tools.answer.render import markdown
from tools.core.notices import Notice, codes_of

FILTER = "How often should I replace the HEPA filter?"
LIMIT = "휴대품손해 보상한도는 얼마인가요?"
SUPPORTED = ("물품 1개의 보상한도는 30만원입니다.", "물품 1개 또는 1쌍에 대한 보상한도는 30만원입니다")
INVENTED = ("물품 1개의 보상한도는 90만원입니다.", SUPPORTED[1])


def squashed(text):
    return "".join(text.split())


def copied_answer(page):
    page.get_by_role("button", name="각주와 함께 복사").click()
    expect(page.locator(".outcome")).to_have_text("복사했습니다")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_footnote_shows_its_page_with_the_quoted_words_highlighted(visit, policy_pdf):
    page = visit()
    turn = ask(page, "휴대품 1개당 보상한도는 얼마인가요?")
    expect(turn.locator(".badge")).to_have_text("원문 그대로 인용")
    expect(turn).not_to_contain_text("[Source")

    turn.locator(".run", has_text="30만원").locator(".mark").click()
    expect(page.locator("#cited")).to_contain_text(
        re.compile(r"제3조\(지급보험금의 계산\)10쪽 \(인쇄 쪽수 6\).*30만원", re.S)
    )
    assert highlighted_words(page, policy_pdf) == squashed(page.inner_text("#cited blockquote"))

    page.get_by_role("tab", name="본문").click()
    expect(page.locator(".reader mark", has_text="30만원")).to_be_visible()


def test_tables_are_tables_and_figures_are_pictures(visit):
    page = visit()
    table = ask(page, "항공편 결항 한도는 얼마인가요?").locator("table").first
    expect(table.locator("th")).to_contain_text(["구분", "보상하는 비용", "한도"])
    expect(table.locator("tr", has_text="항공편 결항").locator("td").last).to_contain_text("25만원")
    figure = ask(page, "2쪽의 그림 보여줘").get_by_role("img", name="그림 1. 보험금 청구 절차")
    width, height = figure.evaluate("async image => (await image.decode(), [image.naturalWidth, image.naturalHeight])")
    assert width > 2 * height  # the diagram, and not its whole page


def test_ticked_documents_alone_are_asked_and_a_decline_has_no_footnotes(visit):
    page = visit()
    page.get_by_role("checkbox", name="Brisa").check()
    expect(page.locator("#scope")).to_contain_text("Brisa")
    turn = ask(page, WITHDRAWAL)
    expect(turn.locator(".badge")).to_have_text("답을 찾지 못함")
    expect(turn.locator(".mark")).to_have_count(0)


def test_a_past_thread_reopens_with_each_answers_own_citations(visit, policy_pdf, manual_pdf):
    page = visit()
    ask(page, WITHDRAWAL)
    ask(page, FILTER)
    page.get_by_role("button", name="새 질문").click()
    expect(page.locator(".turn")).to_have_count(0)
    page.locator("#threads a").first.click()
    expect(page.locator(".turn > h2")).to_have_text([WITHDRAWAL, FILTER])
    assert "eightmonths" in highlighted_words(page, manual_pdf)
    page.locator(".turn .mark").first.click()
    assert "15일" in highlighted_words(page, policy_pdf)
    expect(page.locator("#cited .warning")).to_have_count(0)

    page.locator("#threads li").first.hover()
    page.locator("#threads .icon-button").first.click()
    address = page.url
    page.get_by_role("dialog").get_by_role("button", name="삭제").click()
    expect(page.locator(".turn")).to_have_count(0)
    page.goto(address)
    expect(page.locator("#notices")).to_contain_text("없는 대화")


def test_a_thumb_and_its_comment_reach_the_cited_passage_and_come_back(visit, terms):
    page = visit(terms)
    ask(page, REFUND)
    page.get_by_role("button", name="도움이 안 됐어요").click()
    expect(page.locator(".outcome")).to_have_text("평가를 저장했습니다")
    page.get_by_label("의견을 남겨").fill("예외가 빠졌어요")
    expect(page.locator(".outcome")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.get_by_label("의견을 남겨")).to_be_hidden()
    query = "SELECT page_content FROM gakju.passages WHERE collection = %s AND human_feedback LIKE %s"
    assert any("7일" in text for text in column(query, terms, "%예외가 빠졌어요%"))
    page.reload()
    expect(page.get_by_role("button", pressed=True)).to_have_attribute("aria-label", "도움이 안 됐어요")
    page.get_by_role("button", name="도움이 됐어요").click()
    expect(page.locator(".outcome")).to_have_text("평가를 저장했습니다")
    assert not column(query, terms, "%예외가 빠졌어요%")


def test_a_draft_shows_while_it_is_checked_and_the_answer_copies_with_its_citations(model, visit):
    checked = threading.Event()
    model.on(TEXT, writing(SUPPORTED))
    model.on("Verdicts", lambda request: checked.wait(60) and verdicts()(request))
    page = visit()
    send(page, LIMIT)
    expect(page.locator(".steps [aria-current]")).to_have_text("문장별 근거 확인")
    expect(page.locator(".draft")).to_contain_text(re.compile(f"초안.*{SUPPORTED[0]}"))
    expect(page.locator(".badge, .draft button")).to_have_count(0)
    checked.set()
    expect(page.locator(".badge")).to_have_text("문서와 대조함")
    expect(page.locator(".draft")).to_have_count(0)
    expect(page.locator("#announcer")).to_contain_text("각주 1개")

    copied = copied_answer(page)
    assert copied.startswith(LIMIT) and f"{SUPPORTED[0]}[1]" in copied and SUPPORTED[1] in copied
    assert "[1] 구름손해보험 해외여행보험 약관, 휴대품손해 특별약관 › 제3조(지급보험금의 계산), 10쪽" in copied


def test_a_partial_answer_says_so_and_keeps_what_was_left_out_apart(model, visit):
    model.on(TEXT, lambda request: writing(SUPPORTED, INVENTED)(request) + "\n<missing>수리 기간</missing>")
    turn = ask(visit(), LIMIT)
    expect(turn.locator(".badge")).to_have_text("일부만 확인됨")
    expect(turn.locator(".caveat").last).to_contain_text("수리 기간")
    expect(turn.locator(".prose")).not_to_contain_text("90만원")
    expect(turn.get_by_text(INVENTED[0])).to_be_hidden()
    turn.get_by_text("답변에서 뺀 문장 1개").click()
    expect(turn.get_by_text(INVENTED[0])).to_be_visible()
    expect(turn.locator(".left-out small")).to_have_text("인용한 문구에 없는 수치입니다: 90만원")


def test_web_evidence_is_set_apart_and_never_called_checked(model, tavily, visit):
    model.on(TEXT, "# unanswerable", writing((WEB_PAGE["content"], WEB_PAGE["content"])))
    page = visit()
    page.get_by_label("웹도 검색").check()
    turn = ask(page, "화산재 결항은 환불되나요?")
    expect(turn.locator(".badge")).to_have_text("웹 자료 사용")
    expect(turn.get_by_role("link")).to_have_attribute("href", WEB_PAGE["url"])
    turn.locator(".from-web .mark").click()
    expect(page.locator("#cited")).to_contain_text("문서에 적힌 내용이 아닙니다")


def test_a_stopped_run_loses_its_draft_but_not_its_question_and_a_failed_model_is_a_warning(model, visit):
    model.on(TEXT, writing(SUPPORTED))
    model.on("Verdicts", Hang())
    page = visit()
    send(page, LIMIT)
    expect(page.locator(".steps [aria-current]")).to_have_text("문장별 근거 확인")
    page.get_by_role("button", name="중지").click()
    stopped = f"{LIMIT}답변이 나오기 전에 중지했습니다.다시 시도"
    expect(page.locator(".turn")).to_have_text(stopped)
    page.evaluate("sessionStorage.clear()")  # as in another tab
    page.reload()
    expect(page.locator(".turn")).to_have_text(stopped)
    model.on(ANY, Fail(400))
    page.get_by_role("button", name="다시 시도").click()
    expect(page.locator(".turn .warning", has_text="모델에 문제가 생겨")).to_be_visible()
    expect(highlights(page).first).to_be_visible()


def test_an_unsure_answer_from_a_doubtful_page_says_both_and_each_warning_once(visit):
    def doubted(route):
        *earlier, answer = map(json.loads, route.fetch().text().replace('"doubt":""', '"doubt":"ocr"').splitlines())
        warnings = [Notice.MODEL_FAILED.format(doing=doing, cause="") for doing in ("planning", "writing")]
        answer["output"]["warnings"], answer["codes"] = warnings, codes_of(warnings)
        answer["output"] |= {"status": "partial", "claims": [{"supported": True, "unsure": True}]}
        route.fulfill(body="".join(f"{json.dumps(event)}\n" for event in [*earlier, answer]))

    page = visit()
    page.route("**/api/ask", doubted)
    turn = ask(page, WITHDRAWAL)
    expect(turn.locator(".badge")).to_have_text("확실하지 않음: 가장 가까운 조항")
    expect(turn.locator(".warning")).to_have_count(1)
    expect(turn.locator(".footnotes")).to_contain_text("OCR로 읽은 쪽")
    expect(page.locator("#cited .warning")).to_contain_text("OCR로 읽은 쪽")
    copied = copied_answer(page)
    assert "확실하지 않음" in copied and "OCR로 읽은 쪽" in copied and copied.count("모델에 문제가 생겨") == 1


def test_whatever_the_server_escapes_is_read_back_as_the_same_text(visit):
    texts = [
        *("[1]", "[Source: x, p.1]", "**a** *b*", "a | b |", "| a", "a\\", "\\|", "\\[2]", "a \\", "<b>&amp;", "`x` ~a~ _b_"),
        *("## a", "- a", "> a", "1. a", "--[p]--> [Confidence: 1.00]", "---", "3 * 4 * 5", "😀 ①"),
    ]  # fmt: skip
    escaped = [markdown.escape(text) for text in texts]
    table = markdown.table([["a", "b"], *([cell, cell] for cell in escaped)])
    page = visit()
    parse = "async text => (await import('./js/answer/markdown.js')).parseAnswer(text)"
    *paragraphs, parsed_table = page.evaluate(parse, "\n\n".join([*escaped, *(f"**{e}** [7]" for e in escaped), table]))
    plain = [[{"type": "text", "text": text}] for text in texts]
    bold = [[{"type": "strong", "spans": spans}, {"type": "footnote", "n": 7}] for spans in plain]
    assert paragraphs == [{"type": "paragraph", "spans": spans} for spans in [*plain, *bold]]
    assert parsed_table["rows"][1:] == [[spans, spans] for spans in plain]
