"""The command, from a map to maps."""

import datetime
import json
import sys
from contextlib import suppress
from pathlib import Path

import geopandas
import numpy as np
import pandas as pd
import pyogrio
import pytest
import shapely

import graph_slope as gs
from graph_slope.cli import main
from reproduction.jobs.files import checksum


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def areas(squares):
    births = 1000 + 50 * np.arange(36)
    cases = np.random.default_rng(0).poisson(births * np.repeat([0.01, 0.1], 18))
    codes = [f"{i:03}" for i in range(36)]
    frame = squares.drop(columns="value").assign(code=codes, cases=cases, births=births)
    frame.to_file("areas.gpkg")
    return frame


def run(line):
    return main(["denoise", *line.split()])


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson"])
def test_one_command_gives_rates_borders_and_a_picture(areas, suffix, capsys):
    areas.to_file(f"in.{suffix}")
    outputs = f"--out fit.{suffix} --boundaries borders.{suffix} --fdr 0.001 --plot fit.png"
    assert run(f"in.{suffix} --node code --value cases --exposure births {outputs}") == 0
    fit, borders = (geopandas.read_file(f"{name}.{suffix}") for name in ("fit", "borders"))
    assert fit.crs == borders.crs == areas.crs
    assert fit.geom_equals(areas).all()
    assert fit["code"].tolist() == areas["code"].tolist()
    np.testing.assert_allclose(fit["beta"], gs.denoise(areas, "cases", exposure="births").beta)
    np.testing.assert_allclose(fit["rate"], areas["cases"] / areas["births"])
    assert {*fit["signal"], *borders["signal"]} == {"cases"}
    assert borders.total_bounds == pytest.approx([503e3, 4000e3, 503e3, 4006e3], abs=0.01)
    assert borders.length.sum() == pytest.approx(6000, abs=0.2)
    assert ("012", "018") in zip(borders["source"], borders["target"], strict=True)
    assert Path("fit.png").read_bytes().startswith(b"\x89PNG")
    assert "Poisson" in capsys.readouterr().out


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson"])
def test_no_boundaries_make_an_empty_layer(areas, suffix):
    areas.assign(cases=5).to_file("flat.gpkg")
    assert run(f"flat.gpkg --value cases --out fit.csv --boundaries none.{suffix}") == 0
    assert geopandas.read_file(f"none.{suffix}").empty
    if suffix != "geojson":  # A GIS needs a kind of shape to show the layer as a map.
        assert pyogrio.read_info(f"none.{suffix}")["geometry_type"] == "LineString"


def test_attributes_keep_their_names_types_and_values(squares, capsys):
    own = squares.assign(
        Region="Nord-Pas-de-Calais é",
        fid="same",
        geom=1.5,
        big=pd.array([2**62 + 1, None] * 18, "Int64"),
        day=pd.array([datetime.date(2020, 2, 29), None] * 18, "date32[pyarrow]"),
    )
    own.loc[0, "geometry"] = None
    options = {"FID": "key", "GEOMETRY_NAME": "shape"}
    pyogrio.write_dataframe(own, "own.gpkg", use_arrow=True, layer_options=options)
    assert run("own.gpkg --value value --value geom --out fit.gpkg") == 0
    before, after = (pyogrio.read_arrow(name)[1] for name in ("own.gpkg", "fit.gpkg"))
    for name in ("value", "Region", "fid", "geom", "big", "day"):
        assert after[name].equals(before[name])
    assert after["key"].to_pylist() == list(range(1, 37))
    assert [after[name][0].as_py() for name in ("signal_2", "signal_3")] == ["value", "geom"]
    assert after["beta_3"].to_pylist() == [1.5] * 36
    summary = capsys.readouterr().out
    assert "signal_2, beta_2, region_2" in summary
    assert "islands     1 (1)" in summary


def test_a_map_joins_a_table_by_id(areas):
    table = pd.concat([areas[["code", "cases"]][:0:-1], pd.DataFrame({"code": ["x"], "cases": 7})])
    table.to_csv("cases.csv", index=False)
    assert run("areas.gpkg cases.csv --out fit.gpkg") == 1
    allow = "--allow-missing --allow-isolated"
    assert run(f"areas.gpkg cases.csv --label code {allow} --out fit.gpkg --plot fit.png") == 0
    fit = geopandas.read_file("fit.gpkg").set_index("code")
    assert fit["beta"]["000"] < 30 < 200 < fit["beta"]["035"]
    assert fit.geometry["x"] is None


