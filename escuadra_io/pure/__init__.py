"""The error record, numbers, tables and figures: values in, values out."""
