"""The private PostgreSQL and Valkey servers, and opening a desk on them or on existing ones."""
