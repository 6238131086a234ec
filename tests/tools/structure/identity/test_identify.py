from datetime import date

import pytest

from tools.document.blocks import Content, Paragraph
from tools.document.identity import CoverLine, Imprint
from tools.document.model import SourceFile
from tools.readers.registry import read_content
from tools.structure.identity import identify

TERMS = "보통약관\n제1조(목적)\n이 약관에 따라 피보험자가 보험료를 내면 회사는 보험금을 드립니다."
LIFE_TERMS = TERMS.replace("보통약관", "주계약 약관")
MANUAL = "전원을 켜세요."


def read(*cover, text=TERMS, name="scan.pdf", heads=(), **properties):
    """The first line of the cover is its title, in large type."""
    lines = tuple(CoverLine(line, 10 if index else 30, 100 + 200 * index) for index, line in enumerate(cover))
    paragraphs = tuple(map(Paragraph, [*cover, *text.split("\n")]))
    return identify(Content(name, paragraphs, imprint=Imprint((lines,), tuple(heads), **properties)))


@pytest.mark.parametrize(
    ("found", "issuer"),
    [
        (lambda: read("여행보험", "현대해상화재보험주식회사"), "현대해상"),
        (lambda: read("여행보험", "www.lotteins.co.kr"), "롯데손해보험"),
        (lambda: read("여행보험", heads=["흥국화재"]), "흥국화재"),
        (lambda: read("한화 건강보험"), "한화손해보험"),
        (lambda: read("한화 건강보험", text=LIFE_TERMS), "한화생명"),
        (lambda: read("여행보험", text=f"{TERMS}\n교보생명 창구나 교보생명 앱, 또는 신한라이프"), "교보생명"),
        (lambda: read("여행보험", name="hyundai_travel.pdf"), "현대해상"),
        (lambda: read("여행보험", name="하나_여행_약관.pdf"), "하나손해보험"),
        (lambda: read("여행보험", "NH농협"), "NH농협손해보험"),
        (lambda: read("퇴직연금(DB) 보험", text=f"{TERMS}\nwww.kyobo.com"), "교보생명"),
        (lambda: read("삼성전자 임직원 단체보험", "현대해상"), "현대해상"),
        (lambda: read("여행보험", author="메리츠화재"), "메리츠화재"),
        (lambda: read("여행보험", "동부화재"), "동부화재"),
        (lambda: read("여행보험", "(주)바람손해보험"), "바람손해보험"),
        (lambda: read("제습기 설명서", "주식회사 바람전기", text=MANUAL), "바람전기"),
        (lambda: read("Tata AIG Travel", text="The Policy of Tata AIG Insurance Limited: claim, premium, insured"), "Tata AIG Insurance Limited"),
    ],
)  # fmt: skip
def test_the_issuer_is_found_wherever_it_stands(found, issuer):
    assert found().issuer == issuer


@pytest.mark.parametrize(
    "found",
    [
        lambda: read("여행보험", text=f"{TERMS}\n공제나 우체국보험, 곧 우체국보험을 포함합니다."),
        lambda: read("여행보험", text=f"{TERMS}\n삼성화재, 현대해상, 삼성화재, 현대해상"),
        lambda: read("가족을 하나로 건강보험"),
        lambda: read("DB 설계 지침", text=MANUAL, name="db_design.pdf"),
        lambda: read("업계 동향", text="삼성화재가 올랐다. 삼성화재는 크다."),
    ],
)
def test_an_issuer_is_not_guessed(found):
    assert found().issuer == ""


