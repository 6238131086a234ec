import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st

from evals.cases import Question, SectionKey
from evals.evaluators.answers import score_answer
from evals.evaluators.citations import Originals, score_citations
from evals.evaluators.facts import holds
from evals.evaluators.ranks import ranking_figures, score_ranking
from evals.evaluators.sections import score_sections

NAMES = st.sampled_from("abcdefghijklmnopqrst")
TREC = {
    "ndcg@10": "ndcg_cut_10",
    "recall@5": "recall_5",
    "recall@10": "recall_10",
    "precision@10": "P_10",
    "mrr@10": "recip_rank",
}


def values(scores):
    return {score.figure: score.value for score in scores}


def asking(*facts, **fields):
    return Question(query="?", evidence=[{"any_of": places} for places in facts], **fields)


@given(st.lists(NAMES, min_size=1, max_size=30), st.dictionaries(NAMES, st.integers(1, 3), min_size=1))
def test_ranking_figures_are_trec_evals(ranked, relevant):
    run = {name: -float(rank) for rank, name in enumerate(dict.fromkeys(ranked))}
    theirs = pytrec_eval.RelevanceEvaluator({"q": relevant}, set(TREC.values())).evaluate({"q": run})["q"]
    theirs["recip_rank"] *= theirs["recip_rank"] >= 0.1  # it has no cut-off
    ours = ranking_figures(ranked, relevant)
    assert {name: ours[name] for name in TREC} == pytest.approx({name: theirs[key] for name, key in TREC.items()})
    assert ("full_precision@10" in ours) == (len(relevant) >= 10)


def test_a_hit_counts_on_the_right_page_and_its_repeat_earns_nothing():
    question = asking([{"page": 2, "quote": "ten days"}, {"page": 3, "quote": "ten days"}], [{"page": 9}])
    hits = [{"chunk_id": str(page), "text": "Within ten days.", "page": page, "page_end": None} for page in (1, 2, 3)]
    scores = values(score_ranking(question, {"hits": hits}))
    assert (scores["mrr@10"], scores["recall@10"], scores["precision@10"]) == (0.5, 0.5, 0.1)


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("① 한도는 2,000만원\n입니다.", "한도는 2000 만원입니다", True),
        ("| 결항 | 25만원 |", "결항 25만원", True),
        (
            "회사는 접수한 날부터 사흘 안에 받은 보험료를 모두 돌려드립니다",
            "접수한 날부터 사흘 안에 받은 보험료 모두 돌려드립니다",
            True,
        ),
        ("15일 이내에 철회", "5일 이내에 철회", False),
        (
            "회사는 접수한 날부터 3일 안에 받은 보험료를 돌려드립니다. 별표 7",
            "회사는 접수한 날부터 7일 안에 받은 보험료를 돌려드립니다",
            False,
        ),
        ("보험료", "보험료를 모두 돌려드립니다", False),
        ("", "보험료", False),
    ],
)
def test_words_are_found_however_spaced_but_never_with_another_figure(text, words, expected):
    assert holds(text, words) is expected


@pytest.mark.parametrize(
    ("answerable", "status", "expected"),
    [
        (True, "no_answer", {"wrong_declines": 1}),
        (True, "partial", {"wrong_declines": 0, "quoted_letters": 0}),
        (False, "no_answer", {"right_declines": 1}),
        (False, "answered", {"sure_is_right": 0, "right_declines": 0, "misleading_answers": 1, "quoted_letters": 0}),
        (False, "error", {"right_declines": 0}),
        (None, "no_answer", {}),
    ],
)
def test_declines_are_right_or_wrong_only_where_the_key_says(answerable, status, expected):
    output = {"status": status, "claims": [], "citations": []}
    assert values(score_answer(asking(answerable=answerable), output)) == expected


