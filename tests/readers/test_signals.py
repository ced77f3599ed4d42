import re

import numpy as np
import pandas as pd
import pytest

from graph_slope import read_signal

SPELLINGS = {
    "clean": "id,value\n007,1234.5\n7,-2\nNA,\n",
    "no header": "007,1234.5\n7,-2\nNA,NA\n",
    "unusual names": "county,rate\n007,1234.5\n7,-2\nNA,n/a\n",
    "id last": "Rate,Name,NODE\n1234.5,Ann,007\n-2,Bob,7\nNaN,Cy,NA\n",
    "value among numbers": "id,age,Value\n007,1,1234.5\n7,2,-2\nNA,3,#N/A\n",
    "a year for a name": "id,2019\n007,1234.5\n7,-2\nNA,\n",
    "pandas series": ",0\n007,1234.5\n7,-2.0\nNA,\n",
    "r": '"","id","rate"\n"1","007",1234.5\n"2","7",-2\n"3","NA",NA\n',
    "commented names": "# node, rate\n007,1234.5\n7,-2\nNA,\n",
    "percentages": "id,rate\n007,123450%\n7,-200 %\nNA,\n",
    "french": "\ufeffRelevés;\r\n\r\nid;taux\r\n007;1\u202f234,5\r\n7;−2\r\nNA;\r\n;\r\n",
    "german": "sep=;\nid;Wert\n007;1.234,5\n7;-2,0\nNA;\n",
    "swiss": "id;Wert\n007;1'234.5\n7;-2\nNA;\n",
    "english": 'id,rate\n007,"1,234.5"\n7,-2e0\nNA,\n',
    "tabs and commas": "id\trate\n007\t1234,5\n7\t-2\nNA\t\n",
    "blanks and commas": "id rate\n007 1234,5\n7 -2\nNA NA\n",
    "grouped names": ",Measured\nid,rate\n007,1234.5\n7,-2\nNA,\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_is_the_same_signal(write, text):
    signal = read_signal(write(text))
    assert signal.values.index.tolist() == ["007", "7", "NA"]
    np.testing.assert_array_equal(signal.values, [1234.5, -2, np.nan])
    assert signal.weights is signal.coordinates is None


def test_quoted_cells_do_not_sway_the_separator(write):
    signal = read_signal(write('"Paris, TX" 6\n"Rome, GA" 8\n'))
    assert signal.values.to_dict() == {"Paris, TX": 6, "Rome, GA": 8}


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("0,1\nAshe,0.9\n", ["Ashe"]),
        ("0,1\n0,0.9\n", ["0"]),
        ("0,1\n1,0.9\n", ["0", "1"]),
        ("Ashe,2019\nClay,1987\n", ["Ashe", "Clay"]),
        ("n1,2019\nn2,5\n", ["n1", "n2"]),
        ("Ashe,5\nClay,0.9\nWake,2\n", ["Ashe", "Clay", "Wake"]),
        ("2,5\n1,7.5\n3,1\n", ["2", "1", "3"]),
        ("01001,5\n37003,7\n", ["01001", "37003"]),
        ("Ashe,1%\nClay,2%\n", ["Ashe", "Clay"]),
    ],
)
def test_a_first_row_of_numbers(write, text, ids):
    assert read_signal(write(text)).values.index.tolist() == ids


@pytest.mark.parametrize(
    "text",
    ["1.5\n#N/A\n-2\n", "Title\n\nrate\n1.5\nNA\n-2\n", 'rate per 1000, all\n1.5\n""\n-2.0\n'],
)
def test_one_value_a_line(write, text):
    expected = pd.Series([1.5, np.nan, -2])
    pd.testing.assert_series_equal(read_signal(write(text)).values, expected, check_names=False)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,5\n0,25\n12,75\n", [1.5, 0.25, 12.75]),
        ("1,5\n1,7\n", [1.5, 1.7]),
        ("1,5\n2,5\n3,5\n", [1.5, 2.5, 3.5]),
        ("101,5\n103,25\n", [101.5, 103.25]),
        ("# a note\n1.234,5\n+2,5e-1\n", [1234.5, 0.25]),
        ("1,5%\n2,5%\n", [0.015, 0.025]),
        ("-1,5\n2,05\n", [-1.5, 2.05]),
        ("rate\n1,5\nNA\n2\n", [1.5, np.nan, 2]),
    ],
)
def test_a_lone_column_with_decimal_commas_is_not_taken_for_two(write, text, values):
    with pytest.raises(ValueError, match="an id and a value, or one number with a decimal comma"):
        read_signal(write(text))
    np.testing.assert_array_equal(read_signal(write(text), decimal=",").values, values)