def test_the_readers_take_maps(areas):
    areas.assign(cases=areas["cases"].astype(str), code=np.arange(36.0)).to_file("text.shp")
    signal = gs.read_signal("text.shp", node="CODE", value="cases")
    assert signal.values.tolist() == areas["cases"].tolist()
    assert gs.read_graph("text.shp", label="code").labels == tuple(map(str, range(36)))


def test_numbers_in_a_maps_text_are_read_as_in_a_table(areas):
    areas.drop(columns="cases").assign(rate="1,5%").to_file("text.gpkg")
    with pytest.raises(ValueError, match="among 'births', 'rate'"):
        gs.read_signal("text.gpkg")
    assert gs.read_signal("text.gpkg", weight="births").values.tolist() == [0.015] * 36


def test_a_table_of_points_needs_no_other_file_or_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "geopandas", None)
    rng = np.random.default_rng(0)
    lon, lat = (rng.uniform(175, 185, 40) + 180) % 360 - 180, rng.uniform(70, 72, 40)
    table = pd.DataFrame({"lon": lon, "lat": lat, "value": 3 * lat + rng.normal(size=40)})
    for names, flag in (({}, ""), ({"lon": "x", "lat": "y"}, "--geographic")):
        table.rename(columns=names).to_csv("points.csv", index_label="id")
        assert run(f"points.csv --out fit.tsv {flag}") == 0
        fit = pd.read_csv("fit.tsv", sep="\t")
        np.testing.assert_allclose(fit["beta"], gs.denoise(table, "value").beta)


def test_both_directions_of_a_street_get_one_fit():
    lines = shapely.linestrings([[(i, 0), (i + 1, 0)] for i in range(60)])
    y = np.repeat([0, 5], 30) + np.random.default_rng(0).normal(size=60)
    both = {"value": np.tile(y, 2), "geometry": [*lines, *shapely.reverse(lines)]}
    geopandas.GeoDataFrame(both, crs=32617).to_file("streets.gpkg")
    assert run("streets.gpkg --out fit.gpkg --boundaries junctions.gpkg") == 0
    forth, back = geopandas.read_file("fit.gpkg")["beta"].to_numpy().reshape(2, 60)
    np.testing.assert_allclose(forth, back)
    assert np.mean((forth - np.repeat([0, 5], 30)) ** 2) < 0.5


def test_an_older_shapefile_leaves_nothing_behind(areas):
    areas.to_file("fit.shp")
    Path("fit.qix").touch()
    with pytest.warns(UserWarning, match="crs"):
        areas.set_crs(None, allow_override=True).to_file("bare.shp")
    assert run("bare.shp --value cases --out fit.shp") == 0
    assert {path.suffix for path in Path().glob("fit.*")} == {".shp", ".shx", ".dbf", ".cpg"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "areas.gpkg --out f.csv",
            "set --value to the column that holds the signal, among 'cases'",
        ),
        ("areas.gpkg --value rate --out f.csv", "there is no column 'rate', only 'code'"),
        ("areas.gpkg --value births --exposure cases --family binomial --out f.csv", "y['1']"),
        ("areas.gpkg --value cases --fdr 2 --out f.csv", "fdr"),
        ("areas.gpkg --value cases --out areas.gpkg", "would overwrite GRAPH"),
        ("areas.gpkg --value cases --out f.kml", "--out must end in one of"),
        ("areas.gpkg --value cases --out two.gpkg", "its layer 'a' would be lost"),
        ("areas.gpkg --value cases --out f.shp --boundaries f.shp", "would overwrite --out"),
        ("two.gpkg --value cases --out f.csv", "set --layer to one of 'a', 'b'"),
        ("two.gpkg --layer a --value cases --out f.shp", "would cut the name 'a_longer_name'"),
        ("two.gpkg --layer b --value cases --out f.shp --plot f.png", "not keep the column 'note'"),
        ("two.gpkg --layer b --value cases --out f.geojson", "coordinate reference system"),
        ("two.gpkg --layer b --value note --out f.csv", "column 'note', row 1: 'xxx"),
        ("two.gpkg --layer b --value cases --node note --out f.csv", "is on rows 1 and 2"),
        ("lone.shp --out f.csv", "needs lone.shx beside it"),
        ("broken.gpkg --out f.csv", "broken.gpkg: it cannot be read as a map"),
        ("empty.geojson --out f.csv", "empty.geojson: it has no rows"),
        ("absent.gpkg --out f.csv", "absent.gpkg: No such file"),
    ],
)
def test_a_failure_says_why_and_changes_no_file(areas, line, message, capsys):
    areas.assign(a_longer_name=1).to_file("two.gpkg", layer="a")
    local = areas.set_crs("+proj=tmerc +lon_0=3.3 +ellps=GRS80", allow_override=True)
    local.assign(note="x" * 300).to_file("two.gpkg", layer="b")
    Path("lone.shp").touch()
    Path("broken.gpkg").write_text("not a map")
    Path("empty.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": []}))
    before = contents()
    assert run(line) == 1
    assert message in capsys.readouterr().err
    assert contents() == before