@pytest.mark.parametrize(
    ("status", "key", "details", "expected"),
    [
        ("answered", "Within ten days.", "", (1, 1, 1)),
        ("partial", "Within ten days.", "", (1, None, 0)),
        ("answered", "Soon.", "Within ten days.", (0, 0, 0)),
        ("answered", "Soon. " * 130 + "Within ten days.", "", (0, 0, 0)),
        ("no_answer", "Within ten days.", "", (0, None, 0)),
    ],
)
def test_right_needs_the_deciding_words_at_the_start_of_the_key_answer(status, key, details, expected):
    place = {"doc_id": "a", "page": 2, "page_end": 2}
    output = {
        "status": status,
        "claims": [{"part": part, "supported": True, "citations": [n]} for n, part in ((1, "summary"), (2, "details"))],
        "citations": [place | {"n": 1, "quote": key}, place | {"n": 2, "quote": details}],
    }
    scores = values(score_answer(asking([{"page": 2, "quote": "ten days"}]), output))
    assert tuple(map(scores.get, ("right", "sure_is_right", "right_and_sure"))) == expected


def test_a_quote_is_checked_on_the_pdfs_own_page(sample_collection):
    real = {
        "kind": "document",
        "doc_id": "gureum_travel",
        "page": 8,
        "page_end": 8,
        "quote": "받은 날부터 15일 이내에 청약을 철회",
    }
    changes = [
        {},
        {"page": 9, "page_end": 9},
        {"quote": "받은 날부터 45일 이내에 청약을 철회"},
        {"quote": "전액을 즉시 지급합니다"},
    ]
    claims = [
        {"text": "good", "supported": True, "citations": [1]},
        {"text": "withheld", "supported": False, "citations": []},
    ]
    output = {"status": "answered", "citations": [real | change | {"n": n} for n, change in enumerate(changes, 1)]}
    originals = Originals(sample_collection)

    def scores(*claims):
        return values(score_citations(asking(), output | {"claims": claims}, originals))

    assert scores(claims[0]) == {"citation_rate": 1, "unsupported_answers": 0, "citation_validity": 0.25}
    assert scores(*claims) == {"citation_rate": 0.5, "unsupported_answers": 1, "citation_validity": 0.25}
    assert scores(claims[0] | {"citations": [2]})["unsupported_answers"] == 1


KEY = {
    "title": "제2조(한도)",
    "scope": "분실 특별약관",
    "page_start": 4,
    "page_end": 5,
    "starts": "한도는",
    "ends": "뺍니다",
    "next": "나머지는",
}
SECTION = {
    "title": "제 2 조 (한도)",
    "above": "3. 분실 특별약관",
    "page_start": 4,
    "page_end": 5,
    "text": "① 한도는 표와 같고 부담금을 뺍니다.",
}


@pytest.mark.parametrize(
    ("key", "section", "failed"),
    [
        ({}, {}, set()),
        ({}, {"page_end": 4}, {"section_ends"}),
        ({}, {"text": "한도는 표와 같고"}, {"sections_cut", "section_accuracy"}),
        ({}, {"text": "한도는 부담금을 뺍니다. 제3조 나머지는"}, {"sections_cut", "section_accuracy"}),
        ({}, {"above": "도난 특별약관"}, {"sections_placed", "section_accuracy"}),
        ({"scope": ""}, {}, {"sections_placed", "section_accuracy"}),
        *(
            ({}, change, {"sections_located", "sections_cut", "sections_placed", "section_ends", "section_accuracy"})
            for change in ({"page_start": 3}, {"title": "제12조(한도)"})
        ),
    ],
)
def test_each_fault_in_a_section_fails_its_own_figure(key, section, failed):
    section = SECTION | section
    output = {"sections": [section | {"path": [section["above"], section["title"]]}]}
    scores = values(score_sections(SectionKey(pdf="a.pdf", sections=[KEY | key]), output))
    assert {name for name, value in scores.items() if not value} == failed


def test_a_section_is_judged_with_those_under_it_and_optional_contents_pages_are_free():
    parent = SECTION | {"text": "한도는", "page_end": 4, "path": ["분실 특별약관", "제2조"]}
    child = {"title": "가", "text": "뺍니다", "page_start": 5, "page_end": 5, "path": ["분실 특별약관", "제2조", "가"]}
    after = child | {"text": "나머지는", "path": ["분실 특별약관", "제3조"]}
    key = SectionKey(pdf="a.pdf", toc_pages=[1, 2], toc_optional=[3], sections=[KEY])
    scores = values(score_sections(key, {"toc_pages": [2, 3], "sections": [parent, child, after]}))
    assert (scores["section_accuracy"], scores["section_ends"], scores["toc_pages"]) == (1, 1, pytest.approx(2 / 3))
