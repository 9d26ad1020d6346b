% Composition and open reading frames of a DNA fragment
seq = upper('ccatggctaaagcgtgacttacgcatttcatggaccgttagcatgcc');
bases = 'ACGT';
n = length(seq);
counts = zeros(1, 4);
for b = 1:4
    counts(b) = sum(seq == bases(b));
end
gc = (counts(2) + counts(3)) / n;
comp = seq;
for b = 1:4
    comp(seq == bases(b)) = bases(5 - b);
end
revcomp = fliplr(comp);
strands = {seq, revcomp};
stops = {'TAA', 'TAG', 'TGA'};
orfs = {};
for s = 1:2
    dna = strands{s};
    for start = strfind(dna, 'ATG')
        pos = start;
        while pos + 2 <= n
            codon = dna(pos:pos+2);
            if any(strcmp(codon, stops))
                orfs{end+1} = dna(start:pos+2);
                break
            end
            pos = pos + 3;
        end
    end
end
lens = cellfun(@length, orfs);
summary = sprintf('%d frames, longest %d, GC %.3f', numel(orfs), max(lens), gc);
disp(summary)