@pytest.mark.parametrize(
    ("found", "title"),
    [
        (lambda: read("보험약관 (바람 여행보험)"), "바람 여행보험"),
        (lambda: read("보험약관", "든든 운전자보험"), "든든 운전자보험"),
        (lambda: read("삼성화재", "애니카 자동차보험 약관"), "애니카 자동차보험 약관"),
        (lambda: read("[1종] 간편형", heads=["목차", "| 간편 건강보험 약관"]), "간편 건강보험 약관"),
        (lambda: read("보험약관", name="바람_펫보험_약관.pdf", title="title"), "바람 펫보험 약관"),
        (lambda: read("사용 설명서", text="Aero X2 전원을 켜세요.", name="aero_x2_ko.pdf"), "Aero X2 사용 설명서"),
        (lambda: read("굿앤굿", "어린이보험", "보장성 보험"), "굿앤굿 어린이보험"),
        (lambda: read("운전자보험", heads=["참좋은 운전자보험"]), "참좋은 운전자보험"),
        (lambda: read("올인원 플랜", "고객센터", "보장성 보험"), "올인원 플랜"),
        (lambda: read("보험약관", title="옛날 암보험"), ""),
    ],
)
def test_the_title_names_the_product_and_not_the_kind_of_document(found, title):
    assert found().title == title


@pytest.mark.parametrize(
    "found",
    [
        lambda: read("여행보험", "판매개시일 : 2025. 4. 1.", "2025.03.20 개정"),
        lambda: read("여행보험", "2020.01.01 제정", "2025년 4월 개정"),
        lambda: read("여행보험", "2025.04"),
        lambda: read("여행보험(25.04)", "2025년 3월 제작"),
        lambda: read("여행보험 Hi2504"),
        lambda: read("여행보험", heads=["04/2025"]),
        lambda: read("여행보험", text=f"{TERMS}\n이 약관은 2025년 4월 1일부터 시행합니다.\n이 규칙은 2026년 1월 1일부터 시행한다."),
        lambda: read("여행보험", name="10_250401_travel.pdf"),
        lambda: read("Travel cover", "Effective from 1 April 2025", text="Call us."),
    ],
)  # fmt: skip
def test_the_effective_date_is_found_wherever_it_stands(found):
    assert found().effective_date == date(2025, 4, 1)


@pytest.mark.parametrize(
    "found",
    [
        lambda: read("여행보험", "준법감시인 심의필 제2025-12호(2025.06.30.)"),
        lambda: read("여행보험", "금융소비자보호법 시행(2021.3.25.)에 따른 안내"),
        lambda: read("여행보험", text=f"{TERMS}\n2024년 4월 1일 개정"),
        lambda: read("3400운전자보험", "1588-2504"),
        lambda: read("여행보험", heads=["2025-09-03"]),
        lambda: read("여행보험", name="scan_20250401_093012.pdf"),
        lambda: read("회의록", text=MANUAL, name="20250401.pdf"),
    ],
)
def test_a_date_of_something_else_is_not_taken(found):
    assert found().effective_date is None


def test_a_text_file_is_known_by_its_first_lines():
    found = identify(read_content(SourceFile("a.txt", f"캐롯 펫보험 약관\n시행일: 2026.04.01\n{TERMS}".encode())))
    assert (found.issuer, found.title, found.effective_date) == ("캐롯손해보험", "캐롯 펫보험 약관", date(2026, 4, 1))


def test_a_title_may_stand_under_its_publisher_with_its_letters_spread_out():
    assert (
        identify(read_content(SourceFile("a.txt", "바람공단\n운 영 내 규\n제1조(목적) 정한다.".encode()))).title
        == "운영내규"
    )


def test_front_matter_and_records_state_their_own():
    front = (
        "---\nissuer: 바람\neffective_date: 2026년 4월\naliases: [펫, '멍냥']\n---\n# 삼성화재 펫보험\n2020.01.01 시행"
    )
    found = identify(read_content(SourceFile("a.md", front.encode())))
    assert (found.issuer, found.effective_date, found.aliases) == ("바람", date(2026, 4, 1), ("펫", "멍냥"))

    records = '[{"text": "가", "issuer": "바람", "effective_date": "2026.04.01"}, {"text": "나", "effective_date": "2026년 4월"}]'
    found = identify(read_content(SourceFile("a.json", records.encode())))
    assert (found.issuer, found.effective_date) == ("바람", date(2026, 4, 1))
