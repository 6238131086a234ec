import tomllib

import numpy as np

from evals.fit.__main__ import SAMPLE_QUESTIONS, as_toml
from evals.fit.examples import example_of, search_for
from evals.fit.keys import OWN_QUESTIONS, HashedPlace, read_questions, runs_of
from evals.fit.regression import fit_logistic, fit_softmax, logistic
from evals.fit.trial import run_trial
from tools.answer.quote.confidence import SIGNALS
from tools.answer.quote.features import FEATURES
from tools.answer.quote.weights import Weights, fitted_weights

TRUE = np.array([1.5, -1.0, 0.0])


def test_both_regressions_recover_the_weights_that_made_their_data():
    random = np.random.default_rng(1)
    tables = random.normal(size=(1500, 6, 3))
    chosen = (tables @ TRUE + random.gumbel(size=(1500, 6))).argmax(axis=1)
    assert np.allclose(fit_softmax(list(zip(tables, np.eye(6, dtype=bool)[chosen], strict=True))), TRUE, atol=0.15)
    rows = tables.reshape(-1, 3)
    assert np.allclose(fit_logistic(rows, random.random(len(rows)) < logistic(rows @ TRUE)), TRUE, atol=0.15)


def test_hashed_words_are_found_in_a_text_only_on_their_page():
    place, text = HashedPlace(3, tuple(runs_of("15일이내에철회"))), set(runs_of("받은날부터15일이내에철회합니다"))
    assert place.is_in(text, [3]) and not place.is_in(text, [4]) and not place.is_in(runs_of("30일뒤에철회"), [3])


def test_the_shipped_table_has_a_weight_for_every_feature_and_no_other():
    weights, signals = fitted_weights(), [signal.__name__ for signal in SIGNALS]
    assert list(weights.ranking) == [feature.__name__ for feature in FEATURES]
    assert list(weights.right) == list(weights.silent) == signals


def test_the_shipped_questions_quote_only_our_own_samples():
    assert [file.name for file in OWN_QUESTIONS.iterdir() if '"quote"' in file.read_text("utf-8")] == [
        "gureum_travel.jsonl"
    ]


async def test_a_fit_on_the_samples_learns_that_words_count_and_writes_a_table_that_loads(sample_collection):
    questions = read_questions([SAMPLE_QUESTIONS])[::2]
    trial = run_trial([example_of(await search_for(question, sample_collection)) for question in questions])
    written = Weights(**tomllib.loads(as_toml(trial.weights, len(questions))))
    assert written.ranking["own_words"] > 0 and trial.figures["in_pool"] > 0.8
