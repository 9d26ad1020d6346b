% Consumption and saving with two income states
beta = 0.85;
rate = 0.04;
income = [0.5 1.2];
Pi = [0.8 0.2; 0.1 0.9];
nA = 12;
assets = linspace(0, 3, nA)';
V = zeros(nA, 2);
policy = ones(nA, 2);
gap = 1;
sweeps = 0;
while gap > 1e-3
    EV = V * Pi';
    Vnew = zeros(nA, 2);
    for s = 1:2
        for i = 1:nA
            c = (1 + rate) * assets(i) + income(s) - assets;
            util = -inf(nA, 1);
            util(c > 0) = -1 ./ c(c > 0);
            [Vnew(i, s), policy(i, s)] = max(util + beta * EV(:, s));
        end
    end
    gap = max(max(abs(Vnew - V)));
    V = Vnew;
    sweeps = sweeps + 1;
end
saving = assets(policy);
consume = (1 + rate) * assets + income - saving;
mpc = mean(diff(consume)) / ((1 + rate) * (assets(2) - assets(1)));
fprintf('%d sweeps, MPC %.4f (poor) %.4f (rich)\n', sweeps, mpc);
