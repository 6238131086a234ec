"""The three kinds of example. Each is flat in a file, and splits into LangSmith's inputs, outputs and metadata."""

import hashlib
import json
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from tools.core.errors import InputError
from tools.core.validation import first_problem

Json = dict[str, Any]
Text = Annotated[str, StringConstraints(min_length=1)]

METADATA = {"id", "kind"}


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Case(_Part):
    """Without an `id` it is named after its inputs, so that it is known again when its answer is corrected."""

    INPUTS: ClassVar[set[str]]

    id: str = ""
    kind: str = ""

    @model_validator(mode="after")
    def _name(self) -> Self:
        if not self.id:
            self.id = hashlib.blake2b(json.dumps(self.inputs, sort_keys=True).encode(), digest_size=5).hexdigest()
        return self

    @property
    def inputs(self) -> Json:
        return self.model_dump(mode="json", include=self.INPUTS, exclude_defaults=True)

    @property
    def reference(self) -> Json:
        return self.model_dump(mode="json", exclude=self.INPUTS | METADATA)


class Location(_Part):
    """Words of a document, a page of it, or both."""

    page: PositiveInt | None = None
    quote: str = ""

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if not (self.page or any(map(str.isalnum, self.quote))):
            raise ValueError("give a page or a quote")
        return self


class Fact(_Part):
    """One thing that a right answer rests on. Documents repeat themselves, so it may stand in several places."""

    any_of: list[Location] = Field(min_length=1)


class Question(_Case):
    """`answerable` is None when nobody has said. The four fields after `within` go to answer_generator as they are."""

    INPUTS = {"query", "sources", "within", "vector_results", "graph_relations", "ontology_rules", "center_term"}

    query: Text = Field(validation_alias=AliasChoices("query", "question"))
    sources: list[Text] = Field(default=[], validation_alias=AliasChoices("sources", "source", "pdf"))
    within: list[Text] = []
    vector_results: list[Json] | None = None
    graph_relations: list[Json] | None = None
    ontology_rules: list[Json] | None = None
    center_term: str | None = None

    answerable: bool | None = None
    answer: str | None = None
    evidence: list[Fact] = []
    rejected_answer: str = ""
    comment: str = ""

    @field_validator("sources", "within", mode="before")
    @classmethod
    def _one_or_many(cls, value: object) -> object:
        return [value] if value and isinstance(value, str) else value or []

    @model_validator(mode="after")
    def _settle_answerable(self) -> Self:
        if self.answerable is False and self.evidence:
            raise ValueError("a question that must be declined has no evidence")
        if self.answerable is None and (self.answer or self.evidence):
            self.answerable = True
        elif self.model_fields_set & {"answerable", "answer", "evidence"} == {"answer", "evidence"}:
            self.answerable = False  # both were given, and both are empty
        return self


class JudgedQuery(_Case):
    """`relevant` gives each relevant record's grade, from 1."""

    INPUTS = {"query", "sources"}

    query: Text
    sources: list[Text] = []
    relevant: dict[str, PositiveInt] = Field(min_length=1)


class KeySection(_Part):
    """`scope` is its rider. Its text `starts` and `ends` with these words, and `next` starts the section after it."""

    title: Text
    scope: str = ""
    kwan: str = ""
    page_start: PositiveInt
    page_end: PositiveInt | None = None
    starts: str = ""
    ends: str = ""
    next: str | None = None


class SectionKey(_Case):
    """Some or all of a PDF's sections. It is neither right nor wrong to call a `toc_optional` page contents."""

    INPUTS = {"pdf"}

    pdf: Text
    pages: PositiveInt | None = Field(default=None, exclude=True)  # a note for the key's reader
    toc_pages: list[PositiveInt] | None = None
    toc_optional: list[PositiveInt] = []
    sections: list[KeySection]

    @property
    def sources(self) -> list[str]:
        return [self.pdf]


Case = Question | JudgedQuery | SectionKey


def _kind_of(fields: Mapping[str, Any]) -> type[Case]:
    return SectionKey if "sections" in fields else JudgedQuery if "relevant" in fields else Question


def unused_fields(fields: Mapping[str, Any]) -> list[str]:
    kind = _kind_of(fields)
    aliases = (field.validation_alias for field in kind.model_fields.values())
    known = [
        *kind.model_fields,
        *(name for alias in aliases if isinstance(alias, AliasChoices) for name in alias.choices),
    ]
    return [name for name in fields if name not in known]


def case_of(fields: Mapping[str, Any], place: str) -> Case:
    """`place` says where the fields were read, for the error."""
    try:
        return _kind_of(fields).model_validate(fields)
    except ValidationError as error:
        raise InputError(f"{place}: {first_problem(error)}. docs/evaluation.md has the formats.") from None


def label_of(case: Case) -> str:
    return case.pdf if isinstance(case, SectionKey) else case.query
