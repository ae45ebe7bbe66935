"""Authors' slips, each one edit of a sound template.

`python -m tests.support.slips` prints the count.

Every slip leaves the steps in agreement with the model, or it would be a mutant. One that
`gen check` passes in silence names the words of the question, and those of the read-back, that
contradict each other.
"""

import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import generator

SOUND = {
    "smoke": r"""
title: A false alarm
params:
  fire: one_of(0.02, 0.04)
  hit: one_of(0.9, 0.95, 0.8)
  noise: one_of(0.1, 0.15)
model:
  Fire: bernoulli(fire)
  Bell: bernoulli(hit if Fire else noise)
steps:
  real: fire * hit
  rings: real + (1 - fire) * noise
  chance: real / rings
question: |
  A kiln overheats in \var{fire | pct} of firings. Its bell rings in \var{hit | pct} of those,
  and in \var{noise | pct} of the others.
parts:
  - prompt: The bell rings. What is the probability that the kiln has overheated?
    ask: P(Fire, given=Bell)
    answer: chance
solution: |
  $$P(F, B) = \var{real | work}$$
  $$P(F \mid B) = \var{chance | work}$$
  \var{count_table(Fire, Bell, labels=[["Hot", "Cool"], ["Rings", "Quiet"]])}
""",
    "seeds": r"""
title: Seeds that sprout
params:
  n: between(5, 7)
  p: one_of(0.3, 0.4)
  k: one_of(2, 3)
model:
  X: binomial(n, p)
steps:
  few: sum(comb(n, i) * p**i * (1 - p)**(n - i) for i in range(k))
  chance: 1 - few
question: You sow \var{n} seeds. Each sprouts with probability \var{p}, independently.
parts:
  - prompt: Find the probability that at least \var{k} of the \var{n} seeds sprout.
    ask: P(X >= k)
    answer: chance
solution: $P = \var{chance | work}$
""",
    "loaves": r"""
title: The average loaf
params:
  weight: one_of(400, 800)
  spread: one_of(7, 9, 11)
  size: one_of(5, 10)
model:
  Loaf: normal(weight, spread)
  Batch: mean_of(Loaf, size)
steps:
  error: spread / sqrt(size)
question: |
  Loaves weigh \var{weight} g on average, with a standard deviation of \var{spread} g.
  You weigh \var{size} at random.
parts:
  - prompt: Find the standard deviation of their mean weight.
    ask: sd(Batch)
    answer: error
solution: $$\mathrm{SE} = \frac{\sigma}{\sqrt{n}} = \var{error | work}$$
""",
    "ferry": r"""
title: A long wait
params:
  gap: one_of(8, 10, 12)
  t: between(3, 6)
model:
  Wait: exponential(1 / gap)
steps:
  chance: exp(-t / gap)
question: |
  The wait for a ferry is exponential, with mean \var{gap} minutes and density
  $f(x) = \frac{1}{\var{gap}} e^{-x/\var{gap}}$ for $x \ge 0$.
parts:
  - prompt: What is the probability of waiting longer than \var{t} minutes?
    ask: P(Wait > t)
    answer: chance
solution: $P = \var{chance | work}$
""",
    "socks": r"""
title: Two of a colour
params:
  red: between(3, 6)
  blue: between(7, 9)
model:
  Reds: hypergeometric(red, blue, 2)
steps:
  chance: red / (red + blue) * (red - 1) / (red + blue - 1)
question: A drawer holds \var{red} red socks and \var{blue} blue. You take two, and keep both out.
parts:
  - prompt: What is the probability that both are red?
    ask: P(Reds == 2)
    answer: chance
solution: $P = \var{chance | work}$
""",
}


class Slip(NamedTuple):
    template: str
    edits: dict[str, str]
    message: str = ""
    """Words of the finding that it draws, if any."""
    text: str = ""
    read_back: str = ""


