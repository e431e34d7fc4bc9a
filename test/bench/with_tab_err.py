"""The export benchmark's baseline: tab_err empties 1% of one column, file to file."""

import resource
import sys

import pandas
from tab_err import error_mechanism, error_type
from tab_err.api import low_level

source, target = sys.argv[1:]
data = pandas.read_csv(source)
spiked, mask = low_level.create_errors(data, "status", 0.01, error_mechanism.ECAR(seed=1), error_type.MissingValue())
assert mask["status"].sum() == len(data) // 100
spiked.to_csv(target, index=False)
print("peak", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)
