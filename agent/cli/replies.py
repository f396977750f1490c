"""A reply as a person reads it in a terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from agent.cli.common import one_line, printable
from graph.phrasing import quoted
from graph.reply import Comparison, Question, Reply, ShownProduct, Understood
from tools.language.money import format_money

PROMPT = "you> "
NOT_STATED = "—"


def render_shopper(message: str) -> Text:
    return Text.assemble(f"\n{PROMPT}", (one_line(message), "bold"))


def render_reply(reply: Reply) -> Group:
    return Group(*_parts(reply))


def _parts(reply: Reply) -> Iterator[RenderableType]:
    yield Text(printable(reply.message))
    if reply.comparison:
        yield _comparison_table(reply.comparison, reply.products)
    elif reply.products:
        yield _product_table(reply.products, numbered=reply.kind != "answer")
    if reply.link:
        yield _link("More", reply.link)
    if reply.purchase:
        yield from (_link("Basket", product.cart_url) for product in reply.products if product.cart_url)
    if reply.understood:
        yield _understood(reply.understood)
    if reply.question:
        yield _question(reply.question)


def _link(label: str, address: str) -> Text:
    return Text.assemble((f"{label}: ", "bold"), one_line(address), overflow="fold")


def _product_table(products: list[ShownProduct], *, numbered: bool) -> Table:
    """Only a list is numbered: "the second one" still means the list after an answer about one product."""
    rated = any(product.rating is not None for product in products)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("#" if numbered else "", justify="right", style="bold", no_wrap=True)
    table.add_column("Product", overflow="fold")
    table.add_column("Price", justify="right", no_wrap=True)
    table.add_column("Rating" if rated else "", no_wrap=True)
    table.add_column("Stock", no_wrap=True)
    for number, product in enumerate(products, 1):
        table.add_row(
            str(number) if numbered else "",
            _listing(product),
            _price(product),
            _rating(product) if rated else "",
            Text("in stock", "green") if product.available else Text("sold out", "red"),
        )
    return table


def _listing(product: ShownProduct) -> Text:
    chosen = product.variant.options if product.variant else {}
    options = chosen | {name: " / ".join(values) for name, values in product.options.items()}
    facts = ", ".join(f"{name}: {value}" for name, value in (options | product.attributes).items())
    kind = product.product_kind or ""
    lines = (
        (product.title, "bold"),
        ("" if kind.lower() in product.title.lower() else kind, "dim"),
        ("" if product.meets_all else _shortfall(product), "yellow"),
        (" · ".join(why for why in product.why if why != "in stock"), "cyan"),
        (facts, "dim"),
        (product.url, "dim"),
    )
    return Text("\n").join(Text(one_line(text), style) for text, style in lines if text)


def _shortfall(product: ShownProduct) -> str:
    groups = (("does not meet", product.lacks), ("does not state", product.not_stated))
    reasons = "; ".join(f"{verb} {quoted(wishes)}" for verb, wishes in groups if wishes)
    return f"Alternative: {reasons or 'does not meet every wish'}"


def _price(product: ShownProduct) -> Text:
    if product.price is None:
        return Text(NOT_STATED)
    text = Text(one_line(format_money(product.price, product.currency)))
    if product.regular_price:
        text.append(f"\nwas {one_line(format_money(product.regular_price, product.currency))}", "dim")
    return text


def _rating(product: ShownProduct) -> Text:
    if product.rating is None:
        return Text(NOT_STATED)
    count = f" ({product.rating_count:,})" if product.rating_count else ""
    return Text.assemble(f"{product.rating:.1f}★", (count, "dim"))


def _comparison_table(comparison: Comparison, products: list[ShownProduct]) -> Table:
    titles = {product.id: product.title for product in products}
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(style="bold", overflow="fold")
    for product_id in comparison.product_ids:
        table.add_column(Text(one_line(titles.get(product_id, product_id))), overflow="fold")
    for row in comparison.rows:
        table.add_row(*(Text(one_line(cell or NOT_STATED)) for cell in (row.attribute, *row.values)))
    return table


def _understood(wishes: list[Understood]) -> Text:
    values = (wish.value if wish.wanted else f"not {wish.value}" for wish in wishes)
    return Text(one_line(f"Understood: {' · '.join(values)}"), "dim")


def _question(question: Question) -> Text:
    text = Text.assemble((one_line(question.text), "bold"))
    if question.options:
        text.append(" " + one_line(f"[{' | '.join(question.options)}]"), "cyan")
    return text
