"""The typed client: find a parcel, study it at three land prices, and print where a figure came from.

    python examples/http_client.py JURISDICTION ADDRESS_OR_ID

It uses the stack that `groundline up` is running. Elsewhere, use `Client(url, token)`.
"""

import sys

from groundline.client import Client
from groundline_contracts.figures import format_value

if len(sys.argv) != 3:
    sys.exit(__doc__)
jurisdiction, text = sys.argv[1:]

with Client.local() as client:
    if not (matches := client.parcels(jurisdiction, text)):
        sys.exit(f"No parcel matches {text!r}.")
    for price in (100_000, 200_000, 400_000):
        sha256, study = client.study(jurisdiction, matches[0].parcel_id, {"land.price": price})
        print(f"At ${price:,}: IRR {format_value(study.values['returns.irr'])} (report {sha256[:12]})")

    cost = study.values["cost.total"]
    print(f"{cost.label}: {format_value(cost)}, {cost.confidence}, from {', '.join(cost.inputs)}")
