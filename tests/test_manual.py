"""The library's pages: their code runs, and the reference is complete."""

import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest

import graph_slope as gs

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["api", "boundaries", "files", "inputs", "maps", "own-data"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(block, names)
    assert names["fit"].converged
    for picture in re.findall(r'savefig\("(.+?)"\)', text):
        assert f"(images/{picture})" in text
        assert (DOCS / "images" / picture).exists()


def public_names():
    yield from (
        (name, getattr(gs, name)) for name in gs._names if name not in ("theory", "weights")
    )
    for name, value in vars(gs.weights).items():
        if name.endswith(("_weight", "_weights")):
            yield name, value
    for kind in (gs.Graph, gs.Fit, gs.Denoised):
        for name in {*dir(kind), *(field.name for field in fields(kind))}:
            if not name.startswith("_"):
                yield name, getattr(kind, name, None)


def entry(name, value):
    if not (inspect.isfunction(value) or inspect.ismethod(value) or "Regressor" in name):
        return f"`{name}`"
    arguments = [word for word in inspect.signature(value).parameters if word != "self"]
    return f"`{name}({', '.join(arguments)})`"


def test_the_reference_has_every_name_with_its_arguments():
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    assert not [text for item in public_names() if (text := entry(*item)) not in page]


def test_the_theory_is_listed_with_the_claims():
    page = (DOCS / "claims.md").read_text(encoding="utf-8")
    assert not [name for name in gs.theory.__all__ if f"`{name}(" not in page]
