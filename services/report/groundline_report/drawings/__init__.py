"""Plans, maps and charts, as SVG."""
