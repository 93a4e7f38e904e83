"""Notebooks as HTML that needs no network: shared by `workbook export` and the web edition."""
