function [options, history] = prbfnn_tune(folds, options, particles, iterations)
% Ours: searches the paper's ranges for the learning rate, momentum and fuzzifier, starting from those in options.
%   folds, options  as in prbfnn_cost      history  iterations x 1, the least cost so far
[lo, hi] = paper_ranges();
lo(3) = min(lo(3), options.m);  % some data need less for distinct rules
guess = [options.rate, options.momentum, options.m];
[best, history] = pso_minimize(@(P) cellfun(@(particle) prbfnn_cost(particle, folds, options), num2cell(P, 2)), ...
    lo, hi, guess, particles, iterations);
options.rate = best(1);
options.momentum = best(2);
options.m = best(3);
end
