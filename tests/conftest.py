import pytest

from support import Tool


@pytest.fixture
def tool(tmp_path):
    return Tool(tmp_path)
