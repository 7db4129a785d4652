"""A report as HTML, PDF, a workbook, GeoJSON or DXF."""
