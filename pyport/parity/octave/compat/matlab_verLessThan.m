function is_older = matlab_verLessThan(product, version)
% Octave's verLessThan knows only its own packages; for 'matlab' it answers as release R2024b, version 24.2.
if ~strcmpi(product, 'matlab')
    is_older = verLessThan(product, version);
    return
end
note_supplied('verLessThan');
is_older = compare_versions('24.2', version, '<');
end
