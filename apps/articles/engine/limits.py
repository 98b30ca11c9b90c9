"""How much the readers accept. docs/importing.md lists these for users."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 4096 * MEGABYTE
"""Of a file that is read row by row, and of all that one archive unpacks to."""
WHOLE_FILE_BYTES = 256 * MEGABYTE
"""Of a JSON document, a workbook or a table in markup, which are parsed in one piece."""
PAGE_BYTES = 32 * MEGABYTE
"""Of a feed or a web page."""
UPLOAD_BYTES = 1024 * MEGABYTE
ROW_CHARACTERS = 16_000_000
REREAD_CHARACTERS = 2 * ROW_CHARACTERS
"""How much of a CSV file is read again in all, after quotation marks that were never closed."""
COLUMNS = 1000
ROWS_ABOVE_HEADER = 100
MERGED_CELLS = 1_000_000

TEXT_CHARACTERS = 1_000_000
TITLE_CHARACTERS = 10_000
URL_CHARACTERS = 8000
NAME_CHARACTERS = 300
"""Of an id, a source's name or a group."""
RELATED_TITLES = 100

ARCHIVE_FILES = 50_000
ARCHIVE_DEPTH = 3
ARCHIVE_RATIO = 200
ARCHIVE_FREE_BYTES = 64 * MEGABYTE
"""What any archive may unpack to, whatever its ratio."""
JSON_DEPTH = 5
"""How deep in a JSON document the list of articles is looked for."""

WORKBOOK_MEMORY_BYTES = 3072 * MEGABYTE
WORKBOOK_SECONDS = 120

REFUSALS_A_FILE = 10_000
