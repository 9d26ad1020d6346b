function [loss, grads] = backprop(net, X, Y)
n = size(X, 2);
H = tanh(net.W1 * X + net.b1);
out = 1 ./ (1 + exp(-(net.W2 * H + net.b2)));
loss = -mean(Y .* log(out) + (1 - Y) .* log(1 - out));
dOut = (out - Y) / n;
dH = (net.W2' * dOut) .* (1 - H.^2);
grads.W1 = dH * X';
grads.b1 = sum(dH, 2);
grads.W2 = dOut * H';
grads.b2 = sum(dOut);
end
