import { CornerDownRight } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { counted, foldCase, listed, shortened } from '../../../errors/wording';
import type { TableRow } from '../../../run/results';
import { Status } from '../../ui/Status';
import type { ErrorLine } from '../error-table';
import styles from './ErrorList.module.css';
import { keyText, nameText } from './naming';
import { RecycledTag, TypeTag, Value } from './parts';
import { type ErrorSheet, standInOf } from './sheet';
import { differences, isDuplicate, useTwins, whereIs } from './twins';

/** A cell may hold a whole document. The opened record has all of it. */
const LONGEST = { value: 120, reason: 2000 };
const MOST_VALUES = 6;
const MOST_NAMED = 2;

interface PartProps {
  line: ErrorLine;
  sheet: ErrorSheet;
}

function RecordName({ line, sheet: { naming, names } }: PartProps): ReactElement {
  const key = line.hasNoData ? standInOf(line) : keyText(line.cells, naming);
  const title = (places: number[]): string => listed(places.map((place) => names[place] ?? ''));
  return (
    <div role="gridcell" className={styles.record}>
      <Status tone={line.tone} />
      <span className={styles.row}>{line.row && `Row ${line.row}`}</span>{' '}
      <strong data-part="key" data-missing={!key || undefined} title={line.hasNoData ? undefined : title(naming.key)}>
        {shortened(key, LONGEST.value) || 'No key'}
      </strong>{' '}
      <span className={styles.name} title={title(naming.name)}>
        {shortened(nameText(line.cells, naming), LONGEST.value)}
      </span>{' '}
      {line.file && <span className={styles.file}>{line.file}</span>}
    </div>
  );
}

function TwinLine({ line, sheet }: PartProps): ReactElement | null {
  const twins = useTwins(line, sheet);
  const [twin] = twins?.listed ?? [];
  if (twins && !twin) return null;
  const differing = twin ? differences(line, twin, sheet).map((place) => sheet.names[place] ?? '') : [];
  const where = differing.length > MOST_NAMED ? counted(differing.length, 'column') : listed(differing);
  return (
    <div role="gridcell" className={styles.more}>
      <CornerDownRight aria-hidden />
      {twins && twin ? (
        <span>
          Duplicate of <strong>{shortened(keyText(twin.cells, sheet.naming), LONGEST.value)}</strong>{' '}
          {shortened(nameText(twin.cells, sheet.naming), LONGEST.value)} ({whereIs(twin, sheet)})
          {differing.length > 0 ? `, which differs in ${where}.` : ', with the same cells.'}
          {twins.count > 1 && ` This key is in ${counted(twins.count + 1, 'record')}.`}
        </span>
      ) : (
        'Looking for its twin…'
      )}
    </div>
  );
}

/** The cell in which a search found its text, if the line does not show that text otherwise. */
function foundElsewhere(
  { cells, marks }: ErrorLine,
  sheet: ErrorSheet,
  search: string,
  hasRule: boolean,
): number | undefined {
  const { names, places, naming } = sheet;
  const has = (text?: string | null): boolean => foldCase(text ?? '').includes(foldCase(search));
  const shown = [
    places.row,
    places.message,
    places.file ?? places.row,
    ...naming.key,
    ...naming.name,
    ...marks,
    ...(hasRule ? [places.node] : []),
  ];
  if (shown.some((place) => has(cells[place])) || marks.some((place) => has(names[place]))) return undefined;
  return [...places.data, places.node].find((place) => has(cells[place]));
}

interface ListedErrorProps {
  row: TableRow;
  sheet: ErrorSheet;
  hasRule: boolean;
  search?: string;
}

/** The cells of one line of the list. */
export const ListedError = memo(function ListedError({ row, sheet, hasRule, search }: ListedErrorProps): ReactElement {
  const line = sheet.lineOf(row);
  const { cells, marks, tone, message, rule } = line;
  const found = search ? foundElsewhere(line, sheet, search, hasRule) : undefined;
  return (
    <>
      <RecordName line={line} sheet={sheet} />
      <div role="gridcell" className={styles.values}>
        {marks.slice(0, MOST_VALUES).map((place) => (
          <p key={place}>
            <span data-part="column">{sheet.names[place]}</span>{' '}
            <span>
              <Value text={cells[place]} tone={tone} longest={LONGEST.value} />
            </span>
          </p>
        ))}
        {marks.length > MOST_VALUES && `and ${counted(marks.length - MOST_VALUES, 'more column')}`}
      </div>
      <div role="gridcell" className={styles.reason} title={hasRule ? undefined : `Found by ${rule}`}>
        <p data-part="reason">
          <TypeTag line={line} />
          {line.isRecycled && <RecycledTag />}
          {shortened(message, LONGEST.reason)}
        </p>{' '}
        {hasRule && <span>{rule}</span>}
      </div>
      {isDuplicate(line, sheet) && <TwinLine line={line} sheet={sheet} />}
      {found !== undefined && (
        <div role="gridcell" className={styles.more}>
          <CornerDownRight aria-hidden />
          <span>
            Found in {found === sheet.places.node ? 'the rule’s name' : sheet.names[found]}:{' '}
            <strong>{shortened(cells[found] ?? '', LONGEST.reason)}</strong>
          </span>
        </div>
      )}
    </>
  );
});
