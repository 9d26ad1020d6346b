% Monthly operation of a reservoir over three years
capacity = 120;
storage = 80;
demand = [8 8 9 11 14 18 21 20 15 11 9 8];
meanInflow = [19 21 23 17 11 6 3 2 4 8 13 17];
nMonths = 36;
inflow = repmat(meanInflow, 1, 3) .* exp(0.3 * randn(1, nMonths) - 0.045);
level = zeros(1, nMonths);
deficit = zeros(1, nMonths);
spilled = 0;
for t = 1:nMonths
    month = mod(t - 1, 12) + 1;
    summer = month >= 6 && month <= 9;
    if summer && storage < 0.6 * capacity
        ration = 0.7;
    elseif storage < 0.25 * capacity
        ration = 0.85;
    else
        ration = 1;
    end
    evap = 0.02 * storage^(2/3) * (1 + summer);
    release = min(ration * demand(month), storage + inflow(t) - evap);
    storage = storage + inflow(t) - evap - release;
    if storage > capacity
        spilled = spilled + storage - capacity;
        storage = capacity;
    end
    level(t) = storage;
    deficit(t) = demand(month) - release;
end
yearly = sum(reshape(deficit, 12, 3));
reliability = mean(deficit < 1e-9);
fprintf('Reliability %.3f, spilled %.2f, worst year %.2f\n', reliability, spilled, max(yearly));
bar(level);
