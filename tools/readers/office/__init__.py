"""The files of an office: word processors' documents, web pages and spreadsheets. None of them has pages."""
