"""A table as people save it gives the clean file's samples, or a message that names the place."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from openpyxl import Workbook

from pyport.readers import BadInput, NoLabel, ReadOptions, limits, read_labelled, read_like, read_unlabelled

NAMES = ["length", "dry mass", "kind"]
X = [[5.1, 1200.5], [-4.9, 980.25], [6.3, 1410.0], [6.5, 1333.75], [0.5, 2.125], [7.0, 8.5]]
LABELS = ["red oak", "red oak", "frêne", "frêne", "red oak", "frêne"]
HEADER = ",".join(NAMES) + "\n"
BODY = "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, LABELS, strict=True))
CLEAN = HEADER + BODY


@pytest.fixture
def write(tmp_path):
    def write(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def read(write):
    return lambda text, **options: read_labelled(write(text), ReadOptions(**options))


def assert_clean(samples):
    assert samples.X.tolist() == X
    assert samples.labels.tolist() == LABELS


def each_line(change, text=CLEAN):
    return "".join(change(line) + "\n" for line in text.splitlines())


EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED_FORMS = {
    "clean": CLEAN,
    "no header": BODY,
    "bom": "\ufeff" + CLEAN,
    "bom and no header": "\ufeff" + BODY,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "decimal commas and no header": EUROPEAN.partition("\n")[2],
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": each_line(lambda line: '"' + line.replace(";", '","') + '"', EUROPEAN),
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("1333", "1.333"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u00a0200"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "exponents": CLEAN.replace("1200.5", "1.2005E+03"),
    "spaces": CLEAN.replace(",", " , "),
    "decomposed accent": CLEAN.replace("ê", "e\u0302", 1),
    "title": "Trees, measured in 2024\n\n" + CLEAN,
    "title and no header": "Trees\n" + BODY,
    "title wider than the table": "Trees,by kind,north,2024 survey\n" + CLEAN,
    "R's row numbers": HEADER + "".join(f'"{k + 1}",{line}\n' for k, line in enumerate(BODY.splitlines())),
    "export details": "Exported,2024-05-01\nRows,6\n\n" + CLEAN,
    "group names": "size,size,\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "trailing separator": each_line(lambda line: line + ","),
    "empty first column": each_line(lambda line: "," + line),
    "label first": each_line(lambda line: ",".join(np.roll(line.split(","), 1))),
    "remarks": HEADER.replace("kind", "kind,remarks") + each_line(lambda line: line + ",checked", BODY),
    "pandas index": "," + HEADER + "".join(f"{k},{line}\n" for k, line in enumerate(BODY.splitlines())),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_give_the_clean_result(read, form):
    assert_clean(read(SAVED_FORMS[form]))


@settings(max_examples=40)
@given(
    values=arrays(float, (6, 3), elements=st.floats(allow_nan=False, allow_infinity=False)),
    style=st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("  ", ".")]),
)
def test_every_digit_is_kept(tmp_path_factory, values, style):
    separator, mark = style
    rows = [[f"{value:.17e}".replace(".", mark) for value in row] + ["ab"[k % 2]] for k, row in enumerate(values)]
    path = tmp_path_factory.mktemp("table") / "numbers.txt"
    path.write_text("\n".join(map(separator.join, rows)))
    assert np.array_equal(read_labelled(path).X, values)


def test_savetxt_with_a_commented_header(tmp_path):
    np.savetxt(tmp_path / "saved.txt", np.column_stack([X, [1, 1, 2, 2, 1, 2]]), header="a b group")
    samples = read_labelled(tmp_path / "saved.txt")
    assert (samples.X.tolist(), samples.labels.tolist(), samples.layout.columns) == (X, list("112212"), ("a", "b"))


@pytest.mark.parametrize("label", ["kind", " KIND ", "3", "-1", "last"])
def test_label_by_name_or_position(read, label):
    assert_clean(read(CLEAN, label=label))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("980.25", ""), "row 3, column 'dry mass' is empty"),
        (CLEAN.replace("980.25", "n/a"), "row 3, column 'dry mass': 'n/a' is not a number"),
        (CLEAN.replace("980.25", "NaN"), "row 3, column 'dry mass': 'NaN' is not a number"),
        (CLEAN.replace("980.25", "1e999"), "row 3, column 'dry mass': '1e999' is not a finite number"),
        (CLEAN.replace("980.25", "9_80"), "row 3, column 'dry mass': '9_80' is not a number"),
        ("Title\n\n" + CLEAN.replace("980.25", "?"), "row 5, column 'dry mass'"),
        (BODY.replace("5.1", "n/a"), "row 1, column 1: 'n/a' is not a number"),
        (BODY.replace("5.1,1200.5", "NA,NA"), "row 1, column 1: 'NA' is not a number"),
        (
            EUROPEAN.replace("980,25", "980.25"),
            "row 3, column 'dry mass': '980.25' is not a number with a decimal comma",
        ),
        (CLEAN.replace("8.5,frêne", "8.5,"), "row 7, column 'kind': the class is missing"),
        (CLEAN.replace("8.5,frêne", "8.5,#N/A"), "row 7, column 'kind': the class is missing"),
        (CLEAN.replace("8.5,frêne", "8.5,frêne,9"), "row 7: cell 4, '9', is outside"),
        (CLEAN.replace("8.5,frêne", '8.5,"frêne'), "row 7: .* quotation mark"),
        ("a,b,class\ncm,g,\n" + BODY, "row 2 has no measurements, only 'cm, g'"),
        (CLEAN + CLEAN, "row 8, column 'length': 'length' is not a number"),
        (HEADER + each_line(lambda line: line.replace(",", " cm,", 1), BODY), "row 2, column 'length': '5.1 cm'"),
        (CLEAN.replace("dry mass", "length"), "columns 1 and 2 are both named 'length'"),
        (BODY.replace("red oak", "Art", 1), "row 1: 'Art' is the class of no other row"),
        ("a;b;kind\n1,200;3;x\n950;4;x\n2,300;5;y\n7;6;y\n", "'1,200' could have decimals or thousands"),
        ("a;b;kind\n1.200;3;x\n950;4;x\n2.300;5;y\n7;6;y\n", "'1.200' could have decimals or thousands"),
        ("1,0.5,0\n1,0.6,1\n2,0.7,0\n2,0.8,1\n", "could be in column 1 or column 3"),
        (HEADER, "no rows of numbers"),
        ("\n \n", "is empty"),
    ],
)
def test_a_fault_is_named_with_its_place(read, text, message):
    with pytest.raises(BadInput, match=rf"table\.csv.*{message}"):
        read(text)


def test_a_fault_far_below_the_first_rows_is_found(read):
    with pytest.raises(BadInput, match="row 12002, column 'dry mass' is empty"):
        read(HEADER + BODY * 2000 + "1,,frêne\n")


def test_decimal_settles_a_doubtful_number(read):
    text = "a;b;kind\n1,200;3;x\n950;4;x\n2,300;5;y\n7;6;y\n"
    assert read(text, decimal=",").X[:, 0].tolist() == [1.2, 950, 2.3, 7]
    assert read(text, decimal=".").X[:, 0].tolist() == [1200, 950, 2300, 7]


def test_another_encoding_must_be_named(write):
    path = write(CLEAN, encoding="cp1252")
    with pytest.raises(BadInput, match=r"not UTF-8 text.*--encoding"):
        read_labelled(path)
    assert_clean(read_labelled(path, ReadOptions(encoding="cp1252")))


def test_a_row_counter_cannot_give_away_sorted_classes(read):
    samples = read("".join(f"{k + 1},{k % 3}.5,{k % 5}.5,{'ab'[k // 10]}\n" for k in range(20)))
    assert samples.X.shape == (20, 2)
    assert (
        "Left out column 1, which seems only to name the rows. If it is a measurement, add --keep 1." in samples.notes
    )


def test_an_identifier_is_no_measurement_even_if_it_is_the_only_one(read):
    with pytest.raises(BadInput, match="no column of measurements"):
        read("Id,class\n1,a\n2,a\n3,b\n4,b\n")


def test_a_table_that_starts_like_a_bitmap(write):
    assert_clean(read_labelled(write(CLEAN.replace("length", "BMI"), "no_suffix")))


def test_whatever_is_inferred_or_left_out_is_said(read):
    assert read("Trees\n" + SAVED_FORMS["remarks"]).notes == (
        "Skipped 1 title row, starting 'Trees'.",
        "The class is taken from column 'kind'; --label chooses another.",
        "Left out column 'remarks', which holds text such as 'checked'.",
    )


@pytest.mark.parametrize("header", ["400,402.5,class", "0,1,2"])
def test_a_header_of_numbers(read, header):
    assert_clean(read(f"{header}\n{BODY}"))


def test_labels_keep_their_spelling(read):
    assert read("x,class\n1.5,007\n2.5,7\n3.5,7.0\n").labels.tolist() == ["007", "7", "7"]
    assert read("x,class\n1.5,1.1\n2.5,1.10\n3.5,NA\n").labels.tolist() == ["1.1", "1.10", "NA"]


def test_a_table_without_classes(write):
    path = write("".join(f"{a},{b}\n" for a, b in X))
    with pytest.raises(NoLabel):
        read_labelled(path)
    assert read_unlabelled(path).X.tolist() == X


def test_ignore_and_wrong_options(read):
    assert read(CLEAN, ignore=("Dry Mass",)).layout.columns == ("length",)
    with pytest.raises(BadInput, match=r"no column 'sort'. Give one of 'length', 'dry mass', 'kind'"):
        read(CLEAN, label="sort")
    with pytest.raises(BadInput, match="--sheet does not apply"):
        read(CLEAN, sheet="one")


def test_too_many_cells(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VALUES", 10)
    with pytest.raises(BadInput, match="12 cells or more; the limit is 10"):
        read(CLEAN)


@pytest.mark.parametrize(
    "text",
    [
        "length,dry mass\n5.1,1200.5\n",
        "note,DRY  MASS,Length\nnew tree,1200.5,5.1\n",
        "dry mass;length\n1200,5;5,1\n",
        "length,dry mass,kind\n5.1,1200.5,\n",
        "New trees\nNorth plot\n\nlength,dry mass\n5.1,1200.5\n",
        "5.1,1200.5",
        "5.1,1200.5,red oak,north\n",
        "5.1,1200.5,red oak\n",
    ],
)
def test_new_rows_are_matched_to_the_training_columns(read, write, text):
    assert read_like(write(text, "new.csv"), read(CLEAN).layout).X.tolist() == X[:1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("length,mass\n5.1,2.5\n", "lacks the model's 1 column 'dry mass'"),
        ("1.5,2.5,3.5,4.5\n", "has 4 columns; the model takes rows of 2 measurements"),
        ("5.1,,1\n", "row 1, column 2 is empty"),
    ],
)
def test_new_rows_that_do_not_match(read, write, text, message):
    with pytest.raises(BadInput, match=message):
        read_like(write(text, "new.csv"), read(CLEAN).layout)


def save_workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


SHEET = [NAMES, *([*values, label] for values, label in zip(X, LABELS, strict=True))]


def test_workbook_with_notes_a_title_and_an_offset(tmp_path):
    trees = [["Trees"], [], *([None, *row] for row in SHEET)]
    trees[3][1] = "5,1"
    samples = read_labelled(save_workbook(tmp_path / "book.XLSX", notes=[["Read me"]], trees=trees))
    assert_clean(samples)
    assert list(samples.places) == [4, 5, 6, 7, 8, 9]


def test_workbook_with_two_tables(tmp_path):
    path = save_workbook(tmp_path / "book.xlsx", spring=SHEET[:4], autumn=SHEET)
    with pytest.raises(BadInput, match="Choose with --sheet from 'spring', 'autumn'"):
        read_labelled(path)
    assert_clean(read_labelled(path, ReadOptions(sheet="Autumn")))


def test_a_damaged_workbook(tmp_path):
    path = save_workbook(tmp_path / "book.xlsx", trees=SHEET)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(BadInput, match="is damaged"):
        read_labelled(path)


@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [("iris.data", (150, 4), 3), ("wine.data", (178, 13), 3), ("winequality-red.csv", (1599, 11), 6)],
)
def test_the_uci_tables_need_no_options(shared, name, shape, classes):
    samples = read_labelled(shared / "data" / name)
    assert (samples.X.shape, len(set(samples.labels))) == (shape, classes)
