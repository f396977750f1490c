"""Running the command line, and a small shop to run it on."""

import json

from typer.testing import CliRunner

from agent.cli.main import app

HOSTILE = "[bold red]Mug[/] :smile: [/nothing] \x1b[2J\x1b]0;title\x07\x9b31m <script>window.ran=1</script>"


def run(*arguments, typed=None, columns=160, **environment):
    return CliRunner().invoke(
        app,
        list(map(str, arguments)),
        input=typed,
        env={"COLUMNS": str(columns), **environment},
        catch_exceptions=False,
    )


def assert_refused(result, *words):
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("Error: ")
    assert all(word in line for word in words), line


def row(product_id, title, price=None, **fields):
    return {"parent_asin": product_id, "title": title, "price": price, "features": [], **fields}


def write_catalog(folder, *rows):
    path = folder / "catalog.jsonl"
    lines = (each if isinstance(each, str) else json.dumps(each) for each in rows)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def mug_shop(folder, *more):
    kitchen = {"categories": ["Kitchen", "Mugs"], "currency": "USD"}
    return write_catalog(
        folder,
        row("M1", "Green Stoneware Mug", 12.5, average_rating=4.5, rating_number=1200, **kitchen),
        row("M2", "Blue Enamel Mug", 9, average_rating=4.0, rating_number=3, **kitchen),
        *more,
    )
