from tests.llm_server import server

__all__ = ["server"]
