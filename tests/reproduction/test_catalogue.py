"""Every declaration is whole, and an edit reaches only the jobs that it can affect."""

import inspect
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd
import pytest
import yaml

from reproduction.catalogue.estimators import ESTIMATORS
from reproduction.catalogue.studies import FIGURES, MEASURING, STUDIES
from reproduction.claims.verdicts import CLAIMS
from reproduction.figures.curves import by_estimator

ROOT = Path(__file__).parents[2]
SCHEMA = yaml.safe_load((ROOT / "workflow/schemas/config.yaml").read_text())


def bind(call, *names):
    names = [*(name.rpartition(".")[2] for name in call.takes), *call.options, *names]
    inspect.signature(resolve_name(call.reference)).bind(**dict.fromkeys(names))


@pytest.mark.parametrize("name", STUDIES)
def test_a_studys_functions_take_what_it_declares_and_what_the_schema_offers(name):
    study = STUDIES[name]
    assert study.name == name
    for figure in study.figures:
        assert FIGURES[figure.kind] is figure
        bind(figure.draw)
    if study.measure:
        sections = (SCHEMA["$defs"]["graph"] if study.per_graph else SCHEMA)["properties"]
        assert study.section in sections or not study.per_graph
        settings = sections.get(name, {}).get("properties", {}).keys() - {"batch"}
        bind(study.measure, *settings, *["batches"] * bool(study.rests_on))
        assert study.keys
        assert study.caption


def test_the_verdicts_get_the_tables_that_they_rest_on():
    evidence = {claim.evidence for claim in CLAIMS}
    assert all(study.judged for name, study in STUDIES.items() if name in evidence)


def test_an_estimator_names_a_real_fit_and_real_studies_and_has_a_look_of_its_own():
    for estimator in ESTIMATORS.values():
        assert set(estimator.studies) <= set(MEASURING)
        if estimator.fit:
            inspect.signature(resolve_name(estimator.fit)).bind(*range(5))
    looks = {(estimator.color, estimator.linestyle) for estimator in ESTIMATORS.values()}
    assert len(looks) == len(ESTIMATORS)


def test_an_undeclared_estimator_is_an_error_and_never_a_missing_curve():
    with pytest.raises(ValueError, match="no estimator is declared as new"):
        list(by_estimator(pd.DataFrame({"estimator": ["lasso", "new"]})))
