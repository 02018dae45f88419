"""The defaults and limits of a count."""

CUT, SHOES, BET = 14, 200_000, 100
# A counter's win in money per 100 hands, which take an hour or two to play: under the first of
# these it is next to nothing, and under the second it is slight.
GRADES = WORTHLESS, SLIGHT = 1, 10
CONFIRMING_SHOES = 50_000  # for the best tags, whose win is calculated already
WORTH_A_BET = 1e-12  # as in the kernels: a smaller advantage may be a fair bet and some rounding

MIN_SHOES, MAX_SHOES = 2, 10**12  # a standard error needs two
MAX_JOBS = 1024
MAX_TRIGGER = 10**6
MAX_WAGERS = 8
MAX_STEPS, MAX_UNITS = 20, 10**6  # of a ramp
LEVEL, MAX_LEVEL = 2, 5  # at the most, a search takes about half a minute
