function A = gradient_descent(H, B, rate, momentum, epochs)
% Batch gradient descent with momentum, from zero, on a loss whose gradient is H * A - B.
%   H  p x p, positive semi-definite      B, A  p x c      rate  in (0, 2)      momentum  in [0, 1)
step = rate / norm(H, 'fro');  % no eigenvalue exceeds this norm, so every such rate and momentum is stable
A = zeros(size(B));
change = zeros(size(B));
for epoch = 1:epochs
    change = momentum * change - step * (H * A - B);
    A = A + change;
end
end
