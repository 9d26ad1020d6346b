% Most likely sequence of dice in the dishonest casino
A = [0.92 0.08; 0.13 0.87];
B = [ones(1, 6)/6; 0.09 0.1 0.11 0.08 0.12 0.5];
prior = [0.55 0.45];
obs = [6 6 5 6 6 6 1 3 2 4 5 1 2 3 4 2 1 6 6 3 6 6 6 2 6];
T = length(obs);
S = size(A, 1);
logA = log(A);
delta = zeros(S, T);
psi = zeros(S, T);
delta(:, 1) = log(prior') + log(B(:, obs(1)));
for t = 2:T
    for j = 1:S
        [best, arg] = max(delta(:, t-1) + logA(:, j));
        delta(j, t) = best + log(B(j, obs(t)));
        psi(j, t) = arg;
    end
end
states = zeros(1, T);
[logp, states(T)] = max(delta(:, T));
for t = T-1:-1:1
    states(t) = psi(states(t+1), t+1);
end
nSwitch = sum(diff(states) ~= 0);
loadedShare = mean(states == 2);
fprintf('log p = %.4f, %d switches, loaded %.2f\n', logp, nSwitch, loadedShare);
