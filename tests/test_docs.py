"""The manual's examples, links and tutorial work as written, with no key."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import gakju
from evals.samples import MANUAL_PDF, POLICY_PDF
from gakju.cli import app
from nodes.context import Context
from tools.core.settings import Settings

PROJECT = Path(__file__).parents[1]
PAGES = sorted([*PROJECT.glob("README*.md"), *PROJECT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SERVER_URL = "http://127.0.0.1:2024"


def examples(page):
    for block in BLOCK.finditer(re.sub(r"<!-- not run: [^\n]+ -->\n```\w*", "```", page.read_text(encoding="utf-8"))):
        if block[1] == "python":
            yield block[2]
        elif block[1] == "sh":
            lines = block[2].replace("\\\n", "").splitlines()
            yield from (shlex.split(line, comments=True)[1:] for line in lines if line.startswith("gakju "))


@pytest.fixture
def checkout(database, tmp_path, monkeypatch):
    (tmp_path / "evals").symlink_to(PROJECT / "evals")
    monkeypatch.chdir(tmp_path)
    assert not gakju.ingest([POLICY_PDF, MANUAL_PDF]).errors


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_run(page, checkout, request):
    names = {}
    for example in examples(page):
        if isinstance(example, list):
            result = CliRunner().invoke(app, example, catch_exceptions=False)
            assert result.exit_code == 0, f"gakju {shlex.join(example)}\n{result.output}"
        else:
            url = request.getfixturevalue("server").url if SERVER_URL in example else SERVER_URL
            exec(compile(example.replace(SERVER_URL, url), page.name, "exec"), names)


def test_the_demo_prints_what_the_readmes_show(database, monkeypatch):
    monkeypatch.chdir(PROJECT)
    commands = re.findall(r"^\t\$\(BIN\)/gakju (.+)", Path("Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    printed = "".join(f"$ gakju {line}\n{CliRunner().invoke(app, shlex.split(line)).stdout}" for line in commands)
    for readme in PROJECT.glob("README*.md"):
        [shown] = [block[2] for block in BLOCK.finditer(readme.read_text(encoding="utf-8")) if block[1] == "console"]
        assert [line for line in shown.splitlines() if line not in printed] == [], printed


SHOWN_BY = {
    "01_database.py": ["PostgreSQL", "'vector'", "'passages'"],
    "02_ingest.py": ["['unchanged', 'unchanged']", "umbrella.md", "failed broken.pdf"],
    "03_search.py": ["p.10 휴대품손해 특별약관 > 제3조", "제5조(", "배상책임 특별약관"],
    "04_nodes.py": ["(8,)", "15일 이내에", "answered"],
    "05_workflow.py": ["말라리아", "15일 이내에", "no_answer extractive []"],
    "06_streams.py": ["draft:", "수하물", "synthesis ["],
    "07_sections.py": ["completed layout", "휴대품손해 특별약관 > 제1조", "doc_id,level_1"],
    "08_evaluation.py": ["evidence at least 0.9 missed", "citation_validity at least 1 met"],
    "09_contract.py": ["['gureum_travel_2024.pdf']", "20만원", "partial ['항공기", "no_answer ['현대해상"],
}


@pytest.mark.parametrize("script", sorted(PROJECT.glob("tutorial/*.py")), ids=lambda script: script.name)
def test_the_tutorial_shows_what_it_says(script, checkout, capsys):
    runpy.run_path(str(script), run_name="__main__")
    shown = capsys.readouterr().out
    assert [words for words in SHOWN_BY[script.name] if words not in shown] == [], shown


def test_the_tutorials_index_lists_its_scripts():
    listed = re.findall(r"`(\d\d_\w+\.py)`", (PROJECT / "tutorial/README.md").read_text(encoding="utf-8"))
    assert listed == sorted(script.name for script in PROJECT.glob("tutorial/*.py"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_that_a_page_names_exist(page):
    named = re.findall(r"`((?:gakju|evals|graphs|nodes|tools|tests|deploy)/[\w./]+)`", page.read_text(encoding="utf-8"))
    assert [name for name in named if "NNN" not in name and not (PROJECT / name).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_setting_is_documented():
    page = (PROJECT / "docs/settings.md").read_text(encoding="utf-8")
    settings = [name.upper() for name in Settings.model_fields if not name.startswith("langsmith")]
    assert [name for name in [*settings, *Context.model_fields] if f"`{name}`" not in page] == []
