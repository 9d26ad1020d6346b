function [best, history] = pso_minimize(f, lo, hi, guess, particles, iterations)
% Particle swarm search in a box. One particle starts at guess, so the result is never worse than that.
%   f  a function, or its name: takes particles x d positions, gives particles x 1 costs
%   lo, hi, guess, best  1 x d      history  iterations x 1, the least cost so far
% Supplied: the pull of 2 towards each best, the inertia from 0.9 to 0.4, and the limit on a step.
d = numel(lo);
limit = 0.2 * (hi - lo);
P = lo + (hi - lo) .* rand(particles, d);
P(1, :) = min(max(guess, lo), hi);
velocity = zeros(particles, d);
own = P;
own_cost = feval(f, P);
[~, leader] = min(own_cost);
history = zeros(iterations, 1);
for t = 1:iterations
    inertia = 0.9 - 0.5 * t / iterations;
    r1 = rand(particles, d);
    r2 = rand(particles, d);
    velocity = min(max(inertia * velocity + 2 * r1 .* (own - P) + 2 * r2 .* (own(leader, :) - P), -limit), limit);
    P = min(max(P + velocity, lo), hi);
    cost = feval(f, P);
    better = cost < own_cost;
    own(better, :) = P(better, :);
    own_cost(better) = cost(better);
    [~, leader] = min(own_cost);
    history(t) = own_cost(leader);
end
best = own(leader, :);
end
