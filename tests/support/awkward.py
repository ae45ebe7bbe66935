"""Seeded queries on awkward models, each with its value from scipy or a closed form.

A value of None means that there is none, or no unique one. `python -m tests.support.awkward [SEEDS]`
counts the solver's right, refused and wrong results.
"""

import math
import random
import sys
from collections import Counter

import numpy
from scipy import integrate, optimize, special, stats

from generator import TemplateError
from tests.support.models import solve


def number(rng, low, high):
    """Three figures, on a log scale."""
    return float(f"{math.exp(rng.uniform(math.log(low), math.log(high))):.3g}")


def heavy_tails(rng):
    a, m = rng.choice([1, 1.5, 2, 2.1, 2.5, 3, 4.5]), number(rng, 0.01, 1e5)
    pareto, t = f"X: custom({a} * {m}**{a} / x**({a} + 1), {m}, inf)", m * number(rng, 1.1, 1e4)
    oracle = stats.pareto(a, scale=m)
    yield pareto, "E(X)", oracle.mean() if a > 1 else None
    yield pareto, "sd(X)", oracle.std() if a > 2 else None
    yield pareto, f"P(X > {t})", oracle.sf(t)
    yield pareto, f"E(X, given=X > {t})", t * a / (a - 1) if a > 1 else None
    yield pareto, f"E(min(X, {t}))", m + integrate.quad(oracle.sf, m, t, limit=500)[0]
    yield pareto, "E(log(X))", math.log(m) + 1 / a
    df = rng.choice([1, 2, 3, 5])
    student = f"X: custom({stats.t.pdf(0, df)} * (1 + x**2 / {df})**(-({df} + 1) / 2), -inf, inf)"
    yield student, "E(X + 1)", 1 if df > 1 else None
    yield student, "var(X)", df / (df - 2) if df > 2 else None
    yield student, f"P(abs(X) > {m})", 2 * stats.t.sf(m, df)
    rate, s = number(rng, 0.1, 10), rng.choice([0.3, 0.9, 1, 1.2])
    yield f"X: exponential({rate})", f"E(exp({s} * {rate} * X))", 1 / (1 - s) if s < 1 else None
    sd = number(rng, 0.1, 3)
    yield f"Z: normal(1, {sd}); X: exp(Z)", "sd(X)", stats.lognorm(sd, scale=math.e).std()
    p, base = rng.choice([0.5, 0.75]), rng.choice([1.5, 2, 4])
    finite = base * (1 - p) < 1
    yield f"G: geometric({p})", f"E({base}**G)", base * p / (1 - base * (1 - p)) if finite else None
    yield "G: geometric(0.5)", "E(2**G if mod(G, 2) == 0 else 0)", None


def poles(rng):
    a, b = number(rng, 0.2, 4), number(rng, 0.2, 4)
    t = round(rng.uniform(0.05, 0.95), 2)
    yield f"X: beta({a}, {b})", f"P(X > {t})", stats.beta(a, b).sf(t)
    yield f"X: beta({a}, {b})", "E(log(1 - X))", special.digamma(b) - special.digamma(a + b)
    yield f"X: beta({a}, {b})", "E(1 / X)", (a + b - 1) / (a - 1) if a > 1 else None
    yield f"X: exponential({a})", "E(1 / X)", None
    yield f"X: exponential({a})", "E(1 / sqrt(X))", math.sqrt(math.pi * a)
    yield f"X: normal({t}, {a})", "E(1 / X)", None
    yield "X: uniform(0, 1)", f"E(1 / (X - {t}))", None
    yield "X: uniform(0, 1)", f"E(1 / sqrt(abs(X - {t})))", 2 * t**0.5 + 2 * (1 - t) ** 0.5
    yield "X: normal(0, 1); Y: normal(0, 1)", "E(1 + 1 / Y * X)", None
    yield f"x: unknown({-a}, {b})", "integral(1 / x, over=x)", None
    yield f"x: unknown({a}, inf)", "integral(1 / x, over=x)", None
    yield f"x: unknown(0, {a})", f"integral(x**-{t}, over=x)", a ** (1 - t) / (1 - t)


