import type { ReactElement } from 'react';
import { counted } from '../../../errors/wording';
import { ErrorPast } from '../../stewardship/ErrorPast';
import { Status } from '../../ui/Status';
import type { ErrorLine } from '../error-table';
import type { Panel } from '../panel';
import { TypeTag, Value } from './parts';
import styles from './Record.module.css';
import { RecordCells } from './RecordCells';
import type { ErrorSheet } from './sheet';
import { differences, isDuplicate, useTwins, whereIs } from './twins';

/** A duplicate beside its twins: what names them, and every cell in which they differ. */
function Comparison({ line, sheet }: { line: ErrorLine; sheet: ErrorSheet }): ReactElement | null {
  const twins = useTwins(line, sheet);
  if (!twins?.count) return null;
  const { names, naming } = sheet;
  const differing = twins.listed.map((twin) => differences(line, twin, sheet));
  const places = [
    ...new Set([...line.marks, ...naming.key, ...naming.name, ...differing.flat().toSorted((a, b) => a - b)]),
  ];
  const unlisted = twins.count - twins.listed.length;
  return (
    <table className={styles.twins}>
      <caption>
        {differing.flat().length > 0 ? 'The other cells are the same.' : 'All the cells are the same.'}
        {unlisted > 0 && ` This key is also in ${counted(unlisted, 'more record')}.`}
      </caption>
      <thead>
        <tr>
          <th>Column</th>
          <th>This record</th>
          {twins.listed.map((twin, at) => (
            <th key={at}>Twin ({whereIs(twin, sheet)})</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {places.map((place) => (
          <tr key={place}>
            <th scope="row">{names[place]}</th>
            <td>
              <Value text={line.cells[place]} />
            </td>
            {twins.listed.map(({ cells }, at) => {
              const Tag = differing[at]?.includes(place) ? 'mark' : 'span';
              return (
                <td key={at}>
                  <Tag>{cells[place] === undefined ? 'Not loaded' : <Value text={cells[place]} />}</Tag>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface RecordProps {
  /** The one that was opened, whose cells show. */
  line: ErrorLine;
  errors: ErrorLine[];
  sheet: ErrorSheet;
  panel: Panel;
}

export function RecordView({ line, errors, sheet, panel }: RecordProps): ReactElement {
  // A step between two checkpoints may have changed a cell, and then the value here is not the one that failed.
  const toneAt = (place: number): ErrorLine['tone'] | undefined => {
    const blaming = errors.filter(({ marks, cells }) => marks.includes(place) && cells[place] === line.cells[place]);
    return (blaming.find(({ type }) => type !== 'W') ?? blaming[0])?.tone;
  };
  return (
    <>
      <ul className={styles.errors} aria-label="Errors">
        {errors.map((error, at) => (
          <li key={at}>
            <Status tone={error.tone} />
            <p>
              <TypeTag line={error} />
              {error.message}
            </p>{' '}
            <span className={styles.rule}>{panel.ruleNow(error.rule)}</span>
            <ErrorPast line={error} {...{ sheet, panel }} />
            {isDuplicate(error, sheet) && <Comparison line={error} sheet={sheet} />}
          </li>
        ))}
      </ul>
      {!line.hasNoData && (
        <RecordCells
          cells={sheet.places.data.map((place) => ({
            name: sheet.names[place],
            text: line.cells[place],
            tone: toneAt(place),
          }))}
        />
      )}
    </>
  );
}
