function [a, b] = gate_rates(V)
% Opening and closing rates of the m, h and n gates.
a = [0.1 * (V + 40) / (1 - exp(-(V + 40) / 10)), ...
     0.07 * exp(-(V + 65) / 20), ...
     0.01 * (V + 55) / (1 - exp(-(V + 55) / 10))];
b = [4 * exp(-(V + 65) / 18), 1 / (1 + exp(-(V + 35) / 10)), 0.125 * exp(-(V + 65) / 80)];
end
