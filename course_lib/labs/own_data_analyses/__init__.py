"""The three analyses of lab 08. Each builds an explorer for the columns that a student chose."""
