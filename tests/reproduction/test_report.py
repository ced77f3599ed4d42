from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
from PIL import Image

from reproduction.claims.verdicts import CLAIMS, judge
from reproduction.jobs.provenance import commit
from reproduction.report.contents import Entry
from reproduction.report.page import render_report

WORKFLOW = Path(__file__).parents[2] / "workflow"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_page_is_self_contained_and_prints_a_users_text_as_it_stands(tmp_path):
    text = '<b onclick="x">Tom & {{ Jerry }}</b>'
    Image.new("RGB", (30, 20)).save(tmp_path / "g_mse.png")
    table = pd.DataFrame({"graph": [text], "mse": 0.125, "mse_se": 0.5, "fdr": 0.777})
    (tmp_path / "tables/g").mkdir(parents=True)
    table.to_csv(tmp_path / "tables/g/sparsity.csv", index=False)
    folders = {"figures": tmp_path, "results": tmp_path, "captions": WORKFLOW / "report"}
    html = render_report(
        WORKFLOW / "report/page.html",
        judge({}),
        [Entry("mse", "g")],
        folders,
        graphs=table[["graph"]],
        omitted=[],
        versions={},
        **dict.fromkeys(["introduction", "commit", "seed", "options", "config"], text),
    )
    page = Page(html)
    assert "b" not in page.tags
    assert page.text.count(text) == 8
    assert all(link.startswith(("data:", "#")) for link in page.links)
    assert "0.125 ± 0.5" in page.text
    order = [CLAIMS[-1].statement, "error (MSE) against", "g_mse.pdf", "Versions"]
    assert sorted(order, key=page.text.index) == order


def test_a_folder_that_is_no_checkout_has_no_commit(tmp_path):
    assert commit(tmp_path).startswith("unknown")