def test_more_columns_than_a_format_holds_are_refused_before_the_fit(squares, monkeypatch, capsys):
    with suppress(RuntimeError):  # pyogrio's errors
        squares.join(pd.DataFrame(np.ones((36, 2040))).add_prefix("m"))[:0].to_file("wide.gpkg")
        pytest.skip("an older GDAL refuses too many columns only with the first row")
    Path("wide.gpkg").unlink(missing_ok=True)
    squares.join(pd.DataFrame(np.ones((36, 510))).add_prefix("m")).to_file("wide.gpkg")
    monkeypatch.delattr("graph_slope.cli.command.denoise")
    assert run("wide.gpkg --value * --out fit.gpkg") == 1
    assert "2000 columns" in capsys.readouterr().err
    assert list(Path().iterdir()) == [Path("wide.gpkg")]


def test_a_failure_to_place_the_last_output_restores_the_first(areas, capsys):
    Path("fit.csv").write_text("earlier results")
    Path("borders.dbf").mkdir()
    before = contents()
    assert run("areas.gpkg --value cases --out fit.csv --boundaries borders.shp") == 1
    assert "could not write" in capsys.readouterr().err
    assert contents() == before


def test_a_missing_extra_is_named(areas, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pyogrio", None)
    assert run("areas.gpkg --value cases --out fit.csv") == 1
    assert "the extra [geo]" in capsys.readouterr().err


def test_the_workflow_sees_a_change_in_a_shapefiles_values(areas):
    digests = set()
    for cases in (1, 2, 2):
        areas.assign(cases=cases).to_file("areas.shp")
        digests.add(checksum("areas.shp"))
    assert len(digests) == 2


def test_geojson_keeps_its_ids_and_nested_properties(squares):
    own = {"tags": ["a", "é"], "source": {"year": 2020}, "note": "n/a"}
    content = json.loads(squares.to_crs(4326).to_json())
    for row, feature in enumerate(content["features"]):
        feature["id"] = 10 * row + 5
        feature["properties"] |= own
    Path("in.json").write_text(json.dumps(content))
    assert run("in.json --out fit.geojson") == 0
    written = json.loads(Path("fit.geojson").read_bytes())["features"][1]["properties"]
    assert {name: written[name] for name in ("id", *own)} == {"id": 15} | own


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"type": "feature"}, "feature 2 lacks"),
        ({"geometry": {"type": "Polygon", "coordinates": "none"}}, "feature 2 has a geometry"),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_damaged_feature_is_not_dropped(squares, damage, message):
    content = json.loads(squares.to_json())
    content["features"][1] |= damage
    Path("in.geojson").write_text(json.dumps(content))
    with pytest.raises(ValueError, match=message):
        gs.read_graph("in.geojson")


def test_a_shapefile_that_is_cut_short_or_in_another_encoding(squares):
    squares.assign(id=[f"É{row}" for row in range(36)]).to_file("old.shp", encoding="cp1252")
    Path("old.cpg").unlink()
    with pytest.raises(ValueError, match="set `encoding`"):
        gs.read_graph("old.shp")
    assert gs.read_graph("old.shp", encoding="cp1252").labels[0] == "É0"
    Path("old.shp").write_bytes(Path("old.shp").read_bytes()[:-200])
    with pytest.raises(ValueError, match="cut short"):
        gs.read_graph("old.shp", encoding="cp1252")
