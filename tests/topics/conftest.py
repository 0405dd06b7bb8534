import pytest

from sentiment_core import Analyzer
from sentiment_core.topics import TopicFinder


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer.load("compact")


@pytest.fixture(scope="session")
def finder(analyzer):
    return TopicFinder(analyzer)
