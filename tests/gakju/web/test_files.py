"""What holds of the page's source, with no browser."""

import re

from gakju.server.page import FILES
from tools.core.notices import Notice

ROOT = FILES.parents[1]
SCRIPTS = {path: path.read_text(encoding="utf-8") for path in FILES.rglob("*.js")}
INDEX = (FILES / "index.html").read_text(encoding="utf-8")


def keys_of(language):
    return set(re.findall(r"^  (\w+):", SCRIPTS[FILES / f"js/words/{language}.js"], re.M))


def codes_of(language, table):
    (words,) = re.findall(rf"^  {table}: {{$(.*?)^  }},$", SCRIPTS[FILES / f"js/words/{language}.js"], re.M | re.S)
    return set(re.findall(r"^    (\w+):", words, re.M))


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


def test_the_page_has_words_for_every_particular_code_and_names_no_command():
    sources = [path for folder in ("gakju", "graphs", "nodes", "tools") for path in (ROOT / folder).rglob("*.py")]
    raised = {code for path in sources for code in re.findall(r'\bcode="(\w+)"', path.read_text(encoding="utf-8"))}
    assert codes_of("ko", "errors") == codes_of("en", "errors") >= raised
    assert codes_of("en", "notices") < codes_of("ko", "notices") == {notice.name.lower() for notice in Notice}
    with_commands = {notice.name.lower() for notice in Notice if re.search("`|--|[iI]ngest", notice)}
    assert with_commands <= codes_of("en", "notices")
