from string import Formatter

import pytest

from tools.core.notices import Notice, codes_of


@pytest.mark.parametrize("notice", Notice, ids=lambda notice: notice.name)
def test_a_notice_is_read_back_as_its_code_and_values(notice):
    values = {name: f"({name})*.pdf" for _, name, *_ in Formatter().parse(notice) if name}
    sentence = notice.format(**values)
    assert codes_of([sentence]) == {sentence: {"code": notice.name.lower(), "values": values}}


def test_other_sentences_have_no_code():
    assert codes_of(["The audit trail lacks this answer.", "", None]) == {}
