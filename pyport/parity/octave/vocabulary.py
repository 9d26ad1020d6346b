"""MATLAB's functions, sorted by what the instrumenter does with them."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRINTING = _names("fprintf printf disp display puts")
DECOMPOSITIONS = _names("eig eigs svd svds qr null orth")
HIDDEN_ASSIGNERS = _names("load eval evalc run assignin")
SAVING = _names("save csvwrite dlmwrite imwrite audiowrite writematrix writetable xlswrite")
FILE_WRITERS = SAVING | _names("delete mkdir")
DROPPED = _names("clc home restoredefaultpath diary dbstop more beep")
TAKES_FUNCTION_NAME = _names("eval feval str2func cellfun arrayfun fzero fminsearch fminbnd quad ode45 ode23 ode15s")

DRAWS_DATA = _names(
    "plot plot3 semilogx semilogy loglog scatter scatter3 stem stem3 stairs bar barh errorbar area polar polarplot "
    "line imagesc imshow image surf mesh contour contourf pcolor hist histogram"
)
ARRANGES_FIGURE = _names("figure subplot hold clf title xlabel ylabel zlabel legend xlim ylim axis")
GRAPHICS = (
    DRAWS_DATA
    | ARRANGES_FIGURE
    | _names(
        "close cla grid box zlim caxis clim colormap colorbar view drawnow shg gca gcf axes set get text annotation "
        "patch fill fill3 rectangle quiver quiver3 pie bar3 spy shading lighting camlight light alpha "
        "daspect pbaspect xticks yticks xticklabels yticklabels xtickangle xline yline sgtitle suptitle subtitle "
        "tiledlayout nexttile yyaxis linkaxes print saveas savefig exportgraphics getframe movie rotate3d zoom "
        "waitbar waitforbuttonpress clabel surfc meshc waterfall fplot ezplot trisurf triplot heatmap boxplot "
        "gscatter comet compass sound soundsc datetick"
    )
)
DRAWS_WITHOUT_OUTPUTS = _names("rose freqz impz zplane specgram spectrogram pwelch periodogram voronoi")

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

UNREPEATABLE = _names("fopen fclose fgetl fgets fscanf fread fwrite textscan fseek input system")
"""A statement that calls one of these cannot be evaluated again to measure its noise."""

BLANKS = _names("zeros ones nan NaN inf Inf cell false true spalloc")
