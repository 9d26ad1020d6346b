% Shortest routes from a depot
names = {'depot', 'mill', 'ford', 'abbey', 'quay', 'ridge', 'fair'};
E = [1 2 4.2; 1 3 1.5; 2 3 2.1; 2 4 5.3; 3 5 9.9; 4 5 1.7; 4 6 6.4; 5 6 2.8; 6 7 1.1; 5 7 4.6];
n = numel(names);
W = inf(n);
for e = 1:size(E, 1)
    W(E(e, 1), E(e, 2)) = E(e, 3);
    W(E(e, 2), E(e, 1)) = E(e, 3);
end
dist = inf(1, n);
dist(1) = 0;
prev = zeros(1, n);
done = false(1, n);
while ~all(done)
    cand = dist;
    cand(done) = Inf;
    [~, u] = min(cand);
    done(u) = true;
    for v = 1:n
        if done(v) || isinf(W(u, v))
            continue
        end
        alt = dist(u) + W(u, v);
        if alt < dist(v)
            dist(v) = alt;
            prev(v) = u;
        end
    end
end
route = n;
while route(1) ~= 1
    route = [prev(route(1)) route];
end
label = strjoin(names(route), ' > ');
fprintf('%s: %.1f km\n', label, dist(n));
