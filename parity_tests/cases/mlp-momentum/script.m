% One hidden layer, trained with momentum
n = 24;
X = 2 * rand(2, n) - 1;
Y = double(X(1, :) .* X(2, :) > 0);
nHidden = 5;
net.W1 = randn(nHidden, 2);
net.b1 = zeros(nHidden, 1);
net.W2 = 0.5 * randn(1, nHidden);
net.b2 = 0;
fields = fieldnames(net);
for f = 1:numel(fields)
    vel.(fields{f}) = zeros(size(net.(fields{f})));
end
lr = 0.4;
epochs = 40;
losses = zeros(1, epochs);
for ep = 1:epochs
    [losses(ep), grads] = backprop(net, X, Y);
    for f = 1:numel(fields)
        name = fields{f};
        vel.(name) = 0.9 * vel.(name) - lr * grads.(name);
        net.(name) = net.(name) + vel.(name);
    end
    if mod(ep, 20) == 0
        fprintf('epoch %d loss %.5f\n', ep, losses(ep));
    end
end
weightNorm = norm(net.W1, 'fro') + norm(net.W2);
