% Beat detection on a synthetic ECG
fs = 100;
t = (0:599) / fs;
beats = [0.52 1.31 2.16 2.93 3.81 4.58 5.43];
ecg = 0.15 * sin(2*pi*0.3*t);
for b = beats
    ecg = ecg + exp(-((t - b) / 0.02).^2) + 0.25 * exp(-((t - b - 0.25) / 0.06).^2);
end
ecg = ecg + 0.02 * randn(size(t));
slope = [0 diff(ecg)];
energy = conv(slope.^2, ones(1, 5) / 5, 'same');
thr = 0.3 * max(energy);
refractory = round(0.25 * fs);
locs = [];
last = -Inf;
for i = 2:length(energy)-1
    if energy(i) < thr || i - last <= refractory
        continue;
    end
    if energy(i) >= energy(i-1)
        locs = [locs i];
        last = i;
    end
end
times = t(locs);
rr = diff(times);
hrv.bpm = 60 / mean(rr);
hrv.sdnn = 1000 * std(rr);
hrv.rmssd = 1000 * sqrt(mean(diff(rr).^2));
fprintf('%d beats, %.1f bpm, RMSSD %.1f ms\n', numel(locs), hrv.bpm, hrv.rmssd);
plot(t, ecg); hold on
plot(times, ecg(locs), 'ro');
