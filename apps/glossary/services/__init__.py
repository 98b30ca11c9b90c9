from apps.glossary.engine.glossary import Glossary
from apps.glossary.services.editions import current

__all__ = ["Glossary", "current"]
