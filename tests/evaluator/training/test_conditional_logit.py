import numpy as np

from evaluator.training.conditional_logit import Choice, cross_validated, fitted


def choice(source, right, worth=1.0):
    return Choice(source, [{"first": 1.0}, {"second": 1.0}], np.arange(2) == right, worth)


def test_a_choice_counts_by_its_worth():
    weights = fitted([choice("a", 0), choice("a", 0), choice("b", 1, worth=9)])
    assert weights["second"] > weights["first"]


def test_a_choice_is_scored_without_its_own_source():
    choices = [choice("a", 0), choice("b", 1)]
    assert [int(scores.argmax()) for scores in cross_validated(choices)] == [1, 0]
