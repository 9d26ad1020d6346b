function X = normalize_faces(S)
% Gives each face mean 0 and standard deviation 1, whatever its brightness and contrast. A flat image becomes zeros.
%   S, X  n x pixels
D = S - S(:, 1);  % exactly zero in a flat image
D = D - mean(D, 2);
X = D ./ max(sqrt(sum(D .^ 2, 2) / size(S, 2)), realmin);
end
