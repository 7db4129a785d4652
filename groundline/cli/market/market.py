"""`groundline market` and `groundline categories`."""

import argparse

from groundline.cli import Commands
from groundline.cli.market.market_options import add_market_options, market_filters
from groundline.terminal import print_json, say, table


def register(commands: Commands) -> None:
    parser = commands.add("market", "how many businesses of a kind there are, how they are rated, and where", run)
    add_market_options(parser)
    parser.add_argument("--geography", action="store_true", help="add rates, opportunity scores and neighbourhoods")
    commands.add("categories", "list the business categories, with their synonyms and NAICS codes", list_categories)


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.market.market_text import market_lines
    from groundline.stack.client import connect
    from groundline_contracts.market import MarketAnalysis, MarketQuery, market_document
    from groundline_jurisdictions.trades.titles import describe_filters

    query = MarketQuery(
        dataset=arguments.name,
        filters=market_filters(arguments),
        geography=any((arguments.geography, arguments.near, arguments.census, arguments.boundaries)),
        census=arguments.census,
        neighbourhoods=arguments.boundaries,
    )
    with connect("analytics") as client:
        analysis = client.ask(query, MarketAnalysis, timeout=120)
    if arguments.json:
        print_json(market_document(analysis))
        return
    dataset = analysis.datasets[f"businesses/{arguments.name}"]
    say(
        describe_filters(analysis.metrics.filters),
        *market_lines(analysis.metrics, analysis.geography, analysis.values),
        "",
        f"Source:  {dataset.source}; collected {dataset.collected or 'on a date not given'}",
        f"Dataset: {dataset.sha256}",
    )


def list_categories(arguments: argparse.Namespace) -> None:
    from groundline_jurisdictions.trades.categories import categories

    if arguments.json:
        print_json(categories())
        return
    rows = [(c.id, c.name, " ".join(c.naics), ", ".join(c.synonyms[1:5])) for c in categories().values()]
    say(*table([("ID", "NAME", "NAICS", "ALSO (--json lists all)"), *rows], indent=""))
