function [acc, pot] = gravity(pos, mass, soft)
n = size(pos, 1);
acc = zeros(n, 2);
pot = 0;
for i = 1:n-1
    for j = i+1:n
        d = pos(j, :) - pos(i, :);
        r = sqrt(d * d' + soft^2);
        acc(i, :) = acc(i, :) + mass(j) * d / r^3;
        acc(j, :) = acc(j, :) - mass(i) * d / r^3;
        pot = pot - mass(i) * mass(j) / r;
    end
end
end
