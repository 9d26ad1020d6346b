function [kurt, crest] = shapestats(x)
x = x - mean(x);
v = mean(x.^2);
kurt = mean(x.^4) / v^2;
crest = max(abs(x)) / sqrt(v);
end
