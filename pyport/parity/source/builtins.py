"""The one table of facts about MATLAB's built-in functions."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRINTING = _names("fprintf printf disp display puts")
DECOMPOSITIONS = _names("eig eigs svd svds qr null orth")
RANDOM = _names("rand randn randi randperm")
HIDDEN_ASSIGNERS = _names("load eval evalc run assignin")
SAVING = _names("save csvwrite dlmwrite imwrite audiowrite writematrix writecell writetable xlswrite")
WRITES_TO_FILE_ID = _names("fwrite fputs fdisp")
REMOVING = _names("delete rmdir movefile rename unlink")
CHANGES_FILES = SAVING | REMOVING | _names("mkdir copyfile system unix dos eval evalc run")
DROPPED = _names("clc home restoredefaultpath diary dbstop more beep import")
SHOW_NOTHING = _names("clear clearvars format warning error assert tic rng pause addpath rmpath cd pkg who whos")

CLOCKS = _names("clock now date time cputime tic toc tempname")
"""These give another value in every run."""

DATES = _names("clock now date")
NOT_OF_DATES = _names("etime datestr")
"""These turn a date into a duration or a text."""

FOLDERS = _names("mfilename pwd which tempdir tempname")

ODE_SOLVERS = _names("ode45 ode23 ode23s ode15s ode113")
SOLVERS = ODE_SOLVERS | _names(
    "fminsearch fminbnd fminunc fzero fsolve lsqnonlin lsqcurvefit "
    "quad quadl quadv quadgk integral integral2 pcg gmres bicgstab"
)
"""These stop at a tolerance, so their answers have fewer right digits than a double holds."""

TAKES_FUNCTION_NAME = _names("eval feval str2func cellfun arrayfun") | SOLVERS - _names("pcg gmres bicgstab")

DRAWS_WITHOUT_OUTPUTS = _names(
    "hist rose freqz impz zplane specgram spectrogram pwelch periodogram voronoi step impulse lsim initial bode "
    "bodemag nyquist rlocus pzmap margin sigma dendrogram"
)
"""These draw only as a statement of their own, and otherwise compute."""

DRAWS_DATA = DRAWS_WITHOUT_OUTPUTS | _names(
    "plot plot3 semilogx semilogy loglog scatter scatter3 stem stem3 stairs bar barh errorbar area polar polarplot "
    "line imagesc imshow image surf mesh contour contourf pcolor histogram quiver quiver3 fill fill3 patch pie "
    "pie3 spy contour3 surfc surfl surface meshc meshz waterfall ribbon boxplot xline yline bar3 bar3h trisurf "
    "trimesh triplot heatmap gscatter comet comet3 compass feather plotyy plotmatrix fplot ezplot rectangle slice "
    "polarscatter polarhistogram histogram2 pareto streamline ezcontour ezsurf ezmesh fcontour fsurf fmesh fplot3"
)
SAVES_FIGURE = _names("print saveas savefig exportgraphics")
ARRANGES_FIGURE = SAVES_FIGURE | _names(
    "figure subplot axes hold clf cla close title xlabel ylabel zlabel legend xlim ylim axis set tiledlayout nexttile "
    "yyaxis caxis clim text sgtitle xticks yticks xticklabels yticklabels"
)
GRAPHICS = (
    DRAWS_DATA
    | ARRANGES_FIGURE
    | _names(
        "grid box zlim colormap colorbar view drawnow shg gca gcf get annotation shading lighting camlight light "
        "alpha daspect pbaspect zticks xtickangle ytickangle suptitle "
        "subtitle linkaxes getframe movie rotate3d zoom waitbar "
        "waitforbuttonpress clabel sound soundsc datetick material hidden findobj findall groot gobjects ishold "
        "ishandle isgraphics orient refresh colororder uistack brighten camproj campos camzoom camup"
    )
)

SINGLE_VALUED = _names(
    "abs sqrt exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh real imag conj sum prod mean norm dot "
    "cross mod rem floor ceil round fix sign double numel length zeros ones eye diag trace reshape repmat kron "
    "cumsum diff polyval fft ifft erf gamma hypot power any all"
)
"""These never give a second output."""

MIXING = DECOMPOSITIONS | _names(
    "inv pinv det chol lu expm logm sqrtm schur hess linsolve lsqnonneg lscov mldivide mrdivide cond rcond "
    "polyfit roots poly residue conv conv2 convn deconv filter filter2 filtfilt fftconv fftfilt xcorr fft ifft fft2 "
    "ifft2 fftn ifftn freqz cov corr corrcoef pca interp1 interp2 spline pchip ppval "
    "detrend sylvester lyap pcg gmres hamming hanning blackman sinc"
)
"""Sound ways to compute these differ by the rounding of the largest element."""

SENSITIVE = MIXING | _names("std var")
"""The conditioning of their input counts, even where it is exact."""

DISCRETE = _names(
    "floor ceil round fix sign size numel length ndims zeros ones eye isempty isequal find unique ismember any all "
    "nnz isnan isinf isfinite sub2ind ind2sub int8 int16 int32 int64 uint8 uint16 uint32 uint64 logical num2str "
    "sprintf rand randn randi randperm"
)
"""A nudge inside these could only change a count or a choice."""

REPEATABLE = _names(
    "numel length size min max floor ceil round fix mod rem abs find sub2ind isnan isinf isfinite sum any all "
    "double logical true false"
)
"""Safe to evaluate a second time, to learn which elements a statement wrote."""

UNREPEATABLE = _names("fopen fclose fgetl fgets fscanf fread fwrite textscan fseek input system") | CLOCKS
"""A statement that calls one of these cannot be evaluated again to measure its noise."""

BLANKS = _names("zeros ones nan NaN inf Inf cell false true spalloc")

CONSTANTS = _names("pi true false Inf inf NaN nan eps i j struct array asarray dict")
"""With these, NumPy's among them, a statement still only states a value."""

