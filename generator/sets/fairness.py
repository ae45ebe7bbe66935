"""Sees that a variant's listed mistakes are marked wrong: by another place, or another draw.

Drawing again helps only if other draws fare better. So where one more place is not enough, a fixed
sample of the variant's look-alikes decides: those with its story, case and drawn words.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from generator.answers.agreement import agree, compare, require_same_key
from generator.authoring.draws import is_derived
from generator.authoring.template import Template
from generator.base.chance import Stream
from generator.base.errors import OddsmithError, UnfitVariant
from generator.language import limits
from generator.language.operations import Value
from generator.sets.variant import Variant, Verified
from generator.sets.worked_part import STRAY, WorkedPart

MOST_EXTRA_PLACES = 3
_CANVAS_PLACES = 4
"""Past this, Canvas has to ask for the answer times 1,000."""
_NEVER = MOST_EXTRA_PLACES + 1
_SAMPLE = 30
_ENOUGH = 3
"""Of the sample, this many must be fair for drawing again to be worth it."""

Kin = tuple[Template, tuple[tuple[str, Value], ...], tuple[int | None, ...]]
"""What look-alikes share: the template, the settings that are held, and each part's decimals."""


def settle(variant: Variant, answers: Sequence[Verified], *, can_redraw: bool) -> list[WorkedPart]:
    """Each part, at its final places. Raises UnfitVariant where none is fair."""
    parts: list[WorkedPart] = []
    for at, (spec, answer) in enumerate(zip(variant.case.parts, answers, strict=True)):
        part = WorkedPart(variant, spec, answer.value, answer.decimals, parts)
        needs = _needs(part)
        for fault, needed in list(needs.items()):
            if needed <= _usual_extra(part):
                continue
            allowances = (
                _allowances(_kin(variant, answers)) if can_redraw else {(at, fault): needed}
            )
            allowed = allowances.get((at, fault), _usual_extra(part))
            if allowed == _NEVER and _may_stand(part, fault):
                del needs[fault]
            elif needed > min(allowed, MOST_EXTRA_PLACES):
                raise _unfair(part, fault)
        if needs and part.leeway:
            decimals = part.leeway.decimals + max(needs.values())
            compare(answer.value, answer.expected, decimals, spec.answer)
            require_same_key(answer.value, answer.expected, decimals, spec.answer)
            # Another place can bring a wider margin to an exact answer.
            stood = part.faults(answer.decimals) - needs.keys()
            if faults := part.faults(decimals) - stood:
                raise _unfair(part, min(faults))
            part.leeway.ask_for(decimals)
        parts.append(part)
    return parts


def _usual_extra(part: WorkedPart) -> int:
    return int(part.decimals != _CANVAS_PLACES)


def _needs(part: WorkedPart) -> dict[int, int]:
    """For each fault, the fewest extra places that mend it."""
    faults = part.faults(part.decimals)
    needs = dict.fromkeys(sorted(faults), _NEVER)
    if part.leeway and not part.leeway.is_count:
        for extra in range(1, _NEVER):
            if not faults:
                break
            mended = faults - part.faults(part.leeway.decimals + extra)
            needs |= dict.fromkeys(mended, extra)
            faults -= mended
    return needs


def _may_stand(part: WorkedPart, fault: int) -> bool:
    """Whether to leave out a mistake that no draw mends. A tolerance is the author's to narrow."""
    if fault == STRAY or (fault and not part.spec.tolerance):
        return True
    return bool(fault) and agree(part.mistakes[fault], part.value, None)


def _unfair(part: WorkedPart, fault: int) -> UnfitVariant:
    spec = part.spec
    if fault == STRAY:
        message = "The table, or an earlier rounded answer, leads too far from this answer."
        return UnfitVariant(message, spec.answer.place)
    which = "This" if fault else "The first"
    fix = "Make the `tolerance` smaller." if spec.tolerance else ""
    place = spec.mistakes[fault].value.place
    return UnfitVariant(f"{which} mistake would not be marked wrong.", place, fix)


def _kin(variant: Variant, answers: Sequence[Verified]) -> Kin:
    held: dict[str, Value] = {"story": variant.story_number, "case": variant.case_number}
    for name, definition in variant.definitions.items():
        if isinstance(variant.params[name], bool | str) and not is_derived(definition):
            held[name] = variant.params[name]
    return variant.template, tuple(held.items()), tuple(answer.decimals for answer in answers)


def _look_alikes(kin: Kin) -> Iterator[tuple[list[WorkedPart], dict[tuple[int, int], int]]]:
    """Their parts, and the needs of each part's faults. They are neither solved nor released."""
    template, held, decimals = kin
    stream = Stream("look-alikes")
    for _ in range(limits.REDRAWS):
        try:
            variant = Variant(template, stream, dict(held))
            variant.check_requirements()
            parts: list[WorkedPart] = []
            for spec, places in zip(variant.case.parts, decimals, strict=True):
                value = variant.work_out(spec.answer)
                parts.append(WorkedPart(variant, spec, value, places, parts))
            yield parts, {(at, f): n for at, p in enumerate(parts) for f, n in _needs(p).items()}
        except limits.LimitError:
            return
        except (OddsmithError, ArithmeticError):
            continue


@lru_cache(maxsize=1024)
@limits.budget()  # The sample is remembered, so no one question may pay for it.
def _allowances(kin: Kin) -> dict[tuple[int, int], int]:
    """By part and fault, the extra places that leave enough draws, where more than the usual."""
    sample, usual, fair = [], [], 0
    for parts, needs in islice(_look_alikes(kin), _SAMPLE):
        sample.append(needs)
        usual = [_usual_extra(part) for part in parts]
        fair += all(needed <= usual[at] for (at, _), needed in needs.items())
        if fair == _ENOUGH:
            return {}
    enough = max(1, _ENOUGH * len(sample) // _SAMPLE)
    allowances = {}
    # First mistakes come first, since they are never left out.
    for key in sorted({key for needs in sample for key in needs}, key=lambda k: (k[1] != 0, k)):
        for extra in range(usual[key[0]], _NEVER + 1):
            kept = [needs for needs in sample if needs.get(key, 0) <= extra]
            if len(kept) >= enough:
                break
        allowances[key], sample = extra, kept
    return allowances
