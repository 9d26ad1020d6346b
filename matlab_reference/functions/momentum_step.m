function [A, change] = momentum_step(A, change, slope, step, momentum)
% One step down the slope, plus a share of the step before.
%   A, change, slope  of one size: the coefficients, their last change, and the gradient of the loss
change = momentum * change - step * slope;
A = A + change;
end
