"""Text, formats and files."""

import matio
import numpy as np
import pytest

from parity_tests.compat.examples import (
    ANSWERS,
    HELP,
    Example,
    check,
    definition,
    detected,
    each_of,
    printed,
    rule,
    unremarked,
)

pytestmark = pytest.mark.octave

OVERRIDE = ANSWERS + "152426"
SEARCHING = printed(HELP + "matlab/matlab_prog/searching-and-replacing.html")
SPLIT = HELP + "matlab/ref/split.html"
SHELLS = "'she sells seashells by the seashore'"
FOXES = "{'The quick brown fox jumps'; 'over the lazy dog'}"
FIELDS = definition("a field that holds no number is NaN")
STORED = definition("the values that the file holds")
TABLES = {
    "basic.txt": "6,8,3,1\n5,4,7,3\n",
    "export.csv": '\ufefftime,"a, b",µV\r\n0,1.5,2\r\n1,"x,y",3\r\n2,,4\r\n\r\n',
    "spaces.txt": "# depth  load\n  1   2e3\n -3   4\n",
    "labels.tsv": "a\t1\nb\t2\n",
    "doubtful.csv": "rate,250\n1,2\n3,4\n",
}

EXAMPLES = [
    Example("matlab_sprintf('%d', 1/3)", "'3.333333e-01'", printed(OVERRIDE)),
    Example("matlab_sprintf('%d %.0d', 1.05 * 100, 1.10 * 100)", "'105 1e+02'", printed(OVERRIDE)),
    Example(r"matlab_sprintf('%s=%d\n', 'a', 1, 'bc', 2.5)", r'"a=1\nbc=2.500000e+00\n"', rule(OVERRIDE)),
    Example("matlab_sprintf('%*d%% %s', 13, 0.5, pi)", "' 5.000000e-01% 3.141593e+00'", rule(OVERRIDE)),
    Example("matlab_sprintf('%2$s %1$s', 'a', 'b')", "'b a'", rule("MATLAB Programming Fundamentals, Formatting Text")),
    Example("matlab_sprintf('%.1f|', [1 + 2i, 3])", "'1.0|3.0|'", definition("only the real part is printed")),
    unremarked("matlab_sprintf('%s costs $%.2f, %d%%, %d', 'tea', 1.5, -3, NaN)", "'tea costs $1.50, -3%, NaN'"),
    unremarked("matlab_sprintf('%s|%d|%g', 'a', [], 0.5)", "'a||0.5'"),
    Example("matlab_num2str(0.5, '%d')", "'5.000000e-01'", rule(OVERRIDE)),
    unremarked("matlab_num2str(0.5, '%6.2f')", "'0.50'"),
    Example(
        "{matlab_mat2str('it''s'), matlab_mat2str(zeros(0, 3))}",
        "{'''it''''s''', 'zeros(0,3)'}",
        definition("what eval reads back"),
    ),
    Example(f"matlab_contains({SHELLS}, 'sea')", "true", SEARCHING),
    Example(
        "matlab_contains({'V(in)'; 'I'; ''}, {'v(', 'x'}, 'IgnoreCase', true)",
        "[true; false; false]",
        definition("any of the patterns"),
    ),
    Example(f"matlab_count({SHELLS}, 'sea')", "2", SEARCHING),
    Example(
        "matlab_replace({'a.b', 'ba'}, {'a', 'b', '.'}, {'b', 'a', '$'})", "{'b$a', 'ab'}", definition("all at once")
    ),
    Example("matlab_split({'Mary Butler'; 'Diana Lee'})", "{'Mary', 'Butler'; 'Diana', 'Lee'}", printed(SPLIT)),
    Example("matlab_replace('2 22 222 2222', '22', '*')", "'2 * *2 **'", rule(HELP + "stateflow/ref/replace.html")),
    Example("matlab_split('a|b|c', '|')", "{'a'; 'b'; 'c'}", rule(SPLIT)),
    Example(r'matlab_splitlines("a\r\nb\nc")', "{'a'; 'b'; 'c'}", rule(HELP + "matlab/ref/splitlines.html")),
    Example(r"matlab_join({'a', 'b'; 'c', 'd'}, '\')", r"{'a\b'; 'c\d'}", definition("the inverse of split")),
    Example(
        "{matlab_strip(' a b '), matlab_strip('0100', 'left', '0')}", "{'a b', '100'}", definition("only the ends")
    ),
    Example(
        "matlab_strlength({'Mercury', 'Gemini'; 'Skylab', 'Skylab B'})",
        "[7 6; 6 8]",
        printed(HELP + "matlab/matlab_prog/create-string-arrays.html"),
    ),
    Example(
        f"matlab_extractBefore({FOXES}, {{' brown'; ' dog'}})",
        "{'The quick'; 'over the lazy'}",
        printed(HELP + "matlab/ref/extractbefore.html"),
    ),
    Example(
        "matlab_extractAfter('The quick brown fox', 'quick ')",
        "'brown fox'",
        printed(HELP + "matlab/ref/extractafter.html"),
    ),
    Example("matlab_extractAfter({'abc', 'de'}, 1)", "{'bc', 'e'}", rule(HELP + "matlab/ref/extractafter.html")),
    Example(r'matlab_strsplit("a\tb c")', "{'a', 'b', 'c'}", rule(HELP + "matlab/ref/strsplit.html")),
    Example(r"""matlab_strsplit("a\nb", '\n')""", "{'a', 'b'}", definition("escapes in the delimiter")),
    unremarked(r"matlab_strsplit('a\b', '\')", "{'a', 'b'}"),
    Example("matlab_strfind([1 0 1 1 1], [1 1])", "[3 4]", definition("as for a row of letters")),
    Example(
        "[matlab_verLessThan('matlab', '9.1'), matlab_verLessThan('MATLAB', '25.1')]",
        "[false true]",
        definition("versions are ordered number by number"),
    ),
    unremarked("matlab_strfind('a=é', '=')", "2"),
    detected("matlab_strfind('é=a', '=')"),
    *(detected(f"matlab_{name}('café')") for name in ["length", "numel", "size", "double", "fliplr", "strlength"]),
    unremarked("[a, b] = matlab_size('cafe'); y = [a b]", "[1 4]"),
    unremarked("matlab_length({'é', 200})", "2"),
    detected("matlab_regexp('andrew', '(and(y|rew))', 'tokens')"),
    detected("matlab_regexp('ac', '(a)(b)?(c)', 'tokens')"),
    unremarked(r"matlab_regexp('abc(', '(a)(b)?(?:c)([(])', 'tokens', 'once')(:)'", "{'a', 'b', '('}"),
    unremarked("matlab_regexp('andrew', '(and(y|rew))', 'match')", "{'andrew'}"),
    detected("matlab_regexprep('abc', '(b)', '${upper($1)}')"),
    detected("matlab_regexprep('abc', '((a)b)(c)', '$2')"),
    unremarked("matlab_regexprep('ab', '(a)(b)', '$2$1')", "'ba'"),
    Example("matlab_readmatrix('basic.txt')", "[6 8 3 1; 5 4 7 3]", printed(HELP + "matlab/ref/readmatrix.html")),
    Example("matlab_readmatrix('export.csv')", "[0 1.5 2; 1 NaN 3; 2 NaN 4]", FIELDS),
    Example("matlab_readmatrix('spaces.txt')", "[1 2000; -3 4]", FIELDS),
    Example("matlab_readmatrix('labels.tsv', 'FileType', 'text')", "[NaN 1; NaN 2]", FIELDS),
    Example("matlab_readmatrix('doubtful.csv', 'NumHeaderLines', 1)", "[1 2; 3 4]", FIELDS),
    detected("matlab_readmatrix('doubtful.csv')"),
    Example(
        "matlab_writematrix(magic(5)(1:2, :), 'M.txt'); y = fileread('M.txt')",
        r'"17,24,1,8,15\n23,5,7,14,16\n"',
        printed(HELP + "matlab/ref/writematrix.html"),
    ),
    Example(
        "matlab_writematrix([pi NaN], 'N', 'Delimiter', 'tab'); y = fileread('N.txt')",
        r'"3.14159265358979\tNaN\n"',
        definition("fifteen digits"),
    ),
    Example("matlab_load('classes'); y = {mask, word}", "{[true false], 'hi'}", STORED),
    detected("matlab_load('mixed.mat')"),
    detected("matlab_load('empty.mat')"),
    unremarked("matlab_load('plain.mat', 'mask').mask", "[true false]"),
    unremarked("matlab_load basic.txt; y = basic", "[6 8 3 1; 5 4 7 3]"),
    Example("try, matlab_readmatrix('basic.xlsx'); catch stop, y = stop.identifier; end", "'pyport:unsupported'", None),
]


def write_files(folder):
    for name, text in TABLES.items():
        (folder / name).write_bytes(text.encode())
    mask = {"mask": np.array([[True, False]])}
    matio.save_to_mat(folder / "plain.mat", mask, version="v7")
    others = {
        "classes": {"word": np.array(["hi"])},
        "mixed": {"grey": np.uint8([[1]])},
        "empty": {"none": np.ones((0, 3))},
    }
    for name, more in others.items():
        matio.save_to_mat(folder / f"{name}.mat", mask | more, version="v7.3")


@each_of(EXAMPLES)
def test_example(number, outcomes):
    check(EXAMPLES[number], outcomes[number])
