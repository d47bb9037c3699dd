import io

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook


def spreadsheet(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return SimpleUploadedFile("Club members.xlsx", file.getvalue())