def far_scales(rng):
    mu, sd = number(rng, 1e2, 1e7), number(rng, 0.1, 10)
    bell = f"custom(exp(-(x - {mu})**2 / (2 * {sd}**2)) / ({sd} * sqrt(2 * pi)), -inf, inf)"
    yield f"X: {bell}", "sd(X)", sd
    yield f"X: {bell}", f"P(X > {mu} + {sd})", stats.norm.sf(1)
    yield f"X: normal({mu}, sqrt({sd}))", "var(X)", sd
    yield f"X: normal({mu}, {sd}); c: unknown(0, inf)", "solve(c, P(X < c) == 0.9)", stats.norm(mu, sd).ppf(0.9)  # fmt: skip
    yield f"X: normal({mu}, {sd}); c: unknown(-inf, inf)", "integral(density(X, c), over=c)", 1
    yield f"X: normal({mu}, {sd}); c: unknown(0, inf)", f"slope(P(X < c), over=c, at={mu})", stats.norm.pdf(0) / sd  # fmt: skip
    size = number(rng, 1e-9, 1e11)
    data = [size * rng.randint(1, 9) for _ in range(4)]
    yield f"m: unknown(0, inf); D: observed(exponential(1 / m), {data})", "argmax(m)", numpy.mean(data)  # fmt: skip
    yield f"r: unknown(0, inf); D: observed(exponential(r), {data})", "argmax(r)", 1 / numpy.mean(data)  # fmt: skip
    yield f"t: unknown(0, inf); D: observed(uniform(0, t), {data})", "argmax(t)", max(data)
    yield f"X: custom(exp(-x / {size}) / {size}, 0, inf)", "sd(X)", size
    data = [mu + rng.randint(-9, 9) * sd for _ in range(4)] + [mu + 10 * sd]
    gaussian = f"m: unknown(-inf, inf); s: unknown(0, inf); D: observed(normal(m, s), {data})"
    yield gaussian, "argmax(s)", numpy.std(data)
    a, b = number(rng, 1e3, 1e5), number(rng, 1e3, 1e5)
    t = round(stats.beta(a, b).ppf(0.3), 7)
    yield f"X: beta({a}, {b})", f"P(X < {t})", stats.beta(a, b).cdf(t)
    counts = [rng.randint(2, 9) for _ in range(30)]
    vague = f"r: uniform(0, {mu}); D: observed(poisson(r), {counts})"
    yield vague, "E(r)", (sum(counts) + 1) / 30


def small_regions(rng):
    a, b, t = number(rng, 0.5, 2), number(rng, 2.1, 9), number(rng, 1e-4, 0.05)
    waits = f"X: exponential({a}); Y: exponential({b})"
    yield waits, f"P(X + Y < {t})", (a * math.expm1(-b * t) - b * math.expm1(-a * t)) / (b - a)
    yield waits, f"P(abs(X - Y) < {t})", 1 - (b * math.exp(-a * t) + a * math.exp(-b * t)) / (a + b)
    yield waits, f"P(X / Y < {t})", a * t / (b + a * t)
    square, x, y = "X: uniform(0, 1); Y: uniform(0, 1)", *(rng.randint(10, 90) / 100 for _ in "xy")
    yield square, f"P((X - {x})**2 + (Y - {y})**2 < {t}**2)", math.pi * t * t
    yield square, f"P(abs(X - {x}) + abs(Y - {y}) < {t})", 2 * t * t
    yield square, f"P(abs(X - Y) < {t} and abs(X + Y - 2 * {x}) < {t})", 2 * t * t
    yield square, f"P(X * Y > 1 - {t})", t + (1 - t) * math.log1p(-t)
    yield square, f"E(X, given=X + Y > 2 - {t})", 1 - t / 3
    yield "X: normal(0, 1); Y: normal(0, 1)", f"P(X**2 + Y**2 < {t})", stats.chi2(2).cdf(t)
    yield "X: uniform(0, 1)", f"P(X * (1 - X)**2 > 4 / 27 - {t}**2)", numpy.ptp(sorted(numpy.roots([1, -2, 1, t * t - 4 / 27]).real)[:2])  # fmt: skip
    yield f"X: custom(0.5 + (0.5 / {t} if {x} < x < {x} + {t} else 0), 0, 1)", "E(X)", 0.25 + x / 2 + t / 4  # fmt: skip
    yield "X: normal(0, 1)", f"P(X == {x})", 0


def sums(rng):
    n, rate = rng.choice([2, 3, 10, 200]), number(rng, 0.01, 100)
    total, oracle = f"S: sum_of(exponential({rate}), {n})", stats.gamma(n, scale=1 / rate)
    t = float(f"{oracle.ppf(rng.choice([0.01, 0.3, 0.9, 0.9999])):.4g}")
    yield total, f"P(S > {t})", oracle.sf(t)
    yield total, f"P(S < {t})", oracle.cdf(t)
    yield total, f"E(S, given=S > {t})", n / rate * stats.gamma(n + 1, scale=1 / rate).sf(t) / oracle.sf(t)  # fmt: skip
    yield f"S: sum_of(uniform(0, 1), {min(n, 5)})", "P(S < 0.9)", 0.9 ** min(n, 5) / math.factorial(min(n, 5))  # fmt: skip
    a, t = rng.choice([1, 2, 3, 6]), rng.randint(3, 40)
    one = stats.pareto(a)
    tail = one.sf(t - 1) + integrate.quad(lambda x: one.pdf(x) * one.sf(t - x), 1, t - 1)[0]
    yield f"S: sum_of(custom({a} / x**({a} + 1), 1, inf), 2)", f"P(S > {t})", tail
    yield f"M: mean_of(normal(5, 2), {n})", "density(M, 5.1)", stats.norm(5, 2 / n**0.5).pdf(5.1)


def highest(function, low, high):
    points = numpy.linspace(low, high, 20_001)
    best, step = points[numpy.argmax(function(points))], (high - low) / 20_000
    bounds = (best - step, best + step)
    found = optimize.minimize_scalar(lambda x: -function(x), bounds=bounds, options={"xatol": 1e-9})
    return float(found.x)


