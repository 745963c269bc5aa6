"""Workbooks for the readers' tests."""

import io

import openpyxl


def workbook(*texts, change=lambda book: None, **titled):
    """Each text is a sheet of CSV. `change` can then do what CSV cannot."""
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in [*((None, text) for text in texts), *titled.items()]:
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    change(book)
    book.save(out)
    return out.getvalue()