@pytest.mark.parametrize("option", [{"separator": ","}, {"node": "1"}, {"decimal": "."}])
def test_an_option_settles_that_a_comma_follows_an_id(write, option):
    assert read_signal(write("9,5\n0,25\n"), **option).values.to_dict() == {"9": 5, "0": 25}


@pytest.mark.parametrize("columns", [["lon", "lat", "t"], ["t", "lon", "lat"]])
def test_points_need_no_ids(write, columns):
    table = pd.DataFrame({"lon": [2.5, 2.5], "lat": [48.0, 49], "t": [7.0, 7]})
    signal = read_signal(write(table[columns].to_csv(index=False)), value="t")
    pd.testing.assert_series_equal(signal.values, table["t"])
    np.testing.assert_array_equal(signal.coordinates, table[["lon", "lat"]])


def test_dates_and_addresses_are_not_taken_for_values(write):
    text = "id,day,address,rate\na,2020-01-31,12 Main Street,1.5\n"
    assert read_signal(write(text)).values.name == "rate"


def test_the_first_of_single_values_may_be_missing(write):
    np.testing.assert_array_equal(
        read_signal(write("rate\nNA\nNA\n1\n")).values, [np.nan] * 2 + [1]
    )


def test_single_values_may_end_in_blanks(write):
    np.testing.assert_array_equal(read_signal(write("rate \n-2 \nNA \n ")).values, [-2, np.nan])


def test_an_exposure_is_not_taken_for_the_values(write):
    signal = read_signal(write("id,births,cases\na,900,2\nb,,\n"), exposure="births")
    assert (signal.values.name, signal.exposure.to_dict()) == ("cases", {"a": 900, "b": 0})


def test_a_first_value_may_be_missing(write):
    assert read_signal(write("a,\nb,1\n")).values.index.tolist() == ["a", "b"]


def test_numbers_survive_a_round_trip(tmp_path):
    values = pd.Series(np.random.default_rng(0).normal(size=200) * np.logspace(-30, 30, 200))
    for options in ({}, {"sep": ";", "decimal": ","}):
        values.to_csv(tmp_path / "y.csv", **options)
        np.testing.assert_array_equal(read_signal(tmp_path / "y.csv").values, values)


STATIONS = "name,code,Lon,Lat,jan,feb,n\nAnn,1,2.5,48,10,11,4\nBob,2,3.5,,,,\n"


def test_options_name_the_columns(write):
    signal = read_signal(write(STATIONS), node="CODE", value="feb", weight="7")
    assert signal.values.name == "feb"
    assert signal.values.dropna().to_dict() == {"1": 11}
    assert signal.weights.to_dict() == {"1": 4, "2": 0}
    np.testing.assert_array_equal(signal.coordinates[["x", "y"]], [[2.5, 48], [3.5, np.nan]])
    swapped = read_signal(write(STATIONS), value="jan", coordinates=("lat", "lon"))
    assert swapped.coordinates.loc["Ann"].tolist() == [48, 2.5]


@pytest.mark.parametrize("value", [["jan", "feb"], "*"])
def test_several_signals(write, value):
    values = read_signal(write(STATIONS), node="code", value=value, weight="n").values
    assert values.loc["1"].to_dict() == {"jan": 10, "feb": 11}


def test_y_is_a_coordinate_only_beside_x(write):
    assert read_signal(write("id,y\na,1\n")).values.name == "y"
    assert read_signal(write("id,x,y,z\na,1,2,3\n")).values.name == "z"
    assert read_signal(write("id,x,y\na,1,2\n"), value="y").coordinates is None


def test_a_named_column_settles_the_header(write):
    path = write("county,2019\n1,5\n2,6\n")
    with pytest.raises(ValueError, match="may be a header or data"):
        read_signal(path)
    assert read_signal(path, value="2019").values.to_dict() == {"1": 5, "2": 6}


