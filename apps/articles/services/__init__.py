from apps.articles.engine.rows import Row
from apps.articles.services.clock import present
from apps.articles.services.importing import import_files
from apps.articles.services.storing import Stored, store_rows

__all__ = ["Row", "Stored", "import_files", "present", "store_rows"]
