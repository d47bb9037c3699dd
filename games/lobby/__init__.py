"""Getting a table together: opening, joining, challenges and rematches."""