def several_peaks(rng):
    gap = rng.randint(15, 400)
    data = [round(rng.uniform(1, 4) + gap * far, 2) for far in rng.sample([0, 0, 1, 1, 1, 2, 0], 5)]
    cauchy = f"m: unknown(-inf, inf); D: observed(custom(1 / (pi * (1 + (x - m)**2)), -inf, inf), {data})"
    yield cauchy, "argmax(m)", highest(lambda m: sum(stats.cauchy.logpdf(x, m) for x in data), 0, 900)  # fmt: skip
    y, sd = rng.randint(9, 90), number(rng, 0.05, 1)
    yield f"m: normal(0, 10); D: observed(normal(m * m, {sd}), [{y}])", "P(m > 0)", 0.5
    yield f"m: unknown(-inf, inf); D: observed(normal(m**2, {sd}), [{y}])", "argmax(m)", None
    yield f"m: unknown(-5, 200); D: observed(normal(abs(m - 50), {sd}), [7])", "argmax(m)", None
    bumps = f"x: unknown(0, 1000); C: bernoulli(0.3); X: normal({gap} if C else 700, {sd} / 9 if C else 30)"  # fmt: skip
    yield bumps, "argmax(density(X, x), over=x)", gap
    two = "a: unknown(-inf, inf); b: unknown(-inf, inf)"
    mixture = (
        "custom((exp(-(x - a)**2 / 2) + exp(-(x - b)**2 / 2)) / (2 * sqrt(2 * pi)), -inf, inf)"
    )
    yield f"{two}; D: observed({mixture}, [1, 2, 8, 9.5])", "argmax(a)", None
    yield two, f"argmax(-(a * b - {y})**2 - (a - b)**2, over=[a, b])[0]", None
    xs = list(range(1, 8))
    ys = [round(2 + 0.7 * x + rng.gauss(0, 1), 3) for x in xs]
    lines = [((w - v) / (q - p), p, v) for p, v in zip(xs, ys, strict=True) for q, w in zip(xs, ys, strict=True) if p < q]  # fmt: skip
    losses = sorted((sum(abs(y - v - b * (x - p)) for x, y in zip(xs, ys, strict=True)), b) for b, p, v in lines)  # fmt: skip
    is_tied = losses[1][0] - losses[0][0] < 1e-9 and abs(losses[1][1] - losses[0][1]) > 1e-9
    robust = f"{two}; D: observed([laplace(a + b * x, 1) for x in {xs}], {ys})"
    yield robust, "argmax(b)", None if is_tied else losses[0][1]


def flat_tops(rng):
    x, width = number(rng, 0.1, 500), number(rng, 1e-3, 0.9)
    anywhere = "t: unknown(-inf, inf)"
    yield (
        f"{anywhere}; D: observed(laplace(t, 2), [-7, {x}, {x} + {width}, 600])",
        "argmax(t)",
        None,
    )
    yield f"{anywhere}; D: observed(laplace(t, 2), [-7, {x}, {x}, 600])", "argmax(t)", x
    yield f"{anywhere}; D: observed(uniform(t, t + 1), [{x}, {x} + 1 - {width}])", "argmax(t)", None
    yield (
        f"{anywhere}; X: uniform({x}, {x} + 1 + {width})",
        "argmax(P(t < X < t + 1), over=t)",
        None,
    )
    yield f"{anywhere}; X: normal({x}, {width})", "argmin(E((X - t)**2), over=t)", x
    yield f"{anywhere}; X: normal(0, {x})", "argmin(E((X - t)**2), over=t)", 0
    yield f"{anywhere}; X: categorical([{x}, 600])", "minimum(E(abs(X - t)), over=t)", (600 - x) / 2
    yield f"v: unknown(0, inf); D: observed(normal({x}, sqrt(v)), [{x}])", "argmax(v)", None
    yield f"t: unknown(0, {x})", "maximum(1 / t, over=t)", None
    yield "t: unknown(0, 600)", f"maximum(-log(abs(t - {x} * 1.01)), over=t)", None
    yield "t: unknown(1, inf)", "maximum(log(t), over=t)", None
    yield anywhere, f"slope(abs(t - {x}), over=t, at={x})", None
    yield anywhere, f"slope(exp(t / {x}) - t / {x}, over=t, at=0)", 0
    yield f"n: poisson(1); D: observed(normal(n, 0.1), [{30 + round(x)}])", "argmax(n)", None


