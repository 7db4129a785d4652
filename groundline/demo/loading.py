"""The demo: the shipped `demo` bundle, with invented sales around it, and the lot that `groundline demo` studies."""

from groundline.cli.jurisdictions.bundles import LocalBundle
from groundline.stack.client import StackClient
from groundline_contracts.base import Scalar
from groundline_contracts.ingest import DatasetPublished
from groundline_jurisdictions.demo_data.sales import demo_sales_load
from groundline_jurisdictions.shipped import bundle_folder

ID = "demo"
# A vacant corner lot in R-63 and a historic district.
PARCEL = "K-101"
# It is let for parking, and the scheme takes up the density bonus for affordable dwellings.
ASSUMPTIONS: dict[str, Scalar] = {"existing.rent": 1800, "fact.affordable_bonus": True, "affordable.share": 0.12}


def load(client: StackClient) -> DatasetPublished:
    client.run(demo_sales_load(ID), DatasetPublished)
    return LocalBundle(client.home.root, bundle_folder(ID), bundle_folder(ID)).load(client)
