import json

import pytest

from tools.core.errors import InputError
from tools.document.edges import Predicate
from tools.ingest.relations.imports import import_files
from tools.ingest.relations.ontology import Ontology
from tools.retrieval.graph.walk import relations_for

FACT = {"source": "수술비", "predicate": "covers", "target": "맹장 수술", "confidence": 0.9}


@pytest.fixture
def load(collection, tmp_path):
    def run(content, name="facts.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_files([tmp_path / name], collection=collection, **options)

    return run


def test_the_shipped_ontology_explains_every_edge_that_rules_find():
    assert all(Ontology().explaining(predicate) for predicate in Predicate)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (json.dumps([FACT]), "facts.json"),
        (json.dumps({"version": 1, "relations": [FACT]}).encode("utf-16"), "facts.json"),
        (json.dumps(FACT) + "\n\n" + json.dumps(FACT), "facts.jsonl"),
        ("source,predicate,target,confidence\r\n수술비,covers,맹장 수술,90%\r\n".encode("cp949"), "facts.csv"),
        (
            '\ufeffMy terms\n\n Source ;Predicate;TARGET;Confidence;note\n;;;;\n수술비;Covers;"맹장  수술";0,9;x',
            "facts.csv",
        ),
        ("subject\trelation\tobject\tconfidence\n수술비\tｃｏｖｅｒｓ.\t맹장 수술\t０．９", "facts.txt"),
    ],
)
def test_a_file_is_read_however_it_was_saved(load, content, name):
    [edge] = load(content, name).relations
    assert (edge.source, edge.predicate, edge.target, edge.confidence) == tuple(FACT.values())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no header row"),
        ("source,predicate,target\n", "holds no rule or relation"),
        ("source,predicate,target\na,covers,", "row 2 has no target"),
        ("source,predicate,target\na,cover,b", "row 2: the ontology has no predicate cover. Use covers"),
        ("source,predicate,target,subject_type\na,covers,b,party", r"no rule allows party --\[covers\]--> any"),
        ("source,predicate,target,confidence\na,covers,b,90", "row 2: confidence is 90"),
        ("source,predicate,target,confidence\na,covers,b,nan", "confidence is nan"),
        ("source,predicate,target\na,covers,b,c", "more cells than the header"),
        ("source,predicate,target,evidence\na,covers,2,000만원,\nb,covers,c,", "row 2 has more cells than the header"),
        ("source,predicate,target\na,clears,b", "no predicate clears. Import a rule"),
        ('source,predicate,target\n"a,covers,b', 'row 2 has a " that is not closed'),
        ('[{"source": "a",}]', "line 1, column 17 is not valid JSON"),
        ('[{"name": "a"}]', "item 1 is not a rule or a relation"),
        ('[{"source": ["a"], "predicate": "covers", "target": "b"}]', "source is not text"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_a_refused_file_adds_nothing(load, collection):
    rule = {"subject_type": "a", "predicate": "beats", "object_type": "b"}
    with pytest.raises(InputError):
        load(json.dumps([rule, {**FACT, "confidence": 7}]))
    assert Ontology.of(collection).own == []


def test_importing_again_updates_and_replace_starts_afresh(load, collection):
    def stored():
        return [(r.target, r.confidence) for r in relations_for("수술비", collection=collection).relations]

    load(json.dumps([FACT]))
    load(json.dumps([{**FACT, "confidence": 0.5}, {**FACT, "target": "봉합"}]))
    assert stored() == [("봉합", 0.9), ("맹장 수술", 0.5)]
    load(json.dumps([{**FACT, "target": "이식"}]), replace=True)
    assert stored() == [("이식", 0.9)]


def test_a_field_that_is_not_used_is_named(load):
    [warning] = load("source,predicate,target,confidance,\na,covers,b,0.3,").warnings
    assert "not used: confidance." in warning
    assert load(json.dumps([FACT])).warnings == ()


def test_a_name_may_start_as_a_comment_does_and_every_row_may_end_with_a_comma(load):
    rows = "source,predicate,target\n# one, two, three,\n#note,,,\n#1 bomb,covers,b,\n"
    assert [edge.source for edge in load(rows).relations] == ["#1 bomb"]
