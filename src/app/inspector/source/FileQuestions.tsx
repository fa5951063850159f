import { type ReactElement, useState } from 'react';
import { counted, listed } from '../../../errors/wording';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { ask } from '../../ui/dialogs';
import { ProblemText } from '../ProblemNote';
import styles from './source.module.css';

/** Whether files whose columns agree are one table. There is no answer if the question is put away. */
export const askIfOneTable = (names: readonly string[]): Promise<boolean | undefined> =>
  ask((answer) => (
    <Dialog
      title={`These ${counted(names.length, 'file')} have the same columns`}
      description={`${listed(names, 'and', 4)}. As one table they share one set of rules, and each error names its file.`}
      onClose={() => answer(undefined)}
      actions={
        <>
          <Button onClick={() => answer(false)}>Keep them apart</Button>
          <Button variant="primary" autoFocus onClick={() => answer(true)}>
            Read as one table
          </Button>
        </>
      }
    />
  ));

interface Arrival {
  source: string;
  /** The files that it has, and the new ones. */
  had: readonly string[];
  names: readonly string[];
  /** Those of the new ones whose columns are not the source's. */
  odd: readonly string[];
}

/** The files that make way, or that the new ones stay out of the source. */
type Placing = readonly string[] | 'apart';

function PlaceQuestion(props: Arrival & { answer: (placing?: Placing) => void }): ReactElement {
  const { source, had, names, odd, answer } = props;
  const [way, setWay] = useState(odd.length > 0 ? 'apart' : 'add');
  const [replaced, setReplaced] = useState(had.at(-1) ?? '');
  const [it, own] = names.length === 1 ? ['it', 'a source of its own'] : ['them', 'a new source'];
  const choice = (value: string, label: string): ReactElement => (
    <label>
      <input type="radio" name="way" checked={way === value} onChange={() => setWay(value)} />
      {label}
    </label>
  );
  const placing = way === 'apart' ? way : way === 'all' ? had : way === 'one' ? [replaced] : [];
  return (
    <Dialog
      title={`${names.length === 1 ? names[0] : counted(names.length, 'file')} for ${source}`}
      description={`${source} reads ${listed(had, 'and', 3)}. Its rules stay.`}
      onClose={() => answer()}
      actions={
        <>
          <Button onClick={() => answer()}>Cancel</Button>
          <Button variant="primary" autoFocus onClick={() => answer(placing)}>
            {way === 'add' || way === 'apart' ? 'Add' : 'Replace'}
          </Button>
        </>
      }
    >
      {odd.length > 0 && (
        <ProblemText
          isCalm
          cause={`${listed(odd, 'and', 3)} ${odd.length === 1 ? 'has' : 'have'} other columns than ${source}.`}
          remedy="The files of one source must agree. Two sources can be combined."
        />
      )}
      <div role="radiogroup" aria-label="What to do" className={styles.ways}>
        {choice('add', `Add ${it} to ${source}`)}
        {had.length > 1 && (
          <div>
            {choice('one', 'Replace one file')}
            <select
              aria-label="File to replace"
              value={replaced}
              onChange={({ target }) => {
                setWay('one');
                setReplaced(target.value);
              }}
            >
              {had.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </div>
        )}
        {choice('all', `Replace ${had.length === 1 ? had[0] : `all ${counted(had.length, 'file')}`}`)}
        {choice('apart', `Read ${it} with ${own}`)}
      </div>
    </Dialog>
  );
}

export const askWhereFilesGo = (arrival: Arrival): Promise<Placing | undefined> =>
  ask((answer) => <PlaceQuestion {...arrival} answer={answer} />);
