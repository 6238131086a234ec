"""Signing in by key, what each role is shown, and the admin's view."""

from playwright.sync_api import expect

from tests.support.answers import WITHDRAWAL
from tests.support.web_page import ask, highlighted_words

TOKEN = "a-token-for-this-test-only"


def sign_in(page, token):
    page.locator("#token").fill(token)
    page.keyboard.press("Enter")


def test_the_token_is_asked_for_until_it_is_right_and_then_opens_page_images(set_env, visit, policy_pdf):
    set_env(GAKJU_API_TOKEN=TOKEN)
    page = visit()
    for typed, error in (("wrong", ""), ("토큰", "키가 맞지 않거나"), (TOKEN, "키가 맞지 않거나")):
        expect(page.get_by_role("dialog")).to_contain_text(error)
        sign_in(page, typed)
    ask(page, WITHDRAWAL)
    assert "15일" in highlighted_words(page, policy_pdf)
    assert TOKEN not in page.url + page.evaluate("JSON.stringify(localStorage)")


def test_an_admin_makes_a_key_whose_reader_can_only_ask_and_is_then_counted(visit, key, terms):
    page = visit(terms, locale="en-US")
    page.click("#administration")
    page.get_by_role("button", name="Keys").click()
    tokens = {}
    for name in ("boss", "kim"):
        page.get_by_role("button", name="Add a key").click()
        page.get_by_label("Name", exact=True).fill(name)
        if name == "kim":
            page.get_by_role("dialog").get_by_label("Collections").fill(terms)
        page.keyboard.press("Enter")
        tokens[name] = page.get_by_label(f"The key of {name}").input_value()
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#user-name")).to_have_text("bossAdmin")

    page.get_by_role("button", name="Sign out").click()
    sign_in(page, tokens["kim"])
    expect(page.locator("#user-name")).to_have_text("kimReader")
    expect(page.locator("#documents .name")).to_contain_text("terms.md")
    expect(page.locator("#add:visible, #administration:visible, .row-tools")).to_have_count(0)
    ask(page, "Is a zeppelin covered?")

    page.get_by_role("button", name="Sign out").click()
    sign_in(page, tokens["boss"])
    page.click("#administration")
    expect(page.locator("#board tr", has_text="zeppelin")).to_contain_text("Declined")
    page.get_by_role("button", name="Audit trail").click()
    expect(page.locator("#board tr", has_text="zeppelin")).to_contain_text("kim")
    page.get_by_role("button", name="Keys").click()
    page.get_by_role("button", name="Revoke: kim").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(page.locator("#board tr", has_text="kim")).to_contain_text("Revoked")
