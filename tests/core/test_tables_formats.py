"""ARFF, LIBSVM, Orange's header, and files that are no tables."""

import bz2
import gzip
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from scipy.io import arff
from sklearn.datasets import dump_svmlight_file

from tests.core.tables import SAMPLES, parse
from vfnn_core.tables import TableError

WEKA = (SAMPLES / "weka.arff").read_text()
ORANGE = (SAMPLES / "orange.tab").read_text()
LIBSVM = (SAMPLES / "libsvm.txt").read_text()
SPELLINGS = {
    "as it is": WEKA,
    "any letter case": WEKA.replace("@DATA", "@Data").replace("real", "Real"),
    "Windows": "\ufeff" + WEKA.replace("\n", "\r\n"),
    "tabs": WEKA.replace("@attribute ", "\t@attribute\t").replace(" real", "\treal\t"),
    "comments": "%a,b,c\n\n % d\n" + WEKA.replace("plum\n", "plum\n% 1,2,3,4\n\n"),
    "double quotes": WEKA.replace("'", '"'),
    "strings": WEKA.replace("{smooth,'a bit rough'}", "STRING"),
    "dates": WEKA.replace("{smooth,'a bit rough'}", 'date "yyyy-MM-dd HH:mm"'),
    "fractions declared whole": WEKA.replace("real", "integer [0, 10]"),
    "spaces": WEKA.replace(",", " , "),
    "comments after rows": WEKA.replace("plum\n", "plum % it's ripe, {nearly}\n"),
    "weights": WEKA.replace("pear\n", "pear,{2}\n"),
    "sparse": WEKA.replace("4.0,9.4,smooth,pear", "{0 4.0, 1 9.4}"),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_arff_is_read_as_scipy_reads_its_plain_form(text):
    expected, _ = arff.loadarff(io.StringIO(WEKA.replace("'a bit rough'", "rough")))
    table = parse(text, encode_text=True)
    assert table.feature_names == ["stalk length", "width", "skin=a bit rough", "skin=smooth"]
    columns = [expected["stalk length"], expected["width"], expected["skin"] == b"rough"]
    assert_array_equal(table.X[:, :3].T, columns)
    assert_array_equal(table.y, expected["kind"].astype(str))


def test_a_question_mark_in_arff_is_a_gap():
    table = parse(WEKA.replace("4.0,9.4,smooth", "?,9.4,?"), encode_text=True, keep_gaps=True)
    assert_array_equal(table.X[0], [np.nan, 9.4, np.nan, np.nan])


@given(st.integers(0, 999), st.booleans(), st.sampled_from([None, "Made up"]))
def test_libsvm_reads_back(seed, zero_based, comment):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(12, 4)).round(3) * (rng.random((12, 4)) < 0.6)
    X[rng.integers(12)], y = 1.5, np.arange(12) % 3 - 1
    dump_svmlight_file(X, y, file := io.BytesIO(), zero_based=zero_based, comment=comment)
    table = parse(file.getvalue())
    assert (table.X.tolist(), table.y.tolist()) == (X.tolist(), y.tolist())
    assert table.feature_names[0] == f"feature {int(not zero_based)}"


@pytest.mark.parametrize(
    ("types", "roles", "features", "label"),
    [
        ("c\tc\td\tc", "\t\tclass\t", ["stalk", "width", "crate"], "kind"),
        ("continuous\t\tpear plum\tdiscrete", "ignore\t\tc\tmeta", ["width"], "kind"),
        ("c\tc\td\td", "\t\t\t", ["stalk", "width"], "crate"),
    ],
)
@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize(("title", "end"), [("", "\n"), ("Fruit of 2024\n", "\n\n")])
def test_oranges_header_gives_the_roles(types, roles, features, label, separator, title, end):
    names, _, _, *rows = ORANGE.splitlines()
    table = parse(title + end.join([names, types, roles, *rows]).replace("\t", separator))
    assert (table.feature_names, table.label, len(table.y)) == (features, label, 24)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (WEKA.replace("4.6,9.3", "4.6"), "Line 12 .* one value for each"),
        (WEKA + "{0 1.5, 4 2}", "does not give a column number"),
        (WEKA + "{0 1.5, 1}", "does not give a column number"),
        (WEKA.replace("real", "relational"), "Line 5 declares no numeric"),
        (WEKA.split("@DATA")[0], "no line @data"),
        (LIBSVM + "1 2:1 2:1", "Line 25 .* each index only once"),
        (LIBSVM + "1 999999999:1", "more than 50,000 columns"),
        ('[{"a": 1, "b": 2}]', "is JSON"),
        ('\ufeff{\n "data": [1, 2]}', "is JSON"),
        ("\n<!DOCTYPE html><p>1,2", "is HTML"),
        ("<TABLE><tr><td>1", "is HTML"),
        ('<?xml version="1.0"?>', "is XML"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "damaged, or locked"),
        (gzip.compress(b"1,2", mtime=0)[:-9], "damaged"),
        (gzip.compress(gzip.compress(b"1,2", mtime=0), mtime=0), "compressed twice"),
        (bz2.compress(b"1,2"), "format other than zip or gzip"),
    ],
    ids=lambda each: each[-20:] if isinstance(each, str) else "",
)
def test_a_refusal_names_the_file_or_its_fault(content, cause):
    with pytest.raises(TableError, match=cause):
        parse(content)


@given(st.sampled_from([WEKA, ORANGE, LIBSVM]), st.data())
def test_a_damaged_file_is_read_or_refused(text, data):
    at = data.draw(st.integers(0, 220))
    junk = data.draw(st.text("@%{}'\",:?\\ \t\n1e-", max_size=4))
    try:
        table = parse(text[:at] + junk + text[at + data.draw(st.integers(0, 9)) :], limited=True)
    except TableError:
        return
    assert np.isfinite(table.X).all()
