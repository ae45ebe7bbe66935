"""The set as JSON."""

import json

from generator.base.messages import counted
from generator.base.records import Part, Question, QuestionSet, Slot, Version
from generator.export import ExportOptions, Output

FORMAT = 1


def render(question_set: QuestionSet, options: ExportOptions) -> list[Output]:
    data = {
        "format": FORMAT,
        "seed": question_set.seed,
        "fingerprint": question_set.fingerprint,
        "title": question_set.title,
        "instructions": question_set.instructions,
        "versions": [_version(version, question_set.slots) for version in question_set.versions],
    }
    count = len(question_set.slots) * len(question_set.versions)
    summary = f"JSON, {counted(count, 'question')}"
    text = json.dumps(
        data, ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")
    )
    return [Output(".json", f"{text}\n".encode(), summary, has_answers=True)]


def _version(version: Version, slots: tuple[Slot, ...]) -> dict[str, object]:
    return {
        "label": version.label,
        "student_id": version.student_id or None,
        "code": version.code,
        "questions": [_question(*pair) for pair in zip(version.questions, slots, strict=True)],
    }


def _question(question: Question, slot: Slot) -> dict[str, object]:
    return {
        "template": question.template,
        "title": question.title,
        "level": question.level,
        "params": question.params,
        "question": question.question,
        "solution": question.solution,
        "figures": question.figures,
        "parts": [_part(part) for part in question.parts],
        "points": slot.points,
        "section": slot.section or None,
        "example": slot.is_example,
    }


def _part(part: Part) -> dict[str, object]:
    return {
        "kind": part.kind,
        "prompt": f"{part.prompt} {part.instruction}".rstrip(),
        "value": part.value,
        "exact": part.exact,
        "shown": part.shown,
        "accept": part.accept,
        "unit": part.unit or None,
        "solver": part.solver,
        "mistakes": [{"value": m.value, "shown": m.shown, "why": m.why} for m in part.mistakes],
        "options": [{"text": o.text, "correct": o.correct, "why": o.why} for o in part.options],
    }
