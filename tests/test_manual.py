"""The manual: its examples run, its links lead somewhere, and the reference is true."""

import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest

import graph_slope as gs

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = {
    page: page.read_text(encoding="utf-8") for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]
}
EXAMPLE = re.compile(r"^```python\n(.*?)```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", sorted(page for page in PAGES if EXAMPLE.search(PAGES[page])), ids=lambda p: p.stem
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in EXAMPLE.findall(PAGES[page]):
        exec(block, names)
    assert all(fit.converged is not False for fit in names.values() if isinstance(fit, gs.Fit))
    for picture in re.findall(r'savefig\("(.+?)"\)', PAGES[page]):
        assert f"(images/{picture})" in PAGES[page]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([^)]+))?\)", text):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert not broken


def public_names():
    yield from ((name, getattr(gs, name)) for name in gs._names)
    for name, value in vars(gs.weights).items():
        if name.endswith(("_weight", "_weights")):
            yield name, value
    for kind in (gs.Graph, gs.Fit, gs.Denoised, gs.Boundaries):
        for name in {*dir(kind), *(field.name for field in fields(kind))}:
            if not name.startswith("_"):
                yield name, getattr(kind, name, None)


def entry(name, value):
    """A name as the reference shows it: a function has its signature, without the types."""
    if not (inspect.isfunction(value) or inspect.ismethod(value) or "Regressor" in name):
        return f"`{name}`"
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(value).parameters.values()
        if parameter.name != "self"
    ]
    return f"`{name}{inspect.Signature(parameters)}`".replace("'", '"')


def test_the_reference_has_every_name_with_its_signature():
    page = PAGES[DOCS / "api.md"]
    assert not [text for item in public_names() if (text := entry(*item)) not in page]


def test_the_theory_is_listed_with_the_claims():
    page = PAGES[DOCS / "claims.md"]
    assert not [name for name in gs.theory.__all__ if f"`{name}(" not in page]
