"""The one table of traps: the edits, the notes on the side-by-side page and docs/traps.md all come from it."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pyport.parity.fixes import remedies
from pyport.parity.fixes.remedies import Remedy, both, function_for, keyword, operator, renamed, rewritten, without


class Example(NamedTuple):
    """A MATLAB line, a port that falls into the trap, and what the check makes of that port."""

    matlab: str
    wrong: str
    fixed: str


@dataclass(frozen=True)
class Trap:
    """`why` is one sentence on how the languages differ, and `advice` what to write. Code stands between backticks.

    The remedies are tried where the MATLAB statement shows one of the `signs` (see signs.py), and anywhere if
    there are none. `kind` says when, and on what evidence:

    named    first, since the MATLAB statement names the cause
    common   later, since almost any statement shows the signs
    fitted   as common, but it may fit one value by chance, so other inputs must change that value
    storage  as common, and also where the wrong statement's arrays were made
    """

    topic: str
    why: str
    advice: str
    signs: str
    remedies: tuple[Remedy, ...]
    example: Example
    kind: Literal["named", "common", "fitted", "storage"] = "named"

    @property
    def note(self) -> str:
        return f"{self.why} {self.advice}"


_SPREADS = "std var nanstd nanvar zscore"
_REDUCTIONS = (
    "sum mean median prod cumsum cumprod max min nanmax nanmin amax amin argmax argmin any all sort argsort diff fft "
    "ifft fftshift trapezoid trapz flip roll percentile quantile nanmean nansum count_nonzero lfilter filtfilt "
    f"detrend norm {_SPREADS}"
)
_UNDETRENDED = keyword("welch periodogram csd coherence spectrogram", detrend="False")

_TRAPS = (
    Trap(
        "n - 1",
        "MATLAB's `std` and `var` divide by n - 1, and NumPy's by n.",
        "Pass `ddof=1`, and for a matrix `axis=0`, as `pyport.matlab.std` does.",
        "std var zscore normalize nanstd nanvar",
        (keyword(_SPREADS, ddof="1"),),
        Example("y = std(x)", "y = x.std()", "y = x.std(ddof=1)"),
    ),
    Trap(
        "cov",
        "MATLAB's `cov` and `corrcoef` take each column as a variable, and NumPy's each row.",
        "Pass `rowvar=False`, as `pyport.matlab.cov` does.",
        "cov corrcoef corr",
        (keyword("cov corrcoef", rowvar="False"),),
        Example("y = cov(B)", "y = np.cov(B)", "y = np.cov(B, rowvar=False)"),
    ),
    Trap(
        "column-major",
        "MATLAB reads and fills an array column by column, and NumPy row by row.",
        "Pass `order='F'`. So `reshape(v, n, m)'` is NumPy's plain `v.reshape(m, n)`.",
        "reshape : ind2sub sub2ind",
        (keyword("reshape ravel flatten unravel_index ravel_multi_index", order='"F"'),),
        Example("y = reshape(B, 3, 2)", "y = B.reshape(3, 2)", 'y = B.reshape(3, 2, order="F")'),
    ),
    Trap(
        "find",
        "MATLAB's `find` goes column by column, and NumPy's `nonzero` row by row.",
        "Search the transpose. The positions count from 0.",
        "find",
        (remedies.found_by_columns,),
        Example("y = find(A > 2.2)", "y = np.flatnonzero(A > 2.2) + 1", "y = np.flatnonzero((A > 2.2).T) + 1"),
    ),
    Trap(
        "round",
        "MATLAB rounds halves away from zero, so 2.5 gives 3, and Python to the even neighbour, 2.",
        "`np.floor(x + 0.5)` is wrong for negative halves.",
        "round",
        (remedies.rounded_away,),
        Example("y = round(x)", "y = np.round(x)", "y = np.trunc(x + np.copysign(0.5, x))"),
    ),
    Trap(
        "rem",
        "MATLAB's `rem` keeps the sign of the dividend, and Python's `%` that of the divisor.",
        "`rem` is `np.fmod`, and `mod` is `%`.",
        "rem",
        (function_for(ast.Mod, "np.fmod"), renamed(mod="fmod", remainder="fmod")),
        Example("y = rem(-x, 2)", "y = -x % 2", "y = np.fmod(-x, 2)"),
    ),
    Trap(
        "sort",
        "MATLAB's `sort` keeps ties in their order, also when it descends.",
        'NumPy needs `argsort(kind="stable")`, of the negated values to descend; its positions count from 0.',
        "sort",
        (remedies.sorted_descending, keyword("argsort", kind='"stable"')),
        Example(
            "[~, y] = sort(floor(x / 3), 'descend')",
            "y = np.argsort(x // 3)[::-1] + 1",
            'y = np.argsort(-(x // 3), kind="stable") + 1',
        ),
    ),
    Trap(
        "dimensions",
        "MATLAB works down each column by default, and NumPy on the whole array or along its last axis.",
        "MATLAB's dimension 1 is NumPy's `axis=0`, and 2 is `axis=1`.",
        f"{_REDUCTIONS} prctile circshift filter vecnorm",
        (keyword(_REDUCTIONS, axis="0"), keyword(_REDUCTIONS, axis="1"), without(_REDUCTIONS, "axis")),
        Example("y = mean(A)", "y = A.mean()", "y = A.mean(axis=0)"),
    ),
    Trap(
        "NaN",
        "MATLAB's `max` and `min` skip NaN, and NumPy's give NaN.",
        "Use `np.nanmax`, or `np.fmax` for two arrays.",
        "max min",
        (
            renamed(max="nanmax", min="nanmin", amax="nanmax", amin="nanmin", maximum="fmax", minimum="fmin"),
            renamed(argmax="nanargmax", argmin="nanargmin"),
        ),
        Example("y = max([x NaN])", "y = np.max([*x, np.nan])", "y = np.nanmax([*x, np.nan])"),
    ),
    Trap(
        "norm",
        "MATLAB's `norm` of a matrix is its largest singular value, and NumPy's is the Frobenius norm.",
        "Pass `ord=2`.",
        "norm",
        (keyword("norm", ord="2"),),
        Example("y = norm(A)", "y = np.linalg.norm(A)", "y = np.linalg.norm(A, ord=2)"),
    ),
    Trap(
        "chol",
        "MATLAB's `chol` gives the upper triangle, and `np.linalg.cholesky` the lower.",
        "Pass `upper=True`.",
        "chol",
        (keyword("cholesky", upper="True"), without("cholesky", "lower")),
        Example("y = chol(A * A')", "y = np.linalg.cholesky(A @ A.T)", "y = np.linalg.cholesky(A @ A.T, upper=True)"),
    ),
    Trap(
        "eig",
        "MATLAB's `eig` gives the vectors first and orders a symmetric matrix's values; NumPy gives the values first, "
        "and only `eigh` orders them.",
        "`pyport.matlab.eig` follows MATLAB. Either language may flip a vector's sign.",
        "eig",
        (renamed(eig="eigh", eigvals="eigvalsh"), remedies.values_first),
        Example("y = eig(A + A')", "y = np.linalg.eigvals(A + A.T)", "y = np.linalg.eigvalsh(A + A.T)"),
    ),
    Trap(
        "svd",
        "MATLAB's `svd` returns `V`, and NumPy's its transpose.",
        "NumPy's `S` is only the diagonal, and `'econ'` is `full_matrices=False`. `pyport.matlab.svd` follows MATLAB.",
        "svd",
        (remedies.with_v, keyword("svd", full_matrices="False")),
        Example("[U, S, V] = svd(A)", "U, S, V = np.linalg.svd(A)", "U, S, V = np.linalg.svd(A)\nV = V.conj().T"),
    ),
    Trap(
        "backslash",
        "`A \\ B` solves A X = B without forming an inverse, and drops no small singular value.",
        "It is `solve` for a square `A` and `lstsq` for any other; `pyport.matlab.mldivide` chooses between them.",
        "\\",
        (remedies.least_squares,),
        Example("y = A \\ A(:, 1)", "y = np.linalg.pinv(A, 0.5) @ A[:, 0]", "y = np.linalg.lstsq(A, A[:, 0])[0]"),
    ),
    Trap(
        "matrix functions",
        "MATLAB's `^` and `expm` work on a matrix as a whole, and NumPy's `**` and `exp` on each element.",
        "Use `np.linalg.matrix_power` and `scipy.linalg.expm`. Python's `^` is exclusive or.",
        "^ .^ expm",
        (operator(ast.BitXor, "**"), function_for(ast.Pow, "np.linalg.matrix_power")),
        Example("y = A ^ 3", "y = A**3", "y = np.linalg.matrix_power(A, 3)"),
        "common",
    ),
    Trap(
        "matrix product",
        "MATLAB's `*` is the matrix product, and Python's works element by element.",
        "Write `@`, or `np.outer` for a column times a row.",
        "product",
        (operator(ast.Mult, "@"), function_for(ast.MatMult, "np.outer")),
        Example("y = A * A", "y = A * A", "y = A @ A"),
    ),
    Trap(
        "slash",
        "Between matrices, `B / A` solves X A = B, and NumPy's `/` divides element by element.",
        "`pyport.matlab.mrdivide` follows MATLAB.",
        "/",
        (remedies.divided_on_the_right,),
        Example("y = (A + 1) / A", "y = (A + 1) / A", "y = np.linalg.solve(A.T, (A + 1).T).T"),
        "common",
    ),
    Trap(
        "transpose",
        "MATLAB's `'` also conjugates complex numbers, and NumPy's `.T` does not.",
        "Write `A.conj().T`; for real numbers `A.T` is the same.",
        "' dot",
        (remedies.conjugated, renamed(dot="vdot")),
        Example("y = z'", "y = z.T", "y = z.conj().T"),
    ),
    Trap(
        "complex roots",
        "MATLAB's `sqrt` and `log` of a negative number are complex, and NumPy's are NaN.",
        "Use those of `np.emath`.",
        "complex",
        (rewritten("sqrt", "np.emath.sqrt({0})"), rewritten("log", "np.emath.log({0})")),
        Example("y = sqrt(x - 1)", "y = np.sqrt(x - 1)", "y = np.emath.sqrt(x - 1)"),
    ),
    Trap(
        "randi",
        "MATLAB's `randi` includes its upper limit, and NumPy's `randint` and `integers` do not.",
        "Add 1 to the limit.",
        "randi",
        (remedies.with_its_limit,),
        Example("y = randi(6, 1, 9)", "y = np.random.randint(1, 6, 9)", "y = np.random.randint(1, 7, 9)"),
    ),
    Trap(
        "ranges",
        "MATLAB's `a:b` includes `b`, and Python's ranges and slices stop before their end.",
        "The step goes last: `x(1:k)` is `x[:k]`, and `1:5:n` is `0:n:5`.",
        "range linspace",
        (remedies.with_its_end,),
        Example("y = 0:0.25:x(1)", "y = np.arange(0, x[0], 0.25)", "y = np.arange(0, x[0] + 1e-9, 0.25)"),
    ),
    Trap(
        "repmat",
        "MATLAB's `repmat` repeats a whole array, and `np.repeat` each element.",
        "`repmat(A, m, n)` is `np.tile(A, (m, n))`.",
        "repmat",
        (renamed(repeat="tile"),),
        Example("y = repmat(x, 1, 3)", "y = np.repeat(x, 3)", "y = np.tile(x, 3)"),
    ),
    Trap(
        "ndgrid",
        "MATLAB's `ndgrid` runs its first vector down the rows, and `meshgrid` along them, in both languages.",
        '`ndgrid` is `np.meshgrid` with `indexing="ij"`.',
        "ndgrid meshgrid",
        (keyword("meshgrid", indexing='"ij"'), without("meshgrid", "indexing")),
        Example(
            "[y, w] = ndgrid(x, 2 * x)", "y, w = np.meshgrid(x, 2 * x)", 'y, w = np.meshgrid(x, 2 * x, indexing="ij")'
        ),
    ),
    Trap(
        "quantile",
        "MATLAB puts the k-th of n sorted values at (k - 0.5) / n, and NumPy at (k - 1) / (n - 1).",
        'Pass `method="hazen"`.',
        "quantile prctile iqr",
        (
            keyword("quantile percentile nanquantile nanpercentile", method='"hazen"'),
            keyword("iqr", interpolation='"hazen"'),
        ),
        Example("y = quantile(x, 0.3)", "y = np.quantile(x, 0.3)", 'y = np.quantile(x, 0.3, method="hazen")'),
    ),
    Trap(
        "interp1",
        "MATLAB's `interp1` gives NaN outside its points, and `np.interp` repeats the values at the ends.",
        "Pass `left` and `right`.",
        "interp1",
        (keyword("interp", left="np.nan", right="np.nan"),),
        Example(
            "y = interp1(1:4, x, x)",
            "y = np.interp(x, [1, 2, 3, 4], x)",
            "y = np.interp(x, [1, 2, 3, 4], x, left=np.nan, right=np.nan)",
        ),
    ),
    Trap(
        "hanning",
        "MATLAB's `hanning` leaves out the zeros at both ends, and NumPy's has them.",
        "`np.hanning` is MATLAB's `hann`.",
        "hanning",
        (rewritten("hanning hann", "{function}({0} + 2)[1:-1]"),),
        Example("y = hanning(6)", "y = np.hanning(6)", "y = np.hanning(6 + 2)[1:-1]"),
    ),
    Trap(
        "conv",
        "For a kernel of even length, the `'same'` part of a convolution starts one element later in MATLAB.",
        "Cut it from the full convolution.",
        "conv",
        (rewritten("convolve", "{function}({0}, {1})[len({1}) // 2 :][: len({0})]"),),
        Example(
            "y = conv(x, [1 3], 'same')",
            'y = np.convolve(x, [1, 3], "same")',
            "y = np.convolve(x, [1, 3])[len([1, 3]) // 2 :][: len(x)]",
        ),
    ),
    Trap(
        "convolution",
        "MATLAB's `conv` and `conv2` turn the kernel round, and `filter2` and `imfilter` do not.",
        "The first two are `convolve`, and the others `correlate`.",
        "conv conv2 filter2 imfilter",
        (renamed(correlate="convolve", convolve="correlate", correlate2d="convolve2d", convolve2d="correlate2d"),),
        Example("y = conv2(A, B)", "y = signal.correlate2d(A, B)", "y = signal.convolve2d(A, B)"),
    ),
    Trap(
        "xcorr",
        "MATLAB's `xcorr` gives every lag, and `np.correlate` only those at which the signals overlap in full.",
        'Pass `mode="full"`.',
        "xcorr",
        (keyword("correlate", mode='"full"'),),
        Example("y = xcorr(x, x)", "y = np.correlate(x, x)", 'y = np.correlate(x, x, mode="full")'),
    ),
    Trap(
        "filtfilt",
        "MATLAB's `filtfilt` pads by three times the filter's order, and SciPy's by three times its length.",
        "Pass `padlen`.",
        "filtfilt",
        (keyword("filtfilt", padlen="3 * (max(np.size({0}), np.size({1})) - 1)"),),
        Example(
            "y = filtfilt(x(1:2), [1 0.5], [x x])",
            "y = signal.filtfilt(x[:2], [1, 0.5], [*x, *x])",
            "y = signal.filtfilt(x[:2], [1, 0.5], [*x, *x], padlen=3 * (max(np.size(x[:2]), np.size([1, 0.5])) - 1))",
        ),
    ),
    Trap(
        "pwelch",
        "MATLAB's spectra keep each segment's mean and use a symmetric Hamming window; SciPy's remove the mean and use "
        "a periodic Hann window.",
        "Pass `detrend=False`, and the window as an array.",
        "pwelch periodogram cpsd mscohere spectrogram",
        (_UNDETRENDED, remedies.with_hamming, both(_UNDETRENDED, remedies.with_hamming)),
        Example(
            "y = pwelch([x x], hamming(4), 2, 4, 1)",
            "y = signal.welch(np.tile(x, 2), nperseg=4)[1]",
            "y = signal.welch(np.tile(x, 2), nperseg=4, detrend=False, window=np.hamming(4))[1]",
        ),
    ),
    Trap(
        "fir1",
        "MATLAB's `fir1` takes the filter's order, and `firwin` the number of taps, which is one more.",
        "Add 1.",
        "fir1 fir2 firls firpm",
        (remedies.with_one_more("firwin firwin2 firls remez"),),
        Example("y = fir1(6, 0.3)", "y = signal.firwin(6, 0.3)", "y = signal.firwin(7, 0.3)"),
    ),
    Trap(
        "linprog",
        "MATLAB's `linprog` has no bounds by default, and SciPy's keeps every variable at 0 or above.",
        "Pass `bounds=(None, None)`.",
        "linprog",
        (keyword("linprog", bounds="(None, None)"),),
        Example(
            "y = linprog(1, -1, x(1))",
            "y = optimize.linprog([1], [[-1]], x[:1]).x",
            "y = optimize.linprog([1], [[-1]], x[:1], bounds=(None, None)).x",
        ),
    ),
    Trap(
        "kurtosis",
        "MATLAB's `kurtosis` of a normal distribution is 3, and SciPy's is 0.",
        "Pass `fisher=False`.",
        "kurtosis",
        (keyword("kurtosis", fisher="False"),),
        Example("y = kurtosis(x)", "y = stats.kurtosis(x)", "y = stats.kurtosis(x, fisher=False)"),
    ),
    Trap(
        "borders",
        "MATLAB's filters pad with zeros, and `imgaussfilt` with the nearest pixel; `scipy.ndimage` reflects.",
        "Pass `mode`. `imgaussfilt` also stops at two standard deviations, which is `truncate=2`.",
        "imfilter conv2 filter2 medfilt2 medfilt1 imgaussfilt",
        (
            keyword("correlate convolve median_filter uniform_filter", mode='"constant"'),
            keyword("gaussian_filter", mode='"nearest"', truncate="2"),
        ),
        Example(
            "y = filter2([1 2 4], A)",
            "y = ndimage.correlate(A, [[1, 2, 4]])",
            'y = ndimage.correlate(A, [[1, 2, 4]], mode="constant")',
        ),
    ),
    Trap(
        "conversion",
        "MATLAB rounds and saturates when it converts to integers, and NumPy cuts and wraps round.",
        "Round and clip first.",
        "uint8 uint16 int8 int16 int32 int64",
        (remedies.rounded_first,),
        Example("y = int32(x)", "y = x.astype(int)", "y = np.trunc(x + np.copysign(0.5, x)).astype(int)"),
    ),
    Trap(
        "saturation",
        "MATLAB's integers stop at the ends of their range, and NumPy's wrap round.",
        "Compute in a wider type, and clip.",
        "integers",
        (remedies.saturated,),
        Example(
            "y = uint8([9 90]) - 20",
            "y = np.uint8([9, 90]) - 20",
            "y = np.clip(np.uint8([9, 90]).astype(int) - 20, 0, 255).astype(np.uint8)",
        ),
    ),
    Trap(
        "single precision",
        "MATLAB computes in double precision unless it is told otherwise.",
        "Use `np.float64`.",
        "",
        (remedies.in_double,),
        Example("y = x / 3", "y = (x / 3).astype(np.float32)", "y = (x / 3).astype(np.float64)"),
        "storage",
    ),
    Trap(
        "whole numbers",
        "Every MATLAB number is a double, while a NumPy array made of integers cuts what is stored in it.",
        "Pass `dtype=float`.",
        "",
        (remedies.in_floats,),
        Example("y = [0 0 0 0]\ny(:) = x", "y = np.full(4, 0)\ny[:] = x", "y = np.full(4, 0, dtype=float)\ny[:] = x"),
        "storage",
    ),
    Trap(
        "double",
        "MATLAB's `double` converts before the arithmetic, while NumPy's integers wrap round in it.",
        "Use `astype(float)` first.",
        "double",
        (remedies.widened,),
        Example(
            "y = double(uint8([9 90])) * 5",
            "w = np.uint8([9, 90])\ny = w * 5",
            "w = np.uint8([9, 90])\ny = w.astype(float) * 5",
        ),
        "storage",
    ),
    Trap(
        "complex arrays",
        "A MATLAB array becomes complex when it must, while a real NumPy array drops the imaginary part.",
        "Pass `dtype=complex`.",
        "complex",
        (remedies.in_complex,),
        Example("y = zeros(1, 4)\ny(:) = z", "y = np.zeros(4)\ny[:] = z", "y = np.zeros(4, dtype=complex)\ny[:] = z"),
        "storage",
    ),
    Trap(
        "empty",
        "MATLAB's `zeros` fills an array, and `np.empty` leaves whatever was in memory.",
        "Use `np.zeros`.",
        "",
        (renamed(empty="zeros", empty_like="zeros_like"),),
        Example("y = zeros(1, 2)\ny(1) = x(1)", "y = np.empty(2)\ny[0] = x[0]", "y = np.zeros(2)\ny[0] = x[0]"),
        "storage",
    ),
    Trap(
        "copies",
        "In MATLAB, assigning or passing an array copies it, and in Python both names share one.",
        "Copy whatever will be changed in place.",
        "sharing",
        (remedies.copied, remedies.copied_first),
        Example("w = x\nw(1) = 0\ny = x - w", "w = x\nw[0] = 0\ny = x - w", "w = x.copy()\nw[0] = 0\ny = x - w"),
        "storage",
    ),
    Trap(
        "masks",
        "A mask picks elements column by column in MATLAB, and row by row in NumPy.",
        "Transpose both the array and the mask.",
        "mask",
        (remedies.by_columns,),
        Example("y = A(A > 2.2)", "y = A[A > 2.2]", "y = A.T[(A > 2.2).T]"),
    ),
    Trap(
        "submatrix",
        "Two lists of subscripts pick every combination in MATLAB, and pairs in NumPy.",
        "Use `np.ix_`.",
        "index",
        (remedies.crossed,),
        Example("y = A([1 3], [2 3])", "y = A[[0, 2], [1, 2]]", "y = A[np.ix_([0, 2], [1, 2])]"),
        "common",
    ),
    Trap(
        "backwards",
        "A MATLAB range can run down to the first element, and a Python slice has no end that does.",
        "Take the slice forwards, and add `[::-1]`.",
        "backwards fliplr flipud flip",
        (remedies.backwards,),
        Example("y = x(3:-1:1)", "y = x[:3]", "y = x[:3][::-1]"),
    ),
    Trap(
        "variance",
        "NumPy's and SciPy's normal distributions take the standard deviation, not the variance.",
        "Pass its root.",
        "sqrt",
        (remedies.with_deviation,),
        Example(
            "y = sqrt(x(1)) * randn(1, 3)",
            "y = np.random.normal(0, x[0], 3)",
            "y = np.random.normal(0, np.sqrt(x[0]), 3)",
        ),
        "common",
    ),
    Trap(
        "defaults",
        "MATLAB's function does what Python's does without this option.",
        "`spline`, for one, has the ends that `CubicSpline` has by default.",
        "call",
        (remedies.without_options,),
        Example(
            "y = spline(1:4, x, 1.5)",
            'y = interpolate.CubicSpline([1, 2, 3, 4], x, bc_type="natural")(1.5)',
            "y = interpolate.CubicSpline([1, 2, 3, 4], x)(1.5)",
        ),
        "common",
    ),
    Trap(
        "1-based",
        "MATLAB counts from 1, and Python from 0.",
        "`A(2, 1)` is `A[1, 0]`.",
        "",
        (remedies.off_by_one,),
        Example("y = x(2)", "y = x[2]", "y = x[1]"),
        "fitted",
    ),
    Trap(
        "new axis",
        "MATLAB's columns stay columns, while NumPy drops an axis and lines a 1-D array up as a row.",
        "`[:, None]` or `keepdims=True` makes it a column again.",
        "",
        (keyword("sum mean max min std norm median", keepdims="True"), remedies.flattened),
        Example("y = A - mean(A, 2)", "y = A - A.mean(axis=1)", "y = A - A.mean(axis=1)[:, None]"),
        "common",
    ),
    Trap(
        "rows and columns",
        "MATLAB's vectors may be columns, while NumPy stacks 1-D arrays as rows.",
        "Use `np.column_stack`, or transpose.",
        "",
        (renamed(array="column_stack", vstack="column_stack", stack="column_stack"), remedies.transposed),
        Example("y = [x' 2 * x']", "y = np.array([x, 2 * x])", "y = np.column_stack([x, 2 * x])"),
        "common",
    ),
)

TRAPS = {trap.topic: trap for trap in _TRAPS}
