import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
KIT_EVALUATOR = """
import json, agent
from starter.agent import Agent
shop = Agent("data/catalog.jsonl")
shop.reset("s", {})
response = shop.respond("s", "I'm looking for Men Belts. A key requirement is: Brass buckle.", 1, 10)
print(json.dumps({"from": agent.__file__, "shown": response["recommendations"]}))
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """The folder of programs of a new environment that borrows our dependencies, but not the checkout."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT, cwd=folder)
        [source] = folder.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    run(sys.executable, "-m", "venv", "--without-pip", folder / "env", cwd=folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder / "env", "platbase": folder / "env"})
    python = Path(paths["scripts"], Path(sys.executable).name)
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source, cwd=folder)
    # A folder named in a .pth file is searched, but the .pth files in it are not read.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python


def test_it_answers_away_from_the_checkout(installed, tmp_path):
    reply = json.loads(run(installed.with_name("shopclerk"), "ask", "--json", "a warm jacket", cwd=tmp_path))
    assert "jacket" in reply["products"][0]["title"].lower()


def test_it_works_in_a_kit_with_its_own_evaluator_starter_and_data(installed, tmp_path):
    belts = [
        {"parent_asin": name, "title": "Belt", "categories": ["Men", "Belts"], "features": [f"{name} buckle"]}
        for name in ("Steel", "Brass")
    ]
    files = {
        "evaluator/__init__.py": "",
        "evaluator/local_evaluator.py": KIT_EVALUATOR,
        "starter/agent.py": (ROOT / "starter" / "agent.py").read_text(),
        "data/catalog.jsonl": "\n".join(map(json.dumps, belts)),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    outcome = json.loads(run(installed, "-m", "evaluator.local_evaluator", cwd=tmp_path))
    assert outcome["shown"] == [{"parent_asin": "Brass"}]
    assert not Path(outcome["from"]).is_relative_to(ROOT)
