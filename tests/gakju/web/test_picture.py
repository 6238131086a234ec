"""The README's picture. RETAKE_SCREENSHOT=1 takes it again."""

import os
from pathlib import Path

import pytest

from tests.support.web_page import ask, highlighted_words

PICTURE = Path(__file__).parents[3] / "docs/images/app.png"


@pytest.mark.skipif(not os.environ.get("RETAKE_SCREENSHOT"), reason="It writes docs/images/app.png.")
def test_the_picture_shows_a_question_by_insurer_with_its_page_highlighted(visit, api, collection, policy_pdf):
    api.post("/api/samples", params={"collection": collection, "editions": True})
    page = visit(collection, viewport={"width": 1400, "height": 860}, device_scale_factor=1.2)
    turn = ask(page, "구름손보 휴대품 1개당 보상한도는 얼마인가요?")
    turn.locator(".run", has_text="30만원").locator(".mark").first.click()
    assert "30만원" in highlighted_words(page, policy_pdf)
    page.evaluate("document.getElementById('collection').hidden = true")  # it lists the tests' collections
    page.mouse.move(0, 0)
    page.screenshot(path=PICTURE)
