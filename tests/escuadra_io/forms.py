"""One table as people and programs save it. Every reader must give the same result for all."""


def saved_forms(header, rows):
    def table(separator=";", end="\n", field=str, lines=rows):
        return "".join(separator.join(map(field, row)) + end for row in lines)

    def spaced(value):
        return f'"{value}"' if " " in str(value) else str(value)

    plain, headed = table(), table(lines=[header, *rows])
    texts = {
        "plain": plain,
        "commas": table(","),
        "comma and space": table(", "),
        "tabs": table("\t"),
        "spaces": table("   ", field=spaced),
        "sep line": "sep=|\n" + table("|"),
        "crlf": table(end="\r\n"),
        "cr": table(end="\r"),
        "no final newline": plain.rstrip(),
        "blank rows": "\n" + table(end="\n \n;;;\n"),
        "padding": table(field=" {} ".format),
        "quotes": table(field='"{}"'.format),
        "trailing columns": table(end=";;\n"),
        "point zero": table(field=lambda x: f"{x}.0" if isinstance(x, int) else str(x)),
        "comma zero": table(field=lambda x: f"{x},0" if isinstance(x, int) else str(x)),
        "header": headed,
        "markdown fence": f"```csv\n{plain}```\n",
        "upper header": table(lines=[[name.upper() for name in header], *rows]),
        "title": "Práctica de año\n" + plain,
        "title with numbers above a header": "Curso 2026;12\n\n" + headed,
        "columns reversed": table(lines=[row[::-1] for row in [header, *rows]]),
        "extra column": table(lines=[("id", *header), *((7, *row) for row in rows)]),
    }
    encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    return {name: text.encode() for name, text in texts.items()} | {
        encoding: texts["title"].encode(encoding) for encoding in encodings
    }
