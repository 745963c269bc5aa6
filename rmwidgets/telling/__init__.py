"""The rules and their rolls, in words. What is told is made from a record, and never worked out again."""