NUMBERS = {
    "smoke": {"fire": 0.02, "hit": 0.9, "noise": 0.1},
    "seeds": {"n": 6, "p": 0.3, "k": 2},
    "loaves": {"weight": 400, "spread": 7, "size": 5},
    "ferry": {"gap": 8, "t": 3},
    "socks": {"red": 3, "blue": 7},
}
SLIPS = {
    "a given is left out": Slip(
        "smoke", {r"\var{noise | pct} of the others": "some others"}, "Changing `noise`"
    ),
    "a given is typed": Slip("loaves", {r"weigh \var{size}": "weigh 5"}, "Changing `size`"),
    "a given is typed the second time": Slip(
        "seeds", {r"the \var{n} seeds": "the 6 seeds"}, "looks like `n`"
    ),
    "a complement is printed": Slip(
        "smoke",
        {"model:": "  quiet: 1 - noise\nmodel:", "{noise | pct}": "{quiet | pct}"},
        "`quiet` is only printed",
    ),
    "a proportion has a % sign": Slip("smoke", {"{fire | pct}": "{fire}%"}, "a hundred times"),
    "a percentage is asked for": Slip(
        "smoke", {"the probability that": "the percent chance that"}, "asks for a percentage"
    ),
    "the boundary is on the wrong side": Slip(
        "seeds", {"at least": "more than"}, "the ask means that X is at least"
    ),
    "the other tail is asked for": Slip(
        "ferry", {"longer than": "less than"}, "the ask means that Wait is more than"
    ),
    "a standard deviation is called a variance": Slip(
        "loaves", {"a standard deviation of": "a variance of"}, "calls `spread` the variance"
    ),
    "a variance is asked for": Slip(
        "loaves", {"Find the standard deviation": "Find the variance"}, "the ask is sd(Batch)"
    ),
    "a mean is called a rate": Slip("ferry", {"with mean": "with rate"}, "calls `gap` the rate"),
    "a density is mistyped": Slip("ferry", {r"\frac{1}{\var{gap}} ": ""}, "typed density"),
    "a rule is mistyped": Slip("loaves", {r"{\sqrt{n}}": "{n}"}, "does not give `error`"),
    "the wrong step is shown": Slip(
        "smoke", {"{chance | work}": "{rings | work}"}, "never shows the answer"
    ),
    "the question leans on an image": Slip(
        "socks", {"both out.": "both out. ![The drawer](drawer.png)"}, "This image"
    ),
    "two givens change places": Slip(
        "smoke",
        {
            "{hit | pct} of those": "{noise | pct} of those",
            "{noise | pct} of the": "{hit | pct} of the",
        },
        text="rings in 10% of those",
        read_back="P(Bell | Fire) = 0.9",
    ),
    "the condition is reversed": Slip(
        "smoke",
        {"The bell rings.": "The kiln overheats.", "the kiln has overheated": "the bell rings"},
        text="The kiln overheats. What is the probability that the bell rings?",
        read_back='Given Bell ("Rings"), the probability of Fire ("Hot")',
    ),
    "a table's labels change places": Slip(
        "smoke",
        {'["Hot", "Cool"]': '["Cool", "Hot"]'},
        text="the kiln has overheated",
        read_back='"Cool" stands for Fire',
    ),
    "the draws are replaced": Slip(
        "socks",
        {"and keep both out": "putting the first back"},
        text="putting the first back",
        read_back="2 drawn without replacement",
    ),
    "the units differ": Slip(
        "ferry",
        {r"\var{t} minutes": r"\var{t} hours"},
        text="longer than 3 hours",
        read_back="so mean 8. The probability that Wait is more than 3.",
    ),
}


def edited(slip):
    text = SOUND[slip.template]
    for old, new in slip.edits.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def outcome(slip, folder):
    """'failed', 'warned', 'read back' or 'missed'."""
    path = Path(folder) / "slip.yaml"
    path.write_text(edited(slip), encoding="utf-8")
    (report,) = generator.check_templates(path)
    for finding in report.findings:
        if slip.message and slip.message in finding.message:
            assert finding.place.line and finding.fix
            return "failed" if finding.fails else "warned"
    reading = generator.read_back(str(path), NUMBERS[slip.template])
    question = reading.question
    wording = " ".join([question.question, *(part.prompt for part in question.parts)])
    said = " ".join([*reading.labels, *reading.model, *reading.asks])
    is_plain = slip.read_back and slip.read_back in said and slip.text in wording
    return "read back" if is_plain else "missed"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        outcomes = {name: outcome(slip, scratch) for name, slip in SLIPS.items()}
    for name, result in outcomes.items():
        print(f"{result:10} {name}")
    tally = Counter(outcomes.values())
    print(
        f"{len(SLIPS)} slips: {tally['failed']} failed, {tally['warned']} warned, "
        f"{tally['read back']} show only in the read-back, {tally['missed']} missed."
    )
