"""The pages. Each works as plain forms and links, and htmx makes it live."""
