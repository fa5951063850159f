import { type Sql, sql } from '../../database/sql';
import { listed } from '../../errors/wording';
import { letting } from '../../expression/emit/bindings';
import { SPACE } from '../../patterns/pieces';
import type { Answer, BuiltIn, BuiltInParameter, Cleanser, Values } from './service';

/** The value as it should be written. With a `tag` and no `value`, it cannot be cleansed. */
type Finding = string | undefined | { value?: string; tag?: string; more?: Values };

/** Judges a trimmed value that is not empty. Undefined says that it is plainly invalid. */
export type Mend = (text: string, inputs: Values) => Finding;

type Tag = BuiltIn['tags'][number];

interface Outline extends Pick<BuiltIn, 'label' | 'description'> {
  /** `email` gives cleanse_email, in_email, out_email, default_email and VALID_EMAIL. */
  subject: string;
  name?: string;
  /** What NORMALIZED_ stands for. */
  mended: string;
  /** What INVALID_ stands for. Without it, every value can be cleansed. */
  invalid?: string;
  /** The most characters that a valid value has. Libraries are not asked about longer ones. */
  longest?: number;
  inputs?: BuiltIn['inputColumns'];
  outputs?: BuiltIn['outputColumns'];
  parameters?: BuiltInParameter[];
  tags?: Tag[];
}

/** Both get each parameter trimmed, or its default. */
type Method =
  | { load(parameters: Values, unused: readonly string[]): Promise<Mend> }
  /** SQL for a trimmed value's `TAG:value`, of which either part may be empty. NULL says that it is plainly invalid. */
  | { finder(parameters: Values): Promise<(text: Sql) => Sql> };

const EMPTY = 'EMPTY_OR_WHITESPACES';
const INVISIBLE = /[\u200B\u2060\uFEFF]/g;

const trimmedCell = (cell: Sql): Sql =>
  sql`CASE WHEN regexp_full_match(${cell}, '[!-~]([ -~]*[!-~])?') THEN ${cell}
    ELSE regexp_replace(translate(${cell}, chr(8203) || chr(8288) || chr(65279), ''), ${`^${SPACE}+|${SPACE}+$`}, '', 'g') END`;

function parsed(finding = ''): Finding {
  const colon = finding.indexOf(':');
  return colon < 0
    ? undefined
    : { tag: finding.slice(0, colon) || undefined, value: finding.slice(colon + 1) || undefined };
}

/** A parameter with a few values, of which the first is the default. '' among them leaves it open. */
export function choice(name: string, description: string, values: string[]): BuiltInParameter {
  const choices = values.filter(Boolean);
  const quoted = choices.map((value) => `"${value}"`);
  return {
    name,
    description,
    choices,
    ...(values[0] && { default: values[0] }),
    problem: (value) =>
      choices.includes(value.trim().toLowerCase()) ? undefined : `${name} must be ${listed(quoted, 'or')}.`,
  };
}

function settled(parameters: BuiltInParameter[], given: Values): Values {
  const entries = parameters.map(({ name, choices, default: unset = '' }) => {
    const value = given[name]?.trim() || unset;
    return [name, choices ? value.toLowerCase() : value];
  });
  return Object.fromEntries(entries);
}

/** Everything that built-ins share: their names, empty values, the default value and the categories. */
export function defineBuiltIn(outline: Outline & Method): BuiltIn {
  const { subject, label, description, longest = 255, parameters = [] } = outline;
  const [input, output, fallback] = [`in_${subject}`, `out_${subject}`, `default_${subject}`];
  const suffix = subject.toUpperCase();
  const [valid, mended, invalid] = [`VALID_${suffix}`, `NORMALIZED_${suffix}`, `INVALID_${suffix}`];

  async function load(given: Values, unused: readonly string[] = []): Promise<Cleanser> {
    const [set, standIn = ''] = [settled(parameters, given), given[fallback]];
    const mend = 'load' in outline ? await outline.load(set, unused) : undefined;
    const find = 'finder' in outline ? await outline.finder(set) : undefined;
    const answer = (value: string, tag: string, category: Tag['category']): Answer => {
      const made: Answer = { tag_value: tag, tag_category: category };
      made[output] = value;
      return made;
    };
    const cleanse: Cleanser['cleanse'] = (inputs, finding) => {
      const typed = inputs[input] ?? '';
      const text = typed.replace(INVISIBLE, '').replaceAll('\u0085', '\n').trim();
      if (text === '') return answer(standIn, EMPTY, 'MISSING');
      const found = text.length > longest ? undefined : mend ? mend(text, inputs) : parsed(finding);
      const { value, tag, more } = typeof found === 'object' ? found : { value: found };
      if (value === undefined) return answer(standIn, tag ?? invalid, 'INVALID');
      const made = value === typed ? answer(value, valid, 'VALID') : answer(value, tag ?? mended, 'CLEANSED');
      return Object.assign(made, more);
    };
    return { cleanse, inDatabase: find && ((cell) => letting('v', trimmedCell(cell), find)) };
  }

  return {
    name: outline.name ?? `cleanse_${subject}`,
    label,
    description,
    inputColumns: [{ name: input, description: 'The value to cleanse.' }, ...(outline.inputs ?? [])],
    outputColumns: [
      { name: output, description: 'The cleansed value.' },
      ...(outline.outputs ?? []),
      { name: 'tag_value', description: 'What was found.' },
      { name: 'tag_category', description: 'VALID, CLEANSED, INVALID or MISSING.' },
    ],
    parameters: [
      ...parameters,
      { name: fallback, description: 'Stands in for a value that is invalid or missing.', isDefaultValue: true },
    ],
    tags: [
      { name: valid, category: 'VALID', description: 'It is right as it is.' },
      { name: mended, category: 'CLEANSED', description: outline.mended },
      ...(outline.invalid ? [{ name: invalid, category: 'INVALID', description: outline.invalid } as const] : []),
      ...(outline.tags ?? []),
      { name: EMPTY, category: 'MISSING', description: 'It is empty.' },
    ],
    load,
  };
}