def second_roots(rng):
    n = rng.randint(3, 40)
    k = rng.randint(1, n - 1)
    top, share = stats.binom.pmf(k, n, k / n), rng.choice([0.5, 0.99, 0.99999])
    trials = f"X: binomial({n}, p)"
    yield f"p: unknown(0, 1); {trials}", f"solve(p, P(X == {k}) == {top * share})", None
    root = optimize.brentq(lambda p: stats.binom.pmf(k, n, p) - top * share, 0, k / n, xtol=1e-15)
    yield f"p: unknown(0, {k} / {n}); {trials}", f"solve(p, P(X == {k}) == {top * share})", root
    peak = f"comb({n}, {k}) * ({k} / {n})**{k} * (1 - {k} / {n})**({n} - {k})"
    yield f"p: unknown(0, 1); {trials}", f"solve(p, P(X == {k}) == {peak})", k / n
    yield "r: unknown(0, 1000); X: poisson(r)", f"solve(r, P(X == {k}) == {stats.poisson.pmf(k, k) * share})", None  # fmt: skip
    step = f"sum([comb({n}, j) for j in range({k} + 1)]) / 2**{n}"
    yield f"c: unknown(0, inf); X: binomial({n}, 0.5)", f"solve(c, P(X <= c) == {step})", None
    yield f"c: unknown(0, 999, whole=True); X: binomial({n}, 0.5)", f"solve(c, P(X <= c) == {step})", k  # fmt: skip
    a, b, c = sorted(rng.sample(range(1, 400), 3))
    yield "x: unknown(0, 500)", f"solve(x, (x - {a}) * (x - {b}) * (x - {c}) == 0)", None
    yield "x: unknown(0, 500, whole=True)", f"solve(x, x * x + {a * b} == {a + b} * x)", None
    yield "x: unknown(0, 500)", f"solve(x, (x + 1) / (x - {a}) == 1)", None
    yield "x: unknown(0, 500)", f"solve(x, 1e-9 * floor(x) == {a + 0.5}e-9)", None


