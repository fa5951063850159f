import csv
import io


def idq_cleanse_code(csvstr, params):
    """Takes CSV with no header. Returns CSV with a header, and a row for each row."""
    reply = io.StringIO()
    writer = csv.writer(reply)
    writer.writerow(["out_code", "tag_value", "tag_category"])
    for row in csv.reader(io.StringIO(csvstr)):
        code = row[0] if row else ""
        cleansed = code.strip().upper()
        if not cleansed:
            writer.writerow(["", "EMPTY_OR_WHITESPACES", "MISSING"])
        elif not cleansed.isalnum():
            writer.writerow([params.get("default_code", ""), "INVALID_CODE", "INVALID"])
        elif cleansed != code:
            writer.writerow([cleansed, "NORMALIZED_CODE", "CLEANSED"])
        else:
            writer.writerow([code, "VALID_CODE", "VALID"])
    return reply.getvalue()
