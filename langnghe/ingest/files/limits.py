"""How much input is accepted. Each limit is well above what real exports hold."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 1000 * MEGABYTE
# A sheet is loaded whole, as is a Parquet page, so the packed size says little about memory.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
# The rectangle around a sheet's values: its empty cells take memory too.
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 2_000
MAX_LINE_CHARS = 10_000_000
# One JSON value that cannot be streamed, such as an object wrapped around all the reviews.
MAX_JSON_CHARS = 32_000_000
MAX_NESTING = 32
MAX_COMMENT_CHARS = 20_000
