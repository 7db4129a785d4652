"""The changes between two OpenAPI documents that would break a client written against the first."""

_UPPER, _LOWER = (
    ("maximum", "exclusiveMaximum", "maxLength", "maxItems"),
    ("minimum", "exclusiveMinimum", "minLength", "minItems"),
)
_SCOPES = ["read", "write", "admin"]


def breaking_changes(old, new):
    return list(_Comparison(old, new).of_documents())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def of_documents(self):
        for path, operations in self.old["paths"].items():
            for method, before in operations.items():
                after, where = self.new["paths"].get(path, {}).get(method), f"{method.upper()} {path}"
                if after is None:
                    yield f"{where}: gone"
                    continue
                if _scope(after) > _scope(before):
                    yield f"{where}: needs a wider scope"
                yield from self.of_schemas(_inputs(before), _inputs(after), f"{where} request", sent=True)
                yield from self.of_schemas(_outputs(before), _outputs(after), f"{where} response", sent=False)

    def of_schemas(self, before, after, where, sent):
        """A request may come to allow more, and a response less. Neither may lose a field."""
        befores, afters = _options(before, self.old), _options(after, self.new)
        for option in befores if sent else afters:
            pairs = [(option, other) if sent else (other, option) for other in (afters if sent else befores)]
            yield from min((list(self.of_options(*pair, where, sent)) for pair in pairs), key=len)

    def of_options(self, before, after, where, sent):
        narrow, wide = (before, after) if sent else (after, before)
        if wide.get("type") not in (None, narrow.get("type")) and (narrow.get("type"), wide["type"]) != (
            "integer",
            "number",
        ):
            yield f"{where}: changed type"
            return
        if "enum" in wide and not set(narrow.get("enum", [...])) <= set(wide["enum"]):
            yield f"{where}: changed its choices"
        tighter = [key for key in _UPPER if key in after and after[key] < before.get(key, float("inf"))]
        tighter += [key for key in _LOWER if key in after and after[key] > before.get(key, float("-inf"))]
        if sent and (tighter or after.get("pattern") not in (None, before.get("pattern"))):
            yield f"{where}: allows less"
        for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
            yield f"{where}.{name}: {'now' if sent else 'no longer'} required"
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self.of_schemas(field, after["properties"][name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name}: gone"
        for key in ("items", "additionalProperties"):
            if isinstance(before.get(key), dict) and isinstance(after.get(key), dict):
                yield from self.of_schemas(before[key], after[key], f"{where}[]", sent)


def _options(schema, document):
    if "$ref" in schema:
        return _options(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    return (
        [option for each in schema["anyOf"] for option in _options(each, document)] if "anyOf" in schema else [schema]
    )


def _scope(operation):
    return max((_SCOPES.index(scope) for need in operation["security"] for scope in need["key"]), default=-1)


def _inputs(operation):
    parameters, bodies = operation.get("parameters", ()), operation.get("requestBody", {}).get("content", {})
    fields = {each["name"]: each["schema"] for each in parameters} | {
        kind: body["schema"] for kind, body in bodies.items()
    }
    return {"properties": fields, "required": [each["name"] for each in parameters if each["required"]]}


def _outputs(operation):
    contents = {status: response.get("content", {}) for status, response in operation["responses"].items()}
    return {
        "properties": {
            f"{status} {kind}": body.get("schema", {}) for status in contents for kind, body in contents[status].items()
        }
    }
