import csv
import json

import pytest

from tools.core.errors import InputError
from tools.document.model import Section
from tools.structure.export import SectionRecord, record_of, write_sections


def records(*titles):
    return [SectionRecord(title=title, jo=title, page_start=1, page_end=2, text=f"{title} 본문") for title in titles]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_csv_has_a_bom_the_agreed_columns_and_paths_that_resolve_after_a_move(tmp_path):
    write_sections(tmp_path / "out", "약관", records("제1조(목적)", '쉼표, "따옴표"\n줄바꿈'))
    path = (tmp_path / "out").rename(tmp_path / "moved") / "약관_parsed.csv"

    assert path.read_bytes().startswith(
        b"\xef\xbb\xbfdoc_id,level_1,level_2,level_3,kwan,jo,page_start,page_end,title,para_count,char_count,"
        b"has_table,has_figure,extract_path,json_path\r\n"
    )
    first, second = rows_of(path)
    assert (path.parent / first["extract_path"]).read_text(encoding="utf-8") == "제1조(목적)\n\n제1조(목적) 본문\n"
    assert json.loads((path.parent / second["json_path"]).read_bytes())["title"] == second["title"]


@pytest.mark.parametrize("text", ["=1+1", "+82", "-보장", "@이름", " =1", "\t1", "＝1"])
def test_text_that_excel_would_compute_stays_text(tmp_path, text):
    [row] = rows_of(write_sections(tmp_path, text, records(text)))

    assert row["doc_id"] == row["title"] == row["jo"] == f"'{text}"
    assert row["extract_path"].startswith("./")
    assert (tmp_path / row["extract_path"]).is_file()


def test_a_rerun_removes_its_own_stale_files_and_no_others(tmp_path):
    write_sections(tmp_path, "doc", records("a", "b", "c"))
    for name in ("notes.txt", "section_9.txt", "section_8.json"):
        (tmp_path / "doc" / name).write_text("mine")

    path = write_sections(tmp_path, "doc", records("new"))

    left = {file.name for file in (tmp_path / "doc").iterdir()}
    assert left == {"section_1.txt", "section_1.json", "notes.txt", "section_9.txt", "section_8.json"}
    assert [row["title"] for row in rows_of(path)] == ["new"]


@pytest.mark.parametrize("name", ["doc/section_2.txt", "doc/section_2.json", "doc_parsed.csv"])
@pytest.mark.parametrize("as_link", [False, True])
def test_a_file_or_link_in_the_way_stops_the_run_before_anything_is_lost(tmp_path, name, as_link):
    out, mine = tmp_path / "out", tmp_path / "mine"
    write_sections(out, "doc", records("old"))
    mine.write_text("mine")
    (out / name).unlink(missing_ok=True)
    (out / name).symlink_to(mine) if as_link else mine.rename(out / name)

    with pytest.raises(InputError, match="gakju did not write it"):
        write_sections(out, "doc", records("a", "b"))

    assert (out / name).read_text() == "mine"
    assert (out / "doc/section_1.txt").read_text(encoding="utf-8").startswith("old")


@pytest.mark.parametrize("doc_id", ["", ".", "..", "../up", "a\\b", "nul\0", "linked", "긴" * 300])
def test_no_doc_id_writes_outside_the_output_folder(tmp_path, doc_id):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/linked").symlink_to(tmp_path)

    with pytest.raises(InputError):
        write_sections(tmp_path / "out", doc_id, records("a"))

    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_paragraphs_are_counted_without_a_tables_rule():
    text = "한도는 표와 같습니다.\n| 구분 | 한도 |\n| --- | --- |\n| 지연 | 10만원 |"

    record = record_of(Section(("특약", "제1조"), "body", 1, 1, text, has_table=True))

    assert (record.title, record.para_count, record.char_count, record.has_figure) == ("제1조", 3, len(text), False)
