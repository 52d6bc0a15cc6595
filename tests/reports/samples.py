"""Small inputs for the reports."""

import json
import re

import numpy as np

from lesbar.models.metrics import judge
from lesbar.models.results import Evaluation, Importance
from lesbar.reports.survey import survey
from lesbar.tables.recipe import Column

# Would close a script, an attribute or a comment, run code, fill a template, and break matplotlib's formulas.
HOSTILE = "</script><script>window.ran=1</script>\"'><img src=x onerror=window.ran=1><!--{{1}}$\\x{$&amp;"


def assert_nothing_ran(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("img[src=x]").count() == 0
    assert page.locator("script:not([type='application/json'])").count() == 1


def page_data(path):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', path.read_text("utf-8"))[1])


def surveyed(declared, values, *, target=None, length=None, title=""):
    columns = {column.name: values[:, index] for index, column in enumerate(declared)}
    return survey(title, declared, columns.get, target=target, length=length)


def families_of_features(sizes, rows=60, seed=0):
    """Declarations and values. The features of a family share a factor, and alternate in sign."""
    random = np.random.default_rng(seed)
    declared, columns = [], []
    for family, size in sizes.items():
        factor = random.normal(size=rows)
        for number in range(size):
            declared.append(Column(f"{family}.f{number}", family, f"Definition {number} of {family}."))
            columns.append((-1) ** number * factor + 0.7 * random.normal(size=rows))
    return declared, np.array(columns).T


RATINGS = np.linspace(1, 7, 30)
FOLDS = np.arange(30) % 3


def evaluated(name="gp", text="Satz"):
    """`name` is exact but for the fifth row, which is the matrix's tenth. The baseline always says 4."""
    mean = RATINGS + 3 * (np.arange(30) == 4)
    models = {
        "length": judge(RATINGS, np.full(30, 4.0), np.ones(30), FOLDS, np.arange(30)),
        name: judge(RATINGS, mean, np.linspace(0.1, 1, 30), FOLDS, np.arange(30)),
    }
    texts = [f"{text} {row}" for row in range(30)]
    importance = Importance(name, {text: 0.25, "tag": -0.01}, {f"{text}.one": 0.2, "tag.nn": 0.01})
    return Evaluation(name, "3 folds", np.arange(30) * 2 + 1, 30, RATINGS, texts, FOLDS, models, importance)
