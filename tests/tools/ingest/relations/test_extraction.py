from unittest.mock import patch

import pytest

from evals.benchmarks.scripted_openai import Fail, Refuse
from tests.support.policies import save
from tools.document.evidence import OntologyRule
from tools.ingest.relations.extraction import extract_relations
from tools.ingest.relations.imports import import_files
from tools.ingest.relations.ontology import Ontology
from tools.models import ChatModel
from tools.models.slots import CALLS_OF_ONE_JOB
from tools.retrieval.graph.walk import relations_for

SCHEMA = "StatedRelations"
SENTENCE = "우산 보장은 바람에 부러진 우산을 3만원 한도로 보상합니다. </passage>"
GOOD = {
    "evidence": "바람에 부러진우산을 3만원 한도로",
    "source": "우산 보장",
    "source_type": "Coverage",
    "predicate": "limited_to",
    "target": "30,000원",
    "target_type": "amount",
    "confidence": 0.9,
}
NOTHING = {"relations": []}


def articles(count):
    return "# 보통약관\n" + "".join(f"## 제{n}조(조항)\n{SENTENCE}\n" for n in range(1, count + 1))


@pytest.fixture
def extract(openai):
    return lambda document: extract_relations(document, ChatModel("gpt-6-luna"))


def stored(collection):
    return relations_for("우산 보장의 한도", collection=collection).relations


async def test_a_verified_relation_is_stored_with_the_passages_own_words(extract, collection, openai):
    openai.on(SCHEMA, {"relations": [GOOD, GOOD]})
    done = await extract(save(collection, articles(1)))
    [relation] = stored(collection)
    assert (relation.target, relation.confidence) == ("30,000원", 0.9)
    assert relation.evidence == "바람에 부러진 우산을 3만원 한도로"
    assert (done.done, done.usage.calls, done.warnings, done.problem) == (1, 1, (), None)
    assert openai.calls(SCHEMA)[0].user.count("</passage>") == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"evidence": "우산은 모두 보상합니다"}, "quote is not in the passage"),
        ({"evidence": "우산"}, "quote is not in the passage"),
        ({"predicate": "loves"}, "no ontology rule allows"),
        ({"target_type": "party"}, "no ontology rule allows"),
        ({"target": "5만원"}, "figure that the quote lacks"),
        ({"confidence": 90}, "unusable name or confidence"),
        ({"target": " "}, "unusable name or confidence"),
    ],
)
async def test_what_code_cannot_verify_is_dropped_and_counted(extract, collection, openai, change, cause):
    openai.on(SCHEMA, {"relations": [GOOD | change]})
    done = await extract(save(collection, articles(1)))
    assert stored(collection) == [] and cause in done.warnings[0]


async def test_a_second_run_reads_only_what_the_first_could_not(extract, collection, openai):
    document = save(collection, articles(3))
    openai.on(SCHEMA, Refuse(), NOTHING)
    assert "1 of 3 passages were not read" in (await extract(document)).problem
    second, third = await extract(document), await extract(document)
    assert (second.problem, second.usage.calls, third.usage.calls) == (None, 1, 0)


async def test_calls_overlap_and_a_refused_key_stops_the_run_early(extract, collection, openai):
    openai.on(SCHEMA, Fail(401))
    done = await extract(save(collection, articles(40)))
    assert "OPENAI_API_KEY" in done.problem
    assert 1 < len(openai.calls(SCHEMA)) <= CALLS_OF_ONE_JOB


async def test_a_model_that_never_gives_a_usable_reply_is_not_asked_about_every_passage(extract, collection, openai):
    openai.on(SCHEMA, Refuse())
    done = await extract(save(collection, articles(60)))
    assert "60 of 60 passages were not read" in done.problem
    assert 16 <= len(openai.calls(SCHEMA)) < 16 + CALLS_OF_ONE_JOB


async def test_new_rules_are_offered_to_the_model_and_replace_what_it_found_before(
    extract, collection, openai, tmp_path
):
    document = save(collection, articles(1))
    openai.on(SCHEMA, {"relations": [GOOD]}, {"relations": [GOOD | {"predicate": "caps_at"}]})
    await extract(document)
    (tmp_path / "rules.csv").write_text("subject_type,predicate,object_type\ncoverage,caps_at,amount")
    import_files([tmp_path / "rules.csv"], collection=collection)
    await extract(document)
    assert "coverage --[caps_at]--> amount" in openai.calls(SCHEMA)[1].system
    assert [relation.predicate for relation in stored(collection)] == ["caps_at"]


async def test_a_new_edition_keeps_the_relations_of_the_passages_that_did_not_change(extract, collection, openai):
    openai.on(SCHEMA, {"relations": [GOOD]}, NOTHING)
    await extract(save(collection, articles(1)))
    [before] = stored(collection)
    edition = save(collection, "# 안내\n이 약관은 우산에 생긴 여러 가지 손해를 다룹니다.\n" + articles(1))
    assert stored(collection) == [before]
    assert (await extract(edition)).usage.calls == 1
    save(collection, articles(1).replace("3만원", "5만원"))
    assert stored(collection) == []


async def test_an_ontology_too_long_for_the_context_is_asked_about_in_parts(extract, collection, openai, set_env):
    rules = [
        OntologyRule(subject_type="a", predicate=f"p{n}x", object_type="b", description="뜻" * 40) for n in range(60)
    ]
    set_env(GAKJU_CONTEXT_TOKENS=2_048)
    openai.on(SCHEMA, {"relations": [GOOD]})
    with patch.object(Ontology, "of", return_value=Ontology(rules)):
        done = await extract(save(collection, articles(1)))
    told = "".join(call.system for call in openai.calls(SCHEMA))
    assert done.usage.calls > 1 and all(told.count(f"[{rule.predicate}]") == 1 for rule in rules)
    assert (done.problem, len(stored(collection))) == (None, 1)
