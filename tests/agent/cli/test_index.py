import json

from tests.agent.cli.running import HOSTILE, assert_refused, mug_shop, row, run


def test_the_report_gives_shares_and_each_skipped_row(tmp_path):
    lines = run("index", mug_shop(tmp_path, "{broken", row("M3", "Plain Mug"), "[1")).stdout.splitlines()
    facts = [" ".join(line.split()) for line in lines]
    assert {"Products 3", "With a price 66% (2)", "With an image 0% (0)", "Skipped rows 2"} <= set(facts)
    assert [line.split(":")[0] for line in lines if "line" in line] == ["Skipped line 3", "Skipped line 5"]


def test_the_report_shows_what_shoppers_see_and_three_products(tmp_path):
    catalog = tmp_path / "products.csv"
    catalog.write_text(
        "id,title,size,price,sale price,web price,Takings,Till total,vegan,stock,blank\n"
        "1,Soap,,4,,3,80,9120,1,0,\n2,Balm,,5,,,,,0,,\n3,Oil,,6,,,,,,,\n"
        "4,Robe,S,30,,,,,,1,\n4,Robe,L,34,,,,,,0,\n5,Comb,,9,7,,,,,,\n"
    )
    lines = [" ".join(line.split()) for line in run("index", catalog).stdout.splitlines()]
    private = lines.index("Columns that shoppers do not see")
    assert {"detail Till total", "yes or no vegan", "sale price sale price"} <= set(lines[:private])
    assert {"left out as internal web price, Takings", "empty blank"} <= set(lines[private:])
    assert [line for line in lines if line.startswith("As read")] == [
        "As read: Soap",
        "As read: Robe",
        "As read: Comb",
    ]
    assert {"Stock sold out", "Price 30.00 to 34.00", "Options Size: S, L", "Price 7.00 (was 9.00)"} <= set(
        lines
    )
    assert lines[lines.index("[columns]") + 1] == 'price = "web price"'
    report = json.loads(run("index", catalog, "--json").stdout)
    assert {"heading": "Till total", "use": "detail", "shown": True} in report["columns"]


def test_the_report_prints_a_shop_s_text_as_text(tmp_path):
    output = run(
        "index", mug_shop(tmp_path, row("M3", HOSTILE, details={HOSTILE: HOSTILE}, **{HOSTILE: 1}))
    ).stdout
    assert output.count("[bold red]Mug[/]") == 5
    assert "\x1b" not in output


def test_json_is_the_same_from_the_cached_index(tmp_path):
    catalog = mug_shop(tmp_path, "{broken")
    first, again = (json.loads(run("index", catalog, "--json").stdout) for _ in range(2))
    assert first == again
    assert (first["products"], first["warnings"], first["vectors"]) == (2, [], False)
    assert [skipped["line"] for skipped in first["skipped"]] == [3]


def test_without_the_model_it_still_indexes_and_says_why(tmp_path):
    no_model = {"AGENT_USE_VECTORS": "1", "AGENT_EMBEDDING_MODEL": str(tmp_path)}
    result = run("index", mug_shop(tmp_path), "--json", **no_model)
    assert (result.exit_code, json.loads(result.stdout)["vectors"]) == (0, False)
    assert "words alone" in result.stderr
    assert run("index", mug_shop(tmp_path), "--no-vectors", **no_model).stderr == ""


def test_an_empty_file_is_one_line(tmp_path):
    (tmp_path / "empty.csv").touch()
    assert_refused(run("index", tmp_path / "empty.csv", "--json"), "empty.csv")


def test_it_says_what_the_shop_lacks_in_lines_that_can_be_pasted(tmp_path):
    catalog = tmp_path / "products.csv"
    catalog.write_text("id,title,price\n1,Soap,4\n")
    advice = json.loads(run("index", catalog, "--json").stdout)["advice"]
    assert set(advice) <= set(run("index", catalog).stdout.splitlines())
    (tmp_path / "shop.toml").write_text("\n".join(line for line in advice if line.startswith(" ")))
    assert advice
    assert json.loads(run("index", catalog, "--json").stdout)["advice"] == []