@pytest.mark.parametrize(
    ("text", "thousands", "decimal"), [("a;1.234\nb;5\n", ",", "."), ("a\t1,234\nb\t5\n", ".", ",")]
)
def test_thousands_are_never_guessed(write, text, thousands, decimal):
    with pytest.raises(ValueError, match=r"line 1: .* may mark decimals or thousands"):
        read_signal(write(text))
    assert read_signal(write(text), decimal=thousands).values["a"] == 1234
    assert read_signal(write(text), decimal=decimal).values["a"] == 1.234
    assert read_signal(write(text.replace("5", f"0{decimal}5"))).values["a"] == 1.234


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("id,y\na,1\n\nb,2\na,3\n", {}, "the id 'a' of column 'id' is on lines 2 and 5"),
        ("id,y\na,1\nb,-inf\n", {}, "column 'y', line 3: '-inf' is not finite"),
        ("id,y\na,1\nb,1e999\n", {}, "line 3: '1e999' is not finite"),
        ("id,name,y\na,A,1\nb,B,<0.5\n", {}, "line 3: '<0.5' is not a number"),
        ("a,#DIV/0!\nb,1\n", {}, "line 1: '#DIV/0!' is not a number"),
        ("1,oops\n2,1\n", {}, "line 1: 'oops' is not a number"),
        ("id;y\na;1,5\nb;2.5\n", {}, "line 3: '2.5' is not a number with the decimal mark ','"),
        ("id,y\na,1,5\nb,2,5\n", {}, "line 1 has 2 cells where the table has 3"),
        ('"id" "y"\n"1" "a" 5\n"2" "b" 6\n', {}, "line 1 has 2 cells where the table has 3"),
        ("id,name,y\na,A,1\nb,2\nc,C,3\n", {}, "line 3 has 2 cells"),
        ("Zone 1,5\nZone 2,7\n", {}, "'Zone 1,5' may be split at blanks or at commas"),
        ("id,y\na,1\n,2\n", {}, "line 3 has no id"),
        ("id,y\na,\nb,NA\n", {}, "column 'y' holds no numbers"),
        ("id,y\na,1\nb,2\nTotal,3\n", {}, "line 4 is a row of totals"),
        ("id,rate,population\na,1.2%,900\n", {}, "among 'rate', 'population'"),
        ("id,cost,population\na,$12,900\n", {}, "among 'cost', 'population'"),
        ("id,share,population\na,1/3,900\n", {}, "among 'share', 'population'"),
        ("id,ill,age\na,true,9\n", {}, "among 'ill', 'age'"),
        ("id,y\na,1%\nb,2\n", {}, "line 3: '2' is not a percentage"),
        ("county,2019\nAshe,0.9\nClay,2\n", {}, "may be a header or data"),
        ("county,5\nAshe,9\nClay,2\n", {}, "may be a header or data"),
        ("County,65+\nAshe,0.9\nClay,2.0\n", {}, "may be a header or data"),
        ("Station,0.5\nS1,0.9\nS2,2.5\n", {}, "may be a header or data"),
        ("2019\n0.9\n2.5\n", {}, "may be a header or data"),
        ("id,rate,population\na,1.2 ± 0.1,900\n", {}, "among 'rate', 'population'"),
        ("id,rate,population\na,12 per 1000,900\n", {}, "among 'rate', 'population'"),
        ("gene,0,6,12\nTP53,5,2,1\n", {"value": "*"}, "may be a header or data"),
        ("0,1\n37009,0.9\n", {}, "may be a header or data"),
        ("#red,5\nann,6\n", {}, "line 1 may be a comment or a row"),
        ("rate\n#DIV/0!\n1\n", {}, "line 2: '#DIV/0!' is not a number"),
        ("1.5\n\n2.5\n", {}, "line 2 may be a missing value"),
        ("id,p,q\na,1,2\n", {}, "set `value` to the column that holds the signal, among 'p', 'q'"),
        (",county,y\n0,5,2\n", {"value": "y"}, "set `node`"),
        ("y,county\n1,a\n", {"value": "y"}, "column 'y' is taken for the ids"),
        ("id,y,y\na,1,2\n", {"value": "y"}, "2 columns are called 'y'"),
        ("id,y\na,1\n", {"value": "z"}, "no column 'z', only 'id', 'y'"),
        ("id,y,n\na,1,-1\n", {"weight": "n"}, "line 2: a weight must be 0 or more, not '-1'"),
        ("id,y,n\na,1,1\nb,1,\n", {"weight": "n"}, "line 3: a weight must be 0 or more, not ''"),
    ],
)
def test_a_bad_file_names_the_cause(write, text, options, cause):
    with pytest.raises(ValueError, match=r"table\.csv: .*" + re.escape(cause)):
        read_signal(write(text), **options)