LOADING = _names("load csvread dlmread readmatrix importdata imread audioread fileread xlsread loadmat loadtxt")

BOOKKEEPING = _names(
    "fclose rng warning mkdir pwd cd mfilename tempdir optimset odeset optimoptions xlim ylim zlim axis caxis get"
)
"""What these return is about the session, and no part of the computation."""

GLANCING = _names(
    "size numel length ndims rows columns isempty any all isvector isscalar isrow iscolumn class isreal len shape ndim"
)
"""Their answer says next to nothing about the values in their argument."""

PRESENTING = _names(
    "num2str int2str mat2str sprintf size numel length zeros ones real imag abs double squeeze reshape transpose diag "
    "pi true false uint8 upper lower char strcat strjoin toc repmat flipud fliplr"
)
"""A print or a plot that calls only these shows variables, and computes nothing new."""

KEYING = _names("containers.Map setfield rmfield cell2struct")
"""With these, a struct's fields are data, and not a fixed set of names."""

ORDERING = _names("sort sortrows max min")
LINEAR = _names("zeros ones size real mean sum diag")

POSITION_OUTPUTS = {
    "find": (0, 1),
    "ind2sub": (0, 1, 2),
    "qr": (2,),
    "unique": (1, 2),
    "intersect": (1, 2),
    "union": (1, 2),
    **dict.fromkeys(_names("randperm sub2ind dsearchn knnsearch lookup kmeans strfind discretize"), (0,)),
    **dict.fromkeys(ORDERING | _names("ismember setdiff histc findpeaks cummax cummin maxk mink"), (1,)),
}
"""The outputs, counted from 0, that are places in an array."""

SELECTING = _names(
    "sort unique fliplr flipud flip setdiff union intersect reshape repmat min max horzcat vertcat double"
)
"""Given places in an array, these give places."""

SUMMING = _names("sum mean std var cov dot norm cumsum trapz rms sumsq corrcoef")

ONE_NUMBER = _names(
    "pi eps Inf inf NaN nan realmax realmin numel length ndims nnz norm det trace rank nargin rand randn"
)
"""These give a single number: the constants when they have no arguments, the others always."""
SIZED_BY_ARGUMENTS = _names("pi eps Inf inf NaN nan realmax realmin rand randn")
ELEMENTWISE = _names(
    "abs sqrt exp log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh real imag conj floor ceil round fix "
    "sign mod rem double single factorial gamma hypot power sum prod mean max min"
)
"""Given single numbers, these give a single number."""
GIVES_REAL = DISCRETE - _names("floor ceil round fix sign unique") | _names(
    "abs real imag angle norm mod rem cond rcond rank std var toc strcmp exist"
)
MAY_GIVE_COMPLEX = _names(
    "i j complex sqrt log log2 log10 acos asin acosh atanh power eig eigs roots residue pole zero fft ifft fft2 ifft2 "
    "fftn ifftn sqrtm logm hilbert freqz schur polyeig"
)

GIVES_STRINGS = _names(
    "sprintf upper lower strtrim strip strrep regexprep replace erase strcat fullfile strjoin strsplit split "
    "splitlines join extractBefore extractAfter sort unique fliplr flipud flip repmat reshape setdiff union intersect"
)
"""Given a string, these give a string, where a char array would give a char array."""
KNOWS_STRINGS = _names(
    "string numel length size isempty isscalar ndims isstring ischar iscell iscellstr isnumeric isobject isstruct isa "
    "class char cellstr double struct deal feval cellfun arrayfun horzcat vertcat plus eq ne"
)
"""These take a string as it is. Every other function is given its characters."""
WORKS_IN_CALLER = HIDDEN_ASSIGNERS | _names("save clear exist evalin who")
ONLY_IN_OCTAVE = _names("printf puts fputs fdisp fflush")

BEYOND_OCTAVE = _names(
    "table timetable array2table cell2table struct2table readtable writetable readtimetable datetime duration "
    "seconds minutes hours days categorical dictionary graph digraph sym syms fitlm fitcsvm fitctree fitcknn fitcnb "
    "fitcdiscr fitgmdist lasso trainNetwork patternnet feedforwardnet optimoptions arima cvx_begin wavedec wavedec2 "
    "dwt2 cwt gpuArray parpool VideoReader VideoWriter"
)
"""MATLAB's, or a well-known toolbox's. Where one is undefined, the fault is not the user's."""
