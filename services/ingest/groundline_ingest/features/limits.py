"""How much a map file may hold. Each limit is far above what a county publishes."""

FILE_BYTES = 8 * 2**30
FEATURES = 5_000_000
# One JSON value is held in memory whole: a feature, or a TopoJSON file's arcs.
JSON_VALUE_BYTES = 128 * 2**20
LOT_VERTICES = 100_000
ZONE_VERTICES = 2_000_000
# How often a shape's lines may cross one another. Mending more takes minutes, and gives nothing that was meant.
CROSSINGS = 2_000

ARCHIVE_MEMBERS = 10_000
# An archive may expand to this size whatever its ratio, and beyond that by this ratio at most.
FREE_EXPANSION_BYTES = 64 * 2**20
EXPANSION_RATIO = 250

# Features are read this many at a time.
BATCH = 5_000
