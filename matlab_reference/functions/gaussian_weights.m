function A = gaussian_weights(n, m, shift)
% The weights that resample a line of n pixels to m, each a Gaussian average of its neighbourhood.
%   shift  moves the window by that share of the line      A  m x n, each row sums to 1
centre = ((1:m)' - 0.5) * n / m + shift * n;
width = max(n / m, 1) / 2;
E = (((1:n) - 0.5 - centre) / width) .^ 2 / 2;
G = exp(-min(E - min(E, [], 2), 50));  % the nearest pixel weighs 1, also for a window past the edge
A = G ./ sum(G, 2);
end
