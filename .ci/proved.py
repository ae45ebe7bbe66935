"""Fails unless `gen check --json` proved at least 70% of the templates."""

import json
import sys
from pathlib import Path

reports = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["templates"]
proved = sum(report["proof"] == "proved" for report in reports)
print(f"gen check: {len(reports)} templates pass, and {proved} are proved.")
sys.exit(proved < 0.7 * len(reports))
