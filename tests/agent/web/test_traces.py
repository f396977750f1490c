import re

from tests.agent.web.calls import chat


def test_a_trace_shows_every_turn_of_its_own_conversation(open_app):
    api = open_app(debug=True)
    session_id = chat(api, message="socks")["session_id"]
    chat(api, message="someone else's scarf")
    chat(api, message="in wool", session_id=session_id)
    page = api.get(f"/debug/{session_id}/2", params={"why": '"><b>'}).text
    buttons = re.findall(r'<button aria-current="(\w+)">.*?<span>(.*?)</span>', page)
    assert buttons == [("false", "socks"), ("true", "in wool")]
    assert "someone else" not in page
    assert 'value="&quot;&gt;&lt;b&gt;"' in page
