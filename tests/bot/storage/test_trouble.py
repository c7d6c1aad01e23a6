import pytest

from bot.storage.trouble import trouble


@pytest.mark.parametrize(
    ("error", "reason"),
    [
        (ConnectionError("unexpected connection_lost() call"), "the connection was lost"),
        (ConnectionError("the server rejected SSL upgrade"), "the server rejected SSL upgrade"),
        (ConnectionResetError(104, "Connection reset by peer"), "Connection reset by peer"),
        (TimeoutError(), "it did not answer in time"),
        (KeyError("a fault"), None),
    ],
)
def test_trouble_is_named_in_an_operators_words(error, reason):
    assert trouble(error) == reason
