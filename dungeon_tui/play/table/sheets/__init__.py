"""The lines that add someone to the table, or read or change a sheet."""
