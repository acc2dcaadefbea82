from tests.llm_server import closed_port, server

__all__ = ["closed_port", "server"]
