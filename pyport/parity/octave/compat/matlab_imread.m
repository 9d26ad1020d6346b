function varargout = matlab_imread(varargin)
% Octave's imread gives logical values for an 8-bit image of only 0 and 255, and MATLAB's keeps them.
[varargout{1:max(1, nargout)}] = imread(varargin{:});
pixels = varargout{1};
% For a colour image, whether Octave does so varies from run to run. What is reported must not.
is_pure_colour = isa(pixels, 'uint8') && size(pixels, 3) == 3 && all(pixels(:) == 0 | pixels(:) == 255);
if ~islogical(pixels) && ~is_pure_colour
    return
end
switch stored_as(varargin{1})
    case 'levels'
        note_supplied('imread');
        varargout{1} = 255 * uint8(pixels > 0);
    case 'unknown'
        pyport_differs('imread', 'Octave gives logical values for this image, and MATLAB may give levels or indices.');
end
end

function kind = stored_as(file)
% Octave reports the depth that the pixels need, so the depth that the file has is read from its header.
fid = fopen(file_in_loadpath(file), 'r');
header = fread(fid, [1 30], '*char');
fclose(fid);
is_png = strncmp(header(2:end), 'PNG', 3);
is_bmp = strncmp(header, 'BM', 2);
png_palette = 3;
if (is_png && header(25) == 1) || (is_bmp && header(29) == 1) || any(strncmp(header, {'P1', 'P4'}, 2))
    kind = 'bits';
elseif (is_png && header(25) == 8 && header(26) ~= png_palette) || (is_bmp && header(29) == 24) ...
        || any(strncmp(header, {'P5', 'P6', char([255 216])}, 2))
    kind = 'levels';
else
    kind = 'unknown';
end
end
