/** A piece of SQL. Only `sql` and its helpers make one, so a user's text can get in only as a value or a name. */
class Sql {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }
}
export type { Sql };

export type SqlValue = Sql | string | number | boolean | null;

function literal(value: SqlValue): string {
  if (value instanceof Sql) return value.text;
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${value} has no SQL literal`);
  // The brackets keep "a -" and "-1" from making a comment.
  if (typeof value === 'number' && value < 0) return `(${value})`;
  if (typeof value !== 'string') return String(value).toUpperCase();
  const quoted = `'${value.replaceAll("'", "''")}'`;
  // A NUL would end the statement.
  return value.includes('\0') ? `(${quoted.replaceAll('\0', "' || chr(0) || '")})` : quoted;
}

/** SQL in which every insert is a value, unless it is SQL already. Backslashes in the template stay as typed. */
export function sql(parts: TemplateStringsArray, ...values: SqlValue[]): Sql {
  return new Sql(String.raw(parts, ...values.map(literal)));
}

/** A table's or a column's name. */
sql.id = (name: string): Sql => new Sql(`"${name.replaceAll('"', '""')}"`);

/** Text from the source code, such as an operator from a fixed table. Never a user's text. */
sql.raw = (text: string): Sql => new Sql(text);

sql.join = (values: readonly SqlValue[], separator = ', '): Sql => new Sql(values.map(literal).join(separator));
