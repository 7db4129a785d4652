"""The messages, subjects and evidence types that every Groundline service shares."""

PLATFORM_VERSION = "0.1.0"
