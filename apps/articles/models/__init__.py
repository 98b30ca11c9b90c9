from apps.articles.models.article import Article, Precision
from apps.articles.models.source import Source

__all__ = ["Article", "Precision", "Source"]
