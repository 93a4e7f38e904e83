"""The student's side of homework, and the notebook runner that `workbook grade` shares."""
