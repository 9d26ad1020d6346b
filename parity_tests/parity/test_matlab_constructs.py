"""Odd but valid MATLAB: a right port passes, and a wrong one is named at its line."""

import pytest

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"

# The port holds its right and its wrong text as <<right|wrong>>.
CONSTRUCTS = {
    "continuation with comments": ("y = x + ... first part; y = 0\n  2 * x ...\n  - 1;", "y = x + 2 * x - <<1|2>>"),
    "matrix over lines": (
        "B = [x  % row one\n  % nothing\n  2*x; ...\n 3*x];",
        "B = np.vstack([x, 2 * x, <<3|4>> * x])",
    ),
    "block comment": ("%{\ny = 0;\n%{\nnested\n%}\ny = 1;\n%}\ny = x * 2;", "y = x * <<2|3>>"),
    "several statements a line": ("a = x(1); b = a * 2, c = b + 1; % c = 0", "a = x[0]\nb = a * <<2|3>>\nc = b + 1"),
    "loop on one line": (
        "s = 0; for i = 1:4, s = s + x(i); end, y = s;",
        "s = 0\nfor i in range(4):\n    s = s <<+|->> x[i]\ny = s",
    ),
    "loop with no separators": (
        "s = 0; for i = 1:4 s = s + x(i); end",
        "s = 0\nfor i in range(4):\n    s = s <<+|->> x[i]",
    ),
    "loop in parentheses": (
        "s = 0;\nfor (i = 1:4)\n s = s + x(i);\nend;",
        "s = 0\nfor i in range(4):\n    s = s <<+|->> x[i]",
    ),
    "assignment just before end": ("y = 0;\nif x(1) > 1, y = x(2), end", "y = 0\nif x[0] > 1:\n    y = x[<<1|2>>]"),
    "if with parentheses only": (
        "y = 0;\nif (x(1) > 1) y = x(2); else y = 1; end",
        "y = 0\nif x[0] > 1:\n    y = x[<<1|2>>]\nelse:\n    y = 1",
    ),
    "parfor": (
        "y = zeros(1, 4);\nparfor i = 1:4\n y(i) = x(i)^2;\nend",
        "y = np.zeros(4)\nfor i in range(4):\n    y[i] = x[i] ** <<2|3>>",
    ),
    "loop over columns": (
        "s = 0;\nfor c = [x; 2*x]\n s = s + c(2);\nend",
        "s = 0\nfor c in np.vstack([x, 2 * x]).T:\n    s = s + c[<<1|0>>]",
    ),
    "loop over a cell": (
        "s = 0;\nfor c = {x, 2*x}\n s = s + sum(c{1});\nend",
        "s = 0\nfor c in [x, 2 * x]:\n    s = s + c.<<sum|max>>()",
    ),
    "loop backwards": (
        "y = x;\nfor i = 3:-1:1\n y(i) = y(i) + y(i+1);\nend",
        "y = x.copy()\nfor i in range(2, -1, -1):\n    y[i] = y[i] <<+|*>> y[i + 1]",
    ),
    "loop never entered": (
        "s = sum(x);\nfor i = []\n s = 0;\nend\ny = s / 2;",
        "s = x.sum()\nfor i in []:\n    s = 0\ny = s / <<2|3>>",
    ),
    "counter changed in its loop": (
        "s = 0;\nfor i = 1:3\n i = i * 2.5;\n s = s + i;\nend",
        "s = 0\nfor i in range(1, 4):\n    i = i * 2.5\n    s = s <<+|->> i",
    ),
    "counter read after its loop": (
        "for i = 1:4\n if x(i) > 4, break, end\nend\ny = x(i);",
        "for i in range(4):\n    if x[i] > 4:\n        break\ny = x[<<i|i - 1>>]",
    ),
    "break and continue": (
        "s = 0;\nfor i = 1:4\n if i == 2, continue; end\n for j = 1:4\n  if j > i, break; end\n"
        "  s = s + x(j);\n end\nend",
        "s = 0\nfor i in range(4):\n    if i == 1:\n        continue\n    for j in range(4):\n"
        "        if j > i:\n            break\n        s = s + x[<<j|i>>]",
    ),
    "while one": (
        "v = x(4);\nwhile 1\n v = v / 2;\n if v < 1, break; end\nend",
        "v = x[3]\nwhile True:\n    v = v / <<2|2.01>>\n    if v < 1:\n        break",
    ),
    "switch": (
        "mode = 'b';\nswitch mode\n case 'a'\n  y = x;\n case {'b', 'c'}\n  y = 2 * x;\n otherwise\n  y = 0;\nend",
        "mode = 'b'\nmatch mode:\n    case 'a':\n        y = x\n    case 'b' | 'c':\n"
        "        y = <<2|3>> * x\n    case _:\n        y = 0",
    ),
    "try and catch": (
        "try\n y = x(9);\ncatch err\n y = x(1);\nend",
        "try:\n    y = x[8]\nexcept IndexError:\n    y = x[<<0|1>>]",
    ),
    "try on one line": (
        "try, y = x(9); catch, y = x(1); end",
        "try:\n    y = x[8]\nexcept IndexError:\n    y = x[<<0|1>>]",
    ),
    "error out of a loop in a function": (
        "try\n y = risky(x);\ncatch\n y = x(1);\nend\nz = y * 2;\nfunction r = risky(v)\nfor i = 1:9\n"
        " r = v(i);\nend\nend",
        "def risky(v):\n    for i in range(9):\n        r = v[i]\n    return r\ntry:\n    y = risky(x)\n"
        "except IndexError:\n    y = x[0]\nz = y * <<2|3>>",
    ),
    "return from a script": ("y = x * 2;\nif true, return; end\ny = 0;", "y = x * <<2|3>>"),
    "quotes and transposes": (
        "s = 'it''s 50% ; end';\ny = [x' x.']';\nz = x'' * 2;",
        's = "it\'s 50% ; end"\ny = np.vstack([x, x])\nz = x * <<2|3>>',
    ),
    "double-quoted text": ('s = "a % b";\nn = sum(x);', "s = 'a % <<b|c>>'\nn = x.sum()"),
    "text outside ASCII": ("s = 'µ 얼굴';\nn = sum(x);", "s = 'µ <<얼굴|얼>>'\nn = x.sum()"),
    "spaces in brackets": ("y = [x(1) -x(2) - x(3), x(4) (1)];", "y = np.array([x[0], -x[1] <<-|+>> x[2], x[3], 1])"),
    "number forms": ("y = x * 1.e2 + .5 + 1d-1 + 2.^x;", "y = x * 100 + 0.5 + <<0.1|1>> + 2**x"),
    "end in an index": (
        "y = x;\ny(end-1:end) = x(1:end/2);\ny(end+1) = 3;",
        "y = x.copy()\ny[-2:] = x[<<:2|1:3>>]\ny = np.append(y, 3)",
    ),
    "end inside a call": ("y = x;\ny(min(end, 9)) = x(1);", "y = x.copy()\ny[-1] = x[<<0|1>>]"),
    "index that reads its target": (
        "y = [2 3 1 4];\ny(y(1)) = x(1);\ny(y > 3) = x(2);",
        "y = np.array([2.0, 3, 1, 4])\ny[int(y[0]) - 1] = x[0]\ny[y > 3] = x[<<1|2>>]",
    ),
    "index that its write changes": (
        "y = x;\ny(find(y > 2, 1)) = 0;\ns = sum(y);",
        "y = x.copy()\ny[np.argmax(y > 2)] = <<0|1>>\ns = y.sum()",
    ),
    "growth past the end": ("y = x;\ny(7) = x(1);", "y = x.copy()\ny = np.r_[y, 0, <<0|1>>, x[0]]"),
    "growth by concatenation": (
        "B = [];\nfor i = 1:3\n B = [B; i * x];\nend",
        "B = []\nfor i in range(1, 4):\n    B.append(i <<*|+>> x)\nB = np.array(B)",
    ),
    "deleting elements": (
        "y = x;\ny([1 3]) = [];\nB = [x; 2*x];\nB(:, 2) = [];",
        "y = np.delete(x, [0, 2])\nB = np.vstack([x, 2 * x])\nB = np.delete(B, <<1|2>>, axis=1)",
    ),
    "colon assignment": ("B = zeros(2);\nB(:) = x;", "B = np.zeros((2, 2))\nB[:] = x.reshape(2, 2, order='<<F|C>>')"),
    "linear index": ("B = zeros(2, 3);\nB([2 3]) = x(1:2);", "B = np.zeros((2, 3))\nB[[1, 0], [0, <<1|2>>]] = x[:2]"),
    "three dimensions": (
        "T = zeros(2, 2, 3);\nfor k = 1:3\n T(:, :, k) = k * reshape(x, 2, 2);\nend",
        "T = np.zeros((2, 2, 3))\nfor k in range(3):\n    T[:, :, k] = (k + 1) * x.reshape(2, 2, order='<<F|C>>')",
    ),
    "ignored outputs": (
        "[~, k] = max(x);\n[a b] = size(x);\ny = x(k) * b;",
        "k = np.argmax(x)\na, b = 1, len(x)\ny = x[k] <<*|+>> b",
    ),
    "indexed outputs": (
        "y = zeros(1, 2);\n[y(1), s.k] = deal(x(2), x(3));",
        "y = np.zeros(2)\ns = {}\ny[0], s['k'] = x[1], x[<<2|3>>]",
    ),
    "outputs into a cell": ("c = cell(1, 2);\n[c{:}] = deal(x, 2 * x);", "c = [x, <<2|3>> * x]"),
    "outputs from a cell": ("c = {x(1), x(2)};\n[a, b] = c{:};", "c = [x[0], x[1]]\na, b = c<<[:]|[::-1]>>"),
    "dynamic field": ("f = 'gain';\ns.(f) = sum(x);", "f = 'gain'\ns = {}\ns[f] = x.<<sum|max>>()"),
    "struct array": (
        "for i = 1:3\n s(i).v = x(i);\n s(i).w = 2 * x(i);\nend",
        "s = []\nfor i in range(3):\n    s.append({'v': x[i], 'w': <<2|3>> * x[i]})",
    ),
    "field across a struct array": (
        "s = struct('v', {1, 2});\n[s.v] = deal(x(1), x(2));\ny = [s.v];",
        "y = x[<<:2|1:3>>]",
    ),
    "index into a field": (
        "s.a.v = x;\ns.a.v(2) = x(3);",
        "s = {'a': {}}\ns['a']['v'] = x.copy()\ns['a']['v'][1] = x[<<2|3>>]",
    ),
    "index into a cell": ("c = {x, 'k'};\nc{1}(2) = x(3);", "c = [x.copy(), 'k']\nc[0][1] = x[<<2|3>>]"),
    "cell of two dimensions": (
        "c = cell(2, 2);\nfor i = 1:2\n for j = 1:2\n  c{i, j} = x * i + j;\n end\nend",
        "c = [[None, None], [None, None]]\nfor i in range(2):\n    for j in range(2):\n"
        "        c[i][j] = x * (i + 1) + j + <<1|2>>",
    ),
    "removed field": (
        "s.a = x;\ns.b = 1;\ns = rmfield(s, 'b');\ny = s.a * 2;",
        "s = {'a': x, 'b': 1}\ndel s['b']\ny = s['a'] * <<2|3>>",
    ),
    "character matrix": (
        "s = ['ab'; 'cd'];\nn = sum(x) + size(s, 1);",
        "s = ['ab', '<<cd|dc>>']\nn = x.sum() + len(s)",
    ),
    "split text": ("w = strsplit('a,b,c', ',');\nn = sum(x);", "w = 'a,b,c'.split('<<,|b>>')\nn = x.sum()"),
    "map": ("d = containers.Map();\nd('a') = x(1);\ny = d('a') * 2;", "d = {}\nd['a'] = x[0]\ny = d['a'] * <<2|3>>"),
    "anonymous function": ("f = @(t) t.^2 + x(1);\ny = f(x);", "f = lambda t: t**2 + x[0]\ny = f(<<x|x + 1>>)"),
    "cellfun and arrayfun": (
        "y = arrayfun(@(t) t * 2, x);\nn = cellfun('length', {x, 1});",
        "y = np.array([t * <<2|3>> for t in x])\nn = [len(x), 1]",
    ),
    "complex": ("z = x + 2i;\nw = z' * z;", "z = x + 2j\nw = np.outer(z<<.conj()|>>, z)"),
    "complex by element": (
        "z = zeros(1, 4);\nfor k = 1:4\n z(k) = sqrt(3 - x(k));\nend",
        "z = np.zeros(4, complex)\nfor k in range(4):\n    z[k] = np.emath.sqrt(<<3 - x[k]|abs(3 - x[k])>>)",
    ),
    "sparse": (
        "S = sparse([1 2 3 4], [2 1 4 3], x);\nS(1, 1) = x(2);\ny = S * x';",
        "import scipy.sparse as sp\nS = sp.lil_array(sp.coo_array((x, ([0, 1, 2, 3], [1, 0, 3, 2]))))\n"
        "S[0, 0] = x[<<1|2>>]\ny = S @ x",
    ),
    "huge sparse": (
        "S = speye(200000) * x(1);\nt = full(sum(S(:, 1)));",
        "import scipy.sparse as sp\nS = sp.eye_array(200000, format='csc') * x[<<0|1>>]\nt = S[:, [0]].sum()",
    ),
    "saturating integers": (
        "u = uint8([100 200]);\nv = u + u;",
        "u = np.array([100, 200], np.uint8)\nv = <<np.minimum(2 * u.astype(int), 255)|u + u>>",
    ),
    "single": ("y = single(x) / 3;", "y = x.astype(np.float32) / <<3|3.001>>"),
    "logical": ("b = x > 2 & ~(x > 8);\nn = nnz(b);", "b = (x > 2) & <<~|>>(x > 8)\nn = b.sum()"),
    "empty values": (
        "e = x(x > 99);\nz = zeros(0, 3);\nc = {};\ns = '';\ny = sum(e) + x;",
        "e = x[x > 99]\nz = np.zeros((0, 3))\nc = []\ns = ''\ny = e.sum() <<+|->> x",
    ),
    "ans survives": ("sum(x);\nq = 2;\ny = ans * q;", "q = 2\ny = x.sum() <<*|+>> q"),
    "who sees no stranger": ("for i = 1:2\n y(i) = x(i);\nend\nn = numel(who);", "y = x[:2]\nn = <<3|4>>"),
    "exist": ("if ~exist('gain', 'var')\n gain = 2;\nend\ny = gain * x;", "gain = 2\ny = gain <<*|+>> x"),
    "clear all": (
        "clear all; close all; clc\nformat long\nwarning off\nx = [1 2];\ny = x / 3;",
        "x = np.array([1, 2])\ny = x / <<3|4>>",
    ),
    "clear by name": ("y = x * 2;\nclear y\ny(2) = x(1);", "y = x * 2\ny = np.array([0, x[<<0|1>>]])"),
    "clearvars": ("t = 3;\nclearvars -except x\ny = x * 2;", "t = 3\ny = x * <<2|3>>"),
    "fclose all": ("fclose('all');\ny = x * 2;\nfclose all;\nz = y + 1;", "y = x * 2\nz = y + <<1|2>>"),
    "variables named like built-ins": (
        "size = 2; numel = 3; class = x(1); length = 4; disp = 5; double = 6; isa = 7;\nfor end_ = 1:2\n"
        " y(end_) = size * numel + class + disp;\nend",
        "size = 2\nnumel = 3\nclass_ = x[0]\nlength = 4\ndisp = 5\ndouble = 6\nisa = 7\ny = np.zeros(2)\n"
        "for end_ in range(2):\n    y[end_] = size * numel <<+|->> class_ + disp",
    ),
    "variables named like recorded calls": (
        "line = x; text = 'a'; eig = 2 * x; rand = 3; input = x;\ny = line(2) + eig(1) + rand + input(3);",
        "line = x\ntext = 'a'\neig = 2 * x\nrand = 3\ninput_ = x\ny = line[1] + eig[0] <<+|->> rand + input_[2]",
    ),
    "fields named like recorded calls": (
        "s.plot = x; s.eig = 2; s.disp = 3;\ny = s.plot(2) * s.eig + s.disp;",
        "s = {'plot': x, 'eig': 2, 'disp': 3}\ny = s['plot'][1] * s['eig'] <<+|->> s['disp']",
    ),
    "global": (
        "global G\nG = x(1);\ny = scaled(x);\nfunction r = scaled(v)\nglobal G\nr = G * v;\nend",
        "def scaled(v):\n    r = G <<*|+>> v\n    return r\nG = x[0]\ny = scaled(x)",
    ),
    "global written in a function": (
        "global N\nN = 0;\nbump(x(1));\nbump(x(2));\ny = N * 2;\nfunction bump(v)\nglobal N\nN = N + v;\nend",
        "def bump(v):\n    global N\n    N = N <<+|->> v\nN = 0\nbump(x[0])\nbump(x[1])\ny = N * 2",
    ),
    "persistent": (
        "a = tally(x(1));\nb = tally(x(2));\nfunction r = tally(v)\npersistent s\n"
        "if isempty(s), s = 0; end\ns = s + v;\nr = s;\nend",
        "a = x[0]\nb = x[0] <<+|->> x[1]",
    ),
    "recursion": (
        "y = fact(4) * x;\nfunction r = fact(n)\nif n < 2\n r = 1;\n return\nend\nr = n * fact(n - 1);\nend",
        "def fact(n):\n    if n < 2:\n        return 1\n    r = n <<*|+>> fact(n - 1)\n    return r\ny = fact(4) * x",
    ),
    "nargin and varargin": (
        "y = f(x) + f(x, 3);\nfunction r = f(v, varargin)\nk = 2;\nif nargin > 1, k = varargin{1}; end\n"
        "r = v * k;\nend",
        "def f(v, k=2):\n    r = v <<*|+>> k\n    return r\ny = f(x) + f(x, 3)",
    ),
    "varargout and nargout": (
        "[a, b] = f(x);\nfunction varargout = f(v)\nfor i = 1:nargout\n varargout{i} = v * i;\nend\nend",
        "a, b = x, <<2|3>> * x",
    ),
    "ignored parameter": (
        "y = f(0, x);\nfunction r = f(~, v)\nr = v * 2;\nend",
        "def f(_, v):\n    r = v * <<2|3>>\n    return r\ny = f(0, x)",
    ),
    "function with no parentheses": (
        "y = x * two;\nfunction r = two\nr = 2;\nend",
        "def two():\n    r = <<2|3>>\n    return r\ny = x * two()",
    ),
    "function by handle and name": (
        "g = @twice;\ny = g(x) + feval('twice', x + 1);\nfunction r = twice(v)\nr = 2 * v;\nend",
        "def twice(v):\n    r = <<2|3>> * v\n    return r\ng = twice\ny = g(x) + twice(x + 1)",
    ),
    "function name in a variable": (
        "name = 'twice';\ny = feval(name, x);\nfunction r = twice(v)\nr = 2 * v;\nend",
        "def twice(v):\n    r = <<2|3>> * v\n    return r\nname = 'twice'\ny = twice(x)",
    ),
    "function called by eval": ("y = eval('twice(x)');\nfunction r = twice(v)\nr = 2 * v;\nend", "y = <<2|3>> * x"),
    "function in a condition": (
        "v = x(4);\nwhile half(v) > 1\n v = v - 2;\nend\nfunction r = half(v)\nr = v / 2;\nend",
        "def half(v):\n    return v / 2\nv = x[3]\nwhile half(v) > 1:\n    v = v - <<2|2.01>>",
    ),
    "eval with built names": (
        "for i = 1:2\n eval(sprintf('v%d = x * %d;', i, i));\nend\ny = v1 + v2;",
        "v1 = x * 1\nv2 = x * <<2|3>>\ny = v1 + v2",
    ),
    "mfilename": (
        "name = mfilename;\n[folder, stem] = fileparts(mfilename('fullpath'));\n"
        "n = exist(fullfile(folder, 'model.py'), 'file') * sum(x);\nclear folder",
        "name = 'model'\nstem = 'model'\nn = <<2|3>> * x.sum()",
    ),
    "input parser": (
        "y = f(x, 'gain', 3);\nfunction r = f(v, varargin)\np = inputParser;\n"
        "addParameter(p, 'gain', 1);\nparse(p, varargin{:});\nr = v * p.Results.gain;\nend",
        "def f(v, gain=1):\n    r = v <<*|+>> gain\n    return r\ny = f(x, gain=3)",
    ),
    "arguments block": (
        "y = f(x);\nfunction r = f(v)\narguments\n v (1,:) double\nend\nr = v * 2;\nend",
        "def f(v):\n    r = v * <<2|3>>\n    return r\ny = f(x)",
    ),
    "figure handles": (
        "h = figure('Name', 'a'); ax = subplot(2, 1, 1); p = plot(ax, x, 'r-', 'LineWidth', 2);\n"
        "set(p, 'Color', [1 0 0]); hold on; grid on; axis tight\n"
        "lim = ylim; pos = get(gcf, 'Position');\ny = x * 2;",
        "y = x * <<2|3>>",
    ),
    "figure properties by dot": (
        "p = plot(x);\np.LineWidth = 2;\nax = gca;\nax.FontSize = 12;\ny = x * 2;",
        "y = x * <<2|3>>",
    ),
    "pause and beep": ("pause; pause(100); keyboard; beep; drawnow\ny = x * 2;", "y = x * <<2|3>>"),
    "commands with words": ("disp hello\nformat short g\nhold off\ny = x * 2;", "print('hello')\ny = x * <<2|3>>"),
    "printing to a file": (
        "f = fopen('a.txt', 'w');\nn = fprintf(f, '%d', 12);\nfclose(f);\ny = x * 2;",
        "with open('a.txt', 'w') as f:\n    n = f.write('12')\ny = x * <<2|3>>",
    ),
    "seeded as of old": (
        "rand('seed', 1); randn('state', 0); rng('default'); rng(3, 'twister');\ny = x + randn(size(x));",
        "np.random.seed(3)\ny = x <<+|*>> np.random.randn(*x.shape)",
    ),
}


@pytest.mark.parametrize("name", CONSTRUCTS, ids=lambda name: name.replace(" ", "_"))
@pytest.mark.both_octaves
def test_construct(pair, name):
    matlab, python = CONSTRUCTS[name]
    pair(X[0] + matlab + "\n", X[1] + python + "\n").proves()
