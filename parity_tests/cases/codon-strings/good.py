import re

seq = "ccatggctaaagcgtgacttacgcatttcatggaccgttagcatgcc".upper()
bases = "ACGT"
n = len(seq)
counts = [seq.count(b) for b in bases]
gc = (counts[1] + counts[2]) / n
comp = seq.translate(str.maketrans(bases, bases[::-1]))
revcomp = comp[::-1]
strands = [seq, revcomp]
stops = ("TAA", "TAG", "TGA")
orfs = []
for dna in strands:
    for hit in re.finditer("ATG", dna):
        start = hit.start()
        for pos in range(start, n - 2, 3):
            codon = dna[pos:pos + 3]
            if codon in stops:
                orfs.append(dna[start:pos + 3])
                break
lens = [len(orf) for orf in orfs]
summary = f"{len(orfs)} frames, longest {max(lens)}, GC {gc:.3f}"
print(summary)
