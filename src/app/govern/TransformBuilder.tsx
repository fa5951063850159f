import { Plus, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { type Problem, problemOf } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { addedColumns, type Transform } from '../../govern/call';
import { transformer } from '../../govern/transform';
import { jsonIn } from '../../http/json';
import { excerpt } from '../../http/secrets';
import type { CallNode } from '../../nodes/govern-call';
import { TableHead } from '../environment/form';
import { setValues } from '../inspector/field-edits';
import { Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import shared from '../services/services.module.css';
import { Button, IconButton } from '../ui/Button';
import styles from './builder.module.css';
import { ButtonList } from './ButtonList';
import { freshColumn, type JsonPath, withColumn } from './columns';
import { SampleTree } from './SampleTree';

const PREVIEWED_ROWS = 3;

export interface TransformBuilderProps {
  node: CallNode;
  fields: readonly string[];
  /** The text of a reply. It is never saved. */
  sample: string;
  onSample: (text: string) => void;
}

function rowsOf(transform: Transform, json: unknown): string[][] {
  try {
    return transformer(transform)(json);
  } catch {
    // The node's own problems say what is wrong with a JSONPath.
    return [];
  }
}

function Preview({ transform, json }: { transform: Transform; json: unknown }): ReactNode {
  const rows = useMemo(() => rowsOf(transform, json), [transform, json]);
  const names = Object.keys(transform.fields ?? {});
  if (names.length === 0 || json === undefined) return null;
  return (
    <table className={styles.preview}>
      <caption>The sample gives {counted(rows.length, 'row')}</caption>
      <TableHead titles={names} />
      <tbody>
        {rows.slice(0, PREVIEWED_ROWS).map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{excerpt(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Columns({
  transform,
  set,
}: {
  transform: Transform;
  set: (transform: Transform, gesture?: string) => void;
}): ReactElement {
  const entries = Object.entries(transform.fields ?? {});
  // A name that another column has stays in its field, since the two would become one.
  const [draft, setDraft] = useState<{ index: number; name: string }>();
  const setEntries = (next: [string, string][], gesture?: string): void =>
    set({ ...transform, fields: Object.fromEntries(next) }, gesture);
  function rename(index: number, name: string, path: string): void {
    setDraft({ index, name });
    if (name.trim() && !entries.some(([other]) => other === name))
      setEntries(entries.with(index, [name, path]), `name ${index}`);
  }
  return (
    <div className={styles.columns}>
      <label className={shared.labelled}>
        One row for each
        <input
          spellCheck={false}
          placeholder="The whole reply"
          value={transform.rows ?? ''}
          onChange={({ target }) => set({ ...transform, rows: target.value || undefined }, 'rows')}
        />
      </label>
      <h3>Columns</h3>
      {entries.map(([name, path], index) => (
        <div key={index} className={styles.column}>
          <input
            aria-label={`Name of column ${index + 1}`}
            value={draft?.index === index ? draft.name : name}
            onChange={({ target }) => rename(index, target.value, path)}
            onBlur={() => setDraft(undefined)}
          />
          <input
            aria-label={`JSONPath of ${name}`}
            spellCheck={false}
            value={path}
            onChange={({ target }) => setEntries(entries.with(index, [name, target.value]), `path ${index}`)}
          />
          <IconButton
            label={`Remove the column ${name}`}
            icon={X}
            onClick={() => setEntries(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        variant="quiet"
        icon={Plus}
        onClick={() => setEntries([...entries, [freshColumn('Column', Object.keys(transform.fields ?? {})), '$']])}
      >
        Add by JSONPath
      </Button>
    </div>
  );
}

export function TransformBuilder({ node, fields, sample, onSample }: TransformBuilderProps): ReactElement {
  const [json, [problem, setProblem]] = [useMemo(() => jsonIn(sample), [sample]), useState<Problem>()];
  const { transform = {} } = node;
  const set = (next: Transform, gesture?: string): void => setValues(node, { transform: next }, gesture);
  function pick(place: JsonPath): void {
    try {
      set(withColumn(transform, json, place, [...fields, ...addedColumns(node)]));
      setProblem(undefined);
    } catch (error) {
      setProblem(problemOf(error));
    }
  }
  return (
    <>
      <div className={styles.builder}>
        {typeof json === 'object' ? (
          <div>
            <header>
              <h3>Click a value to make it a column</h3>
              <Button variant="link" onClick={() => onSample('')}>
                Clear
              </Button>
            </header>
            <ButtonList aria-label="Sample reply" className={styles.tree}>
              <SampleTree value={json} onPick={pick} />
            </ButtonList>
          </div>
        ) : (
          <div>
            <h3>Sample reply</h3>
            <textarea
              aria-label="Sample reply"
              placeholder="Try the call, or paste a reply here. Then click its values to make columns."
              value={sample}
              onChange={({ target }) => onSample(target.value)}
            />
            {sample.trim() && <Note>This is not a JSON object or list.</Note>}
          </div>
        )}
        <Columns transform={transform} set={set} />
      </div>
      {problem && <ProblemText {...problem} />}
      <Preview transform={transform} json={json} />
    </>
  );
}
