"""A heat map of locations, as SVG with north up."""

from groundline_contracts.market import Circle, HeatMap

_SHADES = ("#fde3c4", "#f9b97a", "#ee8441", "#cc4f1b", "#8a2a0a")
_CELL = 20


def heat_map_svg(heat: HeatMap, near: Circle | None) -> str:
    """Each cell shows its count, so the map does not depend on telling colours apart."""
    most = max(count for _, _, count in heat.cells)
    west, south = 0.0, 0.0
    east, north = (max(cell[axis] for cell in heat.cells) + 1.0 for axis in (0, 1))
    shapes = []
    for column, row, count in heat.cells:
        shade = (count * len(_SHADES) - 1) // most
        x = column * _CELL
        y = -(row + 1) * _CELL
        label = str(count) if count < 1000 else f"{count / 1000:.0f}k"
        shapes.append(
            f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{_SHADES[shade]}" stroke="#fff"/>'
            f'<text x="{x + _CELL // 2}" y="{y + 13}" fill="{"#fff" if shade > 2 else "#1d2428"}">{label}</text>'
        )
    if near:
        across = (near.longitude - heat.west) / heat.step_longitude
        up = (near.latitude - heat.south) / heat.step_latitude
        west = min(west, across)
        east = max(east, across)
        south = min(south, up)
        north = max(north, up)
        centre = f'cx="{across * _CELL:.1f}" cy="{-up * _CELL:.1f}"'
        shapes.append(f'<circle {centre} r="5" fill="#0b4a75" stroke="#fff" stroke-width="2"/>')
    # A map of a few cells is given margins, so that they are not drawn huge.
    margin_x = max(1, (30 - (east - west)) / 2)
    margin_y = max(1, (10 - (north - south)) / 2)
    box = (west - margin_x, -north - margin_y, east - west + 2 * margin_x, north - south + 2 * margin_y)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(f"{side * _CELL:.0f}" for side in box)}" role="img" '
        f'aria-label="Heat map of locations" font-size="9" text-anchor="middle">{"".join(shapes)}</svg>'
    )
