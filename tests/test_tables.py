"""cl.load_table gives the clean file's table, or a message that names the cause."""

import csv
import io
import re
import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

import course_lib as cl
from course_lib.datasets import DATA_DIRECTORY
from course_lib.tables import rows as reader

SHIPPED = sorted([*DATA_DIRECTORY.glob("lessons/*.csv"), *DATA_DIRECTORY.glob("ng_jordan/*.csv")])


def load(text, /, **options):
    return cl.load_table(io.BytesIO(text if isinstance(text, bytes) else text.encode()), **options)


def serialize_text(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return file.getvalue()


def serialize_workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def map_cells(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def is_decimal(cell):
    return re.fullmatch(r"-?\d*\.\d+(e-?\d+)?", cell)


def use_decimal_commas(rows):
    return map_cells(rows, lambda cell: cell.replace(".", ",") if is_decimal(cell) else cell)


SERIALIZERS = {
    "tabs": lambda rows: serialize_text(rows, delimiter="\t"),
    "decimal commas": lambda rows: serialize_text(use_decimal_commas(rows), delimiter=";"),
    "quoted decimal commas": lambda rows: serialize_text(use_decimal_commas(rows)),
    "BOM and CRLF": lambda rows: "\ufeff" + serialize_text(rows, lineterminator="\r\n"),
    "CR": lambda rows: serialize_text(rows, lineterminator="\r"),
    "padding": lambda rows: serialize_text(map_cells(rows, lambda cell: f"  {cell} ")),
    "padded quotes": lambda rows: serialize_text(rows, quoting=csv.QUOTE_ALL).replace(
        '","', '" , "'
    ),
    "empty rows": lambda rows: serialize_text(
        [[], *rows[:3], [], [""] * len(rows[0]), *rows[3:], [" "]]
    ),
    "title": lambda rows: serialize_text([["Survey of 2020"], *rows]),
    "title as a sheet saves it": lambda rows: serialize_text(
        [["Survey", *[""] * len(rows[0])], *rows]
    ),
    "dashes under the header": lambda rows: serialize_text(
        [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    ),
    "spaces": lambda rows: serialize_text(
        map_cells(rows, lambda cell: cell or "NA"), delimiter=" "
    ),
    "separator line": lambda rows: "sep=;\n" + serialize_text(rows, delimiter=";"),
    "trailing separator": lambda rows: serialize_text([[*row, ""] for row in rows]),
    "trailing separator on data": lambda rows: serialize_text(
        [rows[0], *([*r, ""] for r in rows[1:])]
    ),
    "xlsx with a title and a margin": lambda rows: serialize_workbook(
        notes=[["About this file"], ["Collected in spring"]],
        data=[["Survey"], []]
        + [[None, *row] for row in map_cells(rows, lambda c: float(c) if is_decimal(c) else c)],
    ),
}


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_table_reads_the_same_however_it_is_saved(path):
    rows = list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[:20]
    clean = load(serialize_text(rows))
    pd.testing.assert_frame_equal(clean, pd.read_csv(path, nrows=19), check_dtype=False)
    for serializer_name, save in SERIALIZERS.items():
        assert load(save(rows)).equals(clean), serializer_name


@pytest.mark.parametrize("name", ["galton", "auto_mpg", "breast_cancer", "voting_records"])
def test_a_whole_table_equals_what_pandas_reads(name):
    (path,) = DATA_DIRECTORY.glob(f"*/{name}.csv")
    pd.testing.assert_frame_equal(cl.load_table(str(path)), pd.read_csv(path), check_dtype=False)


@pytest.mark.parametrize(
    "missing_value", ["", "NA", "n/a", "NaN", "null", "?", "-", ".", "#DIV/0!"]
)
def test_spellings_of_a_missing_value(missing_value):
    table = load(f"x,kind\n1.5,a\n{missing_value},b\n2.5,{missing_value}\n")
    assert table["x"].dropna().tolist() == [1.5, 2.5]
    assert table["kind"].dropna().tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "options", "x"),
    [
        ("x,y\n1.234,1\n2.500,2\n", {}, [1.234, 2.5]),
        ("x;y\n1.234;0,5\n2.500;2\n", {}, [1234, 2500]),
        ("x;y\n1.234;0.5\n2.500;2\n", {}, [1.234, 2.5]),
        ('x,y\n"1,234",0.5\n12,2\n', {}, [1234, 12]),
        ("x;y\n1,234;1\n0,500;2\n", {}, [1.234, 0.5]),
        ("x;y\n1,234;1\n", {"decimal": ","}, [1.234]),
        ("x;y\n1,234;1\n", {"decimal": "."}, [1234]),
        ("x;y\n1.234,5;1\n1\u00a0000;2\n−2e1;3\n", {}, [1234.5, 1000, -20]),
        ("x\n1,5\n2\n3,25\n", {}, [1.5, 2, 3.25]),
        ("Exported,3 May\n\nx,y,z\n1,2,3\n4,5,6\n", {}, [1, 4]),
        ("Heights\nx\n1\n2\n", {"header_row": 2}, [1, 2]),
        ("x,2020\n1,2\n", {"header_row": 1}, [1]),
        (",x\n0,7\n1,8\n", {}, [7, 8]),
        ("x,y\n1,1\n-999.0,2\nunknown,3\n", {"missing": ["unknown", -999]}, [1]),
        ("x,y\n1,1\n2,2\n3+,3\n", {"text": "x"}, ["1", "2", "3+"]),
        ("x,y\nnone,1\nNone,2\n", {}, ["none", "None"]),
        ("x,y\nNone,1\nPart-time,None\nNone,2\n", {}, ["None", "Part-time", "None"]),
        ("x,y\nEU,3\nNA,5\n,6\n", {"text": ["x"]}, ["EU", "NA"]),
        ("# x height\n25 170\n31 182\n", {}, [25, 31]),
        ('x\tgears\tlabel\n18.0   4\t"cart one"\n  15.0   5\t"cart two"\n', {}, [18, 15]),
        ("x\n1 234\n2 345\n", {}, [1234, 2345]),
        ("x\nNew York\nNew Delhi\n", {}, ["New York", "New Delhi"]),
        ('y\tx\n1\t"Hello" she said\n2\tfine\n', {}, ['"Hello" she said', "fine"]),
        ('y\tx\n1\t"Hello\n2\t5"\n', {}, ['"Hello', '5"']),
        ("Rotation plan, east field\n\nplot,x\nA,oats\nB,rye\n", {}, ["oats", "rye"]),
        ("x,y\n1a,1\n2a,2\n", {}, ["1a", "2a"]),
        ("x,y\n+,1\n-,2\n", {}, ["+", "-"]),
        ("x,y\nTRUE,1\nfalse,2\n", {}, [True, False]),
        ("x,y\n2020_01,1\n2020_02,2\n", {}, ["2020_01", "2020_02"]),
        ("x,y\n90071992547409931,1\n", {}, ["90071992547409931"]),
        ("x,y\nNew\u00a0York,1\n", {}, ["New York"]),
        ("x,y\ncafe\u0301,1\ncafé,2\n", {}, ["café", "café"]),
        ('x,y\n"a;b, ""c""\nd",1\n<b>$5,2\n', {}, ['a;b, "c"\nd', "<b>$5"]),
    ],
)
def test_values(text, options, x):
    assert load(text, **options)["x"].dropna().tolist() == x


def test_dates_stay_text():
    dates = [f"{day:02}.03.2024" for day in range(1, 20)]
    assert load("x;y\n" + ";1\n".join([*dates, ""]))["x"].tolist() == dates


def test_a_date_in_a_sheet_has_no_time_of_day():
    rows = [["x"], [datetime(2024, 3, 1)], [datetime(2024, 3, 2, 9, 30)]]
    assert load(serialize_workbook(a=rows))["x"].tolist() == ["2024-03-01", "2024-03-02 09:30:00"]


def test_a_number_in_a_sheet_is_never_reread_with_the_decimal_mark_of_its_text():
    assert load(serialize_workbook(a=[["x"], [1.234], ["2,5"]]))["x"].tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x;y\n7;1\n1.234;2\n", r"'x' has '1.234' in row 3, .* 1.234 or 1234.*decimal=','"),
        ('x,y\n"1,234",1\n', r"'1,234' in row 2, .* 1234 or 1.234"),
        ("x;y;z\n1.234;1.5;1,5\n", "'x' has '1.234'"),
        ("x;y\n1.5;1\n2,5;2\n3,5;2\n", "'1.5' in row 2, which does not fit"),
        (
            "x,y\n1,1\n\nabout 2,2\n3,3\n",
            r"'about 2' in row 4.*missing=\['about 2'\].*text=\['x'\]",
        ),
        ("x,y\nmm,g\n1,1\n2,2\n", "'mm' in row 2"),
        ("Heights\nx\n1\n2\n", "header_row=2"),
        ("x,y\n1,1\ninf,2\n3,3\n", "'inf' in row 3"),
        ("x\n" + "".join(f"{i} kg\n" for i in range(12)), "Remove 'kg'"),
        ("x,y\na,1\nb,2\nTotal,3\n", "Row 4 is labelled 'Total'"),
        ("1.5,a\n2.5,b\n", "'1.5' looks like data"),
        ("yes,red\nno,red\nyes,blue\n", "'yes' looks like data"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells, but row 1 names 2"),
        ("x,y,z\n1,2,3\n4,5\n", "Row 3 has 2 cells"),
        ("x,y,x\n1,2,3\n", "Column 3 repeats the name 'x'"),
        ("x,,z\n1,2,3\n", "Column 2 has no name"),
        ('x,y\n1,a\n2,"b\n3,c\n', "quotation mark .* row 3"),
        ("25 170\n31 182\n", "looks like data"),
        ("# Results\n1.0 2.0 3.0\n4.0 5.0 6.0\n", "looks like data"),
        ("pear,green\nplum,purple\ncherry,red\n", "'pear' looks like data.*header_row=1"),
        ("apple,red\nplum,purple\ncherry,red\n", "'red' looks like data"),
        ("x,y\na,1\nb,3\nTotal,4\n,\nSource: survey,\n", "Row 4 is labelled 'Total'"),
        ("x,y\na,1\nb,3\nSource: survey,\n", "Row 4 is labelled 'Source: survey'"),
        ("x,y\na,1\nb,3\n\nFrom the survey,\n", "Row 5 is labelled 'From the survey'"),
        ("item;x\na;137,50 €\nb;12,00 €\n", "Remove '€'"),
        ("item;x\na;5%\nb;12,5%\n", "Remove '%'"),
        ("item,x\na,$5\nb,$7.50\n", r"Remove '\$'"),
        ("x,y\n", "no rows of data"),
        ("", "empty"),
        ("x,y\ncafé,1\n".encode("cp1252"), "CSV UTF-8"),
        ("x,y\na,1\n".encode("utf-16"), "CSV UTF-8"),
        ("x,y\na,1\n".encode("utf-16-le"), "CSV UTF-8"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decimal": ";"}, "decimal must be"),
        ({"decimal": ","}, "'1.5' in row 2, which does not fit decimal=','"),
        ({"header_row": 0}, "Rows count from 1"),
        ({"text": ["z"]}, "No column is named 'z'"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        load("x,y\n1.5,2\n", **options)


def test_a_workbook_with_two_tables_asks_which():
    book = serialize_workbook(old=[["x", "y"], [1, 2]], new=[["x", "y"], [3, 4]])
    with pytest.raises(ValueError, match="sheet='old' or sheet='new'"):
        load(book)
    with pytest.raises(ValueError, match="No sheet is named 'newer'"):
        load(book, sheet="newer")
    assert load(book, sheet="new")["x"].tolist() == [3]


def test_a_missing_file_and_a_zip_that_is_no_workbook(tmp_path):
    with pytest.raises(ValueError, match="Cannot open .*absent.csv"):
        cl.load_table(tmp_path / "absent.csv")
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
    with pytest.raises(ValueError, match="not a readable xlsx"):
        cl.load_table(tmp_path / "a.ods")


def test_sizes_past_the_limits_are_refused_before_any_cell_is_parsed(tmp_path, monkeypatch):
    monkeypatch.delattr(reader, "_split_text")
    with (tmp_path / "long.csv").open("wb") as file:
        file.truncate(151_000_000)
    with pytest.raises(ValueError, match="151.0 MB, and the limit is 150 MB"):
        cl.load_table(tmp_path / "long.csv")
    with pytest.raises(ValueError, match="120,001 rows of 50, and the limit is 6,000,000 cells"):
        load(("1," * 49 + "1\n") * 120_002)
    with pytest.raises(ValueError, match="1,001 columns, and the limit is 1,000"):
        load(("1," * 1000 + "1\n") * 3)
    with zipfile.ZipFile(tmp_path / "long.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 31_000_000)
    with pytest.raises(ValueError, match="limit for xlsx is 30 MB"):
        cl.load_table(tmp_path / "long.xlsx")


def test_every_digit_survives():
    x = np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-100, 100)
    assert np.array_equal(load("x\n" + "\n".join(map(repr, x.tolist())))["x"], x)
