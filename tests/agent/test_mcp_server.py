import os

import anyio
import pytest
from mcp import Client, StdioServerParameters

from evaluator.server_process import SHOPCLERK

pytestmark = pytest.mark.slow


async def converse():
    async with Client(StdioServerParameters(command=SHOPCLERK, args=["mcp"], env=dict(os.environ))) as client:

        async def answer(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        async def complaint(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            return result.content[0].text

        assert [tool.name for tool in (await client.list_tools()).tools] == ["chat", "get_product"]
        session_id = (await answer("chat", message="a rain jacket"))["session_id"]
        assert "conversation" in await complaint("chat", message="hi", session_id="made up")
        assert "characters" in await complaint("chat", message="a" * 100_000, session_id=session_id)
        assert "no product" in await complaint("get_product", product_id="nothing")

        reply = await answer("chat", message="under $100", session_id=session_id)
        shown = reply["products"][0]
        assert reply["turn"] == 2
        assert "Jacket" in shown["title"]
        assert shown["price"] <= 100
        assert (await answer("get_product", product_id=shown["id"]))["title"] == shown["title"]


def test_a_real_client_completes_a_conversation():
    anyio.run(converse)
