% Reaction times by condition
conds = {'congruent', 'neutral', 'incongruent'};
raw = {[412 388 450 1200 431 405], [468 455 140 490 472 501 463], [560 533 612 900 575 548]};
limit = 900;
for c = 1:numel(conds)
    rt = raw{c};
    valid = rt > 200 & rt < limit;
    res(c).name = conds{c};
    res(c).n = sum(valid);
    res(c).mean = mean(rt(valid));
    res(c).sem = std(rt(valid)) / sqrt(res(c).n);
    switch conds{c}
        case 'congruent'
            weight = -1;
        case 'incongruent'
            weight = 1;
        otherwise
            weight = 0;
    end
    res(c).weight = weight;
end
effect = sum([res.weight] .* [res.mean]);
effectSe = sqrt(sum(([res.weight] .* [res.sem]).^2));
tstat = effect / effectSe;
for c = 1:numel(res)
    fprintf('%-12s n=%d  %.1f (%.1f)\n', upper(res(c).name), res(c).n, res(c).mean, res(c).sem);
end
fprintf('Effect %.1f ms, t = %.2f\n', effect, tstat);
