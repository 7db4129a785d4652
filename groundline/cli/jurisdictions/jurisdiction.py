"""`groundline jurisdiction new`, `list`, `index`, `check` and `sign-off`."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.terminal import dataset_name, existing_file, output_folder, print_json, say, table
from groundline_contracts.errors import GroundlineError, InputError

if TYPE_CHECKING:
    from groundline.cli.jurisdictions.bundles import LocalBundle
    from groundline_contracts.zoning import GateResult


def register(commands: Commands) -> None:
    parser = commands.add("jurisdiction new", "start a bundle from a worked example", new)
    parser.add_argument("id", type=dataset_name, metavar="ID", help="a short name, such as my-town")
    parser.add_argument("--name", help="the name that reports show")
    parser.add_argument("--out", type=output_folder, metavar="FOLDER", help="where to write it; by default ./ID")
    commands.add("jurisdiction list", "list the jurisdictions that are shipped or loaded", list_jurisdictions)
    parser = commands.add("jurisdiction index", "write a bundle's section index from its ordinance's text", index)
    parser.add_argument("bundle", metavar="ID_OR_FOLDER", help="a bundle's id, or its folder")
    parser.add_argument("--text", type=existing_file, required=True, metavar="FILE", help="JSON Lines or plain text")
    checking = commands.add("jurisdiction check", "run the publication gate", check)
    signing = commands.add("jurisdiction sign-off", "record that you have reviewed this version of a bundle", sign_off)
    signing.add_argument("--by", required=True, metavar="NAME", help="the person who reviewed it")
    for parser in (checking, signing):
        parser.add_argument("bundle", metavar="ID_OR_FOLDER", help="a bundle's id, or its folder")
        parser.add_argument("--data", type=Path, metavar="FOLDER", help="where the layers are, if not in the bundle")
        parser.add_argument(
            "--text", type=existing_file, metavar="FILE", help="the ordinance, to check numbers against"
        )


def new(arguments: argparse.Namespace) -> None:
    from groundline_jurisdictions.bundle.starter import starter_files

    folder = arguments.out or Path(arguments.id)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("bad_path", f"{folder} already exists. Choose another folder with --out.")
    files = starter_files(arguments.id, arguments.name or arguments.id)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", errors="replace")
    if arguments.json:
        print_json({"id": arguments.id, "folder": str(folder), "files": list(files)})
        return
    say(
        f"Started {folder}, with one invented district to replace. docs/guides/bundles.md is the guide. Next:",
        f"  groundline jurisdiction index {folder} --text ORDINANCE",
        f"  groundline jurisdiction check {folder} --data LAYERS",
    )


def list_jurisdictions(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.zoning import GateQuery, GateResult, JurisdictionsQuery, LoadedJurisdiction
    from groundline_jurisdictions.bundle.files import read_text
    from groundline_jurisdictions.bundle.loader import read_manifest
    from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles

    rows: dict[str, dict[str, object]] = {
        id: {
            "id": id,
            "name": read_manifest(id, read_text(folder / MANIFEST)).name,
            "state": "not loaded",
            "parcels": None,
        }
        for id, folder in shipped_bundles().items()
    }
    with connect("geometry") as client:
        for loaded in client.ask(JurisdictionsQuery(), tuple[LoadedJurisdiction, ...]):
            result = client.ask(GateQuery(jurisdiction=loaded.id), GateResult, timeout=600)
            state = "published" if result.published else "draft"
            if result.version is None:  # only a bundle has a version
                state = "feed"
            about = {"name": loaded.name, "state": state, "parcels": loaded.parcels}
            rows[loaded.id] = {"id": loaded.id, **about, "signed_by": result.signed_by, "sha256": loaded.sha256}
    listed = [rows[id] for id in sorted(rows)]
    if arguments.json:
        print_json({"jurisdictions": listed})
        return
    columns = ("id", "state", "parcels", "signed_by", "name")
    cells = [[str(row.get(column) or "") for column in columns] for row in listed]
    say(*table([[column.replace("_", " ").upper() for column in columns], *cells], indent=""))


def index(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.bundles import LocalBundle
    from groundline_jurisdictions.bundle.files import INDEX, read_text
    from groundline_jurisdictions.bundle.ordinance import read_ordinance, write_index
    from groundline_runtime.settings import load_settings

    path = LocalBundle.find(arguments.bundle, load_settings().home).folder / INDEX
    sections = read_ordinance(str(arguments.text), read_text(arguments.text))
    before = set(read_text(path).splitlines()) if path.is_file() else set()
    text = write_index(sections)
    changed = [id for id, line in zip(sections, text.splitlines()[1:], strict=False) if line not in before]
    path.write_text(text, encoding="utf-8", errors="replace")
    if arguments.json:
        print_json({"file": str(path), "sections": len(sections), "changed": changed})
    else:
        more = "..." if len(changed) > 10 else ""
        listed = f": {', '.join(changed[:10])}{more}" if changed else "."
        say(f"Wrote {len(sections):,} sections to {path}. New or changed: {len(changed):,}{listed}")


def check(arguments: argparse.Namespace) -> int:
    from groundline.cli.jurisdictions.publication_text import gate_summary

    bundle, result = _judged(arguments)
    if arguments.json:
        print_json(result)
    else:
        say(*gate_summary(bundle.manifest.id if bundle else arguments.bundle, result))
    return 0 if result.published else 1


def sign_off(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.publication_text import gate_summary

    name = " ".join(arguments.by.split())
    if not name or not name.isprintable() or len(name) > 200:
        raise InputError("bad_option", "--by takes the name of the person who reviewed the bundle.")
    bundle, result = _judged(arguments)
    if bundle is None or not result.published:
        why = "\n".join(gate_summary(arguments.bundle, result))
        raise GroundlineError("not_published", f"Only a bundle that passes the gate can be signed off.\n{why}")
    signature = f'by: {json.dumps(name, ensure_ascii=False)}\nversion: "{result.version}"\n'
    bundle.signature_file.parent.mkdir(parents=True, exist_ok=True)
    bundle.signature_file.write_text(signature, encoding="utf-8")
    _, result = _judged(arguments)
    if arguments.json:
        print_json(result)
    else:
        say(*gate_summary(bundle.manifest.id, result), f"Any change to the bundle voids {bundle.signature_file}.")


def _judged(arguments: argparse.Namespace) -> "tuple[LocalBundle | None, GateResult]":
    """A bundle named by id, or by the folder that it was loaded from, is loaded afresh. Any other is only judged."""
    from groundline.cli.jurisdictions.bundles import LocalBundle, folder_named
    from groundline.cli.jurisdictions.connecting import is_loaded
    from groundline.cli.jurisdictions.origins import origins
    from groundline.stack.client import connect
    from groundline_contracts.zoning import GateQuery, GateResult
    from groundline_runtime.settings import load_settings

    home, name = load_settings().home, arguments.bundle
    try:
        bundle = LocalBundle.find(name, home, arguments.data, arguments.text)
    except InputError as error:
        if error.code != "unknown_jurisdiction":
            raise
        # It may have come from a feed, or over HTTP.
        with connect("geometry") as client:
            if not is_loaded(client, name):
                raise
            return None, client.ask(GateQuery(jurisdiction=name), GateResult, timeout=600)
    origin = origins(home).get(bundle.manifest.id)
    elsewhere = folder_named(name) and not (origin and Path(origin.folder) == bundle.folder.resolve())
    if elsewhere or not bundle.has_map:
        return bundle, bundle.judge()
    bundle.read()
    with connect("ingest", "geometry") as client:
        return bundle, client.ask(GateQuery(jurisdiction=bundle.load(client).name), GateResult, timeout=600)
