"""The hypotheses that these claims share."""

from ..databases.notation import DATABASES

# By Definition 1, D counts the features that carry information, so there is some.
FEATURES = [DATABASES, "I > 0"]
EQUAL_FEATURES = [
    "D in integers",
    "D >= 1",
    "I > 0",
    "model = features[D, equal_correlation(I, D)]",
]
SIZES = ["I > 0", "D > 0"]
CYCLE_SIZE = ["l in integers", "l >= 2"]
SIGNAL = ["x > 0", "z > 0"]
SCALING = ["n in integers", "n >= 2", "x = I/log(n)", "z = D/log(n)"]
# The users and the extra candidates, for n = exp(L) users and n^nu candidates.
POWERS = "exp(L), exp(nu*L) - exp(L)"

# Of P pairs, n are true, and tau is the threshold that Section 5.1 calls tau*.
PAIRS = ["n > 0", "P >= n", "tau = log(P/n)"]

# The parameter theta gives a true pair's lower tail at tau the exponent c.
CHERNOFF = ["R[1 - theta, 1, 1] <= exp(K)", "K = -theta*tau - c"]

GROWING = "errors(n) = errors_TT[log(n), n, n^2, features[D(n), equal_correlation(I(n), D(n))]]"
FEW_FEATURES = ["D(n) = o(log(n)) as n -> inf", "forall n: n > 1 implies I(n) > log(n)"]
BY_PAIRS = "The expected errors are written as a sum over the pairs, by linearity."
ONE_FAMILY = (
    r"It is stated for equal features and \(n\) users on each side, where it already fails."
)

# What a feature with correlation r adds to log R of one user and two candidates, at weights
# 1 - theta, beyond -2*theta times its information.
TWO_CANDIDATES = "rival_term(theta, r) = -(log(1 - theta*r^2) + log(1 + theta*(1 - 2*theta)*r^2))/2"
