from apps.analysis.services.storage import load_analysed
from apps.analysis.services.vectors import load_vectors, term_vectors, text_vector

__all__ = ["load_analysed", "load_vectors", "term_vectors", "text_vector"]
