import pytest

from tools.answer.drafts import DraftReader, DraftSentence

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
