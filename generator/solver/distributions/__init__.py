"""The distributions that a model line may name. Each is one class, and defining it registers it.

Derive a new one from `Finite` (a few values), `Counting` (whole numbers without end), `Scaled` (a
fixed shape, shifted and stretched) or `Continuous`, in any module here. Its `__init__` takes the
arguments that a template writes, and checks them with `require`. Write its formulas with operators,
`divide` and `reals()`, not `math`: the proof runs the same code on symbols.
"""

from generator.solver import import_all

import_all(__name__)
