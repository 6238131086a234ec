"""Shorthands for the tests of the web page."""

from playwright.sync_api import expect


def send(page, question):
    page.fill("#question", question)
    page.press("#question", "Enter")


def ask(page, question):
    """The finished turn."""
    expect(page.locator("#question")).to_be_visible()
    turn = page.locator(".turn").nth(page.locator(".turn").count())
    send(page, question)
    expect(turn).to_have_attribute("aria-busy", "false")
    return turn


def upload(page, name, content):
    expect(page.locator("#welcome h2")).to_be_attached()
    page.set_input_files("#files", {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def highlights(page):
    return page.locator("#view:not([aria-busy=true]) .highlights mark:not(.faint)")


def highlighted_words(page, pdf):
    """What the PDF itself has under the highlights, where the browser has drawn them."""
    import pymupdf

    expect(highlights(page).first).to_be_in_viewport(ratio=1)
    sheet = page.locator(".sheet img").bounding_box()
    with pymupdf.open(pdf) as document:
        printed = document[int(page.locator(".controls input").input_value()) - 1]
        scale = printed.rect.width / sheet["width"]
        words = []
        for box in (mark.bounding_box() for mark in highlights(page).all()):
            x, middle = box["x"] - sheet["x"], box["y"] - sheet["y"] + box["height"] / 2
            words.append(printed.get_textbox(pymupdf.Rect(x, middle - 1, x + box["width"], middle + 1) * scale))
    return "".join("".join(words).split())
