"""Small inputs for the reports."""

import json
import re

import numpy as np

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
