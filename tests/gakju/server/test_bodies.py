import json

import pytest

from gakju.server.bodies import prepared
from tools.core.errors import InputError


def sent(body, path="/threads/1/runs", **options):
    return json.loads(prepared(json.dumps(body), path, **options))


@pytest.mark.parametrize("number", ["010-1234-5678", "010-12\u200b34-5678", "９００１０１-１２３４５６７"])
def test_a_number_is_masked_wherever_a_user_can_write(number):
    messages = [{"role": "user", "content": [{"type": "text", "text": number}]}]
    run = {
        "input": {"query": number, "messages": messages},
        "metadata": {"customer_id": number},
        "context": {"persona": number},
    }

    assert not any(map(str.isdigit, json.dumps(sent([run], "/runs/batch"))))


def test_names_evidence_and_other_text_are_left_as_they_are():
    inputs = {
        "query": "제３조  는?",
        "doc_id": "약관_0212345678",
        "filter": {"sources": ["2401011234567.pdf"]},
        "vector_results": [{"content": "고객센터 02-1234-5678"}],
    }
    run = {"input": inputs, "metadata": {"parent": "abcdef02-1234-5678-abcd-abcdefabcdef"}, "durability": "sync"}

    assert sent(run) == run
    assert sent({"metadata": {"phone": "010-1234-5678"}}, "/threads/search") == {"metadata": {"phone": "010-1234-5678"}}


def test_a_run_keeps_one_checkpoint_unless_it_or_studio_asks_for_more():
    assert sent({}) == {"durability": "exit"}
    assert sent({"checkpoint_during": True}) == {"checkpoint_during": True}
    assert sent({}, from_studio=True) == sent({}, "/threads") == {}


def test_what_is_not_json_is_left_for_the_server_to_refuse_but_not_what_is_too_deep_to_mask():
    assert prepared(b"\xff{", "/runs") == b"\xff{"
    with pytest.raises(InputError, match="nested"):
        prepared("[" * 5000 + "]" * 5000, "/runs")
