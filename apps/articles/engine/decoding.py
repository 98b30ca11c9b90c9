"""Bytes to text."""

from encodings.aliases import aliases

# Thai servers and feeds use this name, which Python doesn't know.
aliases.setdefault("windows_874", "cp874")

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "Chinese, simplified (GBK, GB18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp874": "Thai (Windows-874, TIS-620)",
    "cp1251": "Russian (Windows-1251)",
    "koi8-r": "Russian (KOI8-R)",
    "cp866": "Russian (DOS)",
    "mac-cyrillic": "Russian (Mac)",
    "cp1252": "Western (Windows-1252)",
}
_CANDIDATES = [*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"]
SAMPLE_BYTES = 256 * 1024
LEAST_CONFIDENCE = 0.002
"""Below it the detector has found no language. That is how UTF-8 with a damaged byte looks to it."""


def encoding_of(sample: bytes) -> str:
    import chardet

    found = chardet.detect(sample, include_encodings=_CANDIDATES, compat_names=False)
    encoding = found["encoding"] if found["confidence"] >= LEAST_CONFIDENCE else None
    return encoding if encoding and encoding != "ascii" else "utf-8"


def decode(data: bytes, encoding: str = "") -> str:
    """For feeds and pages, where a damaged byte costs one character."""
    return data.decode(encoding or encoding_of(data), errors="replace").lstrip("\ufeff")
