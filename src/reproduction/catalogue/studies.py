"""Every study: each module or folder of `reproduction.studies` declares one, as `STUDY`."""

from importlib import import_module
from pkgutil import iter_modules

from reproduction import studies
from reproduction.catalogue.study import Figure, Study

STUDIES: dict[str, Study] = {
    module.name: import_module(f"{studies.__name__}.{module.name}").STUDY
    for module in iter_modules(studies.__path__)
}
MEASURING = {name: study for name, study in STUDIES.items() if study.measure}

# Both are by the name that the config gives a figure.
FIGURES: dict[str, Figure] = {f.kind: f for study in STUDIES.values() for f in study.figures}
STUDY_OF: dict[str, Study] = {f.kind: study for study in STUDIES.values() for f in study.figures}
