import { counted, formatCount, listed, shortened } from '../errors/wording';
import { figureIn, percentage, rowsOf } from '../profile/figures';
import type { ColumnProfile, Finding, Relationship, Spread, TableProfile, Tally } from '../profile/types';
import { barInWords } from '../profile/views';
import { type Content, html } from './html';
import { bars, page } from './page';
import style from './profile.css?raw';

const SHOWN = 5;
const LONGEST_VALUE = 120;

const cut = (value: string): string => shortened(value, LONGEST_VALUE);
const quoted = (tallies: readonly Tally[]): string => tallies.map(({ value }) => `"${cut(value)}"`).join(', ');
const aside = (text: Content): Content => html`<div class="muted">${text}</div>`;

const lengthsInWords = ({ min, max }: { min: number; max: number }): string =>
  `${min === max ? '' : `${formatCount(min)} to `}${counted(max, 'character')}`;

/** The first few, each with a bar for its share, and one line for the rest. */
function tallyList(all: readonly Tally[], count: number, filled: number, noun: string): Content {
  const shown = all.slice(0, SHOWN);
  const line = ({ value, rows }: Tally): Content =>
    html`<li style="--share: ${percentage(rows, filled)}%"><span>${cut(value)}</span>${formatCount(rows)}</li>`;
  const rest = html`<li class="muted">
    <span>${counted(count - shown.length, `other ${noun}`)}</span>${formatCount(filled - rowsOf(shown))}
  </li>`;
  return html`<ul class="tallies">
    ${shown.map(line)}${count > shown.length && rest}
  </ul>`;
}

function histogram({ name, reading }: ColumnProfile, { bars: all, below, above, quantiles }: Spread): Content {
  const shown = (figure?: string): string => figureIn(reading, figure);
  const drawn = all.map((bar) => ({
    label: `${barInWords(bar, reading)}: ${counted(bar.rows, 'row')}`,
    value: bar.rows,
  }));
  return html`<div class="histogram">${bars(`Histogram of ${name}`, drawn)}</div>
    <div class="axis muted"><span>${shown(all[0]?.from)}</span><span>${shown(all.at(-1)?.to)}</span></div>
    ${[below, above].map((bar) => bar && aside(`${counted(bar.rows, 'row')}: ${barInWords(bar, reading)}`))}
    ${aside(`From ${shown(quantiles.min)} to ${shown(quantiles.max)}`)}
    ${aside(`Quartiles ${shown(quantiles.p25)}, ${shown(quantiles.median)} and ${shown(quantiles.p75)}`)}`;
}

function findings({ type, misfits, straySpaces, caseVariants }: ColumnProfile): Content {
  const finding = (what: string, { rows, examples }: Finding): Content =>
    rows > 0 && html`<div><span class="warned">${counted(rows, 'row')} ${what}</span>${aside(quoted(examples))}</div>`;
  return [
    finding(`with no ${type.kind}`, misfits),
    finding('with stray spaces', straySpaces),
    finding('with spellings that differ only in case', caseVariants),
    type.doubt && aside(type.kind === 'date' ? 'Day-first or month-first is in doubt' : 'The decimal mark is in doubt'),
  ];
}

function columnRow(column: ColumnProfile): Content {
  const { name, filled, empty, distinct, spread, repeated, lengths, type, reading } = column;
  return html`<tr>
    <th scope="row">${name}${aside(column.sqlType)}${type.format && aside(type.format)}</th>
    <td>${percentage(filled, filled + empty)}%${aside(`${formatCount(empty)} empty`)}</td>
    <td>${formatCount(distinct)}${aside(`${formatCount(repeated.values)} repeated`)}</td>
    <td>
      ${spread ? histogram(column, spread) : tallyList(column.commonest, distinct, filled, 'value')}
      ${column.sum && aside(`Sum ${figureIn(reading, column.sum)}, average ${figureIn(reading, column.average)}`)}
      ${!spread && lengths && aside(lengthsInWords(lengths))}
    </td>
    <td>${tallyList(column.shapes, column.shapeCount, filled, 'shape')}</td>
    <td>${findings(column)}</td>
  </tr>`;
}

const table = (kind: string, headers: string[], rows: Content): Content =>
  html`<table class="${kind}">
    <thead>
      <tr>
        ${headers.map((header) => html`<th scope="col">${header}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;

function tableSection({ name, rows, columns, unreadable, duplicates, keys }: TableProfile): Content {
  const facts = [
    counted(rows, 'row'),
    counted(columns.length, 'column'),
    counted(unreadable, 'unreadable record'),
    counted(duplicates.rows, 'duplicate row'),
  ];
  const headers = [
    'Column',
    'Filled',
    'Distinct',
    'Histogram or top values',
    'Shapes (9: digit, A and a: letters)',
    'Worth a look',
  ];
  return html`<h2>${name}</h2>
    <p>${facts.join(' · ')}</p>
    <p class="muted">Candidate keys: ${listed(keys.map((key) => key.join(' + '))) || 'none'}</p>
    ${table('columns', headers, columns.map(columnRow))}`;
}

function relationshipRow({ child, parent, ...found }: Relationship): Content {
  return html`<tr>
    <th scope="row">${child.table}.${child.column}</th>
    <td>${parent.table}.${parent.column}</td>
    <td>
      ${percentage(found.usedKeys, found.keys)}%${found.unused.length > 0 && aside(`Unused: ${quoted(found.unused)}`)}
    </td>
    <td>
      ${counted(found.invalid, 'row')}
      (${percentage(found.invalid, found.filled)}%)${aside(quoted(found.invalidValues))}
    </td>
  </tr>`;
}

export function profileReport(tables: readonly TableProfile[], relationships: readonly Relationship[]): string {
  const title = `Profile of ${listed(
    tables.map(({ name }) => name),
    'and',
    4,
  )}`;
  const related = html`<h2>Relationships</h2>
    ${table('relationships', ['Column', 'Refers to', 'Keys in use', 'Not found there'], relationships.map(relationshipRow))}`;
  return page(title, [html`<h1>${title}</h1>`, tables.map(tableSection), relationships.length > 0 && related], style);
}
