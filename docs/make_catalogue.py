"""Rewrites catalogue.md from the built-in templates: python docs/make_catalogue.py"""

from itertools import groupby
from pathlib import Path

import generator

PAGE = Path(__file__).with_name("catalogue.md")


def catalogue() -> str:
    listings = generator.list_templates()
    lines = [
        "# Catalogue",
        "",
        f"The {len(listings)} built-in templates. Level 1 is direct, 2 takes several steps,",
        "and 3 is exam-hard. `gen show ID` prints a worked question from any of them.",
    ]
    for (topic, title), members in groupby(listings, lambda item: (item.topic, item.topic_title)):
        lines += ["", f"## {title}", "", f"`--topic {topic}`", ""]
        lines += ["| Id | Skill | Level | Answers |", "|---|---|---|---|"]
        for item in sorted(members, key=lambda item: item.level):
            parts = generator.show(item.id, seed=1).parts
            kinds = ", ".join(part.kind for part in parts).replace("boolean", "yes/no")
            lines.append(f"| `{item.id}` | {item.title} | {item.level} | {kinds} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_bytes(catalogue().encode())
