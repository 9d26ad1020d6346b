function [lo, hi] = paper_ranges()
% Where the paper's swarm searches for the learning rate, the momentum and the fuzzifier.
%   lo, hi  1 x 3
lo = [1e-8, 1e-8, 1.1];
hi = [0.9, 0.9, 3.0];
end
