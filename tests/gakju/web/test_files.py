"""What holds of the page's source, with no browser."""

import re

from gakju.server.page import FILES

SCRIPTS = {path: path.read_text(encoding="utf-8") for path in FILES.rglob("*.js")}
INDEX = (FILES / "index.html").read_text(encoding="utf-8")


def keys_of(language):
    return set(re.findall(r"^  (\w+):", SCRIPTS[FILES / f"js/words/{language}.js"], re.M))


def test_no_script_can_turn_text_into_markup_or_code():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|setHTML|DOMParser|Fragment\(|document\.write|\beval\(")
    assert len(SCRIPTS) > 1 and [path.name for path, script in SCRIPTS.items() if sinks.search(script)] == []


def test_both_languages_have_the_words_that_the_page_uses_and_no_others():
    used = {
        *re.findall(r'\bt\("(\w+)"', "".join(SCRIPTS.values())),
        *re.findall(r'data-(?:text|label|placeholder)="(\w+)"', INDEX),
    }
    looked_up_by_variable = {"name", "draft", "preview"}
    assert keys_of("ko") == keys_of("en") == used | looked_up_by_variable
