import struct

import pytest

from tests.support.office import hwp, hwpx, record, texts_of, warnings_of
from tools.core.errors import InputError
from tools.readers.office import hwp_records

ANCHOR, TAB = "\x0b      \x0b", "\t      \t"


def paragraph(text, level=0, shape=0, runs=((0, 0),), controls=b""):
    return (
        record(66, level, struct.pack("<8xH", shape))
        + record(67, level + 1, f"{text}\r".encode("utf-16-le"))
        + record(68, level + 1, b"".join(struct.pack("<II", *run) for run in runs))
        + controls
    )


def control(kind, data=b""):
    return record(71, 1, kind[::-1] + data)


def table(*cells):
    """Each cell is its row, its column, how many rows it spans and its paragraphs."""
    lists = (
        record(72, 2, struct.pack("<8x4H", column, row, 1, rows)) + b"".join(paragraph(text, 2) for text in texts)
        for row, column, rows, *texts in cells
    )
    return paragraph(ANCHOR, controls=control(b"tbl ") + record(77, 2, bytes(8)) + b"".join(lists))


@pytest.mark.parametrize("flags", [1, 1 | 4], ids=["plain", "for distribution"])
def test_an_hwp_gives_articles_and_tables_without_its_running_head(flags):
    head = control(b"head") + record(72, 2, bytes(8)) + paragraph("머리말", 2)
    body = paragraph(f"{ANCHOR}제1조(요금) 요금은{TAB}다음과 같다. 𠮷", controls=head)
    body += table((0, 0, 1, "구분"), (0, 1, 1, "금액"), (1, 0, 1, "성인", "(만 19세)"), (1, 1, 1, "2,800원"))
    assert texts_of("a.hwp", hwp(body + paragraph("제2조(휴관) 월요일에 쉰다."), flags=flags)) == {
        "제1조(요금)": "요금은 다음과 같다. 𠮷\n| 구분 | 금액 |\n| --- | --- |\n| 성인 (만 19세) | 2,800원 |",
        "제2조(휴관)": "월요일에 쉰다.",
    }


def test_an_hwp_has_its_automatic_numbers_and_loses_its_struck_words():
    looks = b"".join(record(21, 1, struct.pack("<46xI", flags)) for flags in (0, 1 << 18, 1 << 18 | 15 << 26))
    levels = [(0, "제^1조"), (1 << 5, "^2"), *[(0, "")] * 5]
    numbering = b"".join(struct.pack("<I8xH", flags, len(text)) + text.encode("utf-16-le") for flags, text in levels)
    shapes = b"".join(record(25, 1, struct.pack("<I26xH", 2 << 23 | depth << 25, 1)) for depth in (0, 1))
    body = paragraph("(한도)") + paragraph("한도는 3050만원이다.", shape=1, runs=[(0, 0), (4, 1), (6, 2)])
    body += paragraph("매년 바뀐다.", shape=1) + paragraph("(기간)") + paragraph("1년이다.", shape=1)
    file = hwp(body, looks + record(23, 1, numbering) + shapes)
    assert texts_of("a.hwp", file) == {
        "제1조 (한도)": "① 한도는 50만원이다.\n② 매년 바뀐다.",
        "제2조 (기간)": "① 1년이다.",
    }
    assert 'a.hwp, such as "30"' in warnings_of("a.hwp", file)[0]


def test_articles_that_are_set_in_a_table_are_sections_with_their_commentary_named():
    cells = [(0, 0, 1, "본문"), (0, 1, 1, "(해설)"), (1, 0, 1, "제1조(휴가) ① 5일이다.", "② 유급이다.")]
    cells += [(1, 1, 1, "달리 정할 수 있음"), (2, 0, 1, "제2조(임금) 매월 준다.")]
    texts = texts_of("a.hwp", hwp(table(*cells)))
    assert texts["제1조(휴가)"] == "① 5일이다.\n② 유급이다.\n【해설】\n달리 정할 수 있음"
    assert texts["제2조(임금)"] == "매월 준다."


@pytest.mark.parametrize("name", ["a.hwpx", "renamed.hwp"])
def test_an_hwpx_gives_what_a_reader_sees(name):
    header = (
        '<charPr id="1"><strikeout shape="SOLID"/></charPr><charPr id="2"><strikeout shape="3D"/></charPr>'
        '<paraPr id="1"><heading type="NUMBER" idRef="1" level="0"/></paraPr>'
        '<numbering id="1"><paraHead level="1" start="3" numFormat="DIGIT">제^1조</paraHead></numbering>'
    )
    inner = "<subList><p><run><t>{}</t></run></p></subList>".format
    body = (
        f'<p paraPrIDRef="1"><run><ctrl><header>{inner("머리말")}</header><fieldBegin>{inner("메모")}</fieldBegin></ctrl>'
        '<t>(한도) 한도는<tab/><deleteBegin/>10<deleteEnd/></t></run><run charPrIDRef="1"><t>30</t></run>'
        f'<run charPrIDRef="2"><t>50만원</t><ctrl><footNote>{inner("세금 포함")}</footNote></ctrl><t>이다.</t></run></p>'
    )
    assert texts_of(name, hwpx(body, header)) == {"제3조 (한도)": "한도는 50만원¹이다.\n¹ 세금 포함"}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.hwp", hwp(b"", flags=1 | 2), "locked with a password"),
        ("a.hwp", hwp(paragraph("글"))[:3000], "damaged"),
        ("a.hwp", b"HWP Document File V3.00 \x1a", "Hangul 97"),
        ("a.hwp", b"", "is empty"),
        ("a.hwpx", hwpx("", others={"META-INF/manifest.xml": "<m><f><encryption-data/></f></m>"}), "locked"),
        ("a.hwpx", hwpx("<p>"), "damaged"),
    ],
    ids=["password", "cut short", "old", "empty", "hwpx password", "broken XML"],
)
def test_a_locked_or_damaged_file_gets_its_reason(name, content, reason):
    with pytest.raises(InputError, match=f"^{name} .*{reason}"):
        texts_of(name, content)


def test_an_hwp_that_inflates_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(hwp_records, "LARGEST_MARKUP", 10_000)
    with pytest.raises(InputError, match="unpacks to over"):
        texts_of("a.hwp", hwp(bytes(20_000)))
