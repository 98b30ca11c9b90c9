"""One module a language, named by its ISO 639-1 code. Modules load their dictionaries on first use."""
