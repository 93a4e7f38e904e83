"""`workbook mark`: mark one question at a time across a class, in JupyterLab."""
