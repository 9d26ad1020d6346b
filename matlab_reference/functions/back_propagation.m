function A = back_propagation(Phi, T, rate, momentum, epochs)
% Learns the coefficients of the rules' polynomials by gradient descent with momentum.
%   Phi  n x p, from rule_terms      T  n x c, the targets      A  p x c
% Supplied: the loss is half the squared error over all rows, and the descent starts from zero.
A = zeros(size(Phi, 2), size(T, 2));
change = zeros(size(A));
% Supplied: on this scale, every learning rate of the paper's range is stable.
step = rate / norm(Phi, 'fro') ^ 2;
for epoch = 1:epochs
    outputs = Phi * A;
    errors = outputs - T;
    slope = Phi' * errors;
    [A, change] = momentum_step(A, change, slope, step, momentum);
end
end
