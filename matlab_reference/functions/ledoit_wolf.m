function shrinkage = ledoit_wolf(R, freedom)
% Ledoit and Wolf's shrinkage: the share of a scatter matrix's distance from a sphere that chance would explain.
%   R  n x d, each row less its class mean      freedom  n less the number of classes      shrinkage  in [0, 1]
[n, d] = size(R);
if d > n
    G = R * R';  % as large as R' * R in norm and in trace, and quicker
else
    G = R' * R;
end
squares = norm(G, 'fro') ^ 2;
chance = (sum(sum(R .^ 2, 2) .^ 2) - squares / n) * n / max(freedom, 1);
distance = squares - trace(G) ^ 2 / d;
if chance < distance
    shrinkage = max(chance / distance, 1e-6);  % two opposite rows show no chance, yet their scatter is singular
else
    shrinkage = 1;
end
end
