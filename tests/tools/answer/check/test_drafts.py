import pytest

from tools.answer.check.drafts import DraftReader, DraftSentence

REPLY = """```
# summary
- **도난은 보상합니다.** <cite id="c1">도난은
보상</cite> 분실은 아닙니다.<cite id='c2'>A &amp; B</cite><cite id="r1"/> <conflict/>
<missing>렌터카</missing>
## Insight
확인하세요."""


@pytest.mark.parametrize("size", [1, 7, len(REPLY)])
def test_a_reply_reads_the_same_however_it_is_cut(size):
    reader = DraftReader()
    sentences = [s for start in range(0, len(REPLY), size) for s in reader.feed(REPLY[start : start + size])]
    assert sentences == [
        DraftSentence("도난은 보상합니다.", "summary", (("c1", "도난은\n보상"),), disputed=True),
        DraftSentence("분실은 아닙니다.", "summary", (("c2", "A & B"), ("r1", "")), disputed=True),
    ]
    assert list(reader.flush()) == [DraftSentence("확인하세요.", "insight")]
    assert reader.missing == ["렌터카"]


def test_nothing_after_declining_is_read():
    assert list(DraftReader().feed("# unanswerable\n그래도 아마 보상될 겁니다.\n")) == []


@pytest.mark.parametrize(
    ("reply", "sentences"),
    [
        (
            '됩니다. <cite id="r1">\n다만 안 됩니다. <cite id="c1">말</cite>',
            [("됩니다.", "r1"), ("다만 안 됩니다.", "c1")],
        ),
        (
            '됩니다. <cite id="c2">\n다만 안 됩니다. <cite id="c1">말</cite>',
            [("됩니다.", "c2"), ("다만 안 됩니다.", "c1")],
        ),
        ('**# Details:** 다만 안 됩니다. <cite id="c1">말</cite>', [("다만 안 됩니다.", "c1")]),
        ('## 핵심 답변\n됩니다.\n<cite id="c1">말</cite>\n', [("됩니다.", "c1")]),
        (
            '철회는 15일<cite id="c1">말</cite> 안에 됩니다 <cite id="c2">말</cite>.',
            [("철회는 15일 안에 됩니다.", "c1 c2")],
        ),
        ('근거가 없습니다.\n됩니다. <cite id="c1">말</cite>', [("근거가 없습니다.", ""), ("됩니다.", "c1")]),
    ],
)
def test_a_slip_of_form_loses_no_sentence(reply, sentences):
    reader = DraftReader()
    read = [*reader.feed(reply), *reader.flush()]
    assert [(sentence.text, " ".join(key for key, _ in sentence.quotes)) for sentence in read] == sentences
