<?xml version='1.0' encoding='utf-8'?>
<testsuites name="pyport audit" tests="2" failures="1" errors="0" skipped="0" time="1.031"><testsuite name="matlab" tests="2" errors="0" failures="1" skipped="0" time="1.031"><testcase name="doubled" classname="matlab" time="0.502"><system-out>The two sides agree on 5 inputs.
100% of the lines ran.
Inputs from: the help text.</system-out></testcase><testcase name="nearest" classname="matlab" time="0.529"><failure message="The port goes wrong at `y` (nearest.m:3, p.py:5)." type="diverged">The port goes wrong at `y` (nearest.m:3, p.py:5).
100% of the lines ran.
Inputs from: the help text.
For the port: x as a 1-D array.
DIVERGED  The port goes wrong at `y` (nearest.m:3, p.py:5).

  Stage        Steps  Worst error
  nearest          1      1.0e+00  diverged

Divergence 1 of 1: y
  nearest.m:3  y = round(x)
  p.py:5       y = np.round(x)
  `y` differs.
  error      1.0e+00, tolerance 5.7e-14
  worst      y(2): reference -1, port -0
  reference  [1  -1]  (1 x 2)
  port       [1  -0]  (vector of 2)
  difference 1 of 2 elements differs.

  p.py:5  - y = np.round(x)
          + y = np.trunc(x + np.copysign(0.5, x))     tried: every result then agrees, on these inputs and on 4 other sets
  MATLAB rounds halves away from zero, so 2.5 gives 3, and Python to the even neighbour, 2.
Input from the help text, varied: exact halves, then shrunk.
pyport audit matlab port --only nearest --call="[1 -0.5]"</failure></testcase></testsuite></testsuites>