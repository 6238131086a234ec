import pytest

from tests.support.office import texts_of, warnings_of
from tools.core.errors import InputError

PAGE = """<html><head><title>구름은행</title><style>p {color: red}</style></head><body>
<nav>전체 메뉴</nav><ul><li><a href="/loan">대출</a><li><a href="/card">카드</a></ul>
<div>홈 &gt; 약관 &gt; 예금거래 기본약관</div>
<h6>제1조 목적</h6><p>이 약관은
  <b>예금</b>을 다룬다.<!-- 검토 중 --><script>track()</script><span style="display: none">숨김</span>
<h6>제2조 수수료</h6><ol><li>창구는 <del>500원</del> 1,000원이다.<li><strong>2.</strong> 앱은 무료다.</ol>
<footer>Copyright</footer></body></html>"""


def test_a_page_gives_its_articles_without_the_site_around_them():
    assert texts_of("a.html", PAGE.encode("cp949")) == {
        "예금거래 기본약관": "",
        "예금거래 기본약관 > 제1조 목적": "이 약관은 예금을 다룬다.",
        "예금거래 기본약관 > 제2조 수수료": "1. 창구는 1,000원이다.\n2. 앱은 무료다.",
    }


def test_a_cell_stands_in_its_column_when_one_above_reaches_into_its_row():
    page = "<table><tr><th>Kind<th>Age<th>Fee<tr><td rowspan=2>Yoga<td>Adult<td>40<tr><td>Child<td>21</table>"
    assert texts_of("a.html", page)["a"].endswith(" | Child | 21 |")


def test_a_table_that_only_lays_out_the_page_is_running_text():
    inner = "<table><tr><td>Part<td>Months<tr><td>Filter<td>6</table>"
    assert texts_of("a.html", f"<table><tr><td>Menu<td><h1>Care</h1>Rinse it.<br>Dry it.{inner}</table>")["Care"] == (
        "Rinse it.\nDry it.\n| Part | Months |\n| --- | --- |\n| Filter | 6 |"
    )


def test_much_hidden_text_is_named():
    [warning] = warnings_of("a.html", f"<p>Tab one</p><div hidden>{'More terms. ' * 60}</div>")
    assert warning.startswith("a.html has 600 characters of hidden text")


def test_endless_nesting_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match="nests its elements too deeply"):
        texts_of("a.html", "<div>" * 3_000)


@pytest.mark.parametrize(
    ("second_row", "is_header"),
    [("<td>Age<td>Adult<td>Child", True), ("<td>Yoga<td>40<td>21", False), ("<td>Name<td><td>Signed", False)],
)
def test_a_row_that_divides_a_label_is_a_tier_of_the_header_unless_it_holds_data_or_blanks(second_row, is_header):
    page = f"<table><tr><td>Class<td colspan=2>Fee<tr>{second_row}<tr><td>Swim<td>30<td>15</table>"
    assert texts_of("a.html", page)["a"].split("\n")[1 + is_header] == "| --- | --- | --- |"
