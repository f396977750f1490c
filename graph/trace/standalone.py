"""An HTML page that needs no network and no other file, as a trace and the owner's report are."""

from base64 import b64encode
from hashlib import sha256
from html import escape

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def standalone_page(title: str, body: str, style: str, script: str = "") -> str:
    """`body` is HTML, so the caller escapes what it quotes."""
    if script:
        body += f"\n<script>{script}</script>"
    policy = content_security_policy(style, script)
    return _PAGE.format(policy=policy, title=escape(title), style=style, body=body)


def content_security_policy(style: str, script: str = "") -> str:
    """Allows this style and this script alone, since the page quotes shoppers and listings."""
    scripts = f"script-src {_hash_source(script)}; " if script else ""
    return (
        f"default-src 'none'; {scripts}style-src {_hash_source(style)}; base-uri 'none'; form-action 'none'"
    )


def _hash_source(code: str) -> str:
    return f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