def first_values(rng):
    p, target = rng.choice([0.58, 0.6, 0.7, 0.8]), rng.choice([0.8, 0.9, 0.95])
    n = numpy.arange(1, 3000)

    def first(meets):
        return int(n[meets][0]) if meets.any() else None

    trials = f"n: unknown(1, 2999, whole=True); X: binomial(n, {p})"
    yield trials, f"smallest(n, P(X > n / 2) >= {target})", first(stats.binom.sf(n // 2, n, p) >= target - 1e-12)  # fmt: skip
    w, whole_p = rng.choice([5, 10]), round(100 * p)
    within = stats.binom.cdf(n * (whole_p + w) // 100, n, p) - stats.binom.cdf(-(-n * (whole_p - w) // 100) - 1, n, p)  # fmt: skip
    yield trials, f"smallest(n, P(abs(X / n - {p}) <= {w / 100}) >= {target})", first(within >= target - 1e-12)  # fmt: skip
    k = rng.randint(20, 80)
    level = round(0.9 * stats.binom.pmf(k, n, p).max(), 4)
    yield trials, f"smallest(n, P(X == {k}) >= {level})", first(stats.binom.pmf(k, n, p) >= level)
    rare = number(rng, 0.002, 0.1)
    yield f"n: unknown(1, inf); X: binomial(n, {rare})", "smallest(n, P(X >= 1) >= 0.99)", first(stats.binom.sf(0, n, rare) >= 0.99)  # fmt: skip
    sd, error = rng.randint(2, 900), rng.choice([0.1, 0.5, 2])
    needed = math.ceil((stats.norm.ppf(0.975) * sd / error) ** 2)
    yield f"n: unknown(1, inf); M: mean_of(normal(0, {sd}), n)", f"smallest(n, P(abs(M) < {error}) >= 0.95)", needed  # fmt: skip


def claims(rng):
    hit, alarm, least = number(rng, 0.8, 0.99), number(rng, 1e-4, 0.1), number(rng, 1e-4, 0.1)
    test = f"H: bernoulli(p); T: bernoulli({hit} if H else {alarm})"
    yield f"p: unknown(0, 1); {test}", "always(P(H, given=T) > 0.5)", False
    yield f"p: unknown({least}, 1); {test}", "always(P(H, given=T) > 0.5)", hit * least > alarm * (1 - least)  # fmt: skip
    yield f"p: unknown(0, 1); {test}", "always(P(H, given=T) >= P(H))", True
    k = rng.randint(2, 6)
    trials, top = f"p: unknown(0, 1); X: binomial({k}, p)", f"(1 - 1 / {k})**({k} - 1)"
    yield trials, f"always(P(X == 1) <= {top})", True
    yield trials, f"always(P(X == 1) < {top})", False
    yield trials, f"always(P(X == 1) <= {top} - 1e-7)", False
    two = "a: unknown(0, 1); b: unknown(0, 1); c: unknown(0, 1); A: bernoulli(a); B: bernoulli(b if A else c)"  # fmt: skip
    yield two, "always(P(A and B) >= P(A) + P(B) - 1)", True
    yield two, "always(abs(cov(A, B)) <= 0.25)", True
    yield two, "always(abs(cov(A, B)) <= 0.249)", False
    yield two, f"always(P(A, given=B) <= {1 / least:.0f} * P(A))", False
    yield two, f"always(max(P(A), {least}) == P(A))", False
    yield "p: unknown(0, 1); A: bernoulli(p); B: bernoulli(p if A else 0.437)", "always(not independent(A, B) or P(A) == 0 or P(A) == 1)", False  # fmt: skip
    yield "n: unknown(1, 400, whole=True)", f"always(n * n != {rng.randint(1, 400) ** 2})", False
    yield "n: unknown(1, 90, whole=True); p: unknown(0, 1); X: binomial(n, p)", "always(var(X) < 22.4)", False  # fmt: skip


def implications(rng):
    u, v = number(rng, 0.1, 0.9), number(rng, 0.1, 0.9)
    two = "a: unknown(0, 1); b: unknown(0, 1); c: unknown(0, 1); A: bernoulli(a); B: bernoulli(b if A else c)"  # fmt: skip
    marginals = f"P(A) == {u} and P(B) == {v}"
    yield two, f"always(P(A and B) == {u} * {v} if {marginals} else True)", False
    yield two, f"always(P(A and B) <= min({u}, {v}) if {marginals} else True)", True
    yield two, f"always(P(B, given=A) == {u} if P(A, given=B) == {u} else True)", False
    yield two, f"always(P(A) < {u} or P(B) < {u} or P(A and B) >= {u}**2)", False
    yield two, f"always(P(A) < {u} or P(B) < {u} or P(A and B) >= 2 * {u} - 1)", True
    yield two, f"always(P(A and B) > 0 if P(A) > {u} and P(B) > {v} else True)", u + v >= 1
    yield two, "always(independent(A, B) if P(A) == P(B) else True)", False
    yield two, "always(P(A and B) == P(A) * P(B) if independent(A, B) else True)", True
    yield two, "always(not independent(A, B) or independent(A, not B))", True
    yield two, "always(P(A, given=B) == 0 if P(A or B) == P(A) + P(B) else True)", True
    yield two, "always(P(B, given=A) > P(B) if P(A, given=B) > P(A) else True)", True
    yield "p: unknown(0.05, 0.9); X: repeat(bernoulli(p), 2)", "always(independent(X[0], X[0] == X[1]) == False)", False  # fmt: skip
    yield "n: unknown(1, 80, whole=True); m: unknown(1, 80, whole=True)", f"always(n * m != 73 * {rng.randint(1, 80)})", False  # fmt: skip


def ties(rng):
    data = [rng.randint(1, 9) for _ in range(4)]
    data.append(-sum(data) % 5)
    counts, mean = f"r: unknown(0, inf); D: observed(poisson(r), {data})", sum(data) // 5
    yield counts, f"argmax(r) < {mean}", False
    yield counts, f"argmax(r) == {mean}", True
    yield counts, f"argmax(r) < {mean}.001", True
    yield counts, "floor(argmax(r))", mean
    k = rng.randint(1, 9)
    yield f"p: beta({k + 1}, {11 - k}); D: observed(binomial(10, p), {k})", "argmax(p) == argmax(p, prior=False)", True  # fmt: skip
    yield (
        f"S: sum_of(exponential(2), {k + 2}); N: poisson(6)",
        f"P(S <= 3) == P(N >= {k + 2})",
        True,
    )
    yield (
        f"S: sum_of(exponential(2), {k + 2}); N: poisson(6)",
        f"P(S <= 3) == P(N > {k + 2})",
        False,
    )
    yield "S: sum_of(uniform(0, 1), 3)", "P(S < 1) >= 1 / 6 and P(S < 1) <= 1 / 6", True
    lomax = "n: unknown(1, 999, whole=True); X: custom(3 / (1 + x)**4, 0, inf); M: mean_of(X, n)"
    yield lomax, f"smallest(n, var(M) < 0.75 / {15 * k})", 15 * k + 1
    yield lomax, f"smallest(n, var(M) <= 0.75 / {15 * k})", 15 * k
    yield f"X: custom(0.1, {10 * k}, {10 * k + 10})", "var(X) == 100 / 12", True
    yield "X: normal(0, 1)", "P(X < 5) < P(X < 5.5)", True


def few_valid_values(rng):
    for _ in range(8):
        a, b, c = rng.randint(60, 99), rng.randint(30, 99), 5 * rng.randint(5, 15)
        table = f"joint([t, {a} / 100 - t, {b} / 100 - t, (100 - {a + b}) / 100 + t])"
        yield (
            f"t: unknown(0, 1); A, B: {table}",
            f"always(P(A and B) >= {c} / 100)",
            a + b - 100 >= c,
        )
    overlap = "t: unknown(0, 1); A, B: joint([t, 0.9 - t, 0.55 - t, t - 0.45])"
    yield overlap, "always(P(A and B) >= 0.5)", False
    yield overlap, "always(P(A and B) == 0.5)", False
    yield overlap, "always(independent(A, B))", False
    yield overlap, "always(P(A or B) == 1.45 - P(A and B))", True


def rounding_noise(rng):
    top, rate = number(rng, 1, 8), number(rng, 0.2, 5)
    normal = f"a: unknown(0, {top}); X: normal(0, 1)"
    yield normal, "always(P(X > a) == 1 - P(X <= a))", True
    yield normal, "always(P(abs(X) > a) == 2 * (1 - P(X < a)))", True
    yield normal, "always(P(X < a) < 1)", True
    yield normal, "always(P(X < a) > 0.5)", False
    yield f"a: unknown(0, {top}); X: exponential({rate})", f"always(P(X < a) == 1 - exp(-{rate} * a))", True  # fmt: skip
    yield "k: unknown(1, 60, whole=True); X: poisson(k)", "always(P(X >= 1) < 1)", True
    yield "k: unknown(1, 60, whole=True); X: poisson(k)", "always(var(X) < E(X))", False
    yield f"X: normal(170, {top})", "P(X < 0) > 0", True
    yield f"X: normal(170, {top})", "P(X > 0) == 1", False
    yield f"X: exponential({rate})", "P(X > 0) == 1 and P(X == 1) == 0", True
    yield (
        "X: binomial(300, 0.5); k: unknown(0, 300, whole=True)",
        "smallest(k, P(X <= k) == 1)",
        300,
    )
    yield "X: geometric(0.3); Y: geometric(0.5)", "independent(min(X, Y), X < Y)", True
    yield "X: geometric(0.3); Y: geometric(0.5)", "independent(max(X, Y), X < Y)", False
    yield "X: exponential(2); t: unknown(0, inf)", "slope(P(X < t), over=t, at=6) / P(X > 6)", 2
    yield "M: mean_of(normal(1000000, sqrt(0.02)), 100)", "P(M > 1000000.01)", stats.norm.sf(0.5**0.5)  # fmt: skip


def jumps(rng):
    n, p, rate = rng.randint(10, 100), number(rng, 0.11, 0.89), number(rng, 5, 50)
    counts, masses = numpy.arange(200), stats.binom(n, p).pmf(range(n + 1))
    trials = f"c: unknown(0, {n}); X: binomial({n}, {p})"
    yield trials, "maximum(P(X == c), over=c)", masses.max()
    yield trials, f"always(P(X == c) < {masses.max() * 0.999})", False
    takings = counts * stats.poisson(rate).sf(counts - 1)
    yield f"c: unknown(0, inf); X: poisson({rate})", "argmax(c * P(X >= c), over=c)", takings.argmax()  # fmt: skip
    yield f"c: unknown(0, inf); X: normal({n}000, 0.002)", "solve(c, P(abs(X - c) < 0.001) == 0.2)", None  # fmt: skip
    yield f"c: unknown(0, inf); X: uniform({n}, {n + 1})", "integral(density(X, (c - 32) / 1.8), over=c)", 1.8  # fmt: skip
    yield "X: uniform(0, 32 * pi)", f"P(sin(X) > {p})", math.acos(p) / math.pi
    yield "X: uniform(0, 1); Y: uniform(0, pi)", f"P(X < {p} * sin(Y))", 2 * p / math.pi


def far_out(rng):
    sd, k = number(rng, 0.05, 2), rng.randint(50, 100)
    yield f"Z: normal(0, {sd})", "E(exp(exp(Z)))", None
    yield f"X: normal(60, {sd})", "E(1 / X)", None
    yield "G: geometric(0.8)", f"E(G, given=G > {k})", k + 1.25
    yield "G: geometric(0.5)", "E(G + 2**G / 10**20)", None
    yield "S: sum_of(geometric(0.5), 2)", "E(2**S)", None
    yield "X: uniform(0, 1); Y: uniform(0, 1)", "E((X - Y) / (X + Y)**3)", None
    growth = f"t: unknown(0, inf); X: exponential({sd})"
    yield growth, "solve(t, E(exp(t * X)) == 2)", sd / 2
    yield growth, f"minimum(E(exp(t * X)) * exp(-t * 5 / {sd}), over=t)", 5 * math.exp(-4)
    yield growth, f"maximum(E(exp(t * X)) * exp(-t * 5 / {sd}), over=t)", None


def copies(rng):
    fair, heads = number(rng, 0.1, 0.9), rng.randint(1, 6)
    coin = f"Fair: bernoulli({fair}); X: bernoulli(0.5 if Fair else 0.9); S: sum_of(X, 10)"
    yield coin, f"at(P(S == {heads}), Fair=True)", stats.binom(10, 0.5).pmf(heads)
    yield "m: normal(100, 10); X: normal(m, 15); M: mean_of(X, 25)", "at(E(M), m=105)", 105
    seen = f"p: beta(2, 2); D: observed(bernoulli(p), {[1] * heads + [0]}); Z: normal_approx(p)"
    yield seen, "E(Z)", stats.beta(2 + heads, 3).mean()
    yield seen, "sd(Z)", stats.beta(2 + heads, 3).std()
    yield "B: bernoulli(0.5); S: sum_of(x=B, n=2)", "d_separated(B, S)", True


def lone_values(rng):
    prize, n = rng.randint(70, 300), rng.choice([5, 7, 11])
    yield f"k: unknown(0, 2000, whole=True); D: categorical(range(1, 7)); W: {prize} * D", "smallest(k, P(W == k) > 0)", prize  # fmt: skip
    yield f"k: unknown(0, 2000, whole=True); W: categorical([{prize}, 900])", "smallest(k, P(k - 1 < W < k + 1) > 0.1)", prize  # fmt: skip
    yield (
        "n: unknown(1, 100, whole=True); X: binomial(n, 0.35)",
        "smallest(n, P(X == E(X)) > 0)",
        20,
    )
    yield f"p: unknown(0.1, 0.9); X: binomial({n}, p)", "always(P(X < E(X)) == P(X <= E(X)))", False
    yield f"k: unknown(0, 10000, whole=True); X: categorical([20, {prize}1], [0.3, 0.7])", "always(P(X == k) < 0.5)", False  # fmt: skip
    yield f"p: unknown(0.01, 0.99); X: binomial({n}, p); Y: X - {n} * p", "always(P(Y == 0) == 0)", False  # fmt: skip
    yield f"k: unknown(0, 400, whole=True); X: poisson({n})", "smallest(k, P(X <= k) == 1)", None
    yield "r: unknown(0, inf); X: poisson(r)", f"solve(r, P(X == 0) == 1 / {n})", math.log(n)
    yield "r: unknown(0, inf); X: poisson(r)", "solve(r, P(X == 0) == 0.2)", math.log(5)
    chebyshev = (
        "k: unknown(1, 5); p: unknown(0, 1); X: bernoulli(p)",
        "P(abs(X - E(X)) >= k * sd(X))",
    )
    yield chebyshev[0], f"always({chebyshev[1]} < 1 / k**2 or var(X) == 0)", False
    yield chebyshev[0], f"always({chebyshev[1]} <= 1 / k**2 or var(X) == 0)", True
    yield (
        "c: unknown(0, 100); X: categorical([12, 37, 55, 81])",
        "argmax(c * P(X > c), over=c)",
        None,
    )
    yield "c: unknown(0, 10); X: binomial(10, 0.35)", "argmax(density(X, c), over=c)", 3
    yield f"X: binomial({prize + 200}, 0.9)", "E(1 / X)", None
    yield "n: unknown(1, 1000, whole=True); X: hypergeometric(10, 990, n)", "smallest(n, P(X >= 1) >= 0.9)", 205  # fmt: skip
    yield "X: poisson(30)", "0 < P(X >= 1) < 1", True
    yield "X: normal(170, 3); Y: normal(160, 3)", "100 * P(X > 0 and Y > 0) == 100", False
    yield "X: exponential(0.5)", f"P(exp(X) <= {n})", 1 - n**-0.5
    yield "X: exponential(0.5)", "E(exp(X), given=X < 2)", math.e


def valid_values(rng):
    a, b = rng.randint(55, 95) / 100, rng.randint(55, 95) / 100
    overlap = f"x: unknown(0, 1); A, B: joint([x, {a} - x, {b} - x, x + 1 - {a} - {b}])"
    yield overlap, "maximum(x, over=x)", min(a, b)
    yield overlap, f"always(x <= {a})", True
    doubled = "p: unknown(0, 1); A: bernoulli(p); B: bernoulli(2 * p)"
    yield doubled, "maximum(P(A), over=p)", 0.5
    yield doubled, f"solve(p, P(A) == {a})", None
    yield f"c: unknown(0, 10); X: custom(c * x, 0, {a})", f"solve(c, P(X <= {a}) == 1)", 2 / a**2
    yield "k: unknown(0, 1); X: categorical([1, 2, 3], [k, 2 * k, 4 * k])", "solve(k, P(X > 0) == 1)", 1 / 7  # fmt: skip
    pair = "a: unknown(0, 1); b: unknown(0, 1)"
    fixed_mean = (
        f"{pair}; X: categorical([1, 2, 3, 4], [a, b, 2.5 - 3 * a - 2 * b, 2 * a + b - 1.5])"
    )
    yield fixed_mean, "maximum(var(X), over=[a, b])", 1.25
    yield fixed_mean, "always(P(X >= 3) <= 0.24)", False
    yield fixed_mean, "always(P(X >= 3) <= 0.25)", True
    yield f"{pair}; D: observed(categorical([1, 2, 3], [a, b, 1 - a - b]), [1, 1, 2])", "round(argmax(a), 4)", 0.6667  # fmt: skip
    yield f"{pair}; A, B: joint([a, 0.5 - a, 0.2 - a, b])", "maximum(a, over=a)", None
    yield "m: unknown(0, 14); X: normal(m, sqrt(14 - m**2))", "maximum(m, over=m)", 14**0.5
    yield f"{pair}; A: bernoulli(0.7); B: bernoulli(a if A else b)", "maximum(P(A and B) if P(B) == 0.6 else 0, over=[a, b])", None  # fmt: skip
    yield "c: unknown(0, 100); t: unknown(0, inf); X: custom(c * exp(-8 * x), 0, inf)", "solve(c, integral(c * exp(-8 * t), over=t) == 1)", 8  # fmt: skip
    yield "n: unknown(1, 60, whole=True); X: binomial(n, 0.1); Y: hypergeometric(2, 18, n)", "smallest(n, P(X >= 1) >= 0.95)", 29  # fmt: skip
    shares = f"{pair}; X: categorical([1, 2, 3], [a, b, 1 - a - b])"
    yield shares, "argmax(P(X < 3), over=[a, b])[0]", None
    yield f"{pair}; D: observed(categorical([1, 2, 3], [a, b, 1 - a - b]), [1, 2, 2, 2, 3])", "argmax(b)", 0.6  # fmt: skip


def evidence(rng):
    x = number(rng, 0.1, 0.9)
    yield f"t: categorical([1, 2]); D: observed(custom(x**(t - 1), 0, 1), [{x}])", "P(t == 1)", None
    yield f"t: categorical([1, 2]); D: observed(custom(t * x**(t - 1), 0, 1), [{x}])", "P(t == 1)", 1 / (1 + 2 * x)  # fmt: skip
    yield f"t: uniform(1, 2); D: observed(custom(t * x**t, 0, 1), [{x}])", "E(t)", None
    unscaled = f"t: unknown(0, 9); D: observed(custom(x**(t - 1), 0, 1), [{x}])"
    yield unscaled, "at(likelihood(), t=2)", None
    yield unscaled, "slope(log_likelihood(), over=t, at=2)", None
    yield "X: categorical(range(1, 7)); S: sum_of(X, 2)", "at(E(X + S), X=6)", None
    yield (
        "t: uniform(0, 0.5); D: observed(bernoulli(t), [1, 1, 1, 0])",
        "argmax(t, prior=False)",
        0.75,
    )
    yield f"t: normal(0, 1); D: observed(normal(t, 1), [{x}]); Y: normal(t, 1)", "at(argmax(t), Y=5)", (5 + x) / 3  # fmt: skip
    yield "R: bernoulli(0.3); X: exponential(2) if R else categorical([0])", "at(P(R), X=0)", None
    yield "p: unknown(0, 1); T: bernoulli(0.5); D: observed(bernoulli(p if T else 0.5), [1])", "P(T)", None  # fmt: skip
    dice = "X, Y: repeat(categorical(range(1, 7)), 2); Low: X <= 3 and Y <= 3"
    yield dice, "independent(X, Y, given=X <= 3 and Y <= 3)", True
    yield dice, "independent(X, Y, given=[Low])", False
    yield dice, "independent(X, Y, given=Low)", None
    yield dice, "independent(X, Y, given=all([X <= 3, Y <= 3]))", True
    causes = "A: bernoulli(0.5); B: bernoulli(0.5)"
    yield f"{causes}; D: observed(bernoulli(0.9 if A or B else 0.1), [True])", "d_separated(A, B)", False  # fmt: skip
    yield f"{causes}; C: A or B", "at(d_separated(A, B), C=True)", False
    claims = "N: categorical([0, 1, 2], [0.5, 0.3, 0.2]); S: sum_of(normal(1, 2), N)"
    yield claims, "P(S <= 0)", 0.5 + 0.3 * stats.norm.cdf(-0.5) + 0.2 * stats.norm.cdf(-(0.5**0.5))
    yield "p: beta(3, 3); D: observed(binomial(9, p), 7); Y: bernoulli(p)", "argmax(P(Y))", 9 / 13
    yield "A: bernoulli(0.5); B: bernoulli(0.5); C: bernoulli(0.9 if A or B else 0.1)", "at(d_separated(A, B), C=True)", False  # fmt: skip
    mixture = "Y: bernoulli(0.5); X: normal(3 if Y else 0, 1)"
    yield mixture, "var(E(X, given=Y))", None
    yield mixture, "var(E(X, given=Y) if Y else E(X, given=not Y))", 2.25
    yield f"t: unknown(1, 5); D: observed(custom(x**(t - 1), 0, 1), [{x}])", "argmax(t)", None
    yield "N: binomial(2, 0.5); Y: bernoulli(0.1 + 0.2 * N)", "free_parameters()", 5
    yield (
        "X: uniform(0, 1); B: bernoulli(X); Y: exponential(1 + X)",
        "corr(X, B, given=Y < 40)",
        3**-0.5,
    )


KINDS = (
    *(heavy_tails, poles, far_scales, small_regions, sums),
    *(several_peaks, flat_tops, second_roots, first_values, claims),
    *(implications, rounding_noise, jumps, far_out, copies, lone_values, few_valid_values),
    *(valid_values, evidence, ties),
)


def verdicts(kind, seed):
    """'right', 'refused' though there is a value, or 'wrong'; each with its story."""
    for model, ask, value in kind(random.Random(seed)):
        try:
            found = solve(model, ask)
        except TemplateError as error:
            yield "right" if value is None else "refused", f"{model} | {ask}: {error.message}"
            continue
        precision = 1e-4 if kind is sums else 1e-6
        is_right = value is not None and math.isclose(found, value, rel_tol=precision)
        yield "right" if is_right else "wrong", f"{model} | {ask}: {float(found)}, not {value}"


if __name__ == "__main__":
    tally = Counter()
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 20):
        for kind in KINDS:
            for verdict, story in verdicts(kind, seed):
                tally[verdict] += 1
                if verdict != "right":
                    print(f"{verdict}: {story}")
    print(", ".join(f"{tally[verdict]} {verdict}" for verdict in ("right", "refused", "wrong")))
