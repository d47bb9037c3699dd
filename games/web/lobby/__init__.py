"""The lists of tables, and opening or being invited to one."""
