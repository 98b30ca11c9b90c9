from apps.events.services.quoting import Quotation, Quoter, key_quotations
from apps.events.services.timelines import find_event, timelines

__all__ = ["Quotation", "Quoter", "find_event", "key_quotations", "timelines"]
