from tests.addin_server.routes.conftest import gate, matter  # noqa: F401
from tests.browser import browser, page, server  # noqa: F401
