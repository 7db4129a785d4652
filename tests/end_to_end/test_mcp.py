"""`groundline mcp`, driven by the SDK's own client."""

import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from groundline_jurisdictions.shipped import bundle_folder

ORDINANCE = str(bundle_folder("demo") / "invented-ordinance.txt")
SHOPS = "name,category,city,state\nLuigi's Pizza,Restaurant,Portland,ME\nSlice,Pizzeria,Portland,OR\nOak,Diner,Portland,ME\n"


async def an_assistants_visit(home):
    command = str(Path(sys.executable).with_name("groundline"))
    server = StdioServerParameters(command=command, args=["mcp"], env={**os.environ, "GROUNDLINE_HOME": str(home)})
    async with Client(server) as client:
        called = set()

        async def call(tool, **arguments):
            called.add(tool)
            result = await client.call_tool(tool, arguments)
            text = result.content[0].text
            assert len(text) < 10_000
            return text if result.is_error else json.loads(text)

        (match, *_) = (await call("find_parcel", jurisdiction="demo", text="502 Cedar St"))["matches"]
        study = await call(
            "study_parcel", jurisdiction="demo", parcel_id=match["parcel_id"], assumptions={"land.price": 4e5}
        )
        figures, report = {figure["id"]: figure for figure in study["figures"]}, study["report"]
        # The lot is 100 by 152 ft, and each dwelling needs 1,000 sq ft of it.
        assert (figures["site.lot_area"]["text"], figures["yield.units"]["value"]) == ("15,200 sq ft", 15)
        assert (figures["land.price"]["value"], figures["cost.total"]["confidence"]) == (400_000, "provisional")
        rule = (await call("find_figures", report=report, words="multifamily rear setback"))["figures"][0]
        assert "30-419" in (await call("explain_figure", report=report, id=rule["id"]))["citation"]
        assert "Did you mean" in await call("explain_figure", report=report, id="yield.unit")
        checked = await call("check_answer", report=report, text="The lot is 15,200 sq ft. You can build 47 units.")
        assert [refused["text"] for refused in checked["refused"]] == ["47 units"]

        lots = (await call("query_screen", screen="demo", where="max_units >= 10", sort="max_units", limit=3))["rows"]
        assert len(lots) == 3 and lots[0]["max_units"] >= lots[2]["max_units"] >= 10
        assert "mcp-shops" in [each["name"] for each in (await call("list_datasets"))["datasets"]]
        market = await call("research_market", dataset="mcp-shops", name="pizza", state="Maine")
        assert (market["figures"][0]["value"], market["locations"][0]["name"]) == (1, "Luigi's Pizza")
        needs = await call("list_requirements", answers={"category": "cafe", "inside_city_limits": "yes"})
        assert {item["id"]: item["status"] for item in needs["items"]}["K04"] == "required"

        (section, *_) = (await call("find_sections", ordinance=ORDINANCE, words="floodway"))["sections"]
        assert "floodway" in (await call("read_section", ordinance=ORDINANCE, section=section))["text"].lower()
        assert (await call("check_bundle", bundle="demo"))["published"]
        assert "no bundle" in await call("check_bundle", bundle="nowhere")
        assert called == {tool.name for tool in (await client.list_tools()).tools}


def test_an_assistant_uses_every_tool(stack, tmp_path):
    (tmp_path / "shops.csv").write_text(SHOPS)
    stack.run("ingest", "businesses", "mcp-shops", tmp_path / "shops.csv")
    stack.run("screen", "demo", "--out", tmp_path / "lots.csv")
    asyncio.run(an_assistants_visit(stack.home))
