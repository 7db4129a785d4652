"""The link that signs the local user in to the workbench."""

import hmac


def workbench_token(admin_token: str) -> str:
    """A write-scope key drawn from the local admin token, so that the admin token itself is never printed."""
    return hmac.new(admin_token.encode(), b"workbench", "sha256").hexdigest()[:40]


def sign_in_link(http: str, admin_token: str) -> str:
    """The key is in the fragment, which a browser sends to no server."""
    return f"{http}/#key={workbench_token(admin_token)}"
