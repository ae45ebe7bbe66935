"""Zip files whose bytes depend on their content alone."""

import io
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)  # Dated 1980, whenever it is made.
            entry.create_system = 0
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
